// What the Account screen says to someone with no account, which depends on whether sign-up is open.

import { hall } from "../hall.js";
import { card, h } from "../ui/dom.js";
import { toastFailure } from "../ui/notices.js";

export function signInNeeded() {
  const sentence =
    "This server does not take guests. Sign in to play, and you will be taken back to where you were.";
  return h("p", { class: "advice" }, sentence);
}

/**
 * It is filled in later, so that signing in and out does not wait for the server's answer.
 * @param {() => HTMLElement} signUpCard
 * @param {AbortSignal} signal
 */
export function newcomersCard(signUpCard, signal) {
  const place = h("div");
  const sentence = "Sign-up is closed. Ask whoever runs this server to make you an account.";
  hall.server({ signal }).then(({ signUp }) => {
    place.replaceWith(
      signUp === "closed" ? card("No account?", h("p", {}, sentence)) : signUpCard(),
    );
  }, toastFailure);
  return place;
}
