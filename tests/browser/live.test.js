// What the page learns without being reloaded.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Gridhall } from "../../clients/js/src/index.js";
import { until } from "../../clients/js/test/support/following.js";
import { guestAt, place } from "../../clients/js/test/support/players.js";
import {
  againstClients,
  follow,
  go,
  press,
  sees,
  seesCell,
  seesHeading,
  server,
  visit,
  visitByProxy,
} from "./support.js";

const isWatching = (proxy) => proxy.sent.some(({ type }) => type === "watch");

test("a game is followed on the socket", async (t) => {
  const table = await (await guestAt(server)).create("tictactoe", { opponent: "engine" });
  const { page, proxy } = await visitByProxy(t, `/games/${table.id}`);
  await until(() => isWatching(proxy));
  const count = proxy.requests.length;
  await table.move(place(0, 0));
  await seesCell(page, 0, 0, "x");
  assert.ok(!proxy.requests.slice(count).some(({ url }) => url.includes("/api/")));
});

test("a player whose session ends is told, and can still watch", async (t) => {
  const host = await guestAt(server);
  const twin = new Gridhall(server.url, { session: host.session });
  const { id } = await twin.create("tictactoe", { first: "opponent" });
  const rival = await (await guestAt(server)).open(id);
  await rival.join();
  const page = await visit(t, `/games/${id}`, { as: host, expected: /status of 401/ });
  await seesHeading(page, "to move");
  await twin.signOut();
  await sees(page, "You have been signed out.");
  await rival.move(place(1, 1));
  await seesCell(page, 1, 1, "x");
  await follow(page, "Sign in again");
  await seesHeading(page, "Your account");
});

test("a second rematch offer arrives after the first is withdrawn", async (t) => {
  const { page, rival } = await againstClients(t, "tictactoe");
  await rival.resign();
  const first = await rival.rematch();
  await sees(page, "offers a rematch");
  await first.resign();
  await page.getByText("offers a rematch").waitFor({ state: "hidden" });
  await rival.rematch();
  await press(page, "Accept rematch");
  await seesHeading(page, "to move");
});

test("the home page and My games stay up to date", async (t) => {
  const hall = await guestAt(server);
  const page = await visit(t, "/", { as: hall });
  const mine = await hall.create("tictactoe", { first: "opponent" });
  await sees(page, "Waiting for a player");
  const rival = await (await guestAt(server)).open(mine.id);
  await rival.join();
  await rival.move(place(0, 0));
  await sees(page, "Your move");

  await go(page, "/games");
  await seesHeading(page, "My games");
  await page.getByRole("link", { name: /^Tic-tac-toe with/ }).focus();
  await mine.move(place(1, 1));
  await rival.resign();
  await sees(page, "You win");
  await page.locator("li a:focus", { hasText: "Tic-tac-toe" }).waitFor();
  await rival.rematch();
  await sees(page, "invites you");
  assert.equal(await page.getByRole("listitem").count(), 2);
});

test("someone whose search goes on behind another screen is told of the match", async (t) => {
  const hall = await guestAt(server);
  const solo = await hall.create("minesweeper");
  const { page, proxy } = await visitByProxy(t, `/games/${solo.id}`, { as: hall });
  await until(() => isWatching(proxy));
  for (const seeker of [hall, await guestAt(server)]) {
    await seeker.create("fourinarow", { opponent: "anyone" });
  }
  await sees(page, "You have been matched");
  await follow(page, "Go to the game");
  await seesHeading(page, "Four in a row");
});
