// How the page plays a game of which it knows only what the server says.

import { ownOptions } from "../../match/options.js";
import { seatToken } from "../../match/plates.js";
import { h } from "../../ui/dom.js";
import { wordsOf } from "../../ui/format.js";
import { createBoard } from "./board.js";
import { schemaSetup } from "./setup.js";
import { moveWords, valueWords } from "./words.js";

/** @import { Fallback, GameModule } from "../module.js" */

/**
 * @param {import("../../../clients/js/src/index.js").KindInfo} info
 * @returns {Fallback & GameModule<string>}
 */
export function fallbackFor(info) {
  const { min, max } = info.players;
  return {
    kind: info.kind,
    blurb: `A game for ${min === max ? min : `${min} to ${max}`} ${max === 1 ? "player" : "players"}.`,
    poster: () => h("div", { class: "picture initial", "--columns": 1 }, [...info.name][0]),
    setup: () => schemaSetup(ownOptions(info)),
    // The game's own list, since its kind may have changed its options since.
    describe: (game) =>
      ownOptions(game).map(
        ([name, value]) => value !== null && `${wordsOf(name)}: ${valueWords(value)}`,
      ),
    score({ state: { scores }, options }, seat) {
      const isBySeat = Array.isArray(scores) && scores.length === options.players;
      return isBySeat && typeof scores[seat] === "number" ? scores[seat] : undefined;
    },
    emblem: (seat) => seatToken(seat, `${seat + 1}`, `seat ${seat + 1}`),
    explain({ kind: _kind, version: _version, move, explanation, ...rest }) {
      const why = typeof explanation === "string" ? explanation : valueWords(rest);
      return move ? `Try “${moveWords(move)}”. ${why}` : why;
    },
    board: createBoard,
  };
}
