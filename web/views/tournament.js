// A tournament, for its organiser, its entrants and anyone who has its link.

import { refreshCatalogue } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { createTournamentActions } from "../tournaments/actions.js";
import { followTournament } from "../tournaments/following.js";
import { createGamesSheet } from "../tournaments/games-sheet.js";
import { createHoldUp } from "../tournaments/hold-up.js";
import { attend } from "../tournaments/next-game.js";
import { createProgress } from "../tournaments/progress.js";
import { botsOnlyCard, sharingCard } from "../tournaments/sharing.js";
import { createStandings } from "../tournaments/standings.js";
import { addressOf, describeTournament } from "../tournaments/words.js";
import { choice } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";

/** @import { Tournament } from "../../clients/js/src/index.js" */

/** @type {import("../main.js").View} */
export async function tournamentView(visit) {
  const { id, query, signal } = visit;
  let isCrossed = query.get("view") === "crosstable";
  const reading = hall.tournaments.get(id, { view: isCrossed ? "crosstable" : undefined, signal });
  const [first] = await Promise.all([reading, refreshCatalogue(signal)]);
  visit.setTitle(first.name);

  const terms = h("p", { class: "note" });
  const [progress, holdUp] = [createProgress(), createHoldUp()];
  const actions = createTournamentActions(first, (reply) => following.take(reply), signal);
  const sharing = sharingCard(first);
  const botEntry = first.botsOnly && botsOnlyCard(first);
  const standings = createStandings(first, actions.remove);
  const games = createGamesSheet(first, visit);
  const tables = choice(
    "Show",
    "view",
    [
      ["standings", "Standings"],
      ["crosstable", "Cross-table"],
    ],
    isCrossed ? "crosstable" : "standings",
  );
  const csv = h("a", { href: hall.tournaments.csvUrl(id), download: true }, "Download CSV");
  const projector = h("a", { href: `${addressOf(first)}/projector` }, "Projector view");

  /** @param {Tournament} tournament */
  function show(tournament) {
    const { status, organiser, gameCount } = tournament;
    const hasGames = status !== "open" && gameCount > 0;
    const by = organiser ? ` · Organised by ${nameOf(organiser)}` : "";
    setText(terms, describeTournament(tournament) + by);
    progress.show(tournament);
    holdUp.show(tournament);
    actions.show(tournament);
    if (botEntry) botEntry.hidden = status !== "open";
    sharing.hidden = status !== "open";
    tables.hidden = csv.hidden = !hasGames;
    games.element.hidden = !(hasGames && isCrossed);
    standings.element.hidden = hasGames && isCrossed;
    (games.element.hidden ? standings : games).show(tournament);
  }

  const needsPairings = () => isCrossed;
  const following = followTournament(first, { needsPairings, show, fail: progress.fail }, visit);
  tables.addEventListener("change", ({ target }) => {
    isCrossed = /** @type {HTMLInputElement} */ (target).value === "crosstable";
    // So that Back, from a game, comes to the same table.
    history.replaceState(
      history.state,
      "",
      addressOf(first) + (isCrossed ? "?view=crosstable" : ""),
    );
    games.forget();
    show(following.latest());
    following.adapt();
  });
  attend(id, signal);
  show(first);

  return h(
    "div",
    { class: "stack tournament" },
    h("header", {}, h("h1", {}, h("bdi", {}, first.name)), terms),
    botEntry,
    h(
      "div",
      { class: "cards" },
      h("div", { class: "stack" }, progress.element, holdUp.element, actions.element),
      sharing,
    ),
    h("div", { class: "tools" }, tables, projector, csv),
    standings.element,
    games.element,
  );
}
