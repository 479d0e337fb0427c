import assert from "node:assert/strict";
import { test } from "node:test";
import { FLEET, guestAt, place } from "../../clients/js/test/support/players.js";
import {
  answer,
  examineBadBot,
  faultsOf,
  follow,
  go,
  PHONE,
  press,
  sees,
  seesHeading,
  server,
  visit,
} from "./support.js";

const BOT = "b".repeat(40);

/** Every view, with something in it, and the heading that says it is ready. */
async function furnish() {
  const [hall, rival] = [await guestAt(server), await guestAt(server)];
  const won = await hall.create("tictactoe", { opponent: "anyone" });
  const resigned = await rival.create("tictactoe", { opponent: "anyone" });
  await Promise.all([answer(won, place(0, 0)), answer(resigned, place(1, 1))]);
  await resigned.resign();
  const engine = { opponent: "engine", level: "easy", first: "opponent" };
  const discs = await hall.create("fourinarow", engine);
  const boxes = await hall.create("dots", { ...engine, players: 4, width: 2, height: 2 });
  while (!boxes.game.result) await boxes.move(boxes.game.state.legalMoves[0]);
  const [dock, seas] = [
    await hall.create("seabattle", engine),
    await hall.create("seabattle", engine),
  ];
  await seas.move({ type: "deploy", ships: FLEET });
  const invitation = await hall.create("tictactoe");
  const [sweeping, lost] = [
    await hall.create("minesweeper", { preset: "intermediate" }),
    await hall.create("minesweeper", { preset: "intermediate" }),
  ];
  for (const table of [sweeping, lost]) await table.move({ type: "reveal", x: 4, y: 4 });
  await lost.resign();
  await examineBadBot(BOT);
  const views = [
    ["/", "Carry on"],
    ["/new/tictactoe", "Tic-tac-toe"],
    ["/new/minesweeper", "Minesweeper"],
    [`/games/${won.id}`, "You win"],
    [`/games/${invitation.id}`, "Waiting for a player"],
    [`/games/${lost.id}`, "Given up"],
    [`/games/${lost.id}/replay?at=1`, "Move 1 of 1"],
    ["/new/dots", "Dots and boxes"],
    [`/games/${discs.id}`, "Four in a row"],
    [`/games/${boxes.id}`, "Dots and boxes"],
    [`/games/${dock.id}`, "Lay out your fleet"],
    [`/games/${seas.id}`, "Your sea"],
    ["/games", "My games"],
    ["/leaderboards", "Leaders"],
    [`/referee/${BOT}`, "Its latest losing game"],
    ["/account", "Your record"],
    ["/nowhere", "Nothing here"],
    [`/games/${sweeping.id}`, "Sweeping"],
  ];
  return { hall, views };
}

for (const [name, device] of [
  ["on a desktop in light", { colorScheme: "light" }],
  ["on a phone in dark", { colorScheme: "dark", ...PHONE }],
]) {
  test(`axe finds no violation, and nothing spills over, ${name}`, async (t) => {
    const { hall, views } = await furnish();
    const page = await visit(t, "/", { as: hall, ...device });
    for (const [path, heading] of views) {
      await go(page, path);
      await page.locator("main:not([aria-busy])").getByRole("heading", { name: heading }).waitFor();
      assert.deepEqual(await faultsOf(page), [], path);
    }
    await press(page, "Hint");
    await sees(page, "chance of a mine");
    assert.deepEqual(await faultsOf(page), [], "a hint");
    await press(page, "Give up");
    await seesHeading(page, "Give up?");
    assert.deepEqual(await faultsOf(page), [], "a question");
  });
}

test("a game looks the same without the other games' stylesheets", async (t) => {
  const hall = await guestAt(server);
  const page = await visit(t, "/", { as: hall, reducedMotion: "reduce" });
  // Takes the joined sheet apart again, at the comments that name its files.
  await page.evaluate(async () => {
    const link = document.getElementById("style");
    const joined = await (await fetch(link.href)).text();
    document.adoptedStyleSheets = joined.split(/^(?=\/\* web\/\S+ \*\/$)/m).map((text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      return Object.assign(sheet, { path: text.split(" ")[1] });
    });
    link.remove();
  });
  for (const { kind, players } of await hall.kinds()) {
    const table = await hall.create(kind, players.max > 1 ? { opponent: "engine" } : {});
    await table.move((await table.hint()).move);
    await go(page, `/games/${table.id}`);
    await page.locator(`.board.${kind} .cell`).filter({ visible: true }).first().waitFor();
    const restyled = await page.evaluate((kind) => {
      const parts = [...document.querySelectorAll("main *")];
      const textOf = (style) => [...style].map((name) => style.getPropertyValue(name)).join();
      const lookOf = (part) =>
        [null, "::before", "::after"]
          .map((pseudo) => textOf(getComputedStyle(part, pseudo)))
          .join();
      const others = document.adoptedStyleSheets.filter(
        ({ path }) => path.includes("/games/") && !path.includes(`/games/${kind}/`),
      );
      const before = parts.map(lookOf);
      for (const sheet of others) sheet.disabled = true;
      const changed = parts.filter((part, index) => lookOf(part) !== before[index]);
      for (const sheet of others) sheet.disabled = false;
      return others.length > 0 && [...new Set(changed.map((part) => part.className))];
    }, kind);
    assert.deepEqual(restyled, [], kind);
  }
});

test("Back, Forward and reload keep their place, and a new view takes the focus", async (t) => {
  const page = await visit(t, "/");
  await follow(page, "Leaders");
  await follow(page, "Minesweeper");
  await follow(page, "Expert");
  const current = (name) => page.locator("main [aria-current]", { hasText: name }).waitFor();
  await current("Expert");
  await page.locator("main:not([aria-busy]) h1:focus").waitFor();
  await page.reload();
  await current("Expert");
  await page.goBack();
  await current("Beginner");
  await page.goForward();
  await current("Expert");
  assert.equal(await page.title(), "Leaders · Minesweeper · gridhall");
});

test("My games pages through a long list, and filters it", async (t) => {
  const hall = await guestAt(server);
  await (await hall.create("tictactoe")).resign();
  for (let count = 0; count < 21; count++) await hall.create("minesweeper");
  const page = await visit(t, "/games", { as: hall });
  await press(page, "Show more");
  await sees(page, "Called off");
  assert.equal(await page.getByRole("listitem").count(), 22);
  await follow(page, "Finished");
  await page.locator("[aria-current]", { hasText: "Finished" }).waitFor();
  assert.equal(await page.getByRole("listitem").count(), 1);
});

test("the referee says how to connect, takes a pasted SHA-1, and draws a losing game", async (t) => {
  const sha1 = "c".repeat(40);
  const { losingGame } = await examineBadBot(sha1);
  const page = await visit(t, "/referee");
  await sees(page, `curl ${server.url}/referee`);
  await page.getByLabel("SHA-1").fill(` ${sha1} `);
  await press(page, "Show the report");
  await seesHeading(page, "It can lose");
  assert.equal(await page.getByRole("listitem").count(), losingGame.length);
  assert.equal(await page.locator(".mistake :is(.x, .o)").count(), losingGame.length);
});

test("errors are plain sentences", async (t) => {
  const page = await visit(t, "/games/nonsense", { expected: /status of 40[04]/ });
  await sees(page, "There is no game at this link.");
  await go(page, "/new/minesweeper");
  await page.getByLabel("Custom").check();
  await page.getByLabel("Mines", { exact: true }).fill("400");
  await press(page, "Start");
  await page
    .getByRole("alert")
    .getByText(/^Mines .*399.*\.$/)
    .waitFor();
});
