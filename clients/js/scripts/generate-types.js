// Writes src/schema.ts from the debug binary's OpenAPI document. With --check, only compares.

import { readFile, writeFile } from "node:fs/promises";
import openapiTS, { astToString } from "openapi-typescript";
import { Server } from "../test/support/server.js";

const TARGET = new URL("../src/schema.ts", import.meta.url);
const HEADER =
  "// Generated from the server's OpenAPI document by `npm run types`. Do not edit.\n\n";

// The library speaks none of these protocols. The admin routes are for the page.
const server = await Server.startWithAdmin("--disable", "noughts,oracle,deathmatch,minesweeper");
const document = await fetch(`${server.url}/openapi.json`)
  .then((response) => response.json())
  .finally(() => server.stop());

// Failures all have one shape, and examples are not types; together they would triple the file.
const essentials = JSON.stringify(document, (key, value) =>
  /^([45](\d\d|XX)|examples?)$/.test(key) ? undefined : value,
);
const types = HEADER + astToString(await openapiTS(JSON.parse(essentials)));

if (!process.argv.includes("--check")) {
  await writeFile(TARGET, types);
} else if (types !== (await readFile(TARGET, "utf8"))) {
  console.error("clients/js/src/schema.ts is stale: run `npm run types`");
  process.exitCode = 1;
}
