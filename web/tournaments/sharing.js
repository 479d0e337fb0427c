// How people and bots get into a tournament.

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { addressOf } from "./words.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const ONLY_HERE =
  "This link works only on your own computer. For others, open the page by that computer’s address on the network.";

/** @param {{ id: string }} tournament */
export const linkTo = (tournament) => new URL(addressOf(tournament), location.href).href;

/** @param {{ id: string, kind: string }} tournament */
export function sharingCard(tournament) {
  const link = linkTo(tournament);
  const address = h("input", { readonly: true, value: link, onfocus: () => address.select() });
  async function copy() {
    await navigator.clipboard.writeText(link);
    toast("The link is copied.");
  }
  return h(
    "section",
    { class: "card stack", "aria-label": "Sharing" },
    h("label", { class: "field" }, h("span", {}, "Anyone with this link can join"), address),
    LOOPBACK.test(location.hostname) && h("p", { class: "note" }, ONLY_HERE),
    // Browsers have a clipboard only on HTTPS and on localhost.
    isSecureContext && button("Copy link", copy),
    h(
      "details",
      {},
      h("summary", {}, "Enter a bot"),
      h(
        "p",
        {},
        "Write a bot.py for the kind ",
        h("code", {}, tournament.kind),
        ", as docs/contest.md in gridhall’s source shows. Then install the Python client, and run the bot with a name of its own:",
      ),
      h("pre", {}, `pip install path/to/gridhall/clients/python\npython bot.py NAME "${link}"`),
      h(
        "p",
        {},
        "It asks for a password and joins. Leave it running until the tournament is over.",
      ),
    ),
  );
}
