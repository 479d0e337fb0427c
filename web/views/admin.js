// The operator's screens, behind the admin token.

import { accountScreen } from "../admin/account.js";
import { adminApi } from "../admin/api.js";
import { countsScreen } from "../admin/counts.js";
import { gate } from "../admin/gate.js";
import { newAccountScreen } from "../admin/new-account.js";
import { scriptsScreen } from "../admin/scripts.js";
import { searchScreen } from "../admin/search.js";
import { forgetToken, keptToken } from "../admin/token.js";
import { button, tabs } from "../ui/controls.js";
import { card, h } from "../ui/dom.js";
import { PageError, sentenceFor } from "../ui/errors.js";

/** @import { AdminApi } from "../admin/api.js" */
/** @import { Visit } from "../main.js" */

/** @typedef {(api: AdminApi, visit: Visit) => HTMLElement | Promise<HTMLElement>} Screen */

const TABS = [
  { path: "", text: "Accounts", screen: searchScreen },
  { path: "new", text: "New account", screen: newAccountScreen },
  { path: "scripts", text: "Scripts", screen: scriptsScreen },
  { path: "counts", text: "Counts", screen: countsScreen },
];

/** @type {import("../main.js").View} */
export async function adminView(visit) {
  const { id, entry, signal, reload, setTitle } = visit;
  const screen = /^accounts\/[\da-f-]{36}$/.test(id)
    ? accountScreen
    : TABS.find(({ path }) => path === id)?.screen;
  if (!screen) throw new PageError("There is no such page.");
  setTitle("Administration");
  const heading = h("h1", {}, "Administration");

  /**
   * In place, so that the tabs and the way to forget the token stay.
   * @param {unknown} error
   */
  function setback(error) {
    signal.throwIfAborted();
    return card("That did not load", h("p", {}, sentenceFor(error)), button("Try again", reload));
  }

  const token = keptToken();
  if (!token) {
    const content = await gate(visit, entry.recall("wasLockedOut")).catch(setback);
    entry.remember("wasLockedOut", null);
    return h("div", { class: "admin stack narrow" }, heading, content);
  }

  function leave() {
    forgetToken();
    reload();
  }

  /** @returns {never} */
  function lockOut() {
    // The reply may have come after the operator went elsewhere.
    signal.throwIfAborted();
    entry.remember("wasLockedOut", true);
    leave();
    throw signal.reason;
  }

  const links = TABS.map(({ path, text }) => ({
    href: path ? `#/admin/${path}` : "#/admin",
    text,
    current: path === id,
  }));
  return h(
    "div",
    { class: "admin stack narrow" },
    h("div", { class: "spread" }, heading, button("Forget the token", leave)),
    tabs("Administration", links),
    await Promise.resolve(screen(adminApi(token, signal, lockOut), visit)).catch(setback),
  );
}
