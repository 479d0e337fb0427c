// Messages that sit above whichever view is showing.

import { element, h } from "./dom.js";
import { isAbort, sentenceFor } from "./errors.js";

const TOAST_MS = 6000;
let toastTimer = 0;

/** @param {string} sentence */
export function toast(sentence) {
  element("toast").textContent = sentence;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element("toast").replaceChildren(), TOAST_MS);
}

/** @param {unknown} error */
export function toastFailure(error) {
  if (!isAbort(error)) toast(sentenceFor(error));
}

/** @param {boolean} reconnecting */
export function showReconnecting(reconnecting) {
  element("connection").textContent = reconnecting ? "Connection lost. Trying again…" : "";
}

/**
 * Asks before something that cannot be undone.
 * @param {{ question: string, consequence: string, action: string }} words
 * @param {AbortSignal} [signal] Withdraws the question.
 * @returns {Promise<boolean>}
 */
export function confirmed({ question, consequence, action }, signal) {
  signal?.throwIfAborted();
  const dialog = h(
    "dialog",
    { role: "alertdialog", "aria-labelledby": "question", "aria-describedby": "consequence" },
    h("h2", { id: "question" }, question),
    h("p", { id: "consequence" }, consequence),
    h(
      "form",
      { method: "dialog", class: "row" },
      h("button", { class: "button", autofocus: true }, "Cancel"),
      h("button", { class: "button danger", value: "yes" }, action),
    ),
  );
  // Inside the view, so that it goes when the view does.
  element("view").append(dialog);
  dialog.showModal();
  signal?.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
