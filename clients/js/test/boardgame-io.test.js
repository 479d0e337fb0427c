// What the adapter adds to boardgame.io, and where it is stricter.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { event, move, serveDialects } from "./boardgame.io/dialects.js";
import { collect, guestAt } from "./support/players.js";

const names = ["bazaar", "seeded", "sticks", "sandbox", "seeded-sandbox", "custom"];
const dialects = await serveDialects(...names);

const UNDO = { type: "undo" };
const REDO = { type: "redo" };
const refuses = (table, action, code) => assert.rejects(table.move(action), { code });
const secretsIn = (value) => new Set(JSON.stringify(value).match(/secret[\w ]*/g));

for (const dialect of dialects) {
  describe(`boardgame.io ${dialect.version}`, () => {
    const sandbox = async (name = "sandbox") => (await dialect.start(name)).tables[0];

    test("a kind's name, players, secrets and engine follow from the game", async () => {
      const kinds = await (await guestAt(dialect.server)).kinds();
      const facts = names.map((wanted) => {
        const found = kinds.find(({ kind }) => kind === dialect.kindOf(wanted));
        const { name, players, secrets, engine } = found;
        return [name, players.min, players.max, secrets, engine];
      });
      assert.deepEqual(facts, [
        ["Bazaar", 2, 8, true, true],
        ["Bazaar", 2, 8, true, true],
        [dialect.kindOf("sticks"), 2, 2, false, true],
        [dialect.kindOf("sandbox"), 3, 3, false, false],
        [dialect.kindOf("seeded-sandbox"), 3, 3, true, false],
        ["Made to measure", 1, 4, false, false],
      ]);
    });

    for (const name of ["bazaar", "seeded"]) {
      test(`${name}: views, replays and moves hold only the viewer's own secrets`, async () => {
        const { tables, open } = await dialect.start(name);
        const dealt = await Promise.all([0, 1].map(async (seat) => (await open(seat)).game.state));
        await tables[0].move(move("bid", 2, "secret bid of 0"));
        await tables[1].move(move("bid", 0, "secret bid of 1"));
        await tables[0].move(move("whisper", "secret whisper of 0"));
        await tables[0].move({ type: "plugin", name: "tally", args: ["secret tally of 0"] });
        await tables[0].move(move("tax"));
        await tables[1].move(move("pay", 0, "secret payment of 1"));
        await tables[0].resign();

        const sent = [
          ["bid", "whisper", "tally"],
          ["bid", "payment"],
        ];
        for (const seat of [0, 1, null]) {
          const table = await open(seat);
          const counts = Array.from({ length: table.game.moveCount }, (_, count) => count);
          const games = [table.game, ...(await Promise.all(counts.map((n) => table.at(n))))];
          const everything = [games, await collect(table.moves())];
          const own = seat === null ? [] : ["motto", ...sent[seat]];
          const cards = dealt[seat]?.G.hands[seat].map(({ id }) => id) ?? [];
          const expected = [...cards, ...own.map((thing) => `secret ${thing} of ${seat}`)];
          assert.deepEqual(secretsIn(everything), new Set(expected));
          assert.doesNotMatch(
            JSON.stringify(everything),
            /"(seed|prngstate|_?undo|_?redo|redact)"/,
          );
        }
      });
    }

    // The older dialect has no such function.
    if (dialect.takesContext) {
      test("a redacting function is asked about each move", async () => {
        const { tables, open } = await dialect.start("bazaar");
        await tables[0].move(move("bid", 2));
        await tables[1].move(move("bid", 0));
        await tables[0].move(move("whisper", "first"));
        await tables[0].move(move("whisper", "second"));
        const shown = await collect((await open(1)).moves());
        assert.deepEqual(
          shown.map(({ move }) => move.args),
          [null, [0], null, ["second"]],
        );
      });
    }

    test("each game is dealt differently, unless the game fixes its seed", async () => {
      const hands = async (name) => {
        const games = await Promise.all([1, 2, 3].map(() => dialect.start(name)));
        return new Set(games.map(({ tables }) => JSON.stringify(tables[1].game.state.G.hands)));
      };
      assert.ok((await hands("bazaar")).size > 1);
      assert.equal((await hands("seeded")).size, 1);
    });

    test("every die, number and shuffle covers its range and no more", async () => {
      const table = await sandbox();
      const roll = async (...args) => (await table.move(move("roll", ...args))).state.G.rolled;
      const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
      for (const sides of [4, 6, 8, 10, 12, 20]) {
        assert.deepEqual(new Set(await roll(`D${sides}`, 600)), new Set(upTo(sides)));
      }
      assert.deepEqual(new Set(await roll("Die", 3, 100)), new Set(upTo(3)));
      assert.ok(upTo(6).includes(await roll("Die")));
      const number = await roll("Number");
      assert.ok(number > 0 && number < 1);
      const shuffled = await roll("Shuffle", upTo(30));
      assert.notDeepEqual(shuffled, upTo(30));
      assert.deepEqual(
        shuffled.toSorted((a, b) => a - b),
        upTo(30),
      );
    });

    test("setupData reaches setup, once validateSetupData has passed it", async () => {
      const { tables } = await dialect.start("sandbox", { setupData: { map: [1, 2] } });
      assert.deepEqual(tables[0].game.state.G.setupData, { map: [1, 2] });
      assert.equal("setupData" in (await sandbox()).game.state.G, false);
      await assert.rejects(dialect.start("bazaar", { setupData: { goal: 0 } }), {
        status: 400,
        message: /the goal must be at least 1/,
      });
    });

    test("legalMoves has each form of enumerate's items, less those not on offer", async () => {
      const { tables, open } = await dialect.start("bazaar");
      const events = [event("pass"), event("endStage")];
      assert.deepEqual((await open(0)).game.state.legalMoves, [move("bid", 1), ...events]);
      await tables[0].move(move("bid", 0));
      const { state } = await tables[1].move(move("bid", 1));
      const sales = [0, 1, 2].map((index) => move("sell", index));
      assert.deepEqual(state.legalMoves, [...sales, move("tax"), ...events]);
      await tables[1].move(move("tax"));
      assert.deepEqual((await open(0)).game.state.legalMoves, [move("pay", 0), ...events]);
    });

    test("the engine finds the win in a game with no secrets, which has a board", async () => {
      const hall = await guestAt(dialect.server);
      const table = await hall.create(dialect.kindOf("sticks"), { opponent: "engine" });
      assert.deepEqual(table.game.board, [[{ text: "10" }]]);
      for await (const { state } of table.updates()) {
        if (table.isMyTurn) await table.move(move("take", state.G.left === 10 ? 3 : 1));
      }
      assert.equal(table.game.result.winner, 1);
    });

    test("names that every object has are not moves, events, phases or plugins", async () => {
      const table = await sandbox();
      for (const name of ["constructor", "__proto__", "toString"]) {
        await refuses(table, move(name), "unavailable_move");
        await refuses(table, event(name), "unavailable_event");
        await refuses(table, event("setPhase", name), "invalid_event");
        await refuses(table, { type: "plugin", name }, "unavailable_plugin");
        await refuses(table, { type: name, name: "note" }, "malformed");
      }
      assert.equal((await table.move(event("setPhase", "night"))).state.ctx.phase, "night");
    });

    test("malformed actions are refused", async () => {
      const table = await sandbox();
      const note = move("note");
      for (const change of [
        { name: ["note"] },
        { args: "x" },
        { stateID: "0" },
        { type: "SYNC" },
      ]) {
        await refuses(table, { ...note, ...change }, "malformed");
      }
      await table.move({ type: "move", name: "note" });
    });

    test("an event is refused if it is disabled, names a winner unasked, or stalls", async () => {
      const table = await sandbox();
      await refuses(table, event("pass"), "unavailable_event");
      await refuses(
        await sandbox("sticks"),
        event("endGame", { winner: "0" }),
        "unavailable_event",
      );
      await refuses(table, event("endTurn", { next: "7" }), "invalid_event");
      await refuses(table, event("setActivePlayers", ["nobody"]), "invalid_event");
    });

    for (const [name, chance] of [
      ["sandbox", move("roll", "D6")],
      ["sandbox", move("toss")],
      ["seeded-sandbox", move("roll", "D6")],
    ]) {
      test(`${name}: undo goes back as far as a ${chance.name}, and no further`, async () => {
        const table = await sandbox(name);
        await table.move(move("note", "before"));
        const { G } = (await table.move(chance)).state;
        await table.move(move("note", "after"));
        assert.deepEqual((await table.move(UNDO)).state.G, G);
        await refuses(table, UNDO, "cannot_undo");
        assert.deepEqual((await table.move(REDO)).state.G.notes, ["before", "after"]);
      });
    }

    test("a long turn with a large state keeps only its latest steps", async () => {
      const table = await sandbox();
      await table.move(move("grow", 20_000));
      for (let count = 0; count < 12; count++) await table.move(move("note", count));
      await table.move(UNDO);
      assert.equal((await table.move(UNDO)).state.G.notes.length, 10);
      await refuses(table, UNDO, "cannot_undo");
    });

    test("disableUndo is honoured", async () => {
      const table = await sandbox("custom");
      await table.move(move("note", "kept"));
      await refuses(table, UNDO, "cannot_undo");
    });

    test("the usual shapes of ctx.gameover become results", async () => {
      const cases = [
        [{ winner: "1" }, [2, 1, 2]],
        [{ winner: 0 }, [1, 2, 2]],
        ["2", [2, 2, 1]],
        [{ winner: ["0", 2] }, [1, 3, 1]],
        [{ winners: ["1"] }, [2, 1, 2]],
        [{ draw: true }, [1, 1, 1]],
        [{ winner: "white" }, [1, 1, 1]],
        [{ winner: null }, [1, 1, 1]],
        [2, [1, 1, 1]],
        [false, [1, 1, 1]],
        [null, [1, 1, 1]],
      ];
      for (const [gameover, places] of cases) {
        const { result } = await (await sandbox()).move(event("endGame", gameover));
        assert.deepEqual(result.places, places, JSON.stringify(gameover));
      }
    });

    test("the author's own result comes first, and the usual one second", async () => {
      const table = await sandbox("custom");
      await table.move(move("note", "thirst"));
      const { result } = await table.move(event("endGame", "lost"));
      assert.deepEqual([result.outcome, result.reason], ["loss", "thirst"]);
      const other = await (await sandbox("custom")).move(event("endGame", { winner: "0" }));
      assert.equal(other.result.outcome, "win");
    });
  });
}
