// Which games are ranked, and on which leaderboards. The server's list of kinds says.

import { offerings } from "../games/catalogue.js";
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
 * @property {string} none What to say while nobody is on it.
 * @property {Options<string> | null} options Those of a game that counts here, if a person's can.
 */

const RANKED_MOVE_SECONDS = 60;

const NO_WINNER = "The first ranked win takes the top place.";
const NO_RATING =
  "A rating is listed once it is no longer provisional, after about 15 ranked games.";

const MEASURES = {
  wins: { unit: "Score", score: (/** @type {number} */ wins) => plural(wins, "win") },
  bestTime: { unit: "Best time", score: exactSeconds },
};

/**
 * @param {Offering} offering
 * @returns {Ranking[]}
 */
export function rankingsOf({ kind, info: { ranked, players, pools }, nameRanking }) {
  const distinct = ranked.filter(
    (stock) => stock === ranked.find(({ leaderboard }) => leaderboard === stock.leaderboard),
  );
  /** @param {Fields} options */
  const toPlay = (options) => (players.min > 1 ? { ...options, opponent: "anyone" } : options);
  const scores = distinct.map(({ leaderboard, measure, options }) => ({
    name: leaderboard,
    label: nameRanking?.(options) ?? (measure === "wins" ? "Wins" : wordsOf(leaderboard)),
    none: NO_WINNER,
    options: toPlay(options),
    ...MEASURES[measure],
  }));
  const ratings = pools.flatMap((pool) => {
    const stock = ranked.find((other) => other.pool === pool);
    if (!stock) return [];
    const label = pool === kind ? "Ratings" : `${wordsOf(pool)} ratings`;
    const common = { unit: "Rating", score: String, none: NO_RATING };
    return [
      { ...common, name: `rating-${pool}`, label, options: toPlay(stock.options) },
      { ...common, name: `rating-${pool}-bots`, label: `${label} of bots`, options: null },
    ];
  });
  return [...scores, ...ratings];
}

/** @param {string} pool */
export function poolName(pool) {
  return offerings().find(({ kind }) => kind === pool)?.info.name ?? wordsOf(pool);
}

/**
 * Whether these options ask for a ranked game against strangers.
 * @param {KindInfo} info
 * @param {Fields} options
 */
export function isRankedMatch(info, options) {
  const { opponent, players = info.players.min, moveSeconds = RANKED_MOVE_SECONDS } = options;
  const isUsual = players === info.players.min && moveSeconds === RANKED_MOVE_SECONDS;
  if (opponent !== "anyone" || !isUsual || options.clock) return false;
  return stockOf(info, options) !== undefined;
}

/**
 * The ranked options of a kind that are the same as a game's own, if any are.
 * @param {KindInfo} info
 * @param {Fields} options
 */
export function stockOf(info, options) {
  const chosen = new Map(Object.entries(options));
  return info.ranked.find((stock) =>
    ownOptions(info).every(
      ([name, schema]) =>
        JSON.stringify(chosen.get(name) ?? schema.default ?? null) ===
        JSON.stringify(stock.options[name] ?? null),
    ),
  );
}
