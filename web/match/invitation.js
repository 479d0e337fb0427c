// Filling the seats of a game that is waiting.

import { ensureSignedIn, hall } from "../hall.js";
import { askToBlock } from "../people/blocking.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { isSeeking, openSeatCount } from "./seats.js";

/** @typedef {import("../../clients/js/src/index.js").Table<string>} Table */

/** @param {Table} table */
const linkTo = ({ id }) => new URL(`#/games/${id}`, location.href).href;

/** @param {Table} table */
export async function copyLink(table) {
  await navigator.clipboard.writeText(linkTo(table));
  toast("The link is copied.");
}

/**
 * What a waiting game needs: a link to send, a seat to take, or an invitation to answer.
 * @param {{ table: Table, signal: AbortSignal, refresh: () => void, focusBoard: () => void }} context
 */
export function createInvitation({ table, signal, refresh, focusBoard }) {
  const address = h("input", {
    readonly: true,
    value: linkTo(table),
    onfocus: () => address.select(),
  });
  const caption = h("span");
  const link = h(
    "div",
    { class: "stack" },
    h("label", { class: "field" }, caption, address),
    // Browsers have a clipboard only on HTTPS and on localhost.
    isSecureContext && button("Copy link", () => copyLink(table), "primary"),
  );
  const sitDown = async () => {
    await ensureSignedIn(signal);
    await table.join({ signal });
    refresh();
    focusBoard();
  };
  const join = button("Take the seat", sitDown, "primary");
  const decline = button("Decline", () => table.decline({ signal }).then(refresh));
  const block = button(
    "Block this player",
    async () => {
      const host = table.game.players.find(({ id }) => id === table.game.hostId);
      // Blocking has declined it already, and this brings the game as it is now.
      if (host && (await askToBlock(host, signal))) await table.decline({ signal }).then(refresh);
    },
    "quiet",
  );
  // With the version, so that it cannot resign a game that has just begun.
  const callOff = button("Call it off", () =>
    table.resign({ version: table.game.version }).then(refresh),
  );
  const signIn = h(
    "p",
    { class: "note" },
    "If you have an account, ",
    h("a", { href: "#/account" }, "sign in first"),
    ".",
  );
  const answers = h("div", { class: "actions" }, join, decline, callOff);
  const element = h("div", { class: "stack" }, link, answers, block, signIn);
  return {
    element,
    show() {
      const { game, seat, isInvited } = table;
      const openSeats = isSeeking(game) ? 0 : openSeatCount(game);
      element.hidden = game.status !== "waiting";
      signIn.hidden = hall.session?.account.guest === false || isInvited || seat !== null;
      setText(caption, `Send this link to ${openSeats > 1 ? "your friends" : "a friend"}`);
      link.hidden = seat === null || openSeats === 0;
      setText(join, isInvited ? "Accept" : "Take the seat");
      join.hidden = !isInvited && (seat !== null || openSeats === 0);
      decline.hidden = !isInvited;
      block.hidden = !isInvited;
      setText(callOff, leavingLabel(table));
      callOff.hidden = seat === null;
    },
  };
}

/**
 * Only the host, or the last player, ends a waiting game for certain.
 * @param {Table} table
 */
function leavingLabel({ game: { players, invited, hostId }, seat }) {
  const isHost = players.some((player) => player.seat === seat && player.id === hostId);
  if (players.length > 1 && !isHost) return "Leave";
  return invited.length > 0 ? "Withdraw" : "Call it off";
}
