import assert from "node:assert/strict";
import { after, test } from "node:test";
import { WebSocket } from "ws";
import { Gridhall } from "../src/index.js";
import { followList, until } from "./support/following.js";
import { collect, guestAt, namedAt } from "./support/players.js";
import { dropFirstReplyTo, startProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

const server = await Server.start();
after(() => server.stop());

const password = "correct horse";

test("a guest takes a name, and finds its games after signing in elsewhere", async () => {
  const saved = [];
  const phone = await guestAt(server, { onSession: (session) => saved.push(session) });
  const { id } = await phone.create("minesweeper");
  await phone.setCredentials({ name: "ada", password });
  assert.deepEqual(
    saved.map(({ account }) => account.guest),
    [true, false],
  );

  const laptop = new Gridhall(`${server.url}/`);
  await laptop.signIn({ name: "ADA", password });
  assert.deepEqual(
    (await collect(laptop.games())).map((game) => game.id),
    [id],
  );

  const restored = new Gridhall(server.url, { session: JSON.parse(JSON.stringify(saved[1])) });
  assert.equal((await restored.me()).name, "ada");
});

test("signing in brings a guest's games along only when asked to", async () => {
  const member = await namedAt(server, "mo");
  const seats = [];
  for (const options of [undefined, { bringGuest: true }]) {
    const guest = await guestAt(server);
    const { id } = await guest.create("minesweeper");
    await guest.signIn({ name: "mo", password }, options);
    seats.push((await member.open(id)).seat);
  }
  assert.deepEqual(seats, [null, 0]);
});

test("a guest that is brought along is not said to have been signed out", async (t) => {
  await namedAt(server, "ned");
  // With the reply lost, the socket is sure to tell of the guest's end first.
  const proxy = await startProxy(t, server, dropFirstReplyTo("POST", "/sessions"));
  const endings = [];
  const hall = await guestAt(proxy, { WebSocket, onSessionEnded: (it) => endings.push(it) });
  const { id } = await hall.create("minesweeper");
  const list = followList(t, hall);
  await until(() => list.last);
  await hall.signIn({ name: "ned", password }, { bringGuest: true });
  assert.deepEqual([endings, hall.session.account.name], [[], "ned"]);
  assert.equal((await hall.open(id)).seat, 0);
});

test("me brings a name that was changed elsewhere into the session", async () => {
  const here = await namedAt(server, "olga");
  const there = new Gridhall(server.url, { session: here.session });
  await there.setCredentials({ name: "helga", currentPassword: password });
  await here.me();
  assert.deepEqual(here.session, there.session);
});

test("a dead token ends the session, and public reads carry on without it", async () => {
  const hall = await guestAt(server);
  const { id } = await hall.create("minesweeper");
  const [reader, player] = [1, 2].map(() => new Gridhall(server.url, { session: hall.session }));
  await hall.signOut();

  assert.equal((await reader.open(id)).seat, null);
  await assert.rejects(player.me(), { name: "ApiError", code: "unauthenticated", status: 401 });
  assert.deepEqual([hall.session, reader.session, player.session], [null, null, null]);
});

test("a wrong password leaves the session alone", async () => {
  const hall = new Gridhall(server.url);
  await hall.signUp({ name: "bo", password });
  await assert.rejects(hall.signIn({ name: "bo", password: "wrong" }), { code: "bad_credentials" });
  const change = { password: "another horse", currentPassword: "wrong" };
  await assert.rejects(hall.setCredentials(change), { code: "wrong_password" });
  assert.equal((await hall.me()).name, "bo");
});

test("too many wrong passwords is thrown, not slept through", async () => {
  const hall = new Gridhall(server.url, { retryForMs: Infinity });
  await hall.signUp({ name: "cy", password });
  let error;
  do error = await hall.signIn({ name: "cy", password: "wrong" }).catch((thrown) => thrown);
  while (error.code === "bad_credentials");
  assert.equal(error.code, "too_many_attempts");
  assert.ok(error.retryAfterMs > 0);
});

test("signing up survives a lost reply, but cannot take another's name", async (t) => {
  const behindBadNetwork = async () =>
    new Gridhall((await startProxy(t, server, dropFirstReplyTo("POST", "/accounts"))).url);
  const hall = await behindBadNetwork();
  await hall.signUp({ name: "di", password });
  assert.equal((await hall.me()).name, "di");

  const rival = await behindBadNetwork();
  await assert.rejects(rival.signUp({ name: "di", password: "another horse" }), {
    code: "name_taken",
  });
});

test("changing credentials survives a lost reply, for a guest and for a member", async (t) => {
  const { session } = await guestAt(server);
  for (const change of [
    { name: "ed", password },
    { password: "another horse", currentPassword: password },
  ]) {
    const proxy = await startProxy(t, server, dropFirstReplyTo("PUT", "/credentials"));
    assert.equal((await new Gridhall(proxy.url, { session }).setCredentials(change)).name, "ed");
    const account = await new Gridhall(server.url).signIn({
      name: "ed",
      password: change.password,
    });
    assert.equal(account.id, session.account.id);
  }
});

for (const [method, path] of [
  ["signOut", "/current"],
  ["deleteAccount", "/me"],
]) {
  test(`${method} survives a lost reply`, async (t) => {
    const hall = await guestAt(await startProxy(t, server, dropFirstReplyTo("DELETE", path)));
    const twin = new Gridhall(server.url, { session: hall.session });
    await hall[method]();
    assert.equal(hall.session, null);
    await assert.rejects(twin.deleteAccount(), { code: "unauthenticated" });
  });
}

test("signing up with fields that are undefined makes no guest", async () => {
  const signUp = new Gridhall(server.url).signUp({ name: undefined, password: undefined });
  await assert.rejects(signUp, { code: "malformed" });
});
