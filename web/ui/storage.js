// What the browser keeps. Where it refuses to, things last until the page is closed.

/** @param {"localStorage" | "sessionStorage"} area Only named, since even reading it can throw. */
function shelfIn(area) {
  /** @type {Map<string, unknown>} */
  const refused = new Map();
  return {
    /** @param {string} key */
    recall(key) {
      if (refused.has(key)) return refused.get(key);
      try {
        return JSON.parse(window[area].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value
     */
    remember(key, value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
        refused.delete(key);
      } catch {
        refused.set(key, value);
      }
    },
  };
}

/** Between visits. */
export const lasting = shelfIn("localStorage");

/** Through reloads, until the tab is closed. */
export const forTab = shelfIn("sessionStorage");
