// The part of a grid that is in view: scrolling it, zooming it, and which cells are worth drawing.

import { classes } from "./dom.js";

/** @import { Point } from "./grid.js" */

/** Beyond this many cells, only those in and near the viewport are in the document. */
const MOST_CELLS_DRAWN_WHOLE = 1000;
/** The drawn window moves by this many cells at a time, so that most scrolling costs nothing. */
const WINDOW_STEP = 6;
const ZOOM_PX = { least: 11, most: 56 };

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Viewport {
  #element;
  #surface;
  #size;

  /**
   * @param {HTMLElement} element The part that scrolls.
   * @param {HTMLElement} surface What it holds, which is as large as all the cells.
   * @param {{ columns: number, rows: number }} size
   */
  constructor(element, surface, size) {
    this.#element = element;
    this.#surface = surface;
    this.#size = size;
  }

  /** It is 0 until the grid is on the screen. */
  get cellPx() {
    return this.#surface.getBoundingClientRect().width / this.#size.columns;
  }

  /** The sides beyond which there is more to scroll to. Phones show no scroll bar to say so. */
  get hiddenSides() {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } =
      this.#element;
    return classes(
      scrollLeft > 1 && "left",
      scrollTop > 1 && "top",
      scrollWidth - scrollLeft - clientWidth > 1 && "right",
      scrollHeight - scrollTop - clientHeight > 1 && "bottom",
    );
  }

  /** The columns and the rows to draw. */
  get window() {
    const [element, { columns, rows }, { cellPx }] = [this.#element, this.#size, this];
    /** @type {(scrolled: number, room: number, count: number) => [from: number, to: number]} */
    const span = (scrolled, room, count) => {
      if (columns * rows <= MOST_CELLS_DRAWN_WHOLE) return [0, count];
      const from = (Math.round(scrolled / cellPx / WINDOW_STEP) - 1) * WINDOW_STEP;
      const to = from + Math.ceil(room / cellPx) + 2 * WINDOW_STEP;
      return [clamp(from, 0, count), clamp(to, 0, count)];
    };
    return {
      across: span(element.scrollLeft, element.clientWidth, columns),
      down: span(element.scrollTop, element.clientHeight, rows),
    };
  }

  /**
   * Brings a cell and its neighbours into view: by a step if it is just outside, and otherwise to
   * the middle.
   * @param {Point} point
   */
  reveal({ x, y }) {
    const [element, { cellPx }] = [this.#element, this];
    /** @type {(scrolled: number, index: number, room: number) => number} */
    const showing = (scrolled, index, room) => {
      const nearest = clamp(scrolled, (index + 2) * cellPx - room, (index - 1) * cellPx);
      return Math.abs(nearest - scrolled) > 2 * cellPx
        ? (index + 0.5) * cellPx - room / 2
        : nearest;
    };
    element.scrollTo(
      showing(element.scrollLeft, x, element.clientWidth),
      showing(element.scrollTop, y, element.clientHeight),
    );
  }

  /**
   * The place on the board, in cells, that is at a point of the screen.
   * @param {Point} spot
   */
  placeAt({ x, y }) {
    const [{ left, top }, { cellPx }] = [this.#surface.getBoundingClientRect(), this];
    return { x: (x - left) / cellPx, y: (y - top) / cellPx };
  }

  /**
   * Sets the cells' size, and returns what it came to.
   * @param {number} cellPx
   */
  resize(cellPx) {
    const allowed = clamp(Math.round(cellPx), ZOOM_PX.least, ZOOM_PX.most);
    this.#element.style.setProperty("--cell", `${allowed}px`);
    return allowed;
  }

  /**
   * Resizes the cells, and keeps a place on the board at a point of the screen.
   * @param {number} cellPx
   * @param {Point} [spot] By default the middle of the viewport.
   * @param {Point} [place] By default the one that is there now.
   */
  zoom(cellPx, spot = this.#middle, place = this.placeAt(spot)) {
    const allowed = this.resize(cellPx);
    const drifted = this.placeAt(spot);
    this.#element.scrollBy((place.x - drifted.x) * allowed, (place.y - drifted.y) * allowed);
    return allowed;
  }

  get #middle() {
    const { x, y, width, height } = this.#element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }
}
