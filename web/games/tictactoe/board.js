import { classes, h } from "../../ui/dom.js";
import { Grid, placeName, samePoint } from "../../ui/grid.js";
import { toastFailure } from "../../ui/notices.js";
import { createPlayers } from "./players.js";

/** @import * as T from "../../../clients/js/src/index.js" */
/** @import { Point } from "../../ui/grid.js" */
/** @typedef {T.Game<"tictactoe">} Game */

/** A finger cannot be trusted to hit a smaller cell, so it aims with one tap and plays with another. */
const SMALLEST_SURE_TAP_PX = 30;

/** @type {import("../index.js").GameModule<"tictactoe">["board"]} */
export function createBoard(game, { table, play, signal }) {
  const { size } = game.options;
  /** @type {Point | null} */ let hinted = null;
  /** @type {Point | null} */ let aimed = null;
  /** @type {Point | null} */ let latest = null;
  /** @type {T.Hint<"tictactoe">["move"] | null} */ let sent = null;
  let isTouch = false;

  /** @param {Point} point */
  const legalMoveAt = (point) =>
    table?.isMyTurn && !sent ? game.state.legalMoves.find((move) => samePoint(move, point)) : null;

  /** @param {Point} point */
  function lookOf(point) {
    const mark = markAt(game, point, sent);
    const won = game.state.winningLine?.some((cell) => samePoint(cell, point));
    const move = legalMoveAt(point);
    const isLatest = samePoint(point, sent ?? latest);
    const isHinted = samePoint(point, hinted);
    const notes = [
      won && "winning line",
      move?.type === "slide" && "can slide",
      isHinted && "hint",
    ];
    return {
      classes: classes(
        mark,
        move?.type,
        won && "won",
        mark && isLatest && "latest",
        isHinted && "hinted",
        samePoint(point, aimed) && "aimed",
      ),
      label: [mark ?? "empty", ...notes].filter(Boolean).join(", "),
    };
  }

  /** @param {Point} point */
  async function choose(point) {
    const move = legalMoveAt(point);
    if (!move) return;
    [sent, aimed, hinted] = [move, null, null];
    grid.repaint();
    await play(move);
    sent = null;
    grid.repaint();
  }

  const grid = new Grid({
    label: "Tic-tac-toe board",
    columns: size,
    rows: size,
    lookOf,
    onKey(key, point) {
      const chooses = key === "Enter" || key === " ";
      if (chooses) choose(point);
      return chooses;
    },
    signal,
  });
  grid.cursor = { x: Math.floor(size / 2), y: Math.floor(size / 2) };
  grid.element.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  grid.element.addEventListener("click", (event) => {
    const point = grid.pointOf(event);
    if (!point) return;
    grid.cursor = point;
    const mustAim = isTouch && grid.cellPx < SMALLEST_SURE_TAP_PX && !samePoint(point, aimed);
    if (mustAim) aimed = legalMoveAt(point) ?? null;
    else choose(point);
    aimHelp.hidden = !aimed;
    grid.repaint();
  });

  // Someone who comes back to a game needs to see what was played last.
  if (table && game.status === "playing" && game.moveCount > 0) {
    const opened = game;
    table.at(opened.moveCount - 1, { signal }).then((before) => {
      if (game.moveCount === opened.moveCount) latest = newestMark(before, opened);
      grid.repaint();
    }, toastFailure);
  }

  const players = createPlayers(table, signal);
  const strike = h("div", { class: "strike" });
  const commentary = h("p", { class: "unseen", role: "status" });
  const aimHelp = h("p", { class: "note", hidden: true }, "Tap the same cell again to play it.");
  grid.frame.append(strike);
  const element = h("div", { class: "board tictactoe", "--columns": size });
  element.append(players.element, grid.frame, aimHelp, commentary);

  return {
    element,
    focus: () => grid.element.focus({ preventScroll: true }),
    show(next, hint) {
      if (next.moveCount !== game.moveCount) {
        latest = newestMark(game, next);
        [sent, aimed] = [null, null];
        commentary.textContent = latest && `${markAt(next, latest)} played ${placeName(latest)}.`;
      }
      game = next;
      if (hint && hint.move !== hinted) grid.goTo(hint.move);
      hinted = hint?.move ?? null;
      element.dataset.mine = "xo"[table?.seat ?? -1] ?? "";
      players.show(game);
      strikeThrough(strike, game.state.winningLine);
      grid.repaint();
    },
  };
}

/**
 * What a cell holds, with a move that is still on its way to the server drawn as made.
 * @param {Game} game
 * @param {Point} point
 * @param {T.Hint<"tictactoe">["move"] | null} [sent]
 */
function markAt({ state, turn }, point, sent) {
  const mark = state.rows[point.y]?.[point.x];
  const mover = "xo"[turn ?? 0];
  if (samePoint(point, sent)) return sent?.type === "place" ? mover : undefined;
  if (mark !== ".") return mark;
  return sent?.type === "slide" ? mover : undefined;
}

/**
 * Where the last mover's mark has appeared, if the two versions leave no doubt.
 * @param {Game} before
 * @param {Game} after
 */
function newestMark(before, after) {
  const mark = after.moveCount % 2 ? "x" : "o";
  const appeared = after.state.rows.flatMap((row, y) =>
    [...row].flatMap((now, x) =>
      now === mark && before.state.rows[y]?.[x] !== now ? { x, y } : [],
    ),
  );
  return appeared.length === 1 && after.moveCount > before.moveCount ? (appeared[0] ?? null) : null;
}

/**
 * @param {HTMLElement} strike
 * @param {Point[] | null} line
 */
function strikeThrough(strike, line) {
  const ordered = line?.toSorted((a, b) => a.y - b.y || a.x - b.x) ?? [];
  const [from, to] = [ordered[0], ordered.at(-1)];
  strike.hidden = !from;
  if (!from || !to) return;
  const [across, down] = [to.x - from.x, to.y - from.y];
  const shape = { ...from, length: Math.hypot(across, down), angle: Math.atan2(down, across) };
  for (const [name, value] of Object.entries(shape)) {
    strike.style.setProperty(`--${name}`, String(value));
  }
}
