// One account, and all that the operator can do to it.

import { hasCode } from "../../clients/js/src/index.js";
import { refreshCatalogue } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { card, fill, h } from "../ui/dom.js";
import { dateAndTime, nameOf } from "../ui/format.js";
import { toast, toastFailure } from "../ui/notices.js";
import { credentialsPart } from "./credentials.js";
import { marksOf } from "./marks.js";
import { sanctionsPart } from "./sanctions.js";
import { scoresPart } from "./scores.js";

/** @import { Schemas } from "../../clients/js/src/index.js" */
/** @import { ManagedAccount } from "./api.js" */

/**
 * What each part of the screen is given. Every action redraws all the parts.
 * @typedef {object} Desk
 * @property {() => ManagedAccount} account As it was last heard of.
 * @property {(change: Schemas["AccountChange"]) => Promise<void>} change
 * @property {(leaderboard: string) => Promise<void>} removeScore
 * @property {() => Promise<void>} remove
 * @property {AbortSignal} signal
 */

/** @typedef {(desk: Desk) => { element: HTMLElement, show: () => void }} Part */

/** @type {import("../views/admin.js").Screen} */
export async function accountScreen(api, { id: path, signal }) {
  const id = path.replace("accounts/", "");
  // Anything but an id would be taken for the start of a name.
  const read = async () => (await api.find({ name: id })).items.find((found) => found.id === id);
  const [first] = await Promise.all([read(), refreshCatalogue(signal)]);
  if (!first) return gone("There is no such account. It may have been deleted.");
  let account = first;

  /** @param {ManagedAccount | undefined} latest */
  function show(latest) {
    if (latest) {
      account = latest;
      for (const part of parts) part.show();
    } else {
      const notice = gone(`The account ${nameOf(account)} is deleted.`);
      fill(element, notice);
      notice.focus();
    }
  }

  /** @param {Promise<ManagedAccount | undefined>} outcome */
  async function act(outcome) {
    // What was said of the last action may not hold after this one.
    toast("");
    try {
      show(await outcome);
    } catch (error) {
      // Its reply may have been lost, or someone else may have changed the account first.
      // If this read fails too, the first failure is the one to tell of.
      await read().then(show, () => {});
      throw error;
    } finally {
      if (id === hall.session?.account.id) refreshOwnSession();
    }
  }

  /** @param {string} leaderboard */
  async function removeScore(leaderboard) {
    await api.removeScore(id, leaderboard);
    const { [leaderboard]: _, ...scores } = account.scores;
    return { ...account, scores };
  }

  /** @type {Desk} */
  const desk = {
    account: () => account,
    change: (change) => act(api.change(id, change)),
    removeScore: (leaderboard) => act(removeScore(leaderboard)),
    remove: () => act(api.remove(id).then(() => undefined)),
    signal,
  };
  const parts = [factsPart, credentialsPart, scoresPart, sanctionsPart].map((part) => part(desk));
  const element = h("div", { class: "stack" }, ...parts.map((part) => part.element));
  show(account);
  return element;
}

/** The operator plays as this account here, so the header has to follow. */
function refreshOwnSession() {
  hall.me().catch((error) => hasCode(error, "unauthenticated") || toastFailure(error));
}

/** @param {string} sentence */
function gone(sentence) {
  const notice = card(
    "No account",
    h("p", {}, sentence),
    h("a", { href: "#/admin" }, "Find another"),
  );
  notice.tabIndex = -1;
  return notice;
}

/** @type {Part} */
function factsPart(desk) {
  const element = h("section", { class: "card stack", "aria-label": "The account" });
  function show() {
    const account = desk.account();
    const played = Object.values(account.totals).reduce((sum, { played }) => sum + played, 0);
    const facts = Object.entries({
      Id: account.id,
      ...(account.subject !== null && { "Id in your app": account.subject }),
      "Last seen": `Within a day of ${dateAndTime(account.seenAt)}`,
      "Games finished": played.toLocaleString("en"),
    });
    const fact = (/** @type {[string, string]} */ [label, value]) =>
      h("div", {}, h("dt", { class: "note" }, label), h("dd", {}, h("bdi", {}, value)));
    fill(
      element,
      h("div", { class: "marked" }, h("h2", {}, h("bdi", {}, account.name)), ...marksOf(account)),
      h("dl", { class: "facts" }, ...facts.map(fact)),
    );
  }
  return { element, show };
}
