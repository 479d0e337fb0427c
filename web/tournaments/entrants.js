// An entrant's name, wherever a tournament shows it.

import { hall } from "../hall.js";
import { botMark, profileAddress } from "../people/names.js";
import { fill, h } from "../ui/dom.js";

/** @import { Entrant } from "../../clients/js/src/index.js" */

/** @param {{ id: string | null } | null} account */
export const isMe = (account) => account !== null && account.id === hall.session?.account.id;

/**
 * A name that is drawn again only when it changes, so that its link keeps the focus.
 * @param {"linked" | "plain"} look
 */
export function createName(look) {
  const element = h("span", { class: "entrant" });
  let drawn = "";
  return {
    element,
    /** @param {Entrant} entrant */
    show(entrant) {
      const { name, bot, deleted, withdrawn } = entrant;
      const gist = JSON.stringify([name, bot, deleted, withdrawn]);
      if (gist === drawn) return;
      drawn = gist;
      const isLink = look === "linked" && !deleted;
      // With its own direction, a long name loses its end and not its start.
      const text = { dir: "auto", title: name, href: isLink && profileAddress(entrant) };
      const left = withdrawn && h("span", { class: "badge withdrawn" }, "withdrawn");
      fill(element, h(isLink ? "a" : "bdi", text, name), bot && " ", botMark(entrant));
      if (left) element.append(" ", left);
    },
  };
}
