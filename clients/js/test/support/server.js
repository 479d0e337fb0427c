// The real gridhall binary, on loopback, with a store of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const ROOT = resolve(import.meta.dirname, "../../../..");
const BUILT = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");

export const ADMIN_TOKEN = "the-operator-of-the-tests-has-this-token";

export class Server {
  url;
  /** The next boot takes it. A blank one leaves the admin routes out. */
  adminToken;
  #binary;
  #folder;
  #options;
  #process;

  static start(...options) {
    return Server.#run("gridhall", options);
  }

  static startWithAdmin(...options) {
    return Server.#run("gridhall", options, ADMIN_TOKEN);
  }

  /** The example server, which adds a game that neither the client nor the page knows. */
  static startWithNim() {
    return Server.#run("examples/nim", []);
  }

  static async #run(binary, options, adminToken = "") {
    const server = new Server();
    server.adminToken = adminToken;
    server.#binary = join(BUILT, binary);
    server.#folder = await mkdtemp(join(tmpdir(), "gridhall-"));
    server.#options = options;
    await server.boot();
    return server;
  }

  /** Runs the binary, on the same port and store as before if it has run already. */
  async boot() {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const places = ["--listen", address, "--referee-listen", "127.0.0.1:0"];
    const store = ["--store", join(this.#folder, "games.db")];
    this.#process = spawn(this.#binary, [...places, ...store, ...this.#options], {
      env: { ...process.env, GRIDHALL_ADMIN_TOKEN: this.adminToken },
      stdio: ["ignore", "pipe", "inherit"],
    });
    await once(this.#process, "spawn");
    for await (const line of createInterface(this.#process.stdout)) {
      this.url = line.match(/http:\/\/[^/\s]+/)[0];
      return;
    }
    throw new Error("the server ended without printing its address");
  }

  async crash() {
    if (this.#process.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async stop() {
    await this.crash();
    await rm(this.#folder, { recursive: true });
  }
}
