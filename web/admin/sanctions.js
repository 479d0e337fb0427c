// Banning an account, letting it back, and deleting it.

import { button } from "../ui/controls.js";
import { card, h, setText } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { confirmed, toast } from "../ui/notices.js";

const BAN =
  "They are signed out, their games are resigned, and they leave their tournaments. Lifting the ban brings back only their sign-in and their scores.";
const GUEST_BAN =
  "They are signed out, and their games are resigned. A guest has no password, so lifting the ban will not let them back in.";
const DELETION =
  "Their running games are resigned, and their name, rankings and solo games are removed. This cannot be undone.";

/** @type {import("./account.js").Part} */
export function sanctionsPart({ account, change, remove, signal }) {
  /** @type {(action: string, consequence: string) => Promise<boolean>} */
  const ask = (action, consequence) =>
    confirmed({ question: `${action} ${nameOf(account())}?`, consequence, action }, signal);

  const ban = button("Ban", async () => {
    const banned = !account().banned;
    if (banned && !(await ask("Ban", account().guest ? GUEST_BAN : BAN))) return;
    await change({ banned });
    toast(`${nameOf(account())} is ${banned ? "banned" : "no longer banned"}.`);
  });
  const deletion = button("Delete account", async () => {
    if (await ask("Delete", DELETION)) await remove();
  });
  const note =
    "A ban keeps the name taken and can be lifted. Deleting frees the name, and is for good.";
  return {
    element: card(
      "Ban or delete",
      h("p", { class: "note" }, note),
      h("div", { class: "row" }, ban, deletion),
    ),
    show: () => setText(ban, account().banned ? "Lift the ban" : "Ban"),
  };
}
