// Filling the seats of a game that is waiting.

import { ensureSignedIn, hall } from "../hall.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { freeSeatCount, isSeeking } from "./seats.js";

/** @typedef {import("../../clients/js/src/index.js").Table<string>} Table */

/** @param {Table} table */
const linkTo = ({ id }) => new URL(`#/games/${id}`, location.href).href;

/** @param {Table} table */
export async function copyLink(table) {
  await navigator.clipboard.writeText(linkTo(table));
  toast("The link is copied.");
}

/**
 * What a waiting game needs: a link to send, or a seat to take.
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
  // With the version, so that it cannot resign a game that has just begun.
  const callOff = button("Call it off", () =>
    table.resign({ version: table.game.version }).then(refresh),
  );
  const element = h("div", { class: "stack" }, link, join, callOff);
  return {
    element,
    show() {
      const { game, seat } = table;
      element.hidden = game.status !== "waiting";
      setText(
        caption,
        `Send this link to ${freeSeatCount(game) > 1 ? "your friends" : "a friend"}`,
      );
      link.hidden = seat === null || isSeeking(game) || game.reservedFor !== null;
      const isOthers = game.reservedFor !== null && game.reservedFor !== hall.session?.account.id;
      join.hidden = seat !== null || isSeeking(game) || isOthers;
      callOff.hidden = seat === null;
    },
  };
}
