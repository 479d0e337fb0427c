// A tournament in words.

import { offeringOf } from "../games/catalogue.js";
import { clockName } from "../match/clocks.js";
import { listOf, nameOf, plural, wordsOf } from "../ui/format.js";

/** @import { GameSummary, Tournament, TournamentSummary } from "../../clients/js/src/index.js" */
/** @import { Status } from "../games/module.js" */

const MOST_NAMED = 3;

const TIE_BREAKS = new Map(
  Object.entries({
    directEncounter: {
      name: "Head to head",
      meaning: "The points scored against the others who have the same points.",
    },
    buchholz: { name: "Buchholz", meaning: "The sum of the opponents’ points." },
    sonnebornBerger: {
      name: "Sonneborn–Berger",
      meaning: "For each win the opponent’s points, and for each draw half of them.",
    },
    wins: { name: "Wins", meaning: "The number of games won, without byes." },
  }),
);

/** @param {string} key */
export const tieBreakOf = (key) => TIE_BREAKS.get(key) ?? { name: wordsOf(key), meaning: "" };

/** @param {{ id: string }} tournament */
export const addressOf = ({ id }) => `#/tournaments/${id}`;

/**
 * As a score sheet has them: `2½`.
 * @param {number} points
 */
export const pointsOf = (points) =>
  Number.isInteger(points) ? `${points}` : `${Math.floor(points) || ""}½`;

/** @param {number} count */
export const countOf = (count) => count.toLocaleString("en");

/**
 * The game, its options and the format, in a line.
 * @param {TournamentSummary} tournament
 */
export function describeTournament(tournament) {
  const { format, gamesPerPair, rounds, options } = tournament;
  const { info, describe } = offeringOf(tournament);
  // A kind describes its options from a game, of which it reads nothing else.
  const game = /** @type {GameSummary<string>} */ (/** @type {unknown} */ (tournament));
  const length =
    format === "swiss"
      ? ["Swiss", rounds && plural(rounds, "round")]
      : ["Round robin", gamesPerPair && `${plural(gamesPerPair, "game")} a pair`];
  const parts = [
    info.name,
    ...describe(game),
    clockName(options),
    ...length,
    tournament.botsOnly && "Bots only",
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Tournament | TournamentSummary} tournament
 * @returns {Status}
 */
export function progressOf(tournament) {
  const { status, cutShort, format, round, rounds, entrantCount, maxEntrants, gameCount } =
    tournament;
  const entrants = plural(entrantCount, "entrant");
  const games = `${countOf(tournament.gamesFinished)} of ${plural(gameCount, "game")} finished`;
  if (status === "open") {
    const open = tournament.botsOnly ? "Open to bots" : "Open to join";
    const headline = entrantCount < maxEntrants ? open : "Full";
    return { headline, detail: `${entrants}, of at most ${maxEntrants}.`, mood: "active" };
  }
  if (status === "running" && cutShort) {
    return { headline: "Ending early", detail: `No more rounds will begin. ${games}.` };
  }
  if (status === "running") {
    // A round robin plays several rounds at once.
    const headline = format === "swiss" && round ? `Round ${round} of ${rounds}` : "Under way";
    return { headline, detail: `${entrants}, and ${games}.` };
  }
  if (tournament.gamesFinished === 0) {
    return { headline: "Called off", detail: "It was ended with no game played." };
  }
  const result = "standings" in tournament && winners(tournament);
  const early = result ? `Ended early: ${result}` : "Ended early";
  const headline = cutShort ? early : result || "Finished";
  const detail = `It is over, with ${entrants} and ${plural(tournament.gamesFinished, "game")}.`;
  return { headline, detail, mood: "good" };
}

/** @param {Tournament} tournament */
function winners({ standings }) {
  const names = standings.filter(({ rank }) => rank === 1).map(nameOf);
  if (names.length === 1) return `${names[0]} wins`;
  const who = names.length > MOST_NAMED ? `${names.length} entrants` : listOf(names);
  return `${who} share first place`;
}

/**
 * Whom it is waiting for and why, or nothing.
 * @param {Tournament} tournament
 */
export function holdUpOf({ status, standings }) {
  const names = standings.filter(({ awaited }) => awaited).map(nameOf);
  if (status !== "running" || names.length === 0) return "";
  if (names.length === 1) return `Waiting for ${names[0]}, who has a game to finish elsewhere.`;
  const others = names.splice(MOST_NAMED).length;
  if (others > 0) names.push(plural(others, "other"));
  return `Waiting for ${listOf(names)}, who have games to finish elsewhere.`;
}
