// Finding accounts. Back reads the same search afresh, so it shows what was changed meanwhile.

import { button, checkbox, field, form } from "../ui/controls.js";
import { card, fill, h, setText } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { marksOf } from "./marks.js";

/** @import { ManagedAccount, Search } from "./api.js" */

/** @type {import("../views/admin.js").Screen} */
export async function searchScreen(api, { entry }) {
  /** @type {{ search: Search, accounts: ManagedAccount[], next: string | null }} */
  let shown;
  const list = h("ul", { class: "entries" });
  const tally = h("p", { class: "note", role: "status" });

  /** @param {typeof shown} found */
  function show(found) {
    shown = found;
    const { search, accounts, next } = found;
    entry.remember("search", search);
    entry.remember("count", accounts.length);
    fill(list, ...accounts.map(row));
    const count = plural(accounts.length, "account");
    setText(
      tally,
      next ? `The first ${count}.` : accounts.length ? `${count}.` : "No account was found.",
    );
    list.hidden = accounts.length === 0;
    more.hidden = !next;
  }

  /** @param {Search} search */
  async function firstPage(search) {
    const { items, next } = await api.find(search);
    return { search, accounts: items, next };
  }

  /** @param {typeof shown} found */
  async function withNextPage({ search, accounts, next }) {
    const page = await api.find({ ...search, cursor: next ?? "" });
    return { search, accounts: [...accounts, ...page.items], next: page.next };
  }

  const more = button("Show more", async () => {
    const before = shown;
    const longer = await withNextPage(before);
    // Another search may have been answered first.
    if (shown !== before) return;
    show(longer);
    list.children[before.accounts.length]?.querySelector("a")?.focus();
  });

  /** @param {Record<string, string>} values */
  async function find({ text = "", bySubject }) {
    show(await firstPage(bySubject && text ? { subject: text } : { name: text.trim() }));
  }

  let found = await firstPage(entry.recall("search") ?? {});
  while (found.next && found.accounts.length < entry.recall("count")) {
    found = await withNextPage(found);
  }
  show(found);

  const { name, subject } = found.search;
  const input = { name: "text", type: "search", value: subject ?? name, required: false };
  const fields = [
    field("The start of a name, or an id", {
      ...input,
      autocomplete: "off",
      autocapitalize: "off",
    }),
    checkbox("It is a user’s id in my own app", { name: "bySubject", checked: !!subject }),
  ];
  return card("Find an account", form("Search", find, ...fields), tally, list, more);
}

/** @param {ManagedAccount} account */
function row(account) {
  const link = h("a", { href: `#/admin/accounts/${account.id}` }, h("bdi", {}, account.name));
  return h("li", { class: "marked" }, link, ...marksOf(account));
}
