// A board of cells that scrolls, zooms, and takes the arrow keys. It knows no game.

import { classes, h, setText } from "./dom.js";

/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} Look
 * @property {string} classes
 * @property {string} label What a screen reader says, after the row and column.
 * @property {string} [text]
 * @property {number} [shade] From 0 to 1, for CSS to read as `--shade`.
 * @property {Record<string, string | null>} [variables] For CSS. Every look names the same ones.
 * @property {string | undefined} [tooltip]
 */

/** Beyond this many cells, only those in and near the viewport are in the document. */
const MOST_CELLS_DRAWN_WHOLE = 1000;
/** The drawn window moves by this many cells at a time, so that most scrolling costs nothing. */
const WINDOW_STEP = 6;
const ZOOM_PX = { least: 11, most: 56 };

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

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(from: number, to: number) => number[]} */
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** @type {(a: Point | null | undefined, b: Point | null | undefined) => boolean} */
export const samePoint = (a, b) => !!a && !!b && a.x === b.x && a.y === b.y;

/** @param {Point} point */
export const placeName = ({ x, y }) => `row ${y + 1}, column ${x + 1}`;

/**
 * The sides beyond which there is more to scroll to. Phones show no scroll bar to say so.
 * @param {Element} viewport
 */
function hiddenSides({
  scrollLeft,
  scrollTop,
  scrollWidth,
  scrollHeight,
  clientWidth,
  clientHeight,
}) {
  return classes(
    scrollLeft > 1 && "left",
    scrollTop > 1 && "top",
    scrollWidth - scrollLeft - clientWidth > 1 && "right",
    scrollHeight - scrollTop - clientHeight > 1 && "bottom",
  );
}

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
  #window = "";
  /** @type {Map<Element, Point & { node: HTMLElement, drawn: string }>} */
  #cells = new Map();

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {string} [options.id] Starts the ids of its cells, where a view has several grids.
   * @param {number} options.columns
   * @param {number} options.rows
   * @param {(point: Point) => Look} options.lookOf
   * @param {(key: string, point: Point) => boolean} options.onKey Says whether it used the key.
   * @param {AbortSignal} options.signal
   */
  constructor({ label, id = "cell", columns, rows, lookOf, onKey, signal }) {
    this.#id = id;
    this.#columns = columns;
    this.#rows = rows;
    this.#lookOf = lookOf;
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
    signal.addEventListener("abort", () => resizing.disconnect());
  }

  get cellPx() {
    return this.#surface.getBoundingClientRect().width / this.#columns;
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
    const { element, cellPx, cursor } = this;
    /** @type {(scrolled: number, index: number, room: number) => number} */
    const showing = (scrolled, index, room) =>
      clamp(scrolled, (index + 2) * cellPx - room, (index - 1) * cellPx);
    element.scrollTo(
      showing(element.scrollLeft, cursor.x, element.clientWidth),
      showing(element.scrollTop, cursor.y, element.clientHeight),
    );
    this.#layOut();
    this.repaint();
    element.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * Scales the cells about the middle of the viewport.
   * @param {number} factor
   */
  zoom(factor) {
    const { element, cellPx } = this;
    const wanted = clamp(Math.round(cellPx * factor), ZOOM_PX.least, ZOOM_PX.most);
    const middleX = (element.scrollLeft + element.clientWidth / 2) / cellPx;
    const middleY = (element.scrollTop + element.clientHeight / 2) / cellPx;
    element.style.setProperty("--cell", `${wanted}px`);
    element.scrollTo(
      middleX * wanted - element.clientWidth / 2,
      middleY * wanted - element.clientHeight / 2,
    );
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
      cell.node.ariaLabel = `${placeName(cell)}: ${label}`;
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
    const { element, cellPx } = this;
    if (!cellPx) return;
    this.frame.dataset.more = hiddenSides(element);
    const isSmall = this.#columns * this.#rows <= MOST_CELLS_DRAWN_WHOLE;
    /** @type {(scrolled: number, room: number, count: number) => [number, number]} */
    const span = (scrolled, room, count) => {
      if (isSmall) return [0, count];
      const from = (Math.round(scrolled / cellPx / WINDOW_STEP) - 1) * WINDOW_STEP;
      const to = from + Math.ceil(room / cellPx) + 2 * WINDOW_STEP;
      return [clamp(from, 0, count), clamp(to, 0, count)];
    };
    const across = span(element.scrollLeft, element.clientWidth, this.#columns);
    const down = span(element.scrollTop, element.clientHeight, this.#rows);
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
