// How people and bots get into a tournament.

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { addressOf } from "./words.js";

/** @import { Tournament } from "../../clients/js/src/index.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const ONLY_HERE =
  "This link works only on your own computer. For others, open the page by that computer’s address on the network.";

/** @param {{ id: string }} tournament */
export const linkTo = (tournament) => new URL(addressOf(tournament), location.href).href;

/** @param {{ id: string }} tournament */
export const botCommand = (tournament) => `python bot.py NAME "${linkTo(tournament)}"`;

/** @param {Tournament} tournament */
function botSteps(tournament) {
  return [
    h(
      "p",
      {},
      "Write a bot.py for the kind ",
      h("code", {}, tournament.kind),
      ", as docs/contest.md in gridhall’s source shows. Then install the Python client, and run the bot with a name of its own:",
    ),
    h("pre", {}, `pip install path/to/gridhall/clients/python\n${botCommand(tournament)}`),
    h("p", {}, "It asks for a password and joins. Leave it running until the tournament is over."),
  ];
}

/** @param {Tournament} tournament */
export function botsOnlyCard(tournament) {
  const look = { class: "card stack", "aria-label": "Enter a bot" };
  return h("section", look, h("h2", {}, "Only bots can enter"), ...botSteps(tournament));
}

/** @param {Tournament} tournament */
export function sharingCard(tournament) {
  const link = linkTo(tournament);
  const address = h("input", { readonly: true, value: link, onfocus: () => address.select() });
  const label = `Anyone with this link can ${tournament.botsOnly ? "enter a bot" : "join"}`;
  async function copy() {
    await navigator.clipboard.writeText(link);
    toast("The link is copied.");
  }
  return h(
    "section",
    { class: "card stack", "aria-label": "Sharing" },
    h("label", { class: "field" }, h("span", {}, label), address),
    LOOPBACK.test(location.hostname) && h("p", { class: "note" }, ONLY_HERE),
    // Browsers have a clipboard only on HTTPS and on localhost.
    isSecureContext && button("Copy link", copy),
    !tournament.botsOnly &&
      h("details", {}, h("summary", {}, "Enter a bot"), ...botSteps(tournament)),
  );
}
