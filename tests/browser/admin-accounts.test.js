// What the operator can do to accounts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Gridhall } from "../../clients/js/src/index.js";
import { asAdmin } from "../../clients/js/test/support/admin.js";
import { guestAt, namedAt } from "../../clients/js/test/support/players.js";
import { handOn, middleOf, TOUCH } from "./hand.js";
import { managed, operate, pathOf, reply, winRankedGame } from "./operator.js";
import { choose, SHORT_PHONE, sees, seesHeading, submit } from "./support.js";

const expected = /status of 40[149]|ERR_FAILED/;

const signInAs = (name, password = "correct horse") =>
  new Gridhall(managed.url).signIn({ name, password });
const handedOver = (page) => page.locator(".handover code").textContent();
const search = (page, text) => submit(page, "Find an account", "Search", { "or an id": text });
const namesIn = (page) => page.locator(".entries a").allTextContents();

test("a search is paged, and Back finds it again with what has changed", async (t) => {
  const names = Array.from({ length: 23 }, (_, index) => `Pupil ${index + 10}`);
  for (const name of names)
    await asAdmin(managed, "POST", "/sessions", { subject: `#${name}`, name });
  await guestAt(managed);
  const page = await operate(t, "");
  await search(page, "nobody");
  await sees(page, "No account was found.");
  await search(page, " pup");
  await sees(page, "The first 20 accounts.");
  await choose(page, "Show more");
  await sees(page, "23 accounts.");
  assert.deepEqual(await namesIn(page), names);

  await page.getByRole("link", { name: "Pupil 32" }).press("Enter");
  await sees(page, "This account signs in through your app.");
  await submit(page, "Name", "Rename", { "New name": "Pupil <img src=x>" });
  await seesHeading(page, "Pupil <img src=x>");
  await page.goBack();
  await sees(page, "23 accounts.");
  assert.deepEqual(await namesIn(page), [...names.slice(0, -1), "Pupil <img src=x>"]);

  await page.getByLabel("in my own app").check();
  await search(page, "#Pupil 11");
  await sees(page, "1 account.");
  assert.deepEqual(await namesIn(page), ["Pupil 11"]);
});

test("an account is made with a password that is shown once, and nobody is signed in", async (t) => {
  const page = await operate(t, "/new", { expected });
  await page.getByLabel("for a bot").check();
  await submit(page, "Make an account", "Make the account", { Name: "Robbie" });
  const password = await handedOver(page);
  assert.equal((await signInAs("Robbie", password)).bot, true);
  await submit(page, "Make an account", "Make the account", { Name: "robbie" });
  await sees(page, "That name is taken.");
  await page.reload();
  await sees(page.getByRole("banner"), "Sign in");
  await seesHeading(page, "Make an account");
  const kept = await page.evaluate(() =>
    JSON.stringify([localStorage, sessionStorage, document.body.innerHTML]),
  );
  assert.ok(!kept.includes(password));
});

test("a typed password can be revealed, replaces the old one, and is hidden afterwards", async (t) => {
  const page = await operate(t, pathOf(await namedAt(managed, "Cy")));
  const input = page.getByLabel("New password");
  await page.getByLabel("Show what I type").check();
  assert.equal(await input.getAttribute("type"), "text");
  const values = { "New password": "battery staple", "Type it again": "battery staple" };
  await submit(page, "Password", "Reset password", values);
  await reply(page, "Reset the password of *Cy*?", "Reset");
  assert.equal(await handedOver(page), "battery staple");
  await signInAs("Cy", "battery staple");
  await assert.rejects(signInAs("Cy"), { code: "bad_credentials" });
  await choose(page, "Hide it");
  assert.equal(await page.getByText("battery staple").count(), 0);
  assert.deepEqual([await input.inputValue(), await input.getAttribute("type")], ["", "password"]);
});

test("the header follows the operator's own account, whose new password stays in view", async (t) => {
  const as = await namedAt(managed, "Op");
  const page = await operate(t, pathOf(as), { as });
  await submit(page, "Name", "Rename", { "New name": "Opal" });
  await sees(page.getByRole("banner"), "Opal");
  await choose(page, "Reset password");
  await reply(page, "of *Opal*?", "Reset");
  await sees(page.getByRole("banner"), "Sign in");
  await page.locator("main:not([aria-busy])").waitFor();
  await signInAs("Opal", await handedOver(page));
});

test("a guest is given a name and a password together, and is then no guest", async (t) => {
  const guest = await guestAt(managed);
  const { id, name } = guest.session.account;
  const page = await operate(t, pathOf(guest));
  await submit(page, "Name and password", "Give a name", { Name: "Di" });
  await reply(page, `Give *${name}* a name`, "Give them");
  assert.equal((await signInAs("Di", await handedOver(page))).id, id);
  await sees(page, "Reset password");
  assert.equal(await page.locator("main .badge").count(), 0);
});

test("a ban is asked about, and can be lifted", async (t) => {
  const page = await operate(t, pathOf(await namedAt(managed, "Ed")));
  await choose(page, "Ban");
  await reply(page, "Ban *Ed*?", "Cancel");
  await signInAs("Ed");
  await choose(page, "Ban");
  await reply(page, "Ban *Ed*?", "Ban");
  await sees(page, /^banned$/);
  await assert.rejects(signInAs("Ed"), { code: "banned" });
  await choose(page, "Lift the ban");
  await sees(page, "is no longer banned.");
  assert.equal(await page.locator("main .badge").count(), 0);
  await signInAs("Ed");
});

test("a score is removed, and then the account is deleted", async (t) => {
  const player = await namedAt(managed, "Flo");
  await winRankedGame(player);
  const page = await operate(t, pathOf(player));
  await sees(page, "Tic-tac-toe, Wins: 1 win");
  await choose(page, "Remove Tic-tac-toe, Wins");
  await reply(page, "Remove this score of *Flo*?", "Remove");
  await sees(page, "The score is removed.");
  assert.equal(await page.getByText("1 win").count(), 0);
  assert.deepEqual((await player.leaderboard("tictactoe")).items, []);

  await choose(page, "Delete account");
  await reply(page, "Delete *Flo*?", "Delete");
  await sees(page, /Flo. is deleted/);
  assert.deepEqual(await page.locator("main button").allTextContents(), ["Forget the token"]);
  await assert.rejects(player.me(), { code: "unauthenticated" });
  await page.reload();
  await sees(page, "There is no such account.");
});

test("after an action that fails, the account is shown as the server has it", async (t) => {
  const player = await namedAt(managed, "Gus");
  const page = await operate(t, pathOf(player), { expected });
  async function loseReply(route) {
    await asAdmin(managed, "PATCH", pathOf(player), { banned: true });
    await route.abort();
  }
  await page.route(`**${pathOf(player)}`, loseReply, { times: 1 });
  await choose(page, "Ban");
  await reply(page, "Ban *Gus*?", "Ban");
  await sees(page, "this may or may not have been done");
  await sees(page, /^banned$/);
  await asAdmin(managed, "DELETE", pathOf(player));
  await choose(page, "Lift the ban");
  await sees(page, /Gus. is deleted/);
});

test("a double tap neither answers its own question nor undoes itself", TOUCH, async (t) => {
  const player = await namedAt(managed, "Hal");
  await asAdmin(managed, "PATCH", pathOf(player), { banned: true });
  const page = await operate(t, pathOf(player), SHORT_PHONE);
  const [hand, dialog] = [await handOn(page), page.getByRole("alertdialog")];
  async function tapOn(name) {
    const control = page.getByRole("button", { name });
    await control.scrollIntoViewIfNeeded();
    const box = await control.boundingBox();
    const spot = { x: box.x + 20, y: box.y + 20 };
    await hand.rest();
    await hand.tap(spot);
    return spot;
  }
  const wordsAt = (spot) =>
    page.evaluate(({ x, y }) => document.elementFromPoint(x, y).textContent, spot);

  let spot = await tapOn("Lift the ban");
  await sees(page, "is no longer banned.");
  assert.equal(await wordsAt(spot), "Ban");
  await hand.tap(spot);
  await hand.rest();
  assert.equal(await dialog.count(), 0);

  spot = await tapOn("Delete account");
  // Where the answer lies depends on the screen, so it is put under the finger.
  const answer = await middleOf(dialog.getByRole("button", { name: "Delete" }));
  const shift = `${spot.x - answer.x}px ${spot.y - answer.y}px`;
  await dialog.evaluate((it, shift) => it.style.setProperty("translate", shift), shift);
  assert.equal(await wordsAt(spot), "Delete");
  await hand.tap(spot);
  await hand.rest();
  assert.equal(await dialog.count(), 1);
  await signInAs("Hal");
});
