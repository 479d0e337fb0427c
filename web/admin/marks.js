import { h } from "../ui/dom.js";

/**
 * The badges that say what sort of account it is.
 * @param {import("./api.js").ManagedAccount} account
 */
export function marksOf({ guest, bot, subject, banned }) {
  return [
    guest && h("span", { class: "badge" }, "guest"),
    bot && h("span", { class: "badge" }, "bot"),
    subject !== null && h("span", { class: "badge" }, "app’s user"),
    banned && h("span", { class: "badge", "data-mood": "bad" }, "banned"),
  ];
}
