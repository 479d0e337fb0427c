// What the operator's settings mean for a client, and the code in docs/admin.md.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { Gridhall } from "../src/index.js";
import { makeAccount, OVER_ALLOWANCE } from "./support/admin.js";
import { place } from "./support/players.js";
import { startProxy } from "./support/proxy.js";
import { ADMIN_TOKEN, ROOT, Server } from "./support/server.js";

const server = await Server.startWithAdmin("--sign-up", "closed");
after(() => server.stop());

/** Runs the manual's route with stand-ins for Express, and gives a way to call it as a user. */
async function expressRoute(env) {
  const manual = await readFile(join(ROOT, "docs/admin.md"), "utf8");
  const [, source] = manual.match(/```js\n(app\.post.*?)```/s);
  const routes = new Map();
  const app = { post: (path, ...handlers) => routes.set(path, handlers) };
  const requireUser = (request) => Object.assign(request, { user: request.signedInAs });
  new Function("app", "requireUser", "process", source)(app, requireUser, { env });
  return async (signedInAs) => {
    const [request, sent] = [{ signedInAs }, {}];
    const response = {
      status(status) {
        sent.status = status;
        return response;
      },
      json: (body) => Object.assign(sent, { body }),
    };
    for (const handler of routes.get("/game-session")) await handler(request, response);
    return sent;
  };
}

test("the manual's Express route gives each of an app's users one account that plays", async () => {
  const call = await expressRoute({ GRIDHALL_URL: server.url, GRIDHALL_ADMIN_TOKEN: ADMIN_TOKEN });
  const first = await call({ id: 1815, name: "Ada" });
  assert.deepEqual([first.status, first.body.account.name], [201, "Ada"]);
  const hall = new Gridhall(server.url, { session: first.body });
  const { id } = await hall.create("tictactoe", { opponent: "engine" });

  const again = await call({ id: 1815, name: "Ada King" });
  assert.deepEqual(again.body.account, first.body.account);
  assert.equal((await new Gridhall(server.url, { session: again.body }).open(id)).seat, 0);
  const namesake = await call({ id: 1816, name: "Ada" });
  assert.match(namesake.body.account.name, /^Ada ?\d+$/);
  await assert.rejects(hall.setCredentials({ name: "Augusta" }), { code: "managed_account" });
});

test("a client can tell that sign-up is closed, and is refused a guest", async () => {
  const hall = new Gridhall(server.url);
  assert.equal((await hall.server()).signUp, "closed");
  await assert.rejects(hall.playAsGuest(), { code: "sign_up_closed", status: 403 });
});

test("over_allowance is thrown at once with its words, even by a client that never gives up", async (t) => {
  const session = await makeAccount(server, "Bo");
  const { id } = await new Gridhall(server.url, { session }).create("tictactoe", {
    opponent: "engine",
  });
  const isPost = ({ method }) => method === "POST";
  const proxy = await startProxy(t, server, (request) => isPost(request) && OVER_ALLOWANCE);
  const hall = new Gridhall(proxy.url, { session, retryForMs: Infinity });
  const refusal = {
    code: "over_allowance",
    message: /try again in 90 min/,
    retryAfterMs: 5_400_000,
  };
  await assert.rejects(hall.create("minesweeper"), refusal);
  await assert.rejects((await hall.open(id)).move(place(0, 0)), refusal);
  assert.equal(proxy.requests.filter(isPost).length, 2);
});
