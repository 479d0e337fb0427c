// Where a player rearranges a shuffled fleet. Nothing is sent until they confirm it.

import { button } from "../../ui/controls.js";
import { classes, h, setText } from "../../ui/dom.js";
import { Grid, placeName } from "../../ui/grid.js";
import { forTab } from "../../ui/storage.js";
import { nearestBerth, SIDE, shipAt, shuffledFleet, stepAlong } from "./fleet.js";
import { lookOfSea } from "./looks.js";

/** @import { Point } from "../../ui/grid.js" */
/** @import { Ship } from "./fleet.js" */
/** @typedef {{ ship: Ship, step: number }} Grip The chosen ship, and the cell it is held by. */

/**
 * @param {{ id: string, state: { fleet: number[] } }} game
 * @param {(ships: Ship[]) => Promise<void>} deploy
 * @param {AbortSignal} signal
 */
export function createDock({ id, state: { fleet: lengths } }, deploy, signal) {
  const draft = `gridhall.seabattle.${id}`;
  /** @type {Ship[]} */
  let ships = [];
  /** @type {Grip | null} */
  let held = null;
  /** @type {Point | null} Where a press on a ship began. */
  let pressed = null;
  let hasDragged = false;
  let isSending = false;

  const commentary = h("p", { class: "unseen", role: "status" });
  const grid = new Grid({
    label: "Your fleet, to lay out",
    id: "dock",
    columns: SIDE,
    rows: SIDE,
    lookOf(point) {
      const look = lookOfSea({ ships }, point);
      if (!held || shipAt(ships, point) !== held.ship) return look;
      return { classes: classes(look.classes, "held"), label: `${look.label}, chosen` };
    },
    onKey(key, point) {
      const chooses = key === "Enter" || key === " ";
      if (chooses) choose(point);
      return chooses;
    },
    signal,
  });

  /**
   * @param {Ship[]} fleet
   * @param {Grip | null} [chosen]
   */
  function layOut(fleet, chosen = null) {
    if (isSending) return;
    [ships, held] = [fleet, chosen];
    forTab.remember(draft, ships);
    grid.repaint();
  }
  layOut(forTab.recall(draft) ?? shuffledFleet(lengths));

  /** @param {Point} point */
  function hold(point) {
    const ship = shipAt(ships, point);
    held = ship ? { ship, step: stepAlong(ship, point) } : null;
  }

  /**
   * Puts the held cell of the chosen ship as near to a point as there is room.
   * @param {Point} point
   * @param {Ship["toward"]} [toward]
   */
  function put({ x, y }, toward = held?.ship.toward) {
    if (!held || !toward || isSending) return;
    const { ship, step } = held;
    const others = ships.filter((other) => other !== ship);
    const start = toward === "right" ? { x: x - step, y } : { x, y: y - step };
    const moved = nearestBerth({ ...start, length: ship.length, toward }, others);
    layOut([...others, moved], { ship: moved, step });
    setText(commentary, `The ship of ${moved.length} runs ${toward} from ${placeName(moved)}.`);
  }

  /**
   * Chooses a ship, turns the chosen one, or moves it to open water.
   * @param {Point} point
   */
  function choose(point) {
    grid.cursor = point;
    const [ship, chosen] = [shipAt(ships, point), held?.ship];
    if (ship) hold(point);
    if (!ship) put(point);
    else if (ship === chosen) put(point, ship.toward === "right" ? "down" : "right");
    grid.repaint();
  }

  grid.element.addEventListener("pointerdown", (event) => {
    const point = grid.pointOf(event);
    [pressed, hasDragged] = [point && shipAt(ships, point) ? point : null, false];
    // A finger is captured by the cell that it lands on, and would enter no other.
    if (event.target instanceof Element) event.target.releasePointerCapture(event.pointerId);
  });
  grid.element.addEventListener("pointerover", (event) => {
    const point = grid.pointOf(event);
    if (!event.buttons) pressed = null;
    if (!pressed || !point) return;
    if (!hasDragged) hold(pressed);
    hasDragged = true;
    put(point);
  });
  // Chromium takes a quick drag for a fling, and would swallow the next tap to stop it.
  grid.element.addEventListener("touchmove", (event) => hasDragged && event.preventDefault(), {
    passive: false,
  });
  const release = () => {
    pressed = null;
  };
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
  grid.element.addEventListener("click", (event) => {
    const point = grid.pointOf(event);
    if (point && !hasDragged) choose(point);
  });

  async function confirm() {
    isSending = true;
    await deploy(ships);
    isSending = false;
  }
  const actions = h(
    "div",
    { class: "actions" },
    button("Shuffle", () => layOut(shuffledFleet(lengths))),
    button("Confirm fleet", confirm, "primary"),
  );

  return {
    element: h("div", { class: "dock" }, grid.frame, actions, commentary),
    focus: () => grid.element.focus({ preventScroll: true }),
    layOut,
  };
}
