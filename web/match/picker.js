// A grid on which one click, tap or key chooses one of the legal moves.

import { classes, h } from "../ui/dom.js";
import { Grid, samePoint } from "../ui/grid.js";
import { isRepeat } from "../ui/stray-clicks.js";

/** @import { Look, Point } from "../ui/grid.js" */

/** A finger cannot be trusted to hit a smaller cell, so it aims with one tap and plays with another. */
const SMALLEST_SURE_TAP_PX = 30;

/**
 * @template Move
 * @param {object} options
 * @param {string} options.label
 * @param {string} [options.id]
 * @param {number} options.columns
 * @param {number} options.rows
 * @param {(point: Point) => string} [options.nameOf]
 * @param {string} [options.noun] What a player taps.
 * @param {(point: Point) => Move | null | undefined} options.moveAt The viewer's legal move there.
 * @param {(move: Move) => Point} options.cellOf Where a move shows.
 * @param {(move: Move, point: Point) => boolean} [options.covers] For moves that show on more cells
 *   than that one.
 * @param {(point: Point, choice: { move: Move | null, sent: Move | null }) => Look} options.lookOf
 *   `move` can be made at the point now, and `sent` is on its way to the server.
 * @param {(move: Move) => Promise<void>} options.play
 * @param {AbortSignal} options.signal
 */
export function createPicker({
  noun = "cell",
  moveAt,
  cellOf,
  covers = (move, point) => samePoint(cellOf(move), point),
  lookOf,
  play,
  ...layout
}) {
  /** @type {Move | null} */ let sent = null;
  /** @type {Move | null} */ let hinted = null;
  /** @type {Point | null} */ let aimed = null;
  /** @type {Point | null} */ let hovered = null;
  let moveCount = 0;
  let isTouch = false;

  /** @param {Point | null} point */
  const openMoveAt = (point) => (point && !sent && moveAt(point)) || null;
  /** @type {(move: Move | null, point: Point) => boolean} */
  const showsAt = (move, point) => move !== null && covers(move, point);

  const grid = new Grid({
    ...layout,
    lookOf(point) {
      const move = openMoveAt(point);
      const look = lookOf(point, { move, sent });
      const isHinted = showsAt(hinted, point);
      const names = classes(
        look.classes,
        move && "playable",
        isHinted && "hinted",
        showsAt(move, point) && aimed && showsAt(move, aimed) && "aimed",
        showsAt(move, point) && showsAt(openMoveAt(hovered), point) && "hovered",
      );
      return { ...look, classes: names, label: isHinted ? `${look.label}, hint` : look.label };
    },
    onKey(key, point) {
      const chooses = key === "Enter" || key === " ";
      if (chooses) choose(openMoveAt(point));
      return chooses;
    },
  });
  const help = h(
    "p",
    { class: "aim-help", hidden: true },
    `Tap the same ${noun} again to play it.`,
  );
  grid.frame.append(help);

  function repaint() {
    if (!openMoveAt(aimed)) aimed = null;
    help.hidden = !aimed;
    grid.repaint();
  }

  /** @param {Move | null} move */
  async function choose(move) {
    if (!move) return;
    [sent, aimed, hinted] = [move, null, null];
    repaint();
    await play(move);
    if (sent === move) sent = null;
    repaint();
  }

  /** @param {PointerEvent} event */
  function hover(event) {
    if (event.pointerType !== "mouse") return;
    hovered = grid.pointOf(event);
    repaint();
  }

  grid.element.addEventListener("pointerover", hover);
  grid.element.addEventListener("pointerleave", hover);
  grid.element.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  // A click, since none arrives for a touch that scrolls, pinches or stops a glide.
  grid.element.addEventListener("click", (event) => {
    const point = grid.pointOf(event);
    if (!point) return;
    grid.cursor = point;
    const move = openMoveAt(point);
    if (isTouch && grid.viewport.cellPx < SMALLEST_SURE_TAP_PX) {
      if (aimed && showsAt(move, aimed)) choose(move);
      else aimed = move && cellOf(move);
    } else if (!isRepeat(event)) {
      choose(move);
    }
    repaint();
  });

  return {
    grid,
    focus: () => grid.element.focus({ preventScroll: true }),
    /**
     * @param {{ moveCount: number }} game
     * @param {Move | null} [hint]
     */
    show(game, hint = null) {
      if (game.moveCount !== moveCount) [moveCount, sent, aimed] = [game.moveCount, null, null];
      if (hint && hint !== hinted) grid.goTo(cellOf(hint));
      hinted = hint;
      repaint();
    },
  };
}
