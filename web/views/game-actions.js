// The buttons around a board. They are made once and then shown or hidden, to keep the focus.

import { isOffered, offeringOf } from "../games/catalogue.js";
import { startGame } from "../hall.js";
import { createDraws } from "../match/draws.js";
import { copyLink } from "../match/invitation.js";
import { createRematch } from "../match/rematch.js";
import { createResigning, resignLabel } from "../match/resigning.js";
import { hasReplay, isPlayedAlone, isSolo } from "../match/seats.js";
import { button } from "../ui/controls.js";
import { h, keepTicking, setText } from "../ui/dom.js";
import { clock } from "../ui/format.js";

/** @import { Hint, Move, Table } from "../../clients/js/src/index.js" */

/**
 * @typedef {object} Context
 * @property {Table<string>} table
 * @property {AbortSignal} signal
 * @property {(move: Move<string>) => Promise<void>} play
 * @property {(hint: Hint<string>) => void} showHint
 * @property {() => void} refresh
 * @property {() => void} focusBoard
 */

/** @param {Context} context */
export function createActions({ table, signal, play, showHint, refresh, focusBoard }) {
  const { info, nextOptions } = offeringOf(table.game);
  const solo = isSolo(table.game);
  const leftGame = new AbortController();
  const newGame = () =>
    startGame(table.game.kind, nextOptions?.(table.game) ?? table.game.options, signal);

  const hint = button("Hint", async () => {
    showHint(await table.hint({ signal }));
    focusBoard();
  });
  const pause = button("Pause", () =>
    play({ type: table.game.status === "paused" ? "resume" : "pause" }),
  );
  const resigning = createResigning(table, AbortSignal.any([signal, leftGame.signal]));
  const resign = button(resignLabel(table), async () => {
    await resigning.ask();
    refresh();
    focusBoard();
  });
  const draws = createDraws(
    { table, play, focusBoard },
    AbortSignal.any([signal, leftGame.signal]),
  );
  const another = button("New game", newGame);
  // Against others it appears when the game ends, where Resign was.
  another.classList.toggle("unasked", !solo);
  const rematch = createRematch(table, signal, refresh);
  const replay = h("a", { class: "button", href: `#/games/${table.id}/replay` }, "Replay");
  const share = button("Copy a link for spectators", () => copyLink(table), "quiet");
  const buttons = [
    rematch.element,
    rematch.decline,
    hint,
    pause,
    another,
    draws.offer,
    resign,
    replay,
  ];

  // A bank stands still until its first move, so the plate does not show this deadline.
  const grace = h("p", { class: "note", role: "timer" });
  function drawGrace() {
    const { game, msLeft, isMyTurn } = table;
    const isRunning = game.clocksRunning.some((seat) => seat === table.seat);
    grace.hidden = !game.clocksMs || !isMyTurn || isRunning || msLeft === null;
    const left = clock(Math.ceil((msLeft ?? 0) / 1000));
    setText(grace, `Your clock starts after your first move. You have ${left} to make it.`);
  }
  if (table.game.options.clock) keepTicking(drawGrace, signal);

  return {
    element: h(
      "div",
      { class: "stack" },
      rematch.offer,
      draws.answers,
      h("div", { class: "actions" }, ...buttons),
      grace,
    ),
    share,
    followRematch: rematch.follow,
    show() {
      const { game, seat } = table;
      const isPlayer = seat !== null;
      const isOver = game.status === "finished";
      const isOut = isOver || (isPlayer && game.out.includes(seat));
      const isUnderWay = isPlayer && !isOut && game.status !== "waiting";
      if (isOut) leftGame.abort();
      hint.hidden = !(isUnderWay && info.hints && isPlayedAlone(game));
      // It keeps its place during a pause, so that Resume is where Pause was.
      hint.disabled = game.status === "paused";
      pause.hidden = !(isUnderWay && solo);
      setText(pause, game.status === "paused" ? "Resume" : "Pause");
      pause.classList.toggle("primary", game.status === "paused");
      resign.hidden = !isUnderWay;
      resigning.review();
      another.hidden = !isPlayer || !(isOut || solo) || !isOffered(game) || !!game.tournamentId;
      draws.show(isUnderWay);
      drawGrace();
      rematch.show();
      another.classList.toggle("primary", isOver && rematch.element.hidden);
      replay.hidden = !hasReplay(game);
      share.hidden = game.status === "waiting" || !isSecureContext;
    },
  };
}
