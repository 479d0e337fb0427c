// Which games are ranked, and on which leaderboards. The server's list of kinds says.

import { exactSeconds, plural, wordsOf } from "../ui/format.js";
import { ownOptions } from "./options.js";

/** @import { Fields, KindInfo, Options } from "../../clients/js/src/index.js" */
/** @import { Offering } from "../games/module.js" */

/**
 * @typedef {object} Ranking
 * @property {string} name
 * @property {string} label
 * @property {string} unit
 * @property {(score: number) => string} score
 * @property {Options<string>} options Those of a game that counts here.
 */

const RANKED_MOVE_SECONDS = 60;

const MEASURES = {
  wins: { unit: "Score", score: (/** @type {number} */ wins) => plural(wins, "win") },
  bestTime: { unit: "Best time", score: exactSeconds },
};

/**
 * @param {Offering} offering
 * @returns {Ranking[]}
 */
export function rankingsOf({ info: { ranked, players }, nameRanking }) {
  const distinct = ranked.filter(
    (stock) => stock === ranked.find(({ leaderboard }) => leaderboard === stock.leaderboard),
  );
  return distinct.map(({ leaderboard, measure, options }) => ({
    name: leaderboard,
    label: nameRanking?.(options) ?? wordsOf(leaderboard),
    options: players.min > 1 ? { ...options, opponent: "anyone" } : options,
    ...MEASURES[measure],
  }));
}

/**
 * Whether these options ask for a ranked game against strangers.
 * @param {KindInfo} info
 * @param {Fields} options
 */
export function isRankedMatch(info, options) {
  const { opponent, players = info.players.min, moveSeconds = RANKED_MOVE_SECONDS } = options;
  const isUsual = players === info.players.min && moveSeconds === RANKED_MOVE_SECONDS;
  if (opponent !== "anyone" || !isUsual) return false;
  const chosen = new Map(Object.entries(options));
  return info.ranked.some((stock) =>
    ownOptions(info).every(
      ([name, schema]) =>
        JSON.stringify(chosen.get(name) ?? schema.default) === JSON.stringify(stock.options[name]),
    ),
  );
}
