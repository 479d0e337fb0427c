import { GAMES } from "../games/index.js";
import { startGame } from "../hall.js";
import { form, valuesOf } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { PageError } from "../ui/errors.js";

/** @type {import("../main.js").View} */
export function setupView({ id, signal, setTitle }) {
  const module = GAMES.find(({ kind }) => kind === id);
  if (!module) throw new PageError("This hall has no such game.");
  setTitle(`New ${module.title} game`);
  const { fields, adapt, options } = module.setup();
  const order = form(
    "Start",
    (values) => startGame(module.kind, options(values), signal),
    ...fields,
  );
  order.addEventListener("input", ({ target }) => {
    adapt(valuesOf(order), /** @type {HTMLInputElement} */ (target).name);
  });
  adapt(valuesOf(order), "");
  return h(
    "div",
    { class: `setup door-${module.kind}` },
    h("div", { class: "arch", "aria-hidden": "true" }, module.poster()),
    h("div", { class: "stack" }, h("h1", {}, module.title), h("div", { class: "card" }, order)),
  );
}
