// A tournament's standings and cross-table, as they change and at their largest.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../clients/js/test/support/following.js";
import { namedAt } from "../../clients/js/test/support/players.js";
import {
  cupAt,
  gameOf,
  idOf,
  lose,
  startedCupAt,
} from "../../clients/js/test/support/tournaments.js";
import {
  choose,
  faultsOf,
  go,
  isInView,
  PHONE,
  sees,
  seesHeading,
  server,
  visit,
  visitByProxy,
} from "./support.js";

const NARROW = { ...PHONE, viewport: { width: 320, height: 600 }, colorScheme: "dark" };
const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

const namesOn = (page) => page.getByRole("rowheader").allTextContents();
const results = (page, name) => page.getByRole("link", { name });
const hasFocus = (locator) => locator.evaluate((it) => it === document.activeElement);
const hallOf = (halls, name) => halls.find(({ session }) => session.account.name === name);

/** Makes the entrant of the last row win a game, which puts them first. */
async function liftLast(page, halls) {
  const name = (await namesOn(page)).at(-1);
  const { game, seat } = await gameOf(hallOf(halls, name));
  const rival = halls.find((hall) => idOf(hall) === game.players[1 - seat].id);
  await lose(rival, halls);
  await sees(page, /1 of \d+ games finished/);
  return name;
}

test("a cell opens the game in play, and then its replay, and Back returns to the table", async (t) => {
  const halls = [await namedAt(server, "ada"), await namedAt(server, "مريم")];
  const { id } = await startedCupAt(server, halls);
  const page = await visit(t, `/tournaments/${id}`, NARROW);
  await page.getByLabel("Cross-table", { exact: true }).first().check();
  await results(page, /ada. is playing/).press("Enter");
  await seesHeading(page, "to move");
  const game = await lose(halls[0], halls);
  assert.ok(page.url().endsWith(`/games/${game.id}`));

  await page.goBack();
  const lost = results(page, /^0: .ada. lost to .مريم., in round 1/);
  await lost.waitFor();
  assert.deepEqual(await faultsOf(page), []);
  await lost.press("Enter");
  await seesHeading(page, "Move 0 of 2");
  assert.ok(page.url().includes(`/games/${game.id}/replay`));
});

test("a Swiss has a column for each round, and a bye opens nothing", async (t) => {
  const { id } = await startedCupAt(server, 5, { format: "swiss" });
  const page = await visit(t, `/tournaments/${id}?view=crosstable`);
  await seesHeading(page, "Round 1 of 3");
  await page.getByRole("img", { name: /had a bye/ }).waitFor();
  await until(async () => (await results(page, /is playing/).count()) === 4);
  const headings = await page.getByRole("columnheader").allTextContents();
  assert.deepEqual(headings.slice(3), ["Round 1", "Round 2", "Round 3"]);
  assert.deepEqual(await faultsOf(page), []);
});

test("a cell of many games has their score, and opens a live list of them", async (t) => {
  const { id, halls } = await startedCupAt(server, 2, { gamesPerPair: 10 });
  await lose(halls[0], halls);
  const page = await visit(t, `/tournaments/${id}?view=crosstable`);
  await page.getByRole("button", { name: /: 1 from 1 game/ }).press("Enter");
  await lose(halls[0], halls);
  const won = results(page.getByRole("dialog"), /beat.*in round 2/);
  await won.waitFor();
  assert.deepEqual(await faultsOf(page), []);
  await won.press("Enter");
  await seesHeading(page, "Move 0 of 2");
});

test("a row that changes rank keeps the focus, and the page its scroll position", async (t) => {
  const { id, halls } = await startedCupAt(server, 20);
  const page = await visit(t, `/tournaments/${id}`);
  await page.getByRole("rowheader").last().getByRole("link").focus();
  const scrolled = await page.evaluate(() => scrollY);
  assert.ok(scrolled > 0);
  const name = await liftLast(page, halls);
  assert.equal((await namesOn(page))[0], name);
  assert.ok(await hasFocus(page.getByRole("link", { name })));
  assert.equal(await page.evaluate(() => scrollY), scrolled);
});

test("rows do not move under a pointer that is pressed, and do once it is gone", async (t) => {
  const { id, halls } = await startedCupAt(server, 4);
  const page = await visit(t, `/tournaments/${id}`);
  await page.getByRole("rowheader").first().hover();
  await page.mouse.down();
  const before = await namesOn(page);
  const name = await liftLast(page, halls);
  await sleep(2500);
  assert.deepEqual(await namesOn(page), before);
  await page.mouse.up();
  await until(async () => (await namesOn(page))[0] === name);
});

test("the cross-table keeps its order, its focus and its scroll until it is sorted", async (t) => {
  const { id, halls } = await startedCupAt(server, 20);
  const page = await visit(t, `/tournaments/${id}?view=crosstable`, NARROW);
  const sheet = page.getByRole("region", { name: "Cross-table" });
  const scroll = () => sheet.evaluate(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  const link = sheet.getByRole("row").last().getByRole("link");
  await link.focus();
  await sheet.evaluate((it) => it.scrollTo(300, 200));
  const before = await namesOn(page);
  const name = await liftLast(page, halls);
  assert.deepEqual([await namesOn(page), await scroll()], [before, [300, 200]]);
  assert.ok(await hasFocus(results(sheet, /beat/)));

  await page.keyboard.press("Enter");
  await seesHeading(page, "Move 0 of 2");
  await page.goBack();
  await until(async () => `${await scroll()}` === "300,200");
  await lose(hallOf(halls, before[2]), halls);
  await sees(page, "2 of 380 games");
  await choose(page, "Sort by rank");
  const ranks = await sheet.locator("td.place").allTextContents();
  assert.deepEqual(
    [ranks.slice(0, 3), (await namesOn(page)).indexOf(name) < 2],
    [["1", "1", "3"], true],
  );
});

test("a hidden tab asks for nothing, and an outage is told of until it is over", async (t) => {
  const { id, halls } = await cupAt(server, 2);
  let isDown = false;
  const isRead = ({ url }) => url.includes(`/tournaments/${id}`);
  const { page, proxy } = await visitByProxy(t, `/tournaments/${id}`, {
    fateOf: (request) => isDown && isRead(request) && { status: 503 },
    expected: /status of 503/,
  });
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await until(() => proxy.requests.filter(isRead).length === 2);
  await setHidden(true);
  await halls[0].tournaments.leave(id);
  await sleep(1500);
  assert.equal(proxy.requests.filter(isRead).length, 2);

  isDown = true;
  await setHidden(false);
  await sees(page, "Connection lost.");
  isDown = false;
  await sees(page, "1 entrant,");
  assert.equal(await page.getByText("Connection lost.").count(), 0);
});

test("a projector shows 30 entrants and all their games at once, in large type", async (t) => {
  const { id, organiser, halls } = await cupAt(server, 30);
  const page = await visit(t, `/tournaments/${id}/projector`, PROJECTOR);
  await sees(page, `Join at ${server.url}/#/tournaments/${id}`);
  assert.ok(await isInView(page.getByRole("listitem").nth(29)));
  await organiser.tournaments.start(id);
  await page.getByRole("rowheader").nth(29).waitFor();
  const name = await liftLast(page, halls);
  assert.equal((await namesOn(page))[0], name);
  assert.ok(await isInView(page.getByRole("table")));
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 1080);
  const size = await page
    .getByRole("rowheader")
    .first()
    .evaluate((it) => getComputedStyle(it).fontSize);
  assert.ok(Number.parseFloat(size) >= 20, size);
});

for (const [count, view, device, hasNames] of [
  [5, "?view=crosstable", { viewport: { width: 1280, height: 800 } }, true],
  [12, "?view=crosstable", { viewport: { width: 1280, height: 800 } }, true],
  [12, "/projector", PROJECTOR, true],
  [30, "/projector", PROJECTOR, false],
]) {
  test(`with ${count} entrants at ${view}, each column is matched to its row`, async (t) => {
    const { id, organiser, halls } = await cupAt(server, count);
    await halls[1].create("tictactoe", { opponent: "engine", moveSeconds: 300 });
    await organiser.tournaments.start(id);
    await halls[0].tournaments.leave(id);
    const page = await visit(t, `/tournaments/${id}${view}`, device);
    await page.getByRole("rowheader", { name: /withdrawn/ }).waitFor();
    // A projector has to find room for this line too.
    if (device === PROJECTOR) await sees(page, "Waiting for");
    const read = (selector, mark) =>
      page.locator(selector).evaluateAll(
        (names, mark) =>
          names.map((it) => ({
            label: `${getComputedStyle(it.parentNode, mark).content} ${it.textContent}`,
            isCut: it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 4,
          })),
        mark,
      );
    const [rows, columns] = [
      await read(".cross-table tbody bdi", "::before"),
      await read(".cross-table thead bdi", "::after"),
    ];
    assert.deepEqual(
      columns.map(({ label }) => label),
      rows.map(({ label }) => label),
    );
    assert.ok(rows.every(({ label }, index) => label.startsWith(`"${index + 1}" Guest`)));
    assert.deepEqual(
      [...rows, ...(hasNames ? columns : [])].filter(({ isCut }) => isCut),
      [],
    );
    assert.deepEqual(await faultsOf(page), []);
    if (device === PROJECTOR)
      assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 1080);
  });
}

test("the largest round robin has all its games, and a projector lists its entrants", async (t) => {
  const { id } = await startedCupAt(server, 64, { gamesPerPair: 4 });
  const page = await visit(t, `/tournaments/${id}?view=crosstable`, PROJECTOR);
  await sees(page, "0 of 8,064 games");
  assert.equal(await page.locator("button.result").count(), 64 * 63);
  await go(page, `/tournaments/${id}/projector`);
  assert.ok(await isInView(page.getByRole("listitem").nth(63)));
  assert.deepEqual(await faultsOf(page), []);
});
