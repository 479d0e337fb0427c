// What the page says of a match, whatever its game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt } from "../../clients/js/test/support/players.js";
import {
  againstClients,
  answer,
  go,
  press,
  quickStart,
  SHORT_PHONE,
  sees,
  seesHeading,
  server,
  tableOf,
  visit,
} from "./support.js";

const drop = { type: "drop", x: 0 };

test("an invitation gives its clock, once, before the seat is taken", async (t) => {
  const [host, page] = [await guestAt(server), await visit(t, "/", SHORT_PHONE)];
  for (const [moveSeconds, words] of [
    [90, "90 seconds"],
    [86_400, "1 day"],
  ]) {
    await go(page, `/games/${(await host.create("seabattle", { moveSeconds })).id}`);
    await sees(page, `You will have ${words} for each move.`);
    assert.equal(await page.getByText(words).count(), 1);
  }
});

test("resigning before everyone has moved calls the game off, as the question says", async (t) => {
  const { page, mine } = await againstClients(t, "fourinarow");
  await mine.move(drop);
  await seesHeading(page, "to move");
  await press(page, "Resign");
  await sees(page, "the game is called off and counts for nobody");
  await press(page.getByRole("alertdialog"), "Resign");
  await sees(page, "You resigned before everyone had moved");
});

test("a free exit does not become a loss while the question stands", async (t) => {
  const { page, mine, rival } = await againstClients(t, "fourinarow", {}, { expected: /409/ });
  await mine.move(drop);
  await seesHeading(page, "to move");
  await press(page, "Resign");
  await sees(page, "counts for nobody");
  // So the page cannot find out in time that its words are false.
  await page.route(
    /\/moves(\?|$)/,
    (route) => route.request().method() === "GET" || route.fallback(),
  );
  await answer(rival, drop);
  await press(page.getByRole("alertdialog"), "Resign");
  await sees(page, "The game changed just before that");
  assert.equal((await tableOf(page)).game.status, "playing");
});

test("the question goes when time runs out", async (t) => {
  const { page, mine, rival } = await againstClients(t, "fourinarow", { moveSeconds: 5 });
  await press(page, "Resign");
  await seesHeading(page, "Resign?");
  // A first move has a minute, whatever the clock.
  await mine.move(drop);
  await answer(rival, drop);
  await sees(page, "You ran out of time.");
  await page.getByRole("alertdialog").waitFor({ state: "detached" });
});

test("a search says that it ended because of a match in another game", async (t) => {
  const hall = await guestAt(server);
  const seek = await hall.create("dots", { opponent: "anyone" });
  for (const seeker of [hall, await guestAt(server)]) {
    await seeker.create("seabattle", { opponent: "anyone" });
  }
  const page = await visit(t, `/games/${seek.id}`, { as: hall });
  await sees(page, "You were matched in another game");
});

test("only stock options are called ranked, in the form and in a search", async (t) => {
  const page = await visit(t, "/new/tictactoe");
  await page.getByLabel("Anyone").check();
  const size = page.getByRole("spinbutton", { name: "Board size" });
  for (const [value, note] of [
    ["4", "do not count"],
    ["15", /^Ranked/],
    ["14", "do not count"],
  ]) {
    await size.fill(value);
    await sees(page, note);
  }
  await press(page, "Start");
  await seesHeading(page, "Looking for an opponent");
  await sees(page, /^Unranked$/);
  await go(page, "/");
  await quickStart(page, "Four in a row", "Play anyone");
  await sees(page, /^Ranked$/);
});
