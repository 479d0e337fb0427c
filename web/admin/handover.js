// A password that the operator sets for someone else. It is shown once, and kept nowhere.

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { passwordFields } from "../ui/passwords.js";

/** None of these is mistaken for another when it is copied by hand. */
const LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

export function randomPassword() {
  const group = () =>
    Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => LETTERS[n % LETTERS.length]).join(
      "",
    );
  return [group(), group(), group()].join("-");
}

/** @param {string} label */
export function optionalPassword(label) {
  const note = "8 characters or more. Leave it empty to have one made.";
  const fields = passwordFields({ fresh: { label, note, required: false } });
  // Otherwise the browser would offer to save it, perhaps over the operator's own.
  for (const input of fields.querySelectorAll("[type=password]")) {
    input.setAttribute("autocomplete", "one-time-code");
  }
  return fields;
}

/**
 * Empties a form, and hides what is typed into it from now on.
 * @param {HTMLFormElement} form
 */
export function clearForm(form) {
  form.reset();
  // Resetting unticks "Show what I type" without telling it.
  for (const box of form.querySelectorAll("[type=checkbox]"))
    box.dispatchEvent(new Event("change"));
}

export function createHandover() {
  const element = h("div", { class: "advice stack handover", tabindex: -1, hidden: true });
  function clear() {
    fill(element);
    element.hidden = true;
  }
  return {
    element,
    clear,
    /**
     * @param {string} password
     * @param {...import("../ui/dom.js").Child} lead What to say before it.
     */
    show(password, ...lead) {
      const copy = () =>
        navigator.clipboard.writeText(password).then(() => toast("The password is copied."));
      fill(
        element,
        h("p", {}, ...lead, " Hand this password over now, because it is not shown again."),
        h("code", {}, password),
        // Browsers have a clipboard only on HTTPS and on localhost.
        h(
          "div",
          { class: "row" },
          isSecureContext && button("Copy", copy),
          button("Hide it", clear),
        ),
      );
      element.hidden = false;
      element.focus();
    },
  };
}
