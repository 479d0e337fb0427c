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
 * @param {AbortSignal} [outdated] Puts its reason, a sentence, in the question's place. The dialog
 *   stays, since a tap that is on its way to it would otherwise land on the board below.
 * @returns {Promise<boolean>}
 */
export function confirmed({ question, consequence, action }, signal, outdated) {
  signal?.throwIfAborted();
  const heading = h("h2", { id: "question" }, question);
  const detail = h("p", { id: "consequence", "aria-live": "assertive" }, consequence);
  const cancel = h("button", { class: "button", autofocus: true }, "Cancel");
  const agree = h("button", { class: "button danger", value: "yes" }, action);
  const dialog = h(
    "dialog",
    { role: "alertdialog", "aria-labelledby": "question", "aria-describedby": "consequence" },
    heading,
    detail,
    h("form", { method: "dialog", class: "row" }, cancel, agree),
  );
  // Inside the view, so that it goes when the view does.
  element("view").append(dialog);
  dialog.showModal();
  signal?.addEventListener("abort", () => dialog.close());
  outdated?.addEventListener("abort", () => {
    heading.textContent = "Nothing was done";
    detail.textContent = outdated.reason;
    cancel.textContent = "Close";
    cancel.focus();
    agree.remove();
  });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
