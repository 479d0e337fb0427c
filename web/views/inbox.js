import { hall } from "../hall.js";
import { followGames, triage } from "../inbox.js";
import { h } from "../ui/dom.js";
import { createGameList, signInFirst } from "./game-list.js";

const SHELVES = /** @type {const} */ ([
  ["moves", "Your move"],
  ["invitations", "Invitations"],
  ["rest", "Other games"],
]);

/** @type {import("../main.js").View} */
export function inboxView({ signal, setTitle }) {
  setTitle("Inbox");
  if (!hall.session) return signInFirst("Inbox");
  const shelves = SHELVES.map(([key, title]) => {
    const list = createGameList();
    const attributes = { class: "stack", "aria-label": title, hidden: true };
    return { key, list, section: h("section", attributes, h("h2", {}, title), list.element) };
  });
  const nothing = h(
    "div",
    { class: "empty card", hidden: true },
    h("p", {}, "Nobody is waiting for you."),
    h("a", { class: "button primary", href: "#/lobby" }, "Find a game in the lobby"),
  );
  followGames((games) => {
    const sorted = triage(games);
    for (const { key, list, section } of shelves) {
      list.show(sorted[key]);
      section.hidden = sorted[key].length === 0;
    }
    nothing.hidden = sorted.rest.length < games.length;
  }, signal);
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, "Inbox"),
    nothing,
    ...shelves.map(({ section }) => section),
  );
}
