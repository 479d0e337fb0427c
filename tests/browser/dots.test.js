import assert from "node:assert/strict";
import { test } from "node:test";
import {
  againstClients,
  answer,
  cell,
  follow,
  isInView,
  press,
  SHORT_PHONE,
  sees,
  seesCell,
  seesHeading,
  tableOf,
  visit,
} from "./support.js";

const draw = (x, y, toward) => ({ type: "draw", x, y, toward });
const plate = (page) => page.locator(".plate", { hasText: "you" });

test("three browsers fill a game by link, finish it in places, and play again", async (t) => {
  const ada = await visit(t, "/new/dots");
  await ada.getByLabel("Boxes across").fill("2");
  await ada.getByLabel("Boxes down").fill("2");
  await ada.getByRole("radio", { name: "3", exact: true }).check();
  await ada.getByLabel("Friends").check();
  await press(ada, "Start");
  await seesHeading(ada, "Waiting for 2 more players");
  const path = (await ada.getByLabel("Send this link").inputValue()).split("#")[1];
  const [bo, cy] = [await visit(t, path, SHORT_PHONE), await visit(t, path)];
  await press(bo, "Take the seat");
  await seesHeading(ada, "Waiting for 1 more player");
  await seesHeading(cy, / and .* invite you/);
  await press(cy, "Take the seat");

  // The rim, and then the cross, which gives Ada every box.
  const rim = [
    [1, 0],
    [3, 0],
    [4, 1],
    [4, 3],
    [3, 4],
    [1, 4],
    [0, 3],
    [0, 1],
  ];
  const turns = [
    ...rim.map((line, index) => [[ada, bo, cy][index % 3], line]),
    [cy, [2, 1]],
    [ada, [1, 2]],
    [ada, [2, 3]],
    [ada, [3, 2]],
  ];
  for (const [page, [x, y]] of turns) {
    await cell(page, x, y).and(page.locator(".playable")).waitFor();
    await (page === bo ? cell(page, x, y).tap() : cell(page, x, y).click());
    await seesCell(page === ada ? bo : ada, x, y, ".*, last move");
  }
  await seesHeading(ada, "You win");
  await sees(bo, "You came joint 2nd.");
  assert.match(await plate(ada).textContent(), /you, 1st4$/);

  await press(ada, "Rematch");
  await press(bo, "Accept rematch");
  await seesHeading(ada, /^Waiting for .Guest \d+.$/);
  await sees(cy, "want a rematch");
  await press(cy, "Accept rematch");
  await seesHeading(cy, "Your move");
});

test("one of three resigns, the others play on, and lines are named by their boxes", async (t) => {
  const { page, rivals } = await againstClients(t, "dots", { players: 3 });
  await page.getByRole("grid").focus();
  await page.keyboard.press("Enter");
  await answer(rivals[0], draw(0, 1, "right"));
  await answer(rivals[1], draw(0, 2, "right"));
  await press(page, "Resign");
  await sees(page, "It counts as a loss.");
  await press(page.getByRole("alertdialog"), "Resign");
  await sees(page, "You are out of this game.");
  assert.match(await plate(page).textContent(), /you, out/);
  assert.equal(await page.getByRole("button", { name: "Resign" }).count(), 0);

  await rivals[0].resign();
  await sees(page, /Guest \d+. resigned. You came 3rd\./);
  await follow(page, "Replay");
  await press(page, "Next");
  await seesCell(page, 1, 0, "line across, taken by .*, last move");
  await sees(page, "You drew the top of the box in row 1, column 1.");
  await page.getByLabel("right of the box in row 4, column 4: line down, free").first().waitFor();
});

test("a tap well beside a line draws it", async (t) => {
  const { page } = await againstClients(t, "dots", {}, SHORT_PHONE);
  const { x, y, width } = await cell(page, 4, 3).boundingBox();
  await page.touchscreen.tap(x + width / 2 + 28, y + width / 2);
  await seesHeading(page, "to move");
  assert.deepEqual((await tableOf(page)).game.lastMove.move, draw(2, 1, "down"));
});

test("10×10 for four fits a phone, where a tap only aims, and the aim ends with the game", async (t) => {
  const options = { width: 10, height: 10, players: 4 };
  const { page, mine } = await againstClients(t, "dots", options, SHORT_PHONE);
  await cell(page, 20, 19).tap();
  const help = page.getByText("Tap the same line again");
  await help.waitFor();
  assert.ok((await isInView(help)) && (await isInView(page.locator(".plates"))));
  await mine.resign();
  await help.waitFor({ state: "hidden" });
  assert.equal(mine.game.moveCount, 1);
});
