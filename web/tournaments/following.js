// Keeps a view's tournament up to date while its tab can be seen.

import { hasCode } from "../../clients/js/src/index.js";
import { hall } from "../hall.js";
import { restartOnVisibility } from "../ui/visibility.js";

/** @import { Tournament } from "../../clients/js/src/index.js" */
/** @import { Visit } from "../main.js" */

/**
 * @param {Tournament} first
 * @param {object} view
 * @param {() => boolean} view.needsPairings They can be most of a reply, so only what shows them asks.
 * @param {(tournament: Tournament) => void} view.show
 * @param {(error: unknown) => void} view.fail Told when the following stops for good.
 * @param {Pick<Visit, "signal" | "reload">} visit
 */
export function followTournament(first, { needsPairings, show, fail }, { signal, reload }) {
  let latest = first;
  let hasPairings = needsPairings();
  let turn = new AbortController();

  /** @param {Tournament} tournament */
  function keep(tournament) {
    if (tournament.version < latest.version) return;
    latest = tournament;
    show(latest);
    adapt();
  }

  /** @param {AbortSignal} signal */
  async function follow(signal) {
    if (document.hidden) return;
    const view = hasPairings ? "crosstable" : undefined;
    const updates = hall.tournaments.updates(first.id, { view, since: latest, signal });
    for await (const tournament of updates) keep(tournament);
  }

  function restart() {
    turn.abort();
    turn = new AbortController();
    restartOnVisibility(follow, AbortSignal.any([signal, turn.signal])).catch((error) =>
      hasCode(error, "unknown_tournament") ? reload() : fail(error),
    );
  }

  /** Call it when `needsPairings` may have changed. */
  function adapt() {
    if (hasPairings === needsPairings()) return;
    hasPairings = !hasPairings;
    restart();
  }

  restart();
  return {
    latest: () => latest,
    adapt,
    /** @param {Tournament} reply What a request of the view's own brought, with no pairings. */
    take(reply) {
      if (reply.version <= latest.version) return;
      keep(reply);
      restart();
    },
  };
}
