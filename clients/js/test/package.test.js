// The package as someone else's project gets it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { ROOT, Server } from "./support/server.js";

const server = await Server.start();
const project = await mkdtemp(join(tmpdir(), "gridhall-project-"));
after(() => Promise.all([server.stop(), rm(project, { recursive: true })]));

const run = (command, ...words) => promisify(execFile)(command, words, { cwd: project });
const write = (name, text) => writeFile(join(project, name), text);

await write("package.json", '{ "type": "module" }');
const packed = await run("npm", "pack", "--silent", join(ROOT, "clients/js"));
await run("npm", "install", "--offline", "--no-audit", `./${packed.stdout.trim()}`);
const readme = await readFile(join(project, "node_modules/gridhall-client/README.md"), "utf8");
const example = readme.match(/```js\n(.*?)```/s)[1];

async function typeErrorsIn(...files) {
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  const tsc = join(ROOT, "node_modules/.bin/tsc");
  return (await run(tsc, ...options, ...files).catch((error) => error)).stdout;
}

test("the README's example plays a game", async () => {
  await write("example.js", example.replace("http://127.0.0.1:3000", server.url));
  assert.match((await run(process.execPath, "example.js")).stdout, /Result: draw/);
});

test("the example type-checks, and mistakes do not", async () => {
  await write("example.ts", example);
  await write(
    "mistakes.ts",
    `import { Gridhall, hasCode, type Game } from "gridhall-client";
    const hall = new Gridhall("");
    const mines = await hall.create("minesweeper", { preset: "expert" });
    const game: Game<"minesweeper"> = await mines.move({ type: "flag", x: 0, y: 0 });
    // @ts-expect-error: a move of another game
    mines.move({ type: "place", x: 0, y: 0 });
    // @ts-expect-error: an option of another game
    hall.create("tictactoe", { preset: "expert" });
    hasCode(null, "a_code_of_another_game");
    const opened = await hall.open(game.id);
    // @ts-expect-error: its kind is not known yet
    opened.game.state.remainingMines;
    if (opened.is("minesweeper")) opened.game.state.remainingMines.toFixed();
    for await (const mine of hall.games()) {
      if (mine.kind === "dots") mine.state.scores.length;
    }
    for await (const summary of hall.games({ status: "myTurn", view: "summary" })) {
      // @ts-expect-error: a summary has no state
      summary.state;
    }
    for await (const [first] of hall.liveGames()) if (first.kind === "dots") first.options.width;
    (await hall.turns({ kind: "dots" }))[0].state.scores;
    new Gridhall("", { WebSocket });
    const nim = await hall.create("nim", { opponent: "engine", heaps: 3 });
    await nim.move(nim.game.state.legalMoves?.[0] ?? { type: "take", count: 1 });
    // @ts-expect-error: the match's options are known for every kind
    hall.create("nim", { opponent: "nobody" });
    (await hall.open<"nim">(nim.id)).move({ type: "take", count: 2 });
    for await (const { state } of hall.games({ kind: "nim" })) state.left;
    const terms = { name: "Cup", kind: "dots", format: "swiss" } as const;
    const cup = await hall.tournaments.create({ ...terms, options: { width: 3, moveSeconds: 5 } });
    // @ts-expect-error: an option of another game
    hall.tournaments.create({ ...terms, options: { winLength: 3 } });
    for await (const { standings } of hall.tournaments.updates(cup.id)) standings[0].points.toFixed();
    // @ts-expect-error: a summary has no standings
    for await (const summary of hall.tournaments.mine()) summary.standings;
    await hall.leaderboard((await hall.kinds())[0].ranked[0].leaderboard);`,
  );
  assert.equal(await typeErrorsIn("example.ts", "mistakes.ts"), "");
});

test("an author's game type-checks, and mistakes in one do not", async () => {
  await write(
    "game.ts",
    `import type { Cell, Game, Move, Random, Result } from "gridhall-client/game";
    type State = { left: number; turn: number; secret: number };
    type Take = { type: "take"; n: number };
    const roll = (random: Random) => 1 + random.int(6);
    const game: Game<State, Take, { left: number }, { heap: number; misere: boolean }> = {
      kind: "nim",
      players: { min: 2, max: 4 },
      options: { heap: { type: "integer", default: 10, minimum: 1 }, misere: false },
      setup: ({ options, random }) => ({ left: options.heap, turn: 0, secret: roll(random) }),
      toMove: (state) => state.turn,
      legalMoves: () => [1, 2].map((n) => ({ type: "take", n })),
      play(state, { move, refuse }) {
        if (move.n > state.left) return refuse("too_many", "take fewer");
        state.left -= move.n;
      },
      result: (state) => (state.left ? null : { winner: state.turn, reason: "last_taken" }),
      view: ({ left }) => ({ left }),
      showMove: (move, by, seat) => (by === seat ? move : { type: "take" }),
      board: ({ left }) => [[null, left, { color: "red", move: { type: "take", n: 1 } }]],
    };
    export default game;

    // With no type arguments, only the members and what they are given are checked.
    const loose: Game = {
      kind: "loose",
      setup: ({ options }) => ({ size: options.size }),
      toMove: () => [0],
      play: (state, { move, random }) => void random.shuffle(state.deck).push(move.card),
      result: () => ({ draw: true }),
    };

    type Nim = typeof game;
    // @ts-expect-error: a game needs rules
    const empty: Game = { kind: "empty" };
    // @ts-expect-error: a misspelt member
    const misspelt: Game = { ...loose, legalmoves: () => [] };
    // @ts-expect-error: the board is given the view, and not the state
    const leak: Nim["board"] = (view) => [[view.secret]];
    // @ts-expect-error: a move of another game
    const foreign: Nim["legalMoves"] = () => [{ type: "pass" }];
    // @ts-expect-error: a default of another type
    const options: Nim["options"] = { heap: "ten", misere: false };
    // @ts-expect-error: a spectator has no seat
    const view: Nim["view"] = (state, seat) => ({ left: seat.valueOf() });
    // @ts-expect-error: a winner is a seat
    const result: Result = { winner: "black" };
    // @ts-expect-error: a move needs a type
    const move: Move = { n: 1 };
    // @ts-expect-error: a misspelt part
    const cell: Cell = { colour: "red" };`,
  );
  assert.equal(await typeErrorsIn("game.ts"), "");
});
