// A form made from the JSON Schemas of a game's options.

import { checkbox, choice, field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { PageError } from "../../ui/errors.js";
import { wordsOf } from "../../ui/format.js";

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {Schema[]} [oneOf]
 * @property {unknown[]} [enum]
 * @property {unknown} [default]
 * @property {string} [description]
 * @property {number} [minimum]
 * @property {number} [maximum]
 */

/** @typedef {{ node: HTMLElement, read: (text: string | undefined) => unknown }} Control */

/**
 * @param {[string, Schema][]} schemas
 * @returns {import("../module.js").Setup}
 */
export function schemaSetup(schemas) {
  const controls = schemas.map(([option, schema]) => {
    // A field named `append`, say, would hide the form's own method.
    const name = `option-${option}`;
    const usual = JSON.stringify(schema.default ?? null);
    return { option, name, usual, ...controlFor(wordsOf(option), name, withoutNull(schema)) };
  });
  return {
    fields: controls.map(({ node }) => node),
    // Only what was changed is sent, since one option's default may depend on another's value.
    options: (values) =>
      Object.fromEntries(
        controls.flatMap(({ option, name, usual, read }) => {
          const value = read(values[name]);
          return JSON.stringify(value) === usual ? [] : [[option, value]];
        }),
      ),
  };
}

/**
 * An optional value has the schema of its type, or of null.
 * @param {Schema} schema
 * @returns {Schema}
 */
function withoutNull(schema) {
  const choices = schema.oneOf?.filter(({ type }) => type !== "null");
  const whole = choices?.length === 1 ? { ...choices[0], ...schema } : schema;
  return { ...whole, type: [whole.type ?? []].flat().find((type) => type !== "null") ?? "" };
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Schema} schema
 * @returns {Control}
 */
function controlFor(label, name, { type, description, default: usual = null, ...schema }) {
  /** @param {HTMLElement} node */
  const noted = (node) => h("div", {}, node, description && h("small", {}, description));
  const listed = schema.enum ?? (type === "boolean" && usual === null && [true, false]);
  if (listed) {
    const values = [...new Set([...(usual === null ? [null] : []), ...listed])];
    /** @type {[string, string][]} */
    const choices = values.map((value, index) => [`${index}`, wordsOf(`${value ?? "default"}`)]);
    const node = noted(choice(label, name, choices, `${values.indexOf(usual)}`));
    return { node, read: (index) => values[Number(index)] };
  }
  if (type === "boolean") {
    return { node: noted(checkbox(label, { name, checked: usual === true })), read: Boolean };
  }
  const input = { name, value: `${usual ?? ""}`, required: false };
  if (type === "integer" || type === "number") {
    const limits = { min: schema.minimum, max: schema.maximum, step: type === "number" && "any" };
    const node = field(label, { ...input, ...limits, type: "number" }, description);
    return { node, read: (text) => (text ? Number(text) : usual) };
  }
  if (type === "string") {
    return { node: field(label, input, description), read: (text) => text || (usual && "") };
  }
  const value = usual === null ? "" : JSON.stringify(usual);
  const node = field(`${label}, as JSON`, { ...input, value, class: "code" }, description);
  return { node, read: (text) => (text ? readJson(text, label) : usual) };
}

/**
 * @param {string} text
 * @param {string} label
 */
export function readJson(text, label) {
  try {
    return JSON.parse(text);
  } catch {
    throw new PageError(`${label} is not valid JSON.`);
  }
}
