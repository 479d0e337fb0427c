// Clocks, draws and ratings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt, place } from "../../clients/js/test/support/players.js";
import {
  againstClients,
  answer,
  choose,
  faultsOf,
  follow,
  go,
  SHORT_PHONE,
  sees,
  seesHeading,
  server,
  visit,
} from "./support.js";

const drop = (x) => ({ type: "drop", x });

test("both banks are on the plates, and only one runs down", async (t) => {
  const clock = { seconds: 600, increment: 0 };
  const { page, mine, rival } = await againstClients(t, "fourinarow", { clock });
  await mine.move(drop(0));
  await answer(rival, drop(1));
  const clocks = page.locator(".plate .clock");
  await clocks.first().getByText(/^9:/).waitFor();
  assert.equal(await clocks.last().textContent(), "10:00");
});

test("a draw is offered, declined, offered back and accepted", async (t) => {
  const { page, mine, rival } = await againstClients(t, "tictactoe", {}, SHORT_PHONE);
  await mine.move(place(0, 0));
  await answer(rival, place(1, 1));
  await choose(page, "Offer draw");
  await choose(page.getByRole("alertdialog"), "Offer");
  await sees(page, "You offer a draw.");
  await rival.declineDraw();
  await rival.offerDraw();
  await sees(page, "offers a draw.");
  assert.deepEqual(await faultsOf(page), []);
  await choose(page, "Decline draw");
  await page.getByRole("button", { name: "Offer draw" }).waitFor();
  await rival.offerDraw();
  await choose(page, "Accept draw");
  await seesHeading(page, "A draw");
  await sees(page, "The players agreed to a draw.");
});

test("the last move keeps its mark through offers, a reload and a replay", async (t) => {
  const { page, mine, rival } = await againstClients(t, "fourinarow");
  const seesMark = () => page.locator("#cell-3-5.latest").waitFor();
  await mine.move(drop(3));
  await seesMark();
  await mine.offerDraw();
  await rival.declineDraw();
  await rival.offerDraw();
  await sees(page, "offers a draw.");
  await seesMark();
  await page.reload();
  await seesMark();
  await go(page, `/games/${mine.id}/replay?at=1`);
  await sees(page, "declined a draw.");
  await seesMark();
});

test("a rated game shows each player's change, and the profile has the rating", async (t) => {
  const [hall, rival] = [await guestAt(server), await guestAt(server)];
  const won = await hall.create("fourinarow", { opponent: "anyone" });
  const lost = await rival.create("fourinarow", { opponent: "anyone" });
  await Promise.all([answer(won, drop(0)), answer(lost, drop(1))]);
  await lost.resign();
  const page = await visit(t, `/games/${won.id}`, { as: hall });
  await sees(page, "Your rating is 1662? (+162).");
  await sees(page.getByRole("region", { name: "New ratings" }), "1338? (−162)");
  assert.deepEqual(await faultsOf(page), []);
  await go(page, "/leaderboards/fourinarow");
  await page.getByRole("table").getByRole("link").click();
  await sees(page.getByRole("region", { name: "Ratings" }), "1662?");
});

test("each pool has a leaderboard of people's ratings and one of bots'", async (t) => {
  const items = [{ rank: 1, id: "1", name: "robbie", guest: false, bot: true, score: 1873 }];
  // A rating takes some fifteen games to be listed.
  const prepare = (page) =>
    page.route("**/leaderboards/rating-gomoku-bots?*", (route) =>
      route.fulfill({ json: { items, next: null, me: null } }),
    );
  const page = await visit(t, "/leaderboards", { prepare });
  await follow(page, "Ratings");
  await sees(page, "no longer provisional");
  await follow(page, "Gomoku ratings of bots");
  await page.getByRole("row", { name: "1 robbie bot 1873" }).waitFor();
  assert.deepEqual(await faultsOf(page), []);
});
