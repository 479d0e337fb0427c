// What is kept with the current entry of the browser's history, for Back, Forward and a reload.

import { forTab } from "./storage.js";

/** @typedef {ReturnType<typeof currentEntry>} Entry */

export function currentEntry() {
  // The entry holds only a key, since browsers limit how often its state may be replaced.
  if (!history.state) history.replaceState(`gridhall.entry.${Date.now()}.${Math.random()}`, "");
  const key = history.state;
  return {
    /** @param {string} name */
    recall: (name) => forTab.recall(`${key}.${name}`),
    /** @type {(name: string, value: unknown) => void} */
    remember: (name, value) => forTab.remember(`${key}.${name}`, value),
  };
}

/**
 * Fills a form in as it was left, and keeps it from now on. It is not for passwords.
 * @param {HTMLFormElement} form
 * @param {Entry} entry
 */
export function keepDraft(form, entry) {
  const inputs = [...form.querySelectorAll("input")];
  const draft = entry.recall("draft") ?? [];
  for (const [index, input] of inputs.entries()) {
    const { name, value, checked } = draft[index] ?? {};
    // A script's options may have changed since.
    if (name !== input.name) continue;
    if (input.type === "radio" || input.type === "checkbox") input.checked = checked;
    else input.value = value;
  }
  form.addEventListener("input", () => {
    const values = inputs.map(({ name, value, checked }) => ({ name, value, checked }));
    entry.remember("draft", values);
  });
}
