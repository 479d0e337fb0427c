// A board of cells that scrolls, zooms, and takes the arrow keys. It knows no game.

import { classes, h, setText } from "./dom.js";
import { clamp, Viewport } from "./viewport.js";

/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} Look
 * @property {string} classes
 * @property {string} label What a screen reader says, after the cell's place.
 * @property {string} [text]
 * @property {number} [shade] From 0 to 1, for CSS to read as `--shade`.
 * @property {Record<string, string | null>} [variables] For CSS. Every look names the same ones.
 * @property {string | undefined} [tooltip]
 */

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PageUp: [0, -10],
  PageDown: [0, 10],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** @type {(from: number, to: number) => number[]} */
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** @type {(a: Point | null | undefined, b: Point | null | undefined) => boolean} */
export const samePoint = (a, b) => !!a && !!b && a.x === b.x && a.y === b.y;

/** @param {Point} point */
export const placeName = ({ x, y }) => `row ${y + 1}, column ${x + 1}`;

export class Grid {
  /** Where the keyboard is. */
  cursor = { x: 0, y: 0 };
  /** The whole board. `element`, within it, is the part that scrolls and takes the focus. */
  frame = h("div", { class: "frame" });
  #surface = h("div", { class: "surface", role: "rowgroup" });
  #id;
  #columns;
  #rows;
  #lookOf;
  #nameOf;
  #window = "";
  /** @type {Point | null} A cell to scroll to, once the grid is on the screen. */
  #sought = null;
  /** @type {Map<Element, Point & { node: HTMLElement, drawn: string }>} */
  #cells = new Map();

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {string} [options.id] Starts the ids of its cells, where a view has several grids.
   * @param {number} options.columns
   * @param {number} options.rows
   * @param {(point: Point) => Look} options.lookOf
   * @param {(point: Point) => string} [options.nameOf] A cell's place, for a screen reader.
   * @param {(key: string, point: Point) => boolean} options.onKey Says whether it used the key.
   * @param {AbortSignal} options.signal
   */
  constructor({ label, id = "cell", columns, rows, lookOf, nameOf = placeName, onKey, signal }) {
    this.#id = id;
    this.#columns = columns;
    this.#rows = rows;
    this.#lookOf = lookOf;
    this.#nameOf = nameOf;
    this.element = h(
      "div",
      {
        class: "grid",
        role: "grid",
        tabindex: 0,
        "aria-label": label,
        "aria-colcount": columns,
        "aria-rowcount": rows,
        "--columns": columns,
        "--rows": rows,
        onscroll: () => this.#layOut(),
      },
      this.#surface,
    );
    this.viewport = new Viewport(this.element, this.#surface, { columns, rows });
    this.frame.append(this.element);
    this.element.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const step = STEPS[event.key];
      if (step) this.goTo({ x: this.cursor.x + step[0], y: this.cursor.y + step[1] });
      // A key that is held down would go on to play the next turn too.
      const isHeld = event.repeat && (event.key.length === 1 || event.key === "Enter");
      if (step || isHeld || onKey(event.key, this.cursor)) event.preventDefault();
    });
    const resizing = new ResizeObserver(() => this.#layOut());
    resizing.observe(this.element);
    resizing.observe(this.#surface);
    signal.addEventListener("abort", () => resizing.disconnect());
  }

  /**
   * The cell that an event happened on.
   * @param {Event} event
   * @returns {Point | null}
   */
  pointOf({ target }) {
    const cell = target instanceof Element && this.#cells.get(target);
    return cell ? { x: cell.x, y: cell.y } : null;
  }

  /**
   * Moves the cursor, and scrolls to it.
   * @param {Point} point
   */
  goTo({ x, y }) {
    this.cursor = { x: clamp(x, 0, this.#columns - 1), y: clamp(y, 0, this.#rows - 1) };
    this.reveal(this.cursor);
    this.repaint();
    this.element.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * Scrolls the grid, but not the page, to a cell.
   * @param {Point} point
   */
  reveal(point) {
    this.#sought = point;
    this.#layOut();
  }

  /** Asks how each drawn cell looks, and touches only those that have changed. */
  repaint() {
    /** @type {string | undefined} */
    let cursorId;
    for (const cell of this.#cells.values()) {
      const look = this.#lookOf(cell);
      const { classes: names, label, text = "", shade = 0, tooltip } = look;
      const variables = Object.entries(look.variables ?? {});
      const isCursor = samePoint(cell, this.cursor);
      if (isCursor) cursorId = cell.node.id;
      const drawn = `${names} ${label} ${text} ${shade} ${variables} ${isCursor}`;
      if (drawn === cell.drawn) continue;
      cell.drawn = drawn;
      cell.node.className = classes("cell", names, isCursor && "cursor");
      cell.node.ariaLabel = `${this.#nameOf(cell)}: ${label}`;
      cell.node.style.setProperty("--shade", shade ? String(shade) : null);
      for (const [name, value] of variables) cell.node.style.setProperty(name, value);
      if (tooltip) cell.node.title = tooltip;
      else cell.node.removeAttribute("title");
      setText(cell.node, text);
    }
    if (cursorId) this.element.setAttribute("aria-activedescendant", cursorId);
    else this.element.removeAttribute("aria-activedescendant");
  }

  #layOut() {
    const { viewport } = this;
    if (!viewport.cellPx) return;
    if (this.#sought) viewport.reveal(this.#sought);
    this.#sought = null;
    this.frame.dataset.more = viewport.hiddenSides;
    const { across, down } = viewport.window;
    if (this.#window === `${across} ${down}`) return;
    this.#window = `${across} ${down}`;
    this.#build(range(...across), range(...down));
  }

  /**
   * @param {number[]} xs
   * @param {number[]} ys
   */
  #build(xs, ys) {
    this.#cells.clear();
    const rows = ys.map((y) => {
      const cells = xs.map((x) => {
        const node = h("div", {
          role: "gridcell",
          id: `${this.#id}-${x}-${y}`,
          "aria-colindex": x + 1,
        });
        this.#cells.set(node, { x, y, node, drawn: "" });
        return node;
      });
      return h("div", { role: "row", "aria-rowindex": y + 1, "--x": xs[0], "--y": y }, ...cells);
    });
    this.#surface.replaceChildren(...rows);
    this.repaint();
  }
}
