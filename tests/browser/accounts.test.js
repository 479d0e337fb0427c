import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt, namedAt, place } from "../../clients/js/test/support/players.js";
import {
  answer,
  follow,
  go,
  press,
  sees,
  seesHeading,
  server,
  signIn,
  submit,
  visit,
} from "./support.js";

const password = "correct horse";

test("a guest takes a name, signs out and in, and still has its games", async (t) => {
  const page = await visit(t, "/", { expected: /status of 401/ });
  await press(page, "Beginner");
  await page.getByRole("grid").press("f");
  await page.getByRole("link", { name: /^Guest/ }).click();
  const values = { Name: "Ada", Password: password, "Type it again": password };
  await submit(page, "Take a name", "Take this name", values);
  await seesHeading(page, "Ada");
  await press(page, "Sign out");

  await signIn(page, "Ada", "wrong horse");
  await sees(page, "The name or the password is wrong.");
  await signIn(page, "Ada", password);
  await seesHeading(page, "Carry on");
  await follow(page, "Minesweeper");
  await seesHeading(page, "Pick any cell");
});

test("a guest is warned before signing out, and can think again", async (t) => {
  const guest = await guestAt(server);
  const page = await visit(t, "/account", { as: guest });
  await press(page, "Sign out");
  await sees(page, "you could never get back to these games");
  await press(page, "Cancel");
  await page.reload();
  await seesHeading(page, guest.session.account.name);
});

test("a guest who signs in from a game goes on playing it, as the account", async (t) => {
  const [guest, member] = [await guestAt(server), await namedAt(server, "Di")];
  const { id } = await guest.create("tictactoe", { opponent: "engine" });
  const page = await visit(t, `/games/${id}`, { as: guest, expected: /status of 401/ });
  await seesHeading(page, "Your move");
  await follow(page.getByRole("banner"), guest.session.account.name);
  await signIn(page, "Di");
  await seesHeading(page, "Your move");
  await page.locator(".plate", { hasText: /Di.*you/ }).waitFor();
  assert.equal(await page.getByText("signed out").count(), 0);
  assert.equal((await member.open(id)).seat, 0);
});

test("a new password has to be typed twice alike, and can be shown", async (t) => {
  const page = await visit(t, "/account");
  const values = { Name: "Cy", Password: password, "Type it again": "correct house" };
  await submit(page, "Take a name", "Take this name", values);
  const card = page.getByRole("region", { name: "Take a name" });
  const again = card.getByLabel("Type it again");
  assert.equal(await again.evaluate((it) => it.validationMessage), "The two passwords differ.");
  await card.getByLabel("Show what I type").check();
  assert.equal(await card.locator("[type=password]").count(), 0);
  await again.fill(password);
  await again.press("Enter");
  await sees(page, "The name is yours.");
});

test("a member changes name, and deletes the account, which other tabs notice", async (t) => {
  const member = await guestAt(server);
  await member.setCredentials({ name: "Bo", password });
  const page = await visit(t, "/account", { as: member });
  const otherTab = await page.context().newPage();
  await otherTab.goto(server.url);
  await submit(page, "Name and password", "Save", { Name: "Bob", "Current password": password });
  await seesHeading(page, "Bob");
  await sees(otherTab, "Bob");
  await press(page, "Delete account");
  await press(page, "Delete");
  await sees(otherTab, "Sign in");
  await assert.rejects(member.me(), { code: "unauthenticated" });
});

test("a session that has ended elsewhere is explained, and play goes on", async (t) => {
  const guest = await guestAt(server);
  const { session } = guest;
  await guest.signOut();
  const page = await visit(t, "/", { as: { session }, expected: /status of 401/ });
  await sees(page, "You have been signed out.");
  await press(page, "Beginner");
  await seesHeading(page, "Pick any cell");
});

test("a name full of HTML stays text", async (t) => {
  const name = "<img src=x onerror=alert(1)>&lt;";
  const [rogue, rival] = [await guestAt(server), await guestAt(server)];
  await rogue.setCredentials({ name, password });
  const seek = (hall) => hall.create("tictactoe", { opponent: "anyone" });
  const [mine, theirs] = [await seek(rogue), await seek(rival)];
  // A game counts on the leaderboard only once both have moved.
  await Promise.all([answer(mine, place(0, 0)), answer(theirs, place(1, 1))]);
  await theirs.resign();

  const page = await visit(t, "/", { as: rival });
  for (const path of [`/games/${mine.id}`, "/games", "/leaderboards"]) {
    await go(page, path);
    await page.reload();
    await sees(page.getByRole("main"), name);
    assert.equal(await page.locator("main img").count(), 0);
  }
});
