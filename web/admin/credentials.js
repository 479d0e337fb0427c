// Renaming an account, and giving it a new password.

import { field, form } from "../ui/controls.js";
import { card, fill, h } from "../ui/dom.js";
import { PageError } from "../ui/errors.js";
import { nameOf } from "../ui/format.js";
import { confirmed, toast } from "../ui/notices.js";
import { clearForm, createHandover, optionalPassword, randomPassword } from "./handover.js";

/** @type {import("./account.js").Part} */
export function credentialsPart({ account, change, signal }) {
  const handover = createHandover();
  const nameField = (/** @type {string} */ label) =>
    field(label, { name: "name", autocomplete: "off", autocapitalize: "off" });

  /** @param {Record<string, string>} values */
  async function rename({ name = "" }) {
    const before = account();
    if (name === before.name) throw new PageError("That is its name already.");
    await change({ name });
    renaming.reset();
    toast(`${nameOf(before)} is now called ${nameOf(account())}.`);
  }

  /** @param {Record<string, string>} values Only a guest's have a name. */
  async function setPassword({ name, password: typed }) {
    const words = name
      ? {
          question: `Give ${nameOf(account())} a name and a password?`,
          consequence:
            "They are signed out, and need the name and the password to get back to their games.",
          action: "Give them",
        }
      : {
          question: `Reset the password of ${nameOf(account())}?`,
          consequence: "The old password stops working, and they are signed out everywhere.",
          action: "Reset",
        };
    if (!(await confirmed(words, signal))) return;
    const password = typed || randomPassword();
    // Even if no reply comes, the password before may have stopped working.
    handover.clear();
    await change({ password, ...(name && { name }) });
    clearForm(resetting);
    handover.show(password, "The password is set.");
  }

  const renaming = form("Rename", rename, nameField("New name"));
  const resetting = form("Reset password", setPassword, optionalPassword("New password"));
  const naming = form("Give a name", setPassword, nameField("Name"), optionalPassword("Password"));
  const note = (/** @type {string} */ sentence) => h("p", { class: "note" }, sentence);
  const cards = h("div", { class: "cards" });
  /** @type {boolean | undefined} */
  let wasGuest;

  function show() {
    const { guest, subject } = account();
    // The forms stay in place otherwise, with the focus and whatever is typed in them.
    if (guest === wasGuest) return;
    wasGuest = guest;
    if (guest) {
      const why = note("A guest can only be given a name and a password together.");
      return fill(cards, card("Name and password", why, naming));
    }
    const password = subject === null ? resetting : note("This account signs in through your app.");
    fill(cards, card("Name", renaming), card("Password", password));
  }
  return { element: h("div", { class: "stack" }, cards, handover.element), show };
}
