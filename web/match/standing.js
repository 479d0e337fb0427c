// Whether a game counts for a leaderboard: why it does not, or where a solo win leaves its player.

import { offeringOf } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { fill, h } from "../ui/dom.js";
import { toastFailure } from "../ui/notices.js";
import { isRankedMatch, rankingsOf, stockOf } from "./rankings.js";
import { isSolo } from "./seats.js";

/** @import { Game } from "./seats.js" */

/**
 * Only a game whose options are ranked needs a word.
 * @param {Game} game
 */
function rankingNote(game) {
  const { info, whyUnranked } = offeringOf(game);
  if (game.status === "waiting" || game.result?.outcome === "aborted") return "";
  if (!isSolo(game)) {
    if (game.ranked || !isRankedMatch(info, game.options)) return "";
    return "Rematches are unranked, and so is any game after the third in a day against the same player.";
  }
  if (!stockOf(info, game.options)) return "";
  if (game.ranked) return game.result ? "" : "A hint or a pause makes this game unranked.";
  return whyUnranked?.(game) || "It is unranked, because of a hint or a pause.";
}

/**
 * @param {import("../../clients/js/src/index.js").Table<string>} table
 * @param {AbortSignal} signal
 */
export function createStanding(table, signal) {
  const element = h("p", { class: "note" });
  let hasAsked = false;

  async function showRank() {
    const offering = offeringOf(table.game);
    const stock = stockOf(offering.info, table.game.options);
    const ranking = rankingsOf(offering).find(({ name }) => name === stock?.leaderboard);
    if (!ranking) return;
    const { me } = await hall.leaderboard(ranking.name, { limit: 1, signal });
    if (!me) return;
    const place = me.rank ? `number ${me.rank}` : "outside the top 100";
    const link = h("a", { href: `#/leaderboards/${ranking.name}` }, "the leaderboard");
    fill(element, `Your best is ${ranking.score(me.score)}, which is ${place} on `, link, ".");
    element.hidden = false;
  }

  return {
    element,
    show() {
      if (hasAsked) return;
      const { game, seat } = table;
      element.textContent = seat === null ? "" : rankingNote(game);
      element.hidden = !element.textContent;
      hasAsked = isSolo(game) && game.ranked && game.result?.winner === 0 && seat === 0;
      if (hasAsked) showRank().catch(toastFailure);
    },
  };
}
