// A real server, a real browser, and visitors whose consoles must stay clean.

import assert from "node:assert/strict";
import { after } from "node:test";
import axe from "axe-core";
import { Gridhall } from "../../clients/js/src/index.js";
import { collect, guestAt } from "../../clients/js/test/support/players.js";
import { startProxy } from "../../clients/js/test/support/proxy.js";
import { Server } from "../../clients/js/test/support/server.js";
import { IS_FIREFOX, launch } from "./browser.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const SHORT_PHONE = { ...PHONE, viewport: { width: 390, height: 720 } };

/** What each browser logs while the server is out of reach. */
export const OFFLINE =
  /net::ERR_|WebSocket connection to|can’t establish a connection|was interrupted/;

/** Options for a test that needs what Firefox's driver lacks. */
export const chromiumOnly = (need) => ({ skip: IS_FIREFOX && `Firefox is driven without ${need}` });

export const server = await Server.start();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

/**
 * Opens the page in a browser of its own. `as` is a client whose session it starts with, and
 * `expected` matches the failed requests that the test provokes, which browsers log.
 * `at` is another server than the usual one, and `prepare(page)` runs before anything loads.
 */
export async function visit(test, path, { as, expected, at = server, prepare, ...device } = {}) {
  const localStorage = as ? [{ name: "gridhall.session", value: JSON.stringify(as.session) }] : [];
  const storageState = { cookies: [], origins: [{ origin: at.url, localStorage }] };
  const context = await browser.newContext({ ...device, storageState });
  const complaints = [];
  const complain = (text) => expected?.test(text) || complaints.push(text);
  // Firefox logs a failed request as an error of the page's.
  context.on("weberror", (failure) => complain(failure.error().stack));
  context.on("console", (message) => complain(message.text()));
  context.on("request", (request) => {
    if (!request.url().startsWith(at.url)) complaints.push(`fetched ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(`${at.url}/#${path}`);
  return page;
}

export const go = (page, path) => page.goto(new URL(`#${path}`, page.url()).href);

/** Opens the page through a proxy, which outlasts it so that no request is cut off. */
export async function visitByProxy(test, path, { fateOf, ...options } = {}) {
  let page;
  test.after(() => page?.close());
  const proxy = await startProxy(test, server, fateOf);
  page = await visit(test, path, { at: proxy, ...options });
  return { page, proxy };
}

/** A page at a new game of Minesweeper. */
export async function sweeping(test, options, device) {
  const hall = await guestAt(server);
  const table = await hall.create("minesweeper", options);
  const page = await visit(test, `/games/${table.id}`, { as: hall, ...device });
  await cell(page, 0, 0).waitFor();
  return { page, table, hall };
}

/** The game that a page is showing, as the server has it. */
export function tableOf(page) {
  return new Gridhall(page.url()).open(page.url().match(/games\/([\w-]+)/)[1]);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** By the keyboard, since a click that comes at once near the one before is taken to be stray. */
export async function choose(area, name) {
  const control = area.getByRole("button", { name, exact: true });
  // Firefox presses no button by key in a window that is behind another.
  if (IS_FIREFOX) await control.page().bringToFront();
  await control.press("Enter");
}

/** For a number's field, which Playwright's `fill` does not empty first in Firefox. */
export async function retype(input, text) {
  await input.press("ControlOrMeta+a");
  await input.pressSequentially(text);
}

export const quickStart = (page, game, name) =>
  press(page.getByRole("region", { name: game }), name);
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const sees = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();
export const seesHeading = (page, name) => page.getByRole("heading", { name }).waitFor();
export const cell = (page, x, y) => page.locator(`#cell-${x}-${y}`);

/** Fills in the form on a card, and sends it. */
export async function submit(page, title, action, values) {
  const card = page.getByRole("region", { name: title });
  for (const [label, value] of Object.entries(values)) await card.getByLabel(label).fill(value);
  await choose(card, action);
}

export const signIn = (page, Name, Password = "correct horse") =>
  submit(page, "Sign in", "Sign in", { Name, Password });

/** Waits until a screen reader would say this of the cell. */
export function seesCell(page, x, y, label) {
  return cell(page, x, y)
    .and(page.getByLabel(new RegExp(`: ${label}$`)))
    .waitFor();
}

/** A full game, with a page in its first seat and clients in the others. */
export async function againstClients(test, kind, options, device) {
  const host = await guestAt(server);
  const mine = await host.create(kind, options);
  const rivals = [];
  while (rivals.length + 1 < mine.game.options.players) {
    rivals.push(await (await guestAt(server)).open(mine.id));
    await rivals.at(-1).join();
  }
  const page = await visit(test, `/games/${mine.id}`, { as: host, ...device });
  return { page, mine, rivals, rival: rivals[0] };
}

/** Waits for a client's turn, and makes its move. */
export async function answer(table, move) {
  for await (const _ of table.updates()) if (table.isMyTurn) return table.move(move);
}

/** Whether all of an element is on the screen. */
export async function isInView(locator) {
  const [box, screen] = [await locator.boundingBox(), locator.page().viewportSize()];
  const fits = box.x + box.width <= screen.width + 1 && box.y + box.height <= screen.height + 1;
  return box.x >= -1 && box.y >= -1 && fits;
}

/** The moves that the server has, once the page has none on its way. A hint waits for them all. */
export async function movesMade(page) {
  await choose(page, "Hint");
  await sees(page, /^(Try|Open|Take the flag off) /);
  const moves = await collect((await tableOf(page)).moves());
  return moves.map(({ move: { type, x, y } }) => [type, x, y].join(" ").trim());
}

/** What axe finds, and whether the page is too wide. */
export async function faultsOf(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  const spills = await page.evaluate(() => document.documentElement.scrollWidth > screen.width);
  return spills ? [...faults, "wider than the screen"] : faults;
}

/** Examines a bot that always takes the first free cell, until it has lost. */
export async function examineBadBot(sha1) {
  const send = async (message) => {
    const body = JSON.stringify({ sha1, ...message });
    return (await (await fetch(`${server.url}/referee`, { method: "POST", body })).json())
      .game_state;
  };
  while (true) {
    let cells = await send({});
    while (cells && cells.length < 9) {
      const free = [0, 1, 2, 3, 4, 5, 6, 7, 8].find((index) => !cells.includes(index));
      cells = await send({ game_state: [...cells, free] });
    }
    const report = await new Gridhall(server.url).refereeReport(sha1);
    if (report.losingGame) return report;
  }
}
