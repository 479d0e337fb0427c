// Says whom a tournament is waiting for, since it would otherwise seem to have stopped.

import { h, setText } from "../ui/dom.js";
import { holdUpOf } from "./words.js";

export function createHoldUp() {
  const element = h("p", { class: "hold-up", role: "status" });
  return {
    element,
    /** @param {import("../../clients/js/src/index.js").Tournament} tournament */
    show: (tournament) => setText(element, holdUpOf(tournament)),
  };
}
