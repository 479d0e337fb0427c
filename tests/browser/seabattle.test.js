import assert from "node:assert/strict";
import { test } from "node:test";
import { FLEET } from "../../clients/js/test/support/players.js";
import { handOn, TOUCH } from "./hand.js";
import {
  againstClients,
  answer,
  follow,
  isInView,
  press,
  quickStart,
  SHORT_PHONE,
  sees,
  seesHeading,
  visit,
} from "./support.js";

const at = (page, grid, x, y) => page.locator(`#${grid}-${x}-${y}`);
const shipsIn = (page, grid) => page.locator(`[id^="${grid}-"].ship`);
const cellsOf = (ships) =>
  ships.evaluateAll((cells) => cells.map(({ id }) => id.replace(/^\w+-/, "")));
const fire = (x, y) => ({ type: "fire", x, y });

/** With no chance in the shuffle, the ships lie end to end from the top left. */
const unshuffled = (page) =>
  page.addInitScript(() => {
    let calls = 0;
    Math.random = () => ++calls / 1e9;
  });

test("a fleet is seen only by its owner, until a ship sinks or the game ends", async (t) => {
  const { page, mine, rival } = await againstClients(t, "seabattle");
  const watcher = await visit(t, `/games/${mine.id}`);
  await rival.move({ type: "deploy", ships: FLEET });
  await press(page, "Shuffle");
  const laidOut = await cellsOf(shipsIn(page, "dock"));
  await press(page, "Confirm fleet");
  await seesHeading(page, "Your move");
  await at(page, "sea0", 0, 0).waitFor();
  assert.equal(laidOut.length, 17);
  assert.deepEqual(await cellsOf(shipsIn(page, "sea0")), laidOut);

  const [left, right] = await Promise.all(
    ["sea0", "sea1"].map((sea) => at(page, sea, 0, 0).boundingBox()),
  );
  assert.ok(left.x < right.x && left.y === right.y, "each sea lies under its owner's plate");

  await at(page, "sea1", 0, 4).click();
  await answer(rival, fire(9, 9));
  for (const viewer of [page, watcher]) {
    await sees(viewer, "A hit at row 5, column 1.");
    await sees(viewer, "at row 10, column 10.");
    assert.equal(await shipsIn(viewer, "sea1").count(), 0);
  }
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await sees(watcher, "A ship of 2 is sunk.");
  assert.deepEqual(await cellsOf(shipsIn(watcher, "sea1")), ["0-4", "1-4"]);
  assert.equal(await shipsIn(watcher, "sea0").count(), 0);

  await rival.resign();
  await seesHeading(watcher, "wins");
  assert.equal(await watcher.locator(".sea .ship").count(), 34);
  await follow(page, "Replay");
  await page.getByRole("slider").fill("3");
  await sees(page, "A hit at row 5, column 1.");
});

test("the keyboard and the mouse move and turn ships, and never onto each other", async (t) => {
  const { page, mine } = await againstClients(t, "seabattle", {}, { prepare: unshuffled });
  await page.getByRole("grid").focus();
  for (const key of ["Enter", "PageDown", "Enter", "Enter"]) await page.keyboard.press(key);
  await sees(page, "The ship of 5 runs down from row 6, column 1.");
  await at(page, "dock", 5, 0).dragTo(at(page, "dock", 0, 7));
  await sees(page, "The ship of 4 runs right");
  await press(page, "Confirm fleet");
  await sees(page, "Firing starts when");
  const { ships } = (await mine.at(1)).state.seas[0];
  assert.deepEqual(ships.slice(0, 2), [
    { x: 0, y: 5, length: 5, toward: "down", sunk: false },
    { x: 1, y: 7, length: 4, toward: "right", sunk: false },
  ]);
});

test("a fleet that is not confirmed outlasts a reload", async (t) => {
  const { page } = await againstClients(t, "seabattle");
  await press(page, "Shuffle");
  const laidOut = await cellsOf(shipsIn(page, "dock"));
  await page.reload();
  await at(page, "dock", 0, 0).waitFor();
  assert.deepEqual(await cellsOf(shipsIn(page, "dock")), laidOut);
});

test(
  "on a phone a finger drags a ship and fires, with both seas and the buttons on the screen",
  TOUCH,
  async (t) => {
    const page = await visit(t, "/", { ...SHORT_PHONE, prepare: unshuffled });
    await quickStart(page, "Sea battle", "Play the engine");
    const { x, y, width } = await at(page, "dock", 0, 0).boundingBox();
    const hand = await handOn(page);
    await hand.down({ x: x + 9, y: y + 9 });
    for (const rows of [2, 4, 6]) await hand.move({ x: x + 9, y: y + 9 + rows * width });
    await hand.up();
    await sees(page, "The ship of 5 runs right from row 7, column 1.");
    const confirm = page.getByRole("button", { name: "Confirm fleet" });
    assert.ok(await isInView(confirm));
    await confirm.tap();

    await at(page, "sea1", 2, 2).tap();
    await sees(page, "at row 3, column 3.");
    await page.locator('[id^="sea0-"].latest').waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await isInView(page.locator(".seas")));
    assert.ok(await isInView(page.getByRole("button", { name: "Resign" })));
    await press(page, "Hint");
    await sees(page, /^Try row/);
    assert.ok(await isInView(page.getByText(/^Try row/)));
    assert.ok(await isInView(page.getByLabel(/, hint$/)));
  },
);
