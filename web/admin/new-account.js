// Making an account for someone, which works while sign-up is closed.

import { checkbox, field, form } from "../ui/controls.js";
import { card, h } from "../ui/dom.js";
import { clearForm, createHandover, optionalPassword, randomPassword } from "./handover.js";

/** @type {import("../views/admin.js").Screen} */
export function newAccountScreen(api) {
  const handover = createHandover();
  /** @param {Record<string, string>} values */
  async function make({ name = "", password: typed, bot }) {
    const password = typed || randomPassword();
    // The session that comes with it is not this browser's to use.
    const { account } = await api.make({ name, password, bot: !!bot });
    clearForm(order);
    const link = h("a", { href: `#/admin/accounts/${account.id}` }, h("bdi", {}, account.name));
    handover.show(password, "The account ", link, " is made.");
  }
  const order = form(
    "Make the account",
    make,
    field("Name", { name: "name", autocomplete: "off", autocapitalize: "off" }),
    optionalPassword("Password"),
    checkbox("It is for a bot, which cannot be changed later", { name: "bot" }),
  );
  return card("Make an account", order, handover.element);
}
