// What a player is told when the operator's settings stand in the way.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Gridhall } from "../../clients/js/src/index.js";
import { asAdmin, makeAccount, OVER_ALLOWANCE } from "../../clients/js/test/support/admin.js";
import { guestAt } from "../../clients/js/test/support/players.js";
import { Server } from "../../clients/js/test/support/server.js";
import {
  cell,
  choose,
  faultsOf,
  go,
  sees,
  seesHeading,
  server,
  signIn,
  submit,
  visit,
  visitByProxy,
} from "./support.js";

const closed = await Server.startWithAdmin("--sign-up", "closed");
after(() => closed.stop());
const atClosed = { at: closed, expected: /status of 403/ };

const host = new Gridhall(closed.url, { session: await makeAccount(closed, "Host") });
await makeAccount(closed, "Ada");
const waiting = await host.create("tictactoe");
const cup = await host.tournaments.create({
  name: "Cup",
  kind: "fourinarow",
  options: { moveSeconds: 60 },
  format: "roundRobin",
});

async function signInWhenAsked(page) {
  await sees(page, "This server does not take guests. Sign in to play");
  assert.equal(await page.locator("#toast").textContent(), "");
  await signIn(page, "Ada");
}

for (const [path, action, outcome] of [
  ["/", "Beginner", "Pick any cell"],
  ["/leaderboards/minesweeper-beginner", "Play a ranked game", "Pick any cell"],
  [`/games/${waiting.id}`, "Take the seat", /Your move|Host.*(move|turn)|Waiting for .?Host/],
  [`/tournaments/${cup.id}`, "Join", "Leave"],
]) {
  test(`with sign-up closed, "${action}" leads to signing in, and works on coming back`, async (t) => {
    const page = await visit(t, path, atClosed);
    await choose(page, action);
    await signInWhenAsked(page);
    await page.waitForURL(`${closed.url}/#${path}`);
    await choose(page, action);
    await sees(page, outcome);
  });
}

test("a game's form is as it was left, after the sign-in that it led to", async (t) => {
  const page = await visit(t, "/new/minesweeper", atClosed);
  await page.getByRole("radio", { name: "Expert" }).check();
  await choose(page, "Start");
  await signInWhenAsked(page);
  await page.getByRole("radio", { name: "Expert", checked: true }).waitFor();
});

test("with sign-up closed, the Account screen offers only signing in", async (t) => {
  const page = await visit(t, "/account", atClosed);
  await sees(page, "Sign-up is closed. Ask whoever runs this server");
  assert.deepEqual(await page.locator("main button").allTextContents(), ["Sign in"]);
  assert.deepEqual(await faultsOf(page), []);
});

test("a banned account is told so when it signs in", async (t) => {
  const { account } = await makeAccount(closed, "Bo");
  await asAdmin(closed, "PATCH", `/accounts/${account.id}`, { banned: true });
  const page = await visit(t, "/account", atClosed);
  await signIn(page, "Bo");
  await sees(page, "This account has been banned by whoever runs this server");
});

test("an app's user is told why the name cannot be changed", async (t) => {
  const session = await asAdmin(closed, "POST", "/sessions", { subject: "7", name: "Cy" });
  const page = await visit(t, "/account", { ...atClosed, as: { session } });
  await submit(page, "Name and password", "Save", { Name: "Cyd", "Current password": "none" });
  await sees(page, "This account belongs to the app that made it");
});

test("an address over its allowance is told how long to wait, for a move and for a game", async (t) => {
  const as = await guestAt(server);
  const { id } = await as.create("tictactoe", { opponent: "engine" });
  const isPost = ({ method }) => method === "POST";
  const fateOf = (request) => isPost(request) && OVER_ALLOWANCE;
  const { page, proxy } = await visitByProxy(t, `/games/${id}`, {
    as,
    fateOf,
    expected: /status of 429/,
  });
  const words = /^Your address has added all .* try again in 90 min\.$/;
  await cell(page, 0, 0).click();
  await sees(page.getByRole("main"), words);
  await go(page, "/");
  await seesHeading(page, "Pull up a chair");
  await choose(page, "Beginner");
  await sees(page.locator(".notices"), words);
  assert.equal(proxy.requests.filter(isPost).length, 2);
});
