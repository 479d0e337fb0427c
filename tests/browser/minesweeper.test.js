import assert from "node:assert/strict";
import { test } from "node:test";
import { collect, guestAt } from "../../clients/js/test/support/players.js";
import {
  cell,
  choose,
  chromiumOnly,
  follow,
  OFFLINE,
  press,
  sees,
  seesCell,
  seesHeading,
  server,
  sweeping,
  tableOf,
  visit,
  visitByProxy,
} from "./support.js";

const RIGHT = { button: "right" };

const answered = (page) => page.locator(".pressed").first().waitFor({ state: "detached" });

test("a no-guess game is won by following hints", async (t) => {
  const page = await visit(t, "/new/minesweeper");
  await page.getByLabel("No guessing").check();
  await press(page, "Start");
  await sees(page, "Beginner · 10 mines · no-guess");
  await sees(page, /^Ranked$/);
  while (!(await tableOf(page)).game.result) {
    await press(page, "Hint");
    await page.locator(".hinted").and(page.getByLabel(", 0% chance of a mine")).waitFor();
    await page.keyboard.press("Enter");
    await answered(page);
  }
  await seesHeading(page, "Cleared");
  await sees(page, "3BV/s");
  await sees(page, "It is unranked, because of a hint or a pause.");
});

test("marks cycle, a flag guards its cell, and a pause covers the board but not the counter", async (t) => {
  const { page } = await sweeping(t);
  await cell(page, 0, 0).click(RIGHT);
  await page.locator("#mines-left", { hasText: /^9$/ }).waitFor();
  await cell(page, 0, 0).click();
  await press(page, "Pause");
  await seesCell(page, 0, 0, "covered");
  assert.equal(await page.locator("#mines-left").textContent(), "9");
  await choose(page, "Resume");
  await seesCell(page, 0, 0, "flag");
  await seesHeading(page, "Pick any cell");

  await page.getByText("Controls").click();
  await page.getByLabel("Use question marks").check();
  for (const label of ["question mark", "covered", "flag"]) {
    await cell(page, 0, 0).click(RIGHT);
    await seesCell(page, 0, 0, label);
  }
  for (const key of ["ArrowRight", "q", "ArrowDown", "f"]) await page.keyboard.press(key);
  await seesCell(page, 1, 0, "question mark");
  await seesCell(page, 1, 1, "flag");
});

test("a click on a number, the middle button and both buttons all chord", async (t) => {
  const hall = await guestAt(server);
  const table = await hall.create("minesweeper", { preset: "expert" });
  const { page, proxy } = await visitByProxy(t, `/games/${table.id}`, { as: hall });
  const { state } = await table.move({ type: "reveal", x: 15, y: 8 });
  const y = state.rows.findIndex((row) => /[1-8]/.test(row));
  const x = state.rows[y].search(/[1-8]/);
  await seesCell(page, x, y, "\\d");
  const bothButtons = async () => {
    for (const action of ["down", "up"]) {
      await page.mouse[action]();
      await page.mouse[action](RIGHT);
    }
  };
  const number = cell(page, x, y);
  for (const chord of [
    () => number.click(),
    () => number.click({ button: "middle" }),
    bothButtons,
  ]) {
    proxy.requests.length = 0;
    await Promise.all([page.waitForResponse(/moves$/), chord()]);
    assert.deepEqual(proxy.requests.find(({ body }) => body).body.moves, [{ type: "chord", x, y }]);
  }
});

test("wasted clicks are counted, and each figure has its own name", async (t) => {
  const { page, table } = await sweeping(t, { preset: "expert" });
  await cell(page, 0, 0).click(RIGHT);
  await cell(page, 0, 0).click();
  await cell(page, 15, 8).click();
  await seesCell(page, 15, 8, "clear");
  await cell(page, 15, 8).click();
  await cell(page, 15, 8).click(RIGHT);
  await press(page, "Give up");
  await sees(page, "It counts as a loss.");
  await press(page.getByRole("alertdialog"), "Give up");
  await seesHeading(page, "Given up");

  const { solvedThreeBv } = (await table.at(3)).state.statistics;
  const figure = (name) => page.locator(`dt:text-is("${name}") + dd`).textContent();
  assert.deepEqual(
    await Promise.all(["Clicks", "Effective clicks", "Efficiency", "Throughput"].map(figure)),
    ["5", "2", `${solvedThreeBv * 20}%`, `${solvedThreeBv * 50}%`],
  );
});

test(
  "fast clicks show at once, and reach the server in order and in a batch",
  chromiumOnly("the bodies of requests"),
  async (t) => {
    const { page, table } = await sweeping(t, { preset: "expert" });
    let release;
    const slowNetwork = new Promise((resolve) => {
      release = resolve;
    });
    const batches = [];
    await page.route("**/moves", async (route) => {
      batches.push(route.request().postDataJSON().moves.length);
      await slowNetwork;
      await route.continue();
    });
    for (const x of [0, 1, 2, 1]) await cell(page, x, 0).click(RIGHT);
    await cell(page, 15, 8).click();
    await seesCell(page, 2, 0, "flag");
    await cell(page, 15, 8).and(page.locator(".pressed")).waitFor();

    release();
    await answered(page);
    assert.deepEqual(batches, [1, 4]);
    const made = (await collect(table.moves())).map(({ move }) => `${move.type} ${move.x}`);
    assert.deepEqual(made, ["flag 0", "flag 1", "flag 2", "clear 1", "reveal 15"]);
  },
);

test("a lost connection heals, and the game is resumed after a restart", async (t) => {
  const { page } = await sweeping(t, { preset: "expert" }, { expected: OFFLINE });
  await cell(page, 15, 8).click();
  await seesCell(page, 15, 8, "clear");
  const { rows } = (await tableOf(page)).game.state;
  const y = rows.findIndex((row) => row.includes("#"));
  const x = rows[y].indexOf("#");

  await server.crash();
  try {
    await sees(page, "Connection lost");
    await cell(page, x, y).click(RIGHT);
  } finally {
    await server.boot();
  }
  await page.locator("#mines-left", { hasText: "98" }).waitFor();
  await page.getByText("Connection lost").waitFor({ state: "detached" });

  await follow(page, "My games");
  await page.reload();
  await follow(page, "Minesweeper");
  await seesCell(page, x, y, "flag");
  await seesCell(page, 15, 8, "clear");
});

test("a 200×200 board draws only what is in view, and its far corner can be reached", async (t) => {
  const { page } = await sweeping(t, { width: 200, height: 200, mines: 8000 });
  await page.getByRole("grid").focus();
  await page.keyboard.press("End");
  await page
    .getByRole("grid")
    .evaluate((grid) => grid.scrollTo(grid.scrollWidth, grid.scrollHeight));
  await cell(page, 199, 199).click();
  await seesCell(page, 199, 199, "clear");
  assert.ok((await page.locator(".surface .cell").count()) < 2500);
});
