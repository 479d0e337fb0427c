import { hall, signOut } from "../hall.js";
import { blockedCard } from "../people/blocking.js";
import { newcomersCard, signInNeeded } from "../people/newcomers.js";
import { ratingsCard, totalsCard } from "../people/record.js";
import { button, field, form } from "../ui/controls.js";
import { card, h } from "../ui/dom.js";
import { PageError } from "../ui/errors.js";
import { confirmed, toast } from "../ui/notices.js";
import { passwordFields } from "../ui/passwords.js";

/** @import { Profile } from "../../clients/js/src/index.js" */
/** @import { Visit } from "../main.js" */

const GUEST_LOSS =
  "A guest has no password, so you could never get back to these games. To keep them, take a name first.";

/** @type {import("../main.js").View} */
export async function accountView(visit) {
  visit.setTitle("Account");
  const profile = hall.session && (await hall.me(visit));
  const cards = !profile
    ? [signInCard(visit), newcomersCard(() => signUpCard(visit), visit.signal)]
    : profile.guest
      ? [signUpCard(visit), signInCard(visit)]
      : [credentialsCard(profile, visit)];
  const records =
    profile &&
    h("div", { class: "stack" }, totalsCard("Your record", profile), ratingsCard(profile));
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, h("bdi", {}, profile?.name ?? "Your account")),
    !profile && visit.query.has("needed") && signInNeeded(),
    h("div", { class: "cards" }, ...cards, records),
    profile && exits(profile, visit),
    profile && blockedCard(visit.signal),
  );
}

/**
 * Goes back to the screen from which the player came to sign in.
 * @param {Visit} visit
 */
function carryOn({ entry, query }) {
  const address = entry.recall("cameFrom");
  // The page itself led here, perhaps from a form, which only its own entry has as it was left.
  if (address && query.has("needed")) return history.back();
  location.replace(address && address !== location.hash ? address : "#/");
}

/** @param {string} [value] */
const nameField = (value) => field("Name", { name: "name", autocomplete: "username", value });

/** @param {Visit} visit */
function signInCard(visit) {
  /** @param {Record<string, string>} values */
  async function signIn({ name = "", password = "" }) {
    await hall.signIn({ name, password }, { bringGuest: true, signal: visit.signal });
    carryOn(visit);
  }
  const password = passwordFields({ current: { label: "Password", name: "password" } });
  const note = h(
    "p",
    { class: "note" },
    "Your games as a guest come with you, but not your ratings.",
  );
  return card("Sign in", hall.session && note, form("Sign in", signIn, nameField(), password));
}

/** @param {Visit} visit */
function signUpCard(visit) {
  const { signal, reload } = visit;
  /** @param {Record<string, string>} values */
  async function signUp({ name = "", password = "" }) {
    const isGuest = hall.session !== null;
    if (isGuest) await hall.setCredentials({ name, password }, { signal });
    else await hall.signUp({ name, password }, { signal });
    toast("The name is yours.");
    if (isGuest && !visit.query.has("back")) reload();
    else carryOn(visit);
  }
  const note = "8 characters or more. It cannot be reset, so keep it safe.";
  return card(
    "Take a name",
    hall.session && h("p", { class: "note" }, "You keep your games, and can sign in anywhere."),
    form(
      "Take this name",
      signUp,
      nameField(),
      passwordFields({ fresh: { label: "Password", note } }),
    ),
  );
}

/**
 * @param {Profile} profile
 * @param {Visit} visit
 */
function credentialsCard(profile, { signal, reload }) {
  /** @param {Record<string, string>} values */
  async function save({ name = "", password, currentPassword = "" }) {
    // Only what was changed is sent, since another device may have renamed the account meanwhile.
    const change = { name: name === profile.name ? null : name, password: password || null };
    if (change.name === null && change.password === null)
      throw new PageError("Nothing is changed.");
    await hall.setCredentials({ ...change, currentPassword }, { signal });
    toast("Saved.");
    reload();
  }
  const note = "Leave it empty to keep the old one. A new one signs you out everywhere else.";
  return card(
    "Name and password",
    form(
      "Save",
      save,
      nameField(profile.name),
      passwordFields({
        fresh: { label: "New password", note, required: false },
        current: { label: "Current password", name: "currentPassword" },
      }),
    ),
  );
}

/**
 * @param {Profile} profile
 * @param {Visit} visit
 */
function exits({ guest }, { entry, reload }) {
  /** The screen before was this account's, and the next to sign in has no business there. */
  function startAfresh() {
    entry.remember("cameFrom", "");
    reload();
  }
  async function leave() {
    const words = { question: "Sign out for good?", consequence: GUEST_LOSS, action: "Sign out" };
    if (guest && !(await confirmed(words))) return;
    signOut();
    startAfresh();
  }
  async function remove() {
    const consequence =
      "Your running games are resigned, and your name, rankings and solo games are removed. This cannot be undone.";
    if (!(await confirmed({ question: "Delete your account?", consequence, action: "Delete" })))
      return;
    // With no signal, so that it goes through even if the view is left during an outage.
    await hall.deleteAccount();
    toast("Your account is deleted.");
    startAfresh();
  }
  return h("div", { class: "row" }, button("Sign out", leave), button("Delete account", remove));
}
