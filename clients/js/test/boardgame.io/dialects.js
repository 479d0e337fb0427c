// Bundles the games as their author would, once for each dialect, and serves them.

import { mkdir, mkdtemp, rm, symlink } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, mock } from "node:test";
import { build } from "esbuild";
import { guestAt } from "../support/players.js";
import { ROOT, Server } from "../support/server.js";

const VERSIONS = [
  { version: "0.50", library: "boardgame.io", takesContext: true },
  { version: "0.45", library: "boardgame.io-0.45", takesContext: false },
];

export const move = (name, ...args) => ({ type: "move", name, args });
export const event = (name, ...args) => ({ type: "event", name, args });

/** Serves those kinds until the tests end, and returns the dialects. */
export async function serveDialects(...kinds) {
  const folder = await mkdtemp(join(tmpdir(), "gridhall-boardgame-"));
  await mkdir(join(folder, "node_modules"));
  await symlink(join(ROOT, "clients/js"), join(folder, "node_modules/gridhall-client"));
  const dialects = VERSIONS.map((version) => new Dialect(version, folder));
  await Promise.all(dialects.map((dialect) => dialect.bundle(kinds)));

  // boardgame.io prints each move that it refuses, in the server and here.
  mock.method(console, "error", () => {});
  const server = await Server.start("--games", join(folder, "games"), "--log-level", "error");
  after(() => Promise.all([server.stop(), rm(folder, { recursive: true })]));
  for (const dialect of dialects) dialect.server = server;
  return dialects;
}

class Dialect {
  server;
  /** For use under Node: `GAMES`, and boardgame.io's `Master`, `Client` and `internal`. */
  node;
  #library;
  #folder;

  constructor({ version, library, takesContext }, folder) {
    this.version = version;
    this.takesContext = takesContext;
    this.#library = library;
    this.#folder = folder;
  }

  kindOf(name) {
    return `${name}-${this.version.replace(".", "")}`;
  }

  async bundle(names) {
    const scripts = names.map((name) => {
      const kind = this.kindOf(name);
      const source = `import { fromBoardgameIo } from "gridhall-client/boardgame.io";
        import { GAMES } from "./games.js";
        const [game, settings] = GAMES["${name}"]();
        export default fromBoardgameIo(game, { kind: "${kind}", ...settings });`;
      return this.#build(source, `games/${kind}.js`, { format: "esm", minify: true });
    });
    const source = `export { GAMES } from "./games.js";
      export { Client } from "boardgame.io/client";
      export { Master } from "boardgame.io/master";
      export * as internal from "boardgame.io/internal";`;
    const file = `${this.version}.cjs`;
    await Promise.all([...scripts, this.#build(source, file, { platform: "node" })]);
    this.node = createRequire(import.meta.url)(join(this.#folder, file));
  }

  /** The halls and tables of a game that has begun, by seat, and a spectator's. */
  async start(name, options = {}) {
    const halls = [await guestAt(this.server)];
    const tables = [await halls[0].create(this.kindOf(name), options)];
    const { id } = tables[0];
    while (tables.at(-1).game.status === "waiting") {
      halls.push(await guestAt(this.server));
      tables.push(await halls.at(-1).open(id));
      await tables.at(-1).join();
    }
    const spectator = await guestAt(this.server);
    /** Reads the game afresh, as a seat or with null as a spectator. */
    const open = (seat) => (halls[seat] ?? spectator).open(id);
    return { id, halls, tables, spectator, open };
  }

  #build(contents, file, options) {
    return build({
      stdin: { contents, resolveDir: import.meta.dirname },
      outfile: join(this.#folder, file),
      bundle: true,
      absWorkingDir: ROOT,
      nodePaths: [join(this.#folder, "node_modules")],
      alias: { "boardgame.io": this.#library },
      define: { TAKES_CONTEXT: String(this.takesContext), "process.env.NODE_ENV": '"production"' },
      logLevel: "error",
      ...options,
    });
  }
}
