// Flag mode, zoom and question marks, which last from game to game, and the help that explains them.

import { button, checkbox } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { lasting } from "../../ui/storage.js";

/** @import { Viewport } from "../../ui/viewport.js" */

const KEY = "gridhall.minesweeper";
const ZOOM_STEP = 1.4;

/** @type {[string, string][]} */
const HELP = [
  ["Open", "Click, tap, or press Enter. The arrow keys move."],
  ["Flag", "Right click, press F, or hold a finger on the cell and then lift it."],
  ["Flag mode", "While the flag button is on, a click or tap flags, and a long press opens."],
  ["Chord", "Click a number that has all its flags, to open the rest around it."],
  ["Question", "Press Q, or switch question marks on and flag twice."],
  ["Zoom", "Pinch the board, or use − and +. Each size of board keeps its zoom."],
];

/**
 * @param {Viewport} viewport
 * @param {{ width: number, height: number }} size
 */
export function createTools(viewport, { width, height }) {
  const flagMode = h(
    "button",
    {
      class: "button small",
      "aria-label": "Flag mode",
      title: "Flag mode",
      "aria-pressed": String(lasting.recall(`${KEY}.flagMode`) === true),
    },
    h("span", { class: "cell flag" }),
  );
  const isFlagMode = () => flagMode.ariaPressed === "true";
  flagMode.addEventListener("click", () => {
    flagMode.ariaPressed = String(!isFlagMode());
    lasting.remember(`${KEY}.flagMode`, isFlagMode());
  });

  const zoomKey = `${KEY}.zoom.${width}x${height}`;
  const keptPx = lasting.recall(zoomKey);
  if (keptPx) viewport.resize(keptPx);
  /** @param {Parameters<Viewport["zoom"]>} how */
  const zoom = (...how) => lasting.remember(zoomKey, viewport.zoom(...how));
  const zoomOut = button("−", () => zoom(viewport.cellPx / ZOOM_STEP), "small");
  const zoomIn = button("+", () => zoom(viewport.cellPx * ZOOM_STEP), "small");
  zoomOut.ariaLabel = "Zoom out";
  zoomIn.ariaLabel = "Zoom in";

  const usesQuestionMarks = () => lasting.recall(`${KEY}.questionMarks`) === true;
  const help = h(
    "details",
    {},
    h("summary", {}, "Controls"),
    h("dl", {}, ...HELP.flatMap(([what, how]) => [h("dt", {}, what), h("dd", {}, how)])),
    checkbox("Use question marks", {
      checked: usesQuestionMarks(),
      onchange: ({ target }) =>
        lasting.remember(`${KEY}.questionMarks`, /** @type {HTMLInputElement} */ (target).checked),
    }),
  );

  return {
    element: h("span", { class: "tools" }, flagMode, zoomOut, zoomIn),
    help,
    zoom,
    isFlagMode,
    usesQuestionMarks,
    /** @type {(isPlayer: boolean, isOver: boolean) => void} */
    show(isPlayer, isOver) {
      flagMode.hidden = !isPlayer;
      help.hidden = !isPlayer || isOver;
    },
  };
}
