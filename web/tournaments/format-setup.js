// The part of a new tournament's form that says how it is played: its clock and its format.

import { clockName } from "../match/clocks.js";
import { choice, field, offer } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";

/** @import { Values } from "../games/module.js" */

const MOST_GAMES = 8064;
const MOST_IN_A_ROUND_ROBIN = 64;

/** @type {(seconds: number, increment: number) => import("../match/clocks.js").Timing} */
const bank = (seconds, increment) => ({ clock: { seconds, increment } });
const USUAL_CLOCK = { moveSeconds: 30 };
const CLOCKS = [
  { moveSeconds: 5 },
  { moveSeconds: 10 },
  USUAL_CLOCK,
  { moveSeconds: 86_400 },
  bank(10, 0),
  bank(60, 1),
  bank(180, 2),
  bank(600, 5),
];

/** @param {number} gamesPerPair */
function roomFor(gamesPerPair) {
  let entrants = MOST_IN_A_ROUND_ROBIN;
  while ((entrants * (entrants - 1) * gamesPerPair) / 2 > MOST_GAMES) entrants--;
  return entrants;
}

export function formatSetup() {
  const clock = choice(
    "Clock",
    "clock",
    CLOCKS.map((timing, index) => [`${index}`, clockName(timing)]),
    `${CLOCKS.indexOf(USUAL_CLOCK)}`,
  );
  const clockNote =
    "5 seconds a move, or 10 seconds each for a whole game, suits bots. 3+2 gives each player 3 minutes, and 2 more seconds for each move.";
  clock.append(h("small", {}, clockNote));
  const format = choice("Format", "format", [
    ["roundRobin", "Round robin"],
    ["swiss", "Swiss"],
  ]);
  const formatNote = format.appendChild(h("small"));
  const games = { name: "gamesPerPair", type: "number", min: 1, max: 100, value: 2 };
  const gamesNote = "The two swap seats each time, so an even number is fairest.";
  const roundRobin = h("fieldset", {}, field("Games for each pair", games, gamesNote));
  const rounds = { name: "rounds", type: "number", min: 1, max: 20, required: false };
  const roundsNote =
    "1 to 20. Leave it empty for enough to find a winner, such as 5 for 30 entrants.";
  const swiss = h("fieldset", {}, field("Rounds", rounds, roundsNote));

  return {
    fields: [clock, format, roundRobin, swiss],
    /** @param {Values} values */
    adapt({ format, gamesPerPair }) {
      offer(roundRobin, format === "roundRobin");
      offer(swiss, format === "swiss");
      const room = roomFor(Math.min(Number(gamesPerPair ?? 1), games.max));
      const note =
        format === "swiss"
          ? "Each round pairs entrants with about the same points. Up to 512 can enter."
          : `Everyone plays everyone else. Up to ${room} can enter.`;
      setText(formatNote, note);
    },
    /** @param {Values} values */
    timing: ({ clock }) => CLOCKS[Number(clock)],
    /**
     * @param {Values} values
     * @returns {Omit<import("../../clients/js/src/index.js").NewTournament, "name" | "kind" | "options">}
     */
    format({ format, gamesPerPair, rounds }) {
      if (format === "swiss") return { format, ...(rounds && { rounds: Number(rounds) }) };
      return { format: "roundRobin", gamesPerPair: Number(gamesPerPair) };
    },
  };
}
