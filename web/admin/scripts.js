// The scripts that are installed, and withdrawing them.

import { button } from "../ui/controls.js";
import { card, fill, h } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { confirmed, toast } from "../ui/notices.js";
import { installCard } from "./install.js";

/** @typedef {import("./api.js").Scripts["items"][number]} Script */

const SERVED =
  "It is in the server’s games folder, so it comes back when that file is saved or the server restarts.";

/** @type {import("../views/admin.js").Screen} */
export async function scriptsScreen(api, { signal }) {
  const list = h("ul", { class: "entries" });
  const none = h("p", { class: "note" }, "No script is installed.");
  const installed = card("Installed scripts", none, list);
  installed.tabIndex = -1;

  async function refresh() {
    const { items } = await api.scripts();
    fill(list, ...items.map(row));
    list.hidden = items.length === 0;
    none.hidden = !list.hidden;
    return items;
  }

  /** @param {Script} script */
  async function withdraw(script) {
    const question = `Withdraw ${nameOf(script)}?`;
    const afterwards = script.served ? SERVED : "To offer it again, you will need its file.";
    const consequence = `No new game of it can be started, and those that have begun go on. ${afterwards}`;
    if (!(await confirmed({ question, consequence, action: "Withdraw" }, signal))) return;
    await api.withdraw(script.kind).finally(refresh);
    toast(`${nameOf(script)} is withdrawn.`);
    installed.focus();
  }

  /** @param {Script} script */
  function row(script) {
    const { kind, name, file, hash, served } = script;
    const control = button("Withdraw", () => withdraw(script));
    control.ariaLabel = `Withdraw ${name}`;
    const facts = [kind, file || "damaged", hash.slice(0, 8), served && "from the games folder"];
    const about = h("p", { class: "note" }, facts.filter(Boolean).join(" · "));
    return h(
      "li",
      { class: "spread" },
      h("div", {}, h("h3", {}, h("bdi", {}, name)), about),
      control,
    );
  }

  await refresh();
  return h("div", { class: "stack" }, installed, installCard(api, refresh, signal));
}
