// A session that changes elsewhere, offline, or on the way to a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Gridhall } from "../../clients/js/src/index.js";
import { until } from "../../clients/js/test/support/following.js";
import { guestAt, namedAt } from "../../clients/js/test/support/players.js";
import {
  cell,
  choose,
  follow,
  go,
  OFFLINE,
  press,
  sees,
  seesCell,
  seesHeading,
  server,
  signIn,
  submit,
  visit,
  visitByProxy,
} from "./support.js";

const [currentPassword, password] = ["correct horse", "another horse"];
const expected = /status of 401/;

/** An account that is signed in on two devices. */
async function twoDevices(name) {
  const [here, there] = [await namedAt(server, name), new Gridhall(server.url)];
  await there.signIn({ name, password: currentPassword });
  return { here, there };
}

test("a player who is signed out during a game is told, and led back to it", async (t) => {
  const { here, there } = await twoDevices("ada");
  const { id } = await here.create("tictactoe", { opponent: "engine", moveSeconds: 600 });
  const page = await visit(t, `/games/${id}`, { as: here, expected });
  await seesHeading(page, "Your move");
  await there.setCredentials({ password, currentPassword });
  await sees(page, "You have been signed out.");
  await follow(page, "Sign in again");
  await signIn(page, "ada", password);
  await seesHeading(page, "Your move");
});

for (const [name, path, heading] of [
  ["My games", "/games", "My games"],
  ["the inbox", "/inbox", "Inbox"],
]) {
  test(`${name} says that it cannot be shown once the session has ended`, async (t) => {
    const hall = await guestAt(server);
    await hall.create("minesweeper");
    const page = await visit(t, path, { as: hall, expected });
    await seesHeading(page, heading);
    await sees(page, "Minesweeper");
    await hall.signOut();
    await sees(page, "You are not signed in");
    assert.equal(await page.getByRole("listitem").count(), 0);
  });
}

test("the account's form gives way to signing in when the session ends", async (t) => {
  const { here, there } = await twoDevices("bo");
  const page = await visit(t, "/account", { as: here, expected });
  await seesHeading(page, "Name and password");
  await there.setCredentials({ password, currentPassword });
  await signIn(page, "bo", password);
  await seesHeading(page, "Pull up a chair");
});

test("signing out offline holds at once, and reaches the server even after a reload", async (t) => {
  const hall = await namedAt(server, "cy");
  let isOffline = false;
  const fateOf = () => (isOffline ? "drop request" : undefined);
  const { page } = await visitByProxy(t, "/account", { as: hall, fateOf, expected: OFFLINE });
  await seesHeading(page, "cy");
  isOffline = true;
  await press(page, "Sign out");
  await follow(page, "Play");
  await page.getByRole("banner").getByText("Sign in").waitFor();
  const { href } = new URL("/", page.url());
  await page.goto("about:blank");
  await hall.me();
  isOffline = false;
  await page.goto(href);
  await until(() => hall.me().then(() => false, Boolean));
  await page.getByRole("banner").getByText("Sign in").waitFor();
});

test("a name changed elsewhere reaches the header, and a new password keeps it", async (t) => {
  const { here, there } = await twoDevices("di");
  const page = await visit(t, "/", { as: here });
  await there.setCredentials({ name: "Diana", currentPassword });
  await page.reload();
  await follow(page, "Diana");
  await seesHeading(page, "Name and password");
  await there.setCredentials({ name: "Artemis", currentPassword });
  const values = { "New password": password, "Type it again": password };
  await submit(page, "Name and password", "Save", { ...values, Current: currentPassword });
  await seesHeading(page, "Artemis");
});

test("someone who signs in to answer an invitation comes back to it", async (t) => {
  await namedAt(server, "eve");
  const { id } = await (await guestAt(server)).create("tictactoe", {}, { invite: ["eve"] });
  const page = await visit(t, `/games/${id}`);
  await follow(page, "sign in first");
  await seesHeading(page, "Your account");
  await page.reload();
  await signIn(page, "eve");
  await choose(page, "Accept");
  await seesHeading(page, "to move");
});

test("with storage blocked, a guest plays and stays signed in from view to view", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      for (const area of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, area, {
          get() {
            throw new DOMException("Access is denied.", "SecurityError");
          },
        });
      }
    });
  const page = await visit(t, "/", { prepare });
  await press(page, "Beginner");
  await cell(page, 0, 0).waitFor();
  await page.getByRole("grid").press("f");
  await go(page, "/games");
  await follow(page, "Minesweeper");
  await seesCell(page, 0, 0, "flag");
});
