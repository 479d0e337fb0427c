// What is kept with the current entry of the browser's history, for Back, Forward and a reload.

import { forTab } from "./storage.js";

/** @typedef {ReturnType<typeof currentEntry>} Entry */

export function currentEntry() {
  // The entry holds only a key, since browsers limit how often its state may be replaced.
  if (!history.state) history.replaceState(`gridhall.entry.${Date.now()}.${Math.random()}`, "");
  const key = history.state;
  const address = location.href;
  return {
    /** @param {string} name */
    recall: (name) => forTab.recall(`${key}.${name}`),
    /** @type {(name: string, value: unknown) => void} */
    remember(name, value) {
      // Opening the address that is already open wipes the entry's key, but leaves the view as it is.
      if (!history.state && location.href === address) history.replaceState(key, "");
      forTab.remember(`${key}.${name}`, value);
    },
  };
}

/**
 * Fills a form in as it was left, and keeps it from now on. It is not for passwords. Call it after
 * adding the listener that adapts the form, since one field may bring in others.
 * @param {HTMLFormElement} form
 * @param {Entry} entry
 */
export function keepDraft(form, entry) {
  const inputs = form.getElementsByTagName("input");
  for (const [index, { name, value, checked }] of (entry.recall("draft") ?? []).entries()) {
    const input = inputs[index];
    // A script's options may have changed since.
    if (!input || input.name !== name) continue;
    if (input.type === "radio" && !checked) continue;
    Object.assign(input, input.type === "radio" ? { checked } : { value, checked });
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  form.addEventListener("input", () => {
    const values = [...inputs].map(({ name, value, checked }) => ({ name, value, checked }));
    entry.remember("draft", values);
  });
}
