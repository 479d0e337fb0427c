// What ties a game's view to its tournament.

import { h } from "../ui/dom.js";
import { addressOf } from "./words.js";

/** @param {import("../match/seats.js").Summary} game */
export function tournamentLink({ tournamentId: id }) {
  return id ? h("a", { class: "button", href: addressOf({ id }) }, "Back to the tournament") : null;
}
