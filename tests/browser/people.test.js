// What surrounds a game between people: invitations, the inbox, the lobby and profiles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../../clients/js/test/support/following.js";
import { guestAt, namedAt, place } from "../../clients/js/test/support/players.js";
import {
  againstClients,
  choose,
  faultsOf,
  follow,
  go,
  PHONE,
  press,
  SHORT_PHONE,
  sees,
  seesHeading,
  server,
  tableOf,
  visit,
} from "./support.js";

const idOf = (hall) => hall.session.account.id;
const invite = (host, guest, kind = "tictactoe", options = {}) =>
  host.create(kind, options, { invite: [idOf(guest)] });

/** Chromium keeps every page of a test in view, so this says otherwise. */
const setHidden = (page, value) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);

test("a friend is invited by name with a bank of time, and accepts from the inbox", async (t) => {
  const [ada, bo] = [await namedAt(server, "<b>ada"), await namedAt(server, "bo, jr")];
  const theirs = await visit(t, "/", { as: bo, ...SHORT_PHONE });
  const mine = await visit(t, "/new/fourinarow", { as: ada, expected: /status of 404/ });
  await mine.getByLabel("A friend").check();
  await mine.getByRole("radio", { name: "5+3" }).check();
  await mine.getByLabel("Invite by name").fill("nobody");
  await press(mine, "Start");
  await sees(mine, "There is no such player.");
  await mine.getByLabel("Invite by name").fill("bo, jr");
  assert.deepEqual(await faultsOf(mine), []);
  await press(mine, "Start");
  await seesHeading(mine, /Waiting for .bo, jr/);
  await sees(mine, "It is open until");
  assert.deepEqual(await faultsOf(mine), []);

  await follow(theirs, "Inbox 1");
  const row = theirs.getByRole("region", { name: "Invitations" }).getByRole("link");
  await row.waitFor();
  assert.deepEqual(await faultsOf(theirs), []);
  await row.click();
  await sees(theirs, "You will have 5 minutes, and 3 seconds more for each move.");
  await seesHeading(theirs, /<b>ada. invites you/);
  assert.deepEqual(await faultsOf(theirs), []);
  await choose(theirs, "Accept");
  await seesHeading(mine, "Your move");
  await sees(mine, "Your clock starts after your first move");
  assert.deepEqual(await mine.locator(".plate .clock").allTextContents(), ["5:00", "5:00"]);
});

test("a game for three has a field for each seat", async (t) => {
  for (const name of ["cy", "di"]) await namedAt(server, name);
  const page = await visit(t, "/new/dots");
  await page.getByLabel("Friends").check();
  await page.getByRole("group", { name: "Players" }).getByLabel("3").check();
  await page.getByLabel("Invite by name").fill("cy");
  await page.getByLabel("Invite for seat 3").fill("di");
  await press(page, "Start");
  await seesHeading(page, /Waiting for .cy. and .di/);
});

test("an invitation is declined, or withdrawn, and offers a stranger no seat", async (t) => {
  const [host, guest] = [await guestAt(server), await guestAt(server)];
  const path = `/games/${(await invite(host, guest)).id}`;
  const stranger = await visit(t, path);
  await sees(stranger, "Its seats are kept for them.");
  assert.equal(await stranger.getByRole("button").count(), 0);
  const [mine, theirs] = [await visit(t, path, { as: host }), await visit(t, path, { as: guest })];
  await choose(theirs, "Decline");
  await sees(mine, "The invitation was declined.");

  const { id } = await invite(host, guest);
  for (const page of [mine, theirs]) await go(page, `/games/${id}`);
  await choose(mine, "Withdraw");
  await sees(theirs, "withdrew the invitation.");
});

test("the sender of an invitation is blocked, and unblocked on the account's screen", async (t) => {
  const [pest, hall] = [await namedAt(server, "pest"), await guestAt(server)];
  const page = await visit(t, `/games/${(await invite(pest, hall)).id}`, { as: hall });
  await choose(page, "Block this player");
  await choose(page.getByRole("alertdialog"), "Block");
  await sees(page, "The invitation was declined.");
  await assert.rejects(invite(pest, hall), { code: "invitation_refused" });
  await go(page, "/account");
  await seesHeading(page, "Blocked players");
  assert.deepEqual(await faultsOf(page), []);
  await choose(page, "Unblock");
  await sees(page, "can invite you again");
  await invite(pest, hall);
});

test("a rematch is declined, and can be offered again", async (t) => {
  const { page, rival } = await againstClients(t, "tictactoe");
  await rival.resign();
  const offer = await rival.rematch();
  await choose(page, "Decline rematch");
  for await (const _ of offer.updates());
  assert.equal(offer.game.result.reason, "declined");
  await choose(page, "Rematch");
  await seesHeading(page, "Waiting for");
});

test("a hidden tab says in its title that the player is invited, and then to move", async (t) => {
  const [host, hall] = [await guestAt(server), await guestAt(server)];
  await hall.create("minesweeper");
  const page = await visit(t, "/inbox", { as: hall });
  const hasTitle = (title) => until(async () => (await page.title()) === `${title} · gridhall`);
  await seesHeading(page, "Other games");
  await setHidden(page, true);
  await hasTitle("Inbox");
  const table = await invite(host, hall);
  await hasTitle("● You are invited");
  await (await hall.open(table.id)).join();
  await hasTitle("Inbox");
  await table.move(place(0, 0));
  await hasTitle("● Your move");
  await setHidden(page, false);
  await hasTitle("Inbox");

  await invite(host, hall);
  await page.getByRole("link", { name: "Inbox 2" }).waitFor();
  await seesHeading(page, "Invitations");
  const shelves = await page.getByRole("heading", { level: 2 }).allTextContents();
  assert.deepEqual(shelves, ["Your move", "Invitations", "Other games"]);
});

test("a game is listed in the lobby, joined from it, and then watched", async (t) => {
  const visitor = await visit(t, "/lobby?kind=seabattle", PHONE);
  await sees(visitor, "Nobody is waiting");
  const host = await visit(t, "/lobby?kind=seabattle");
  await follow(host, "List a game of your own");
  await press(host, "Start");
  await sees(host, "It is listed in the lobby.");
  await (await guestAt(server)).create("dots", {}, { public: true });

  await press(visitor, "Refresh");
  const row = visitor.getByRole("listitem").getByRole("link");
  await row.waitFor();
  assert.deepEqual(await faultsOf(visitor), []);
  await row.click();
  await choose(visitor, "Take the seat");
  await seesHeading(host, "Lay out your fleet");
  await go(visitor, "/lobby");
  await sees(visitor, "Dots and boxes with");
  await follow(visitor, "To watch");
  await sees(visitor, "Sea battle with");
});

test("the lobby is read every 30 seconds, but not while it is hidden", async (t) => {
  const reads = [];
  const page = await visit(t, "/lobby", {
    async prepare(page) {
      await page.clock.install();
      page.on(
        "request",
        (request) => request.url().includes("/games?") && reads.push(request.url()),
      );
    },
  });
  await seesHeading(page, "Lobby");
  assert.match(reads[0], /limit=10&view=summary/);
  const { id } = await (await guestAt(server)).create("fourinarow", {}, { public: true });
  await page.clock.fastForward(30_000);
  // A read that was still under way would time out when the clock jumps, and be sent again.
  await page.locator(`a[href$="${id}"]`).waitFor();
  await setHidden(page, true);
  const before = reads.length;
  for (let turn = 0; turn < 3; turn++) await page.clock.fastForward(60_000);
  assert.equal(reads.length, before);
});

test("a profile is found by name, marks a bot, and leads to a challenge", async (t) => {
  const bot = await namedAt(server, "robbie", true);
  const page = await visit(t, "/lobby", { as: await guestAt(server) });
  await page.getByLabel("Their name").fill("Robbie");
  await press(page, "Find");
  await seesHeading(page, "robbie");
  await sees(page, /^bot$/);
  await page.getByRole("button", { name: "Block" }).waitFor();
  assert.deepEqual(await faultsOf(page), []);
  await follow(page, "Four in a row");
  await sees(page, "You are challenging robbie");
  await press(page, "Start");
  await seesHeading(page, /Waiting for .robbie. \(bot\)/);
  assert.equal((await tableOf(page)).game.invited[0].id, idOf(bot));
  await page.getByRole("link", { name: "robbie" }).press("Enter");
  await seesHeading(page, "Challenge");
});

test("the header keeps to two rows on the narrowest phone", async (t) => {
  const hall = await namedAt(server, "Wolfeschlegelsteinhausenberger");
  for (let count = 0; count < 12; count++) await invite(await guestAt(server), hall);
  const viewport = { width: 320, height: 600 };
  const page = await visit(t, "/inbox", { as: hall, ...PHONE, viewport });
  await page.getByRole("link", { name: "Inbox 12" }).waitFor();
  assert.ok((await page.getByRole("banner").boundingBox()).height < 90);
  assert.deepEqual(await faultsOf(page), []);
});

test("a player who leaves a game before it begins only frees their seat", async (t) => {
  const hosted = await (await guestAt(server)).create("dots", { players: 3 }, { public: true });
  const as = await guestAt(server);
  await (await as.open(hosted.id)).join();
  const page = await visit(t, `/games/${hosted.id}`, { as });
  await choose(page, "Leave");
  await page.getByRole("button", { name: "Take the seat" }).waitFor();
  const { status, players } = (await as.open(hosted.id)).game;
  assert.deepEqual([status, players.length], ["waiting", 1]);
});
