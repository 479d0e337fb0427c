// Messages that sit above whichever view is showing.

import { hasCode } from "../../clients/js/src/index.js";
import { element, fill, h } from "./dom.js";
import { isAbort, sentenceFor } from "./errors.js";

const TOAST_MS = 6000;
let toastTimer = 0;

const announcement = h("p", { id: "announcement", role: "alert" });
element("toast").before(announcement);
addEventListener("hashchange", withdrawAnnouncement);

/**
 * Says something that must not be missed, so it stays until the player goes to another view.
 * @param {string} sentence
 * @param {{ text: string, href: string }} link
 */
export function announce(sentence, { text, href }) {
  fill(announcement, `${sentence} `, h("a", { href, onclick: withdrawAnnouncement }, text));
}

export function announceSignedOut() {
  announce("You have been signed out.", { text: "Sign in again", href: "#/account" });
}

export function withdrawAnnouncement() {
  fill(announcement);
}

/** @param {string} sentence */
export function toast(sentence) {
  element("toast").textContent = sentence;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element("toast").replaceChildren(), TOAST_MS);
}

/** @param {unknown} error */
export function toastFailure(error) {
  if (hasCode(error, "unauthenticated")) announceSignedOut();
  else if (!isAbort(error)) toast(sentenceFor(error));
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
