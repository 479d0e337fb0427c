// Tournaments: each request, and following one.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Gridhall } from "../src/index.js";
import { follow, until } from "./support/following.js";
import { collect, guestAt, namedAt } from "./support/players.js";
import { dropFirstReplyTo, startProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";
import { cupAt, idOf, lose, startedCupAt } from "./support/tournaments.js";

const server = await Server.start();
after(() => server.stop());

const anyone = new Gridhall(server.url).tournaments;
const followAt = (t, { url }, id, options, settings) =>
  follow(t, (signal) =>
    new Gridhall(url, settings).tournaments.updates(id, { ...options, signal }),
  );

test("a tournament is played, and anyone can follow it and read its games and its file", async (t) => {
  const { id, organiser, halls } = await cupAt(server, 2);
  const follower = followAt(t, server, id, { view: "crosstable" });
  await until(() => follower.last?.status === "open");
  assert.equal((await organiser.tournaments.start(id)).status, "running");
  const played = [await lose(halls[0], halls), await lose(halls[0], halls)];
  await until(() => follower.isDone);

  const { status, standings, pairings } = follower.last;
  assert.equal(status, "finished");
  assert.deepEqual([standings[0].id, standings[0].points], [idOf(halls[1]), 2]);
  assert.equal((await anyone.openGame(id, pairings[1].number)).id, played[1].id);
  const games = await collect(anyone.games(id, { view: "summary", limit: 1 }));
  assert.deepEqual(
    games.map((game) => [game.id, game.tournamentId, game.state]),
    played.toReversed().map((game) => [game.id, id, undefined]),
  );
  assert.equal((await anyone.get(id)).pairings, undefined);
  assert.deepEqual(await anyone.get(id, { view: "crosstable" }), follower.last);
  assert.match(await (await fetch(anyone.csvUrl(id))).text(), /^rank,name,points/);
});

test("entrants leave and are removed, and only the organiser ends it", async () => {
  const { id, organiser, halls } = await cupAt(server, 3);
  await halls[0].tournaments.leave(id);
  const { standings } = await organiser.tournaments.remove(id, idOf(halls[1]));
  assert.deepEqual(
    standings.map((entrant) => entrant.id),
    [idOf(halls[2])],
  );
  await assert.rejects(halls[2].tournaments.end(id), { code: "not_organiser" });
  assert.equal((await organiser.tournaments.end(id)).status, "finished");
});

test("a tournament for bots takes no person", async () => {
  const { id, organiser } = await cupAt(server, [await namedAt(server, "robbie", true)], {
    botsOnly: true,
  });
  await assert.rejects(organiser.tournaments.join(id), { code: "bots_only", status: 403 });
  const { botsOnly, entrantCount } = await anyone.get(id);
  assert.deepEqual([botsOnly, entrantCount], [true, 1]);
});

test("ending plays out the round that has begun, and drops the rest", async () => {
  const { id, organiser, halls } = await startedCupAt(server, 2, { gamesPerPair: 4 });
  const { status, cutShort, rounds } = await organiser.tournaments.end(id);
  assert.deepEqual([status, cutShort, rounds], ["running", true, 1]);
  await lose(halls[0], halls);
  assert.equal((await collect(anyone.updates(id))).at(-1).gamesFinished, 1);
});

test("an account's tournaments are listed newest first, a page at a time", async () => {
  const hall = await guestAt(server);
  const cups = [await cupAt(server, [hall]), await cupAt(server, [hall])];
  const listed = await collect(hall.tournaments.mine({ limit: 1 }));
  assert.deepEqual(
    listed.map(({ id }) => id),
    [cups[1].id, cups[0].id],
  );
});

test("a lost reply does not make a second tournament", async (t) => {
  const { session } = await namedAt(server, "unlucky");
  const proxy = await startProxy(t, server, dropFirstReplyTo("POST", "/tournaments"));
  const { tournaments } = new Gridhall(proxy.url, { session });
  await tournaments.create({
    name: "A",
    kind: "dots",
    options: { moveSeconds: 5 },
    format: "swiss",
  });
  assert.equal(proxy.requests.length, 2);
  assert.equal((await collect(tournaments.mine())).length, 1);
});

test("a tournament that keeps changing is read at most once a second", async (t) => {
  const { id, halls } = await cupAt(server, 1);
  const times = [];
  const proxy = await startProxy(t, server, () => void times.push(Date.now()));
  const follower = followAt(t, proxy, id);
  while (times.length < 3) {
    await halls[0].tournaments.leave(id);
    await halls[0].tournaments.join(id);
  }
  const { version } = await anyone.get(id);
  await until(() => follower.last.version === version);
  for (const index of [1, 2]) assert.ok(times[index] - times[index - 1] >= 990, `${times}`);
});

test("following waits for as long as a 429 asks, and then goes on", async (t) => {
  const { id } = await cupAt(server, 0);
  const times = [];
  const refusal = { status: 429, headers: { "retry-after": "2" } };
  const proxy = await startProxy(t, server, () => times.push(Date.now()) === 1 && refusal);
  const follower = followAt(t, proxy, id);
  await until(() => follower.last);
  assert.ok(times[1] - times[0] >= 2000, `${times}`);
});

test("what the caller has is not given again, but a new name is", async (t) => {
  const { id, halls } = await cupAt(server, 1);
  const proxy = await startProxy(t, server);
  const follower = followAt(t, proxy, id, { since: await anyone.get(id) }, { quietMs: 1000 });
  await until(() => proxy.requests.length === 2);
  assert.deepEqual(follower.seen, []);
  await halls[0].setCredentials({ name: "named at last", password: "correct horse" });
  await until(() => follower.last?.standings[0].name === "named at last");
});

test("a finished tournament is given again only for pairings that the caller lacks", async () => {
  const { id, halls } = await startedCupAt(server, 2, { gamesPerPair: 1 });
  await lose(halls[0], halls);
  const since = (await collect(anyone.updates(id))).at(-1);
  assert.deepEqual(await collect(anyone.updates(id, { since })), []);
  const [crossed] = await collect(anyone.updates(id, { since, view: "crosstable" }));
  assert.equal(crossed.pairings.length, 1);
});

test("following throws when the tournament is removed", async () => {
  const { id, organiser } = await cupAt(server, 0);
  const updates = anyone.updates(id);
  await updates.next();
  await organiser.deleteAccount();
  await assert.rejects(updates.next(), { code: "unknown_tournament" });
});
