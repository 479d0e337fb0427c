// What the browser keeps between visits.

/** @param {string} key */
export function recall(key) {
  return JSON.parse(localStorage.getItem(key) ?? "null");
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  localStorage.setItem(key, JSON.stringify(value));
}
