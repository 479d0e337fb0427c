// The operator's screens: the token, the counts and the scripts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Gridhall } from "../../clients/js/src/index.js";
import { asAdmin } from "../../clients/js/test/support/admin.js";
import { guestAt, namedAt } from "../../clients/js/test/support/players.js";
import { ADMIN_TOKEN, Server } from "../../clients/js/test/support/server.js";
import { managed, offerToken, operate, pathOf, reply, winRankedGame } from "./operator.js";
import { choose, faultsOf, go, PHONE, sees, seesHeading, visit } from "./support.js";

const expected = /status of 40[014]/;

const script = (name) => `export default {
  kind: "pass", name: ${JSON.stringify(name)}, players: { min: 2, max: 2 },
  setup: () => ({}), toMove: () => [0], play() {}, result: () => null,
};`;

async function install(page, name, source, kind) {
  const file = { name, mimeType: "text/javascript", buffer: Buffer.from(source) };
  await page.getByLabel("Script", { exact: true }).setInputFiles(file);
  await page.waitForFunction((kind) => document.querySelector("[name=kind]").value === kind, kind);
  await choose(page, "Install");
}

const countOf = (page, card, label) =>
  page.getByRole("region", { name: card }).locator(`dt:text-is("${label}") + dd`);

test("a server with no admin routes says so, and asks for no token", async (t) => {
  const page = await visit(t, "/admin", { expected });
  await sees(page, "This server has no admin routes.");
  assert.equal(await page.locator("main input, a[href*=admin]").count(), 0);
});

test("a wrong token is refused, and the player stays signed in", async (t) => {
  const player = await namedAt(managed, "Wren");
  const page = await visit(t, "/admin", { at: managed, as: player, expected });
  for (const token of ["wrong", "not a tøken ✓", player.session.token]) {
    await offerToken(page, token);
    await sees(page, "That is not this server’s admin token.");
  }
  await go(page, "/account");
  await seesHeading(page, "Wren");
});

test("a token may be pasted untidily, and only its tab keeps it, until it is forgotten", async (t) => {
  const page = await visit(t, "/admin", { at: managed, expected });
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  const holders = () =>
    page.evaluate((token) => {
      const places = { localStorage, sessionStorage, url: location.href, cookie: document.cookie };
      return Object.keys(places).filter((key) => JSON.stringify(places[key]).includes(token));
    }, ADMIN_TOKEN);
  await offerToken(page, `  Bearer  ${ADMIN_TOKEN} `);
  await seesHeading(page, "Find an account");
  await page.reload();
  await seesHeading(page, "Find an account");
  assert.deepEqual(await holders(), ["sessionStorage"]);
  assert.ok(!addresses.join().includes(ADMIN_TOKEN));

  const otherTab = await page.context().newPage();
  await otherTab.goto(page.url());
  await seesHeading(otherTab, "For the operator");
  await choose(page, "Forget the token");
  await seesHeading(page, "For the operator");
  assert.deepEqual(await holders(), []);
});

test("a token that stops working is asked for again, and the player stays signed in", async (t) => {
  const own = await Server.startWithAdmin();
  const as = await namedAt(own, "Wren");
  const page = await operate(t, "", {
    at: own,
    as,
    expected: /status of 401|ERR_|WebSocket|connection/,
  });
  t.after(() => own.stop());
  await own.crash();
  await choose(page, "Search");
  await sees(page, "The server could not be reached.");
  own.adminToken = `another-${ADMIN_TOKEN}`;
  await own.boot();
  await choose(page, "Search");
  await sees(page, "The server no longer accepts the token");
  await go(page, "/account");
  await seesHeading(page, "Wren");
});

test("the counts are the server's, and are taken again on request", async (t) => {
  const { guests } = await asAdmin(managed, "GET", "/stats");
  const page = await operate(t, "/counts");
  assert.equal(await countOf(page, "Accounts", "Guests").textContent(), `${guests}`);
  await (await guestAt(managed)).create("fourinarow", { opponent: "engine" });
  await choose(page, "Count again");
  assert.equal(await countOf(page, "Games", "Four in a row").textContent(), "1");
  assert.equal(await countOf(page, "Accounts", "Guests").textContent(), `${guests + 1}`);
});

test("counts that are unfinished or old say so", async (t) => {
  const stats = await asAdmin(managed, "GET", "/stats");
  const old = { countedAt: "2020-06-15T12:00:00.000Z", counting: true };
  const replies = [{ countedAt: null, counting: true }, old, {}];
  const prepare = (page) =>
    page.route("**/admin/stats", (route) =>
      route.fulfill({ json: { ...stats, ...replies.shift() } }),
    );
  const page = await operate(t, "/counts", { prepare });
  await sees(page, "The first count is not finished, so these figures are too low.");
  await choose(page, "Go on counting");
  await sees(page, /are from .*2020.* A newer count is not finished yet/);
  await choose(page, "Go on counting");
  await sees(page, "Count again");
  assert.equal(await page.getByRole("main").getByText("not finished").count(), 0);
});

test("a script is installed from a file, replaced and withdrawn, and a fault is shown", async (t) => {
  const offered = async () =>
    (await new Gridhall(managed.url).kinds()).find(({ kind }) => kind === "pass")?.name;
  const page = await operate(t, "/scripts", { expected });
  await install(page, "broken.js", "\nexport default {{", "broken");
  await sees(page, /It was not installed: .*broken\.js:2/s);
  await sees(page, "No script is installed.");

  await install(page, "My game (1).js", script("<b>Pass</b>"), "pass");
  await seesHeading(page, "<b>Pass</b>");
  await sees(page, "is installed.");
  await install(page, "pass.js", script("Pass on"), "pass");
  await reply(page, "Replace *<b>Pass</b>*?", "Replace");
  await seesHeading(page, "Pass on");
  assert.equal(await offered(), "Pass on");

  await choose(page, "Withdraw Pass on");
  await reply(page, "Withdraw *Pass on*?", "Withdraw");
  await sees(page, "No script is installed.");
  assert.equal(await offered(), undefined);
});

for (const colorScheme of ["light", "dark"]) {
  test(`every screen is accessible and fits a narrow phone, in ${colorScheme}`, async (t) => {
    const player = await namedAt(managed, colorScheme.padEnd(32, "W"));
    await winRankedGame(player);
    await asAdmin(managed, "PATCH", pathOf(player), { banned: true });
    await asAdmin(managed, "PUT", "/kinds/pass", script("Pass"));
    t.after(() => asAdmin(managed, "DELETE", "/kinds/pass"));
    const page = await operate(t, "", {
      ...PHONE,
      viewport: { width: 320, height: 640 },
      colorScheme,
    });
    for (const [path, heading] of [
      ["", "Find an account"],
      ["/new", "Make an account"],
      ["/scripts", "Installed scripts"],
      ["/counts", "Store"],
      [pathOf(player), "Ban or delete"],
    ]) {
      await go(page, `/admin${path}`);
      await seesHeading(page, heading);
      assert.deepEqual(await faultsOf(page), [], heading);
    }
    await choose(page, "Reset password");
    await reply(page, "Reset the password", "Reset");
    await sees(page, "Hand this password over");
    assert.deepEqual(await faultsOf(page), []);
    await choose(page, "Forget the token");
    await seesHeading(page, "For the operator");
    assert.deepEqual(await faultsOf(page), []);
  });
}
