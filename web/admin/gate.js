// What the operator sees until the tab has a token that works.

import { field, form } from "../ui/controls.js";
import { card, h } from "../ui/dom.js";
import { PageError } from "../ui/errors.js";
import { tryToken } from "./api.js";
import { keepToken, tokenIn } from "./token.js";

const WRONG = "That is not this server’s admin token.";

/**
 * @param {import("../main.js").Visit} visit
 * @param {boolean} wasLockedOut
 */
export async function gate({ signal, reload }, wasLockedOut) {
  if ((await tryToken(undefined, signal)) === "absent") {
    const remedy = "To switch it on, start the server with a token in GRIDHALL_ADMIN_TOKEN.";
    return card("Switched off", h("p", {}, `This server has no admin routes. ${remedy}`));
  }
  /** @param {Record<string, string>} values */
  async function open({ pasted = "" }) {
    const token = tokenIn(pasted);
    const verdict = token ? await tryToken(token, signal) : "refused";
    if (!token || verdict === "refused") throw new PageError(WRONG);
    if (verdict === "accepted") keepToken(token);
    reload();
  }
  // A browser ignores `off` here, and would fill in a player's password or offer to save the token.
  const input = { name: "pasted", type: "password", autocomplete: "one-time-code" };
  const note = "This is the server’s GRIDHALL_ADMIN_TOKEN. Only this tab keeps it.";
  return card(
    "For the operator",
    wasLockedOut &&
      h("p", { class: "advice" }, "The server no longer accepts the token that this tab had."),
    form("Open", open, field("Admin token", input, note)),
  );
}
