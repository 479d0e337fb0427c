// What has stopped being true leaves the screen, and takes no input meanwhile.

import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt, place } from "../../clients/js/test/support/players.js";
import { middleOf } from "./hand.js";
import {
  againstClients,
  answer,
  cell,
  choose,
  chromiumOnly,
  OFFLINE,
  sees,
  seesHeading,
  server,
  tableOf,
  visit,
} from "./support.js";

const question = (page) => page.getByRole("alertdialog");
const answers = (page) => question(page).getByRole("button").allTextContents();

test("a game that is left offline takes no move", chromiumOnly("an offline mode"), async (t) => {
  const hall = await guestAt(server);
  const { id } = await hall.create("tictactoe", { opponent: "engine" });
  const page = await visit(t, `/games/${id}`, { as: hall, expected: OFFLINE });
  await seesHeading(page, "Your move");
  const spot = await middleOf(cell(page, 1, 1));
  await page.getByRole("grid").focus();
  await page.context().setOffline(true);
  // The page's timers are held, so that the old view is still there for the key and the click.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.evaluate(() => location.assign("#/games"));
  await page.locator("[aria-current]", { hasText: "My games" }).waitFor();
  await page.keyboard.press("Enter");
  await page.mouse.click(spot.x, spot.y);
  assert.equal(await cell(page, 1, 1).count(), 1);
  await page.clock.resume();
  await seesHeading(page, "Loading…");
  assert.equal(await cell(page, 1, 1).count(), 0);
  await page.context().setOffline(false);
  await seesHeading(page, "My games");
  assert.equal((await hall.open(id)).game.moveCount, 0);
});

test("the promise of a free exit is taken back when the rival moves", async (t) => {
  const { page, mine, rival } = await againstClients(t, "tictactoe");
  await mine.move(place(0, 0));
  await seesHeading(page, "to move");
  await choose(page, "Resign");
  await sees(page, "counts for nobody");
  await answer(rival, place(1, 1));
  await sees(page, "The game has moved on");
  assert.deepEqual(await answers(page), ["Close"]);
  await choose(question(page), "Close");
  await question(page).waitFor({ state: "detached" });
  assert.equal((await tableOf(page)).game.status, "playing");

  // Words that stay true are left alone.
  await choose(page, "Resign");
  await sees(page, "It counts as a loss.");
  await rival.offerDraw();
  await sees(page, "offers a draw");
  await choose(question(page), "Resign");
  await seesHeading(page, "wins");
});

test("the question of a draw is taken back when the rival offers one", async (t) => {
  const { page, rival } = await againstClients(t, "tictactoe");
  await choose(page, "Offer draw");
  await seesHeading(page, "Offer a draw?");
  await rival.offerDraw();
  await sees(page, "A draw was offered while you were deciding.");
  assert.deepEqual(await answers(page), ["Close"]);
  await choose(question(page), "Close");
  await choose(page, "Accept draw");
  await seesHeading(page, /^A draw/);
});
