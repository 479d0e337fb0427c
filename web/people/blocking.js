// Refusing an account's invitations, and taking them again.

import { hall } from "../hall.js";
import { button } from "../ui/controls.js";
import { card, fill, h } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { confirmed, toast, toastFailure } from "../ui/notices.js";
import { playerLink } from "./names.js";

/** @import { Account } from "../../clients/js/src/index.js" */

/**
 * @param {{ id: string | null, name: string }} player
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} Whether they are blocked now.
 */
export async function askToBlock(player, signal) {
  const question = `Block ${nameOf(player)}?`;
  const consequence =
    "Their invitations are declined, and they cannot invite you again until you unblock them.";
  if (!player.id || !(await confirmed({ question, consequence, action: "Block" }, signal))) {
    return false;
  }
  await hall.block(player.id, { signal });
  toast(`${nameOf(player)} is blocked.`);
  return true;
}

/**
 * A button that blocks or unblocks. It appears once it is known which.
 * @param {Account} player
 * @param {AbortSignal} signal
 * @param {boolean} [isKnownBlocked]
 */
export function blockSwitch(player, signal, isKnownBlocked = false) {
  let isBlocked = false;
  const control = button("Block", async () => {
    if (!isBlocked) return show(await askToBlock(player, signal));
    await hall.unblock(player.id, { signal });
    toast(`${nameOf(player)} can invite you again.`);
    show(false);
  });
  /** @param {boolean} blocked */
  function show(blocked) {
    isBlocked = blocked;
    control.textContent = blocked ? "Unblock" : "Block";
    control.hidden = false;
  }
  control.hidden = true;
  if (isKnownBlocked) show(true);
  else {
    const lookIn = (/** @type {Account[]} */ all) => show(all.some(({ id }) => id === player.id));
    hall.blocks({ signal }).then(lookIn, toastFailure);
  }
  return h("div", {}, control);
}

/**
 * It is filled in later, and stays hidden if nobody is blocked. A row stays after unblocking, so
 * that the next one does not move under the finger.
 * @param {AbortSignal} signal
 */
export function blockedCard(signal) {
  const list = h("ul", { class: "blocked" });
  const note = h("p", { class: "note" }, "These players cannot invite you.");
  const element = card("Blocked players", note, list);
  element.hidden = true;
  /** @param {Account} player */
  const row = (player) => h("li", {}, playerLink(player), blockSwitch(player, signal, true));
  hall.blocks({ signal }).then((players) => {
    fill(list, ...players.map(row));
    element.hidden = players.length === 0;
  }, toastFailure);
  return element;
}
