// What a visit costs the server, and what happens when the server is too busy for one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt } from "../../clients/js/test/support/players.js";
import { cell, faultsOf, go, sees, seesHeading, server, visit, visitByProxy } from "./support.js";

const STYLE_AND_SCRIPT = ["/assets/page.css", "/assets/page.js"];
const NOTICE = "The page has not finished loading";
const expected = /status of (404|429|500)|Refused to apply style|disallowed MIME type/;

/** As API Gateway answers when it cannot run a function. */
const refusal = (status) => ({
  status,
  headers: { "content-type": "application/json" },
  body: '{"message":"Not now"}',
});

const visitHall = (test, fateOf, options) => visitByProxy(test, "/", { fateOf, ...options });

/** The paths asked for since the last call, without their hashes and queries. */
const takePaths = ({ requests }) =>
  requests
    .splice(0)
    .map(({ url }) => url.replace(/-\w{16}(?=\.)|\?.*/, ""))
    .sort();

const seesHall = (page) => seesHeading(page, "Pull up a chair");
const seesStyle = (page) =>
  page.waitForFunction(() => getComputedStyle(document.body).display === "flex");

test("a first visit makes four requests, and a second makes two", async (t) => {
  const { page, proxy } = await visitHall(t);
  await seesHall(page);
  assert.ok(await page.locator(".brand img").evaluate((icon) => icon.naturalWidth > 0));
  assert.deepEqual(takePaths(proxy), ["/", "/api/v1/kinds", ...STYLE_AND_SCRIPT]);

  const second = await page.context().newPage();
  await second.goto(proxy.url);
  await seesHall(second);
  assert.deepEqual(takePaths(proxy), ["/", "/api/v1/kinds"]);
});

test("a session adds the account, the socket and two lists, and opening a game loads no file", async (t) => {
  const hall = await guestAt(server);
  const table = await hall.create("tictactoe", { opponent: "engine", first: "opponent" });
  const { page, proxy } = await visitHall(t, undefined, { as: hall });
  await seesHeading(page, "Carry on");
  assert.deepEqual(takePaths(proxy), [
    "/",
    "/api/v1/kinds",
    "/api/v1/me",
    "/api/v1/me/games",
    "/api/v1/me/games",
    "/api/v1/server",
    "/api/v1/socket",
    ...STYLE_AND_SCRIPT,
  ]);

  await go(page, `/games/${table.id}`);
  await cell(page, 0, 0).waitFor();
  const files = takePaths(proxy).filter((path) => !path.startsWith("/api/"));
  assert.deepEqual(files, []);
});

for (const [file, ending, status] of [
  ["script", ".js", 500],
  ["style sheet", ".css", 429],
]) {
  test(`the page loads its ${file} again when the first two attempts get a ${status}`, async (t) => {
    const isFile = ({ url }) => url.endsWith(ending);
    const { page, proxy } = await visitHall(
      t,
      (request, earlier) =>
        isFile(request) && earlier.filter(isFile).length < 2 ? refusal(status) : undefined,
      { expected },
    );
    await seesHall(page);
    await seesStyle(page);
    await page.getByText(NOTICE).waitFor({ state: "hidden" });
    assert.equal(proxy.requests.filter(isFile).length, 3);
  });
}

test("a page whose files have gone with a deployment says to reload", async (t) => {
  let isGone = true;
  const { page } = await visitHall(
    t,
    ({ url }) => (isGone && url.startsWith("/assets/") ? refusal(404) : undefined),
    { expected },
  );
  await sees(page, NOTICE);
  isGone = false;
  await page.reload();
  await seesHall(page);
});

test("a hall whose list of games cannot be read offers to try again", async (t) => {
  let isBroken = true;
  const { page } = await visitHall(t, ({ url }) =>
    isBroken && url.endsWith("/kinds") ? { status: 200, body: "?" } : undefined,
  );
  await seesHeading(page, "That did not load");
  assert.deepEqual(await faultsOf(page), []);
  isBroken = false;
  await page.getByRole("button", { name: "Try again" }).click();
  await seesHall(page);
});

test("a hall whose list of games gets a 500 says so", async (t) => {
  const { page } = await visitHall(
    t,
    ({ url }) => (url.endsWith("/kinds") ? refusal(500) : undefined),
    { expected },
  );
  await sees(page, /Try(ing)? again/);
});

test("the API's explorer loads from its compressed files", async (t) => {
  const page = await visit(t, "/");
  await page.goto(`${server.url}/docs`);
  await sees(page, "/api/v1/kinds");
});
