// A form's password fields. A password cannot be reset, so a new one is typed twice and can be shown.

import { checkbox, field } from "./controls.js";
import { h } from "./dom.js";

/**
 * @param {object} wanted
 * @param {{ label: string, note: string, required?: boolean }} [wanted.fresh] Named `password`.
 * @param {{ label: string, name: string }} [wanted.current]
 */
export function passwordFields({ fresh, current }) {
  const secret = { type: "password", autocapitalize: "off", spellcheck: "false" };
  const novel = { ...secret, autocomplete: "new-password", required: fresh?.required ?? true };
  const element = h(
    "div",
    { class: "stack" },
    fresh && field(fresh.label, { ...novel, name: "password", minlength: 8 }, fresh.note),
    fresh && field("Type it again", novel),
    current &&
      field(current.label, { ...secret, autocomplete: "current-password", name: current.name }),
  );
  const inputs = [...element.querySelectorAll("input")];
  const [first, again] = fresh ? inputs : [];
  element.addEventListener("input", () =>
    again?.setCustomValidity(again.value === first?.value ? "" : "The two passwords differ."),
  );
  /** @param {Event} event */
  function reveal({ target }) {
    const isShown = /** @type {HTMLInputElement} */ (target).checked;
    for (const input of inputs) input.type = isShown ? "text" : "password";
  }
  element.append(checkbox("Show what I type", { onchange: reveal }));
  return element;
}
