// Buttons, fields and forms.

import { classes, h } from "./dom.js";
import { isAbort, sentenceFor } from "./errors.js";
import { toastFailure } from "./notices.js";

/** @import { Attribute, Child } from "./dom.js" */

/**
 * Runs one task at a time for a button. `disabled` would lose the keyboard's place.
 * @param {HTMLElement} control
 * @param {() => unknown} task
 */
async function whileBusy(control, task) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  try {
    await task();
  } finally {
    control.ariaDisabled = null;
  }
}

/**
 * @param {string} label
 * @param {() => unknown} task
 * @param {"primary" | "quiet" | "small"} [look]
 */
export function button(label, task, look) {
  const node = h("button", { type: "button", class: classes("button", look) }, label);
  node.addEventListener("click", () => whileBusy(node, task).catch(toastFailure));
  return node;
}

/**
 * A form that shows its failure in place.
 * @param {string} action The submit button's label.
 * @param {(values: Record<string, string>) => unknown} submit
 * @param {...Child} fields
 */
export function form(action, submit, ...fields) {
  const failure = h("p", { class: "failure", role: "alert" });
  const control = h("button", { class: "button primary" }, action);
  const node = h("form", { class: "stack" }, ...fields, failure, control);
  node.addEventListener("input", () => failure.replaceChildren());
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    failure.replaceChildren();
    whileBusy(control, () => submit(valuesOf(node))).catch((error) => {
      if (!isAbort(error)) failure.textContent = sentenceFor(error);
    });
  });
  return node;
}

/** @param {HTMLFormElement} node */
export function valuesOf(node) {
  return Object.fromEntries([...new FormData(node)].map(([name, value]) => [name, `${value}`]));
}

/**
 * @param {string} label
 * @param {Record<string, Attribute>} attributes
 * @param {string} [note]
 */
export function field(label, attributes, note) {
  const input = h("input", { required: true, ...attributes });
  return h("label", { class: "field" }, h("span", {}, label), input, note && h("small", {}, note));
}

/**
 * One of a few, as a row of radio buttons.
 * @param {string} legend
 * @param {string} name
 * @param {[value: string, label: string][]} choices
 * @param {string} [chosen] By default the first.
 */
export function choice(legend, name, choices, chosen = choices[0]?.[0]) {
  const radios = choices.map(([value, label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "chips" }, ...radios));
}

/**
 * @param {string} label
 * @param {Record<string, Attribute>} attributes
 */
export function checkbox(label, attributes) {
  return h("label", { class: "check" }, h("input", { type: "checkbox", ...attributes }), label);
}

/**
 * Hides a group of fields, and leaves it out of its form's values and validation.
 * @param {HTMLFieldSetElement} group
 * @param {boolean} applies
 */
export function offer(group, applies) {
  group.hidden = !applies;
  group.disabled = !applies;
}

/**
 * Links to the sibling pages of a view.
 * @param {string} label
 * @param {{ href: string, text: string, current: boolean }[]} links
 */
export function tabs(label, links) {
  const anchors = links.map(({ href, text, current }) =>
    h("a", { href, "aria-current": current && "page" }, text),
  );
  return h("nav", { class: "chips", "aria-label": label }, ...anchors);
}
