// The form that makes a tournament.

import { offeringOf, offerings } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { formatSetup } from "../tournaments/format-setup.js";
import { addressOf } from "../tournaments/words.js";
import { checkbox, choice, field, form, valuesOf } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { keepDraft } from "../ui/entry.js";

/** @import { Setup, Values } from "../games/module.js" */

/** @type {import("../main.js").View} */
export function tournamentSetupView(visit) {
  visit.setTitle("New tournament");
  const content = hall.session?.account.guest === false ? orderForm(visit) : nameNeeded();
  return h(
    "div",
    { class: "stack new-tournament" },
    h("h1", {}, "New tournament"),
    h("div", { class: "card" }, content),
  );
}

function nameNeeded() {
  return h(
    "div",
    { class: "stack" },
    h("p", {}, "An organiser needs a name and a password. You will come back here afterwards."),
    h("a", { class: "button primary", href: "#/account?back" }, "Take a name or sign in"),
  );
}

/** @param {import("../main.js").Visit} visit */
function orderForm({ entry, signal }) {
  const kinds = offerings().filter(({ info: { players } }) => players.min <= 2 && players.max >= 2);
  const ownFields = h("div", { class: "stack" });
  const rules = formatSetup();
  /** @type {Setup} */
  let own;
  let chosen = "";

  /** @param {Values} values */
  async function create(values) {
    const { tournamentName: name = "", kind = "" } = values;
    const options = { ...own.options(values), ...rules.timing(values), players: 2 };
    const botsOnly = "botsOnly" in values;
    const wanted = { name: name.trim(), kind, options, botsOnly, ...rules.format(values) };
    location.hash = addressOf(await hall.tournaments.create(wanted, { signal }));
    // The form stays until the next view is drawn, and must not make a second one meanwhile.
    await new Promise(() => {});
  }

  const order = form(
    "Make the tournament",
    create,
    field("Name", { name: "tournamentName", maxlength: 80, autocomplete: "off", dir: "auto" }),
    choice(
      "Game",
      "kind",
      kinds.map(({ kind, info }) => [kind, info.name]),
    ),
    ownFields,
    ...rules.fields,
    checkbox("Only bots may enter", { name: "botsOnly" }),
  );

  function adapt() {
    const { kind = "" } = valuesOf(order);
    if (kind !== chosen) {
      [chosen, own] = [kind, offeringOf({ kind }).setup()];
      fill(ownFields, ...own.fields);
      ownFields.hidden = own.fields.length === 0;
    }
    // Twice, since a group of fields that comes back brings values that others depend on.
    for (const part of [own, own, rules, rules]) part.adapt?.(valuesOf(order));
  }
  order.addEventListener("input", adapt);
  adapt();
  keepDraft(order, entry);
  return order;
}
