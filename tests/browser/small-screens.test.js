// What has to be in view on a phone: upright, at its narrowest, and on its side.

import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt, namedAt, place } from "../../clients/js/test/support/players.js";
import { cupAt } from "../../clients/js/test/support/tournaments.js";
import { TOUCH } from "./hand.js";
import {
  againstClients,
  answer,
  cell,
  choose,
  faultsOf,
  isInView,
  PHONE,
  SHORT_PHONE,
  sees,
  server,
  sweeping,
  visit,
} from "./support.js";

const NARROW = { ...PHONE, viewport: { width: 320, height: 640 } };
const ON_ITS_SIDE = { ...PHONE, viewport: { width: 740, height: 340 } };

for (const [name, device] of [
  ["upright", SHORT_PHONE],
  ["at 320 px", NARROW],
  ["on its side", ON_ITS_SIDE],
]) {
  test(`seven rows of expert, the timer, the buttons and a hint are in view ${name}`, async (t) => {
    const { page, table } = await sweeping(t, { preset: "expert" }, device);
    const timer = page.getByRole("timer");
    await timer.evaluate((readout) => {
      // The longest time that it shows, put where the ticking does not undo it.
      const longest = readout.cloneNode();
      longest.textContent = "23:59:59";
      readout.replaceWith(longest);
    });
    assert.ok(await timer.evaluate((readout) => readout.scrollWidth <= readout.clientWidth));
    const buttons = ["Pause", "Give up"].map((name) => page.getByRole("button", { name }));
    for (const part of [timer, page.getByRole("grid"), ...buttons]) assert.ok(await isInView(part));
    const heights = [page.getByRole("grid"), cell(page, 0, 0)].map((it) => it.boundingBox());
    const [grid, row] = await Promise.all(heights);
    assert.ok(grid.height >= 7 * row.height);
    assert.deepEqual(await faultsOf(page), []);

    await table.move({ type: "reveal", x: 29, y: 15 });
    await sees(page, "Open every safe cell.");
    await choose(page, "Hint");
    assert.ok(await isInView(page.getByText("chance of a mine, in percent")));
    assert.ok(await isInView(page.locator(".hinted")));
  });

  test(`an offer of a rematch is in view ${name}`, async (t) => {
    const { page, mine, rival } = await againstClients(t, "tictactoe", {}, device);
    await mine.move(place(0, 0));
    await answer(rival, place(1, 1));
    await rival.resign();
    await rival.rematch();
    assert.ok(await isInView(page.getByRole("button", { name: "Accept rematch" })));
  });
}

test("a long name and a long line of options are not cut off at 320 px", async (t) => {
  const hall = await namedAt(server, "Wolfeschlegelsteinhausenberger");
  const options = { opponent: "engine", players: 4, moveSeconds: 86_400 };
  const { id } = await hall.create("dots", options);
  const page = await visit(t, `/games/${id}`, { as: hall, ...NARROW });
  await sees(page, "4 players · best engine · 1 day a move");
  const clipped = await page
    .locator(".play > header *, .plate, .plate > *")
    .evaluateAll((parts) =>
      parts.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.outerHTML),
    );
  assert.deepEqual(clipped, []);
});

for (const [kind, options, name] of [
  ["dots", { players: 4, moveSeconds: 86_400 }, "Wolfeschlegelsteinhausenberg"],
  ["tictactoe", { size: 15, moveSeconds: 86_400 }, "Adolph Blaine Wolfeschlegel"],
  ["seabattle", {}, "Charles Blaine Wolfeschlegel"],
]) {
  test(`the board of ${kind} leaves room for its buttons, however the text above wraps`, async (t) => {
    const hall = await namedAt(server, name);
    const { id, game } = await hall.create(kind, options);
    for (let seat = 1; seat < game.options.players; seat++) {
      await (await (await guestAt(server)).open(id)).join();
    }
    for (const device of [NARROW, SHORT_PHONE]) {
      const page = await visit(t, `/games/${id}`, { as: hall, ...device });
      const resign = page.getByRole("button", { name: "Resign" });
      await resign.waitFor();
      assert.ok(await isInView(resign));
      const grid = page.getByRole("grid");
      assert.ok(await grid.evaluate((it) => it.scrollHeight <= it.clientHeight));
    }
  });
}

for (const viewport of [ON_ITS_SIDE.viewport, { width: 320, height: 600 }]) {
  test(`a tournament's notice spares the board at ${viewport.width} px, and can be dismissed`, async (t) => {
    const { id, organiser, halls } = await cupAt(server, 2);
    const table = await halls[0].create("minesweeper", { preset: "expert" });
    const page = await visit(t, `/games/${table.id}`, { as: halls[0], ...PHONE, viewport });
    await cell(page, 0, 0).waitFor();
    await organiser.tournaments.start(id);
    await sees(page, "has begun");
    const notice = await page.locator("#next-game").boundingBox();
    assert.ok(notice.y + notice.height <= (await page.locator(".board").boundingBox()).y);
    assert.deepEqual(await faultsOf(page), []);
    await choose(page, "Dismiss");
    assert.equal(await page.getByText("has begun").count(), 0);
  });
}

test("the advice to tap again covers no cell and no button", TOUCH, async (t) => {
  const { page } = await againstClients(t, "tictactoe", { size: 15 }, SHORT_PHONE);
  await sees(page, "Your move");
  await cell(page, 7, 7).tap();
  const help = await page.getByText("Tap the same cell again").boundingBox();
  const grid = await page.getByRole("grid").boundingBox();
  const resign = await page.getByRole("button", { name: "Resign" }).boundingBox();
  assert.ok(help.y >= grid.y + grid.height - 0.5 && help.y + help.height <= resign.y);
});
