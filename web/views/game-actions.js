// The buttons around a board. They are made once and then shown or hidden, to keep the focus.

import { moduleOf } from "../games/index.js";
import { ensureSignedIn, hall, startGame } from "../hall.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { confirmed, toast, toastFailure } from "../ui/notices.js";
import { isPlayedAlone, isSeeking } from "./status.js";

/** @import { Hint, Move, Table } from "../../clients/js/src/index.js" */

/**
 * @typedef {object} Context
 * @property {Table} table
 * @property {AbortSignal} signal
 * @property {(move: Move) => Promise<void>} play
 * @property {(hint: Hint) => void} showHint
 * @property {() => void} refresh
 * @property {() => void} focusBoard
 */

/** @param {Table} table */
const linkTo = ({ id }) => new URL(`#/games/${id}`, location.href).href;

/** @param {Table} table */
async function copyLink(table) {
  await navigator.clipboard.writeText(linkTo(table));
  toast("The link is copied.");
}

/**
 * What a waiting game needs: a link to send, or a seat to take.
 * @param {Context} context
 */
export function createInvitation({ table, signal, refresh, focusBoard }) {
  const address = h("input", {
    readonly: true,
    value: linkTo(table),
    onfocus: () => address.select(),
  });
  const link = h(
    "div",
    { class: "stack" },
    h("label", { class: "field" }, h("span", {}, "Send this link to a friend"), address),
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
      link.hidden = seat === null || isSeeking(game) || game.reservedFor !== null;
      const isOthers = game.reservedFor !== null && game.reservedFor !== hall.session?.account.id;
      join.hidden = seat !== null || isSeeking(game) || isOthers;
      callOff.hidden = seat === null;
    },
  };
}

/** @param {Context} context */
export function createActions({ table, signal, play, showHint, focusBoard }) {
  const { solo } = moduleOf(table.game);
  const newGame = () => startGame(table.game.kind, table.game.options, signal);

  const hint = button("Hint", async () => {
    showHint(await table.hint({ signal }));
    focusBoard();
  });
  const pause = button("Pause", () =>
    play({ type: table.game.status === "paused" ? "resume" : "pause" }),
  );
  const giveUp = solo ? "Give up" : "Resign";
  const resign = button(giveUp, async () => {
    const words = { question: `${giveUp}?`, consequence: "It counts as a loss.", action: giveUp };
    if (!(await confirmed(words))) return;
    await play({ type: "resign" });
    focusBoard();
  });
  const another = button("New game", newGame);
  const rematch = createRematch(table, signal);
  const replay = h("a", { class: "button", href: `#/games/${table.id}/replay` }, "Replay");
  const share = button("Copy a link for spectators", () => copyLink(table), "quiet");
  const warning = h("p", { class: "note" }, "A hint or a pause makes this game unranked.");
  const buttons = [rematch.element, hint, pause, another, resign, replay];

  return {
    element: h(
      "div",
      { class: "stack" },
      rematch.offer,
      h("div", { class: "actions" }, ...buttons),
      warning,
    ),
    share,
    show() {
      const { game, seat } = table;
      const isPlayer = seat !== null;
      const isOver = game.status === "finished";
      const isUnderWay = isPlayer && (game.status === "playing" || game.status === "paused");
      hint.hidden = !(isUnderWay && isPlayedAlone(game) && game.status === "playing");
      pause.hidden = !(isUnderWay && solo);
      setText(pause, game.status === "paused" ? "Resume" : "Pause");
      pause.classList.toggle("primary", game.status === "paused");
      resign.hidden = !isUnderWay;
      another.hidden = !isPlayer || !(isOver || solo);
      rematch.show();
      another.classList.toggle("primary", isOver && rematch.element.hidden);
      replay.hidden = !isOver || game.moveCount === 0;
      share.hidden = game.status === "waiting" || !isSecureContext;
      warning.hidden = !(isUnderWay && solo && game.ranked);
    },
  };
}

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
function createRematch(table, signal) {
  let isLookedUp = false;
  const offer = h("p", { class: "advice", role: "status" });
  const go = async () => {
    const id = table.seat === null ? table.game.rematchId : (await table.rematch({ signal })).id;
    location.hash = `#/games/${id}`;
  };
  const element = button("Rematch", go, "primary");

  /**
   * Only the new game tells who offered it, and whether the offer still stands.
   * @param {string} id
   */
  async function lookUp(id) {
    const next = await hall.open(id, { signal });
    for await (const game of next.updates({ signal })) {
      const isOffer = game.status === "waiting" && next.seat === null && table.seat !== null;
      const isWithdrawn = game.result?.outcome === "aborted" && table.seat !== null;
      setText(element, isOffer ? "Accept rematch" : isWithdrawn ? "Rematch" : "Go to rematch");
      setText(offer, isOffer ? `${nameOf(game.players[0])} offers a rematch.` : "");
      if (!isOffer) return;
    }
  }

  return {
    element,
    offer,
    show() {
      const { status, players, rematchId } = table.game;
      const hasRival = players.length === 2 && !players.some((player) => player.deleted);
      element.hidden = status !== "finished" || !hasRival || (table.seat === null && !rematchId);
      if (!rematchId || isLookedUp) return;
      isLookedUp = true;
      lookUp(rematchId).catch(toastFailure);
    },
  };
}
