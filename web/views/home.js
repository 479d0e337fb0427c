import { offerings, refreshCatalogue } from "../games/catalogue.js";
import { startGame } from "../hall.js";
import { followGames, triage } from "../inbox.js";
import { quickStartsFor } from "../match/options.js";
import { isPlayedAlone } from "../match/seats.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { toastFailure } from "../ui/notices.js";
import { createGameList } from "./game-list.js";

const GAMES_TO_CARRY_ON = 3;
const GREETING = "Pick a game and play.";

/**
 * There is nothing in such a game to carry on with.
 * @param {import("../match/seats.js").Summary} game
 */
const isUntouched = (game) => isPlayedAlone(game) && game.moveCount === 0;

/** @type {import("../main.js").View} */
export function homeView({ signal, setTitle }) {
  setTitle("Play");
  const doors = h("div", { class: "doors" });
  let drawn = "";
  function drawDoors() {
    const kinds = JSON.stringify(offerings().map(({ info }) => info));
    if (kinds !== drawn) fill(doors, ...offerings().map((offering) => door(offering, signal)));
    drawn = kinds;
  }
  drawDoors();
  // An author who comes back from saving a script finds its door.
  const lookAgain = () => refreshCatalogue(signal).then(drawDoors, toastFailure);
  addEventListener("focus", lookAgain, { signal });

  // The list is far below the doors on a phone. Above them, it would move them as it arrived, so
  // a link takes the place of this line instead.
  const greeting = h("p", {}, GREETING);
  const shortcut = h("a");

  // Filled in later, so that the doors do not wait for the list.
  const list = createGameList();
  const unfinished = h(
    "section",
    { class: "stack narrow", hidden: true },
    h("h2", {}, "Carry on"),
    list.element,
  );
  followGames((all) => {
    const { moves, invitations, rest } = triage(all);
    const games = [...moves, ...invitations, ...rest.filter((game) => !isUntouched(game))];
    list.show(games.slice(0, GAMES_TO_CARRY_ON));
    unfinished.hidden = games.length === 0;
    const only = games.length === 1 ? games[0] : undefined;
    shortcut.href = only ? `#/games/${only.id}` : "#/inbox";
    setText(shortcut, only ? "Back to your unfinished game" : "Back to your unfinished games");
    if (unfinished.hidden) setText(greeting, GREETING);
    else if (!greeting.contains(shortcut)) fill(greeting, shortcut);
  }, signal);

  return h(
    "div",
    { class: "home" },
    h(
      "div",
      { class: "welcome" },
      h("h1", {}, "Pull up a chair"),
      greeting,
      h("a", { href: "#/tournaments" }, "Run a tournament"),
    ),
    doors,
    unfinished,
  );
}

/**
 * @param {import("../games/module.js").Offering} offering
 * @param {AbortSignal} signal
 */
function door({ kind, info, blurb, poster, quickStarts }, signal) {
  const title = info.name;
  const starts = (quickStarts ?? quickStartsFor(info)).map(({ label, options }, index) =>
    button(label, () => startGame(kind, options, signal), index ? undefined : "primary"),
  );
  return h(
    "section",
    { class: `door door-${kind}`, "aria-label": title },
    h("div", { class: "arch", "aria-hidden": "true" }, poster()),
    h("div", { class: "sign" }, h("h2", {}, title), h("p", {}, blurb)),
    h("div", { class: "starts" }, ...starts),
    h("a", { href: `#/new/${kind}`, "aria-label": `More options for ${title}` }, "More options"),
  );
}
