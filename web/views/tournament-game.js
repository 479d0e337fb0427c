// A cell of a cross-table knows its pairing's number, and only the server knows that game's id.

import { hall } from "../hall.js";
import { isEvent } from "../match/history.js";
import { hasReplay } from "../match/seats.js";
import { h } from "../ui/dom.js";

/** @typedef {import("../../clients/js/src/index.js").Table<string>} Table */

/** @type {import("../main.js").View} */
export async function tournamentGameView({ id: path, signal }) {
  const [id = "", number] = path.split("/games/");
  /** @type {Table} */
  const table = await hall.tournaments.openGame(id, Number(number), { signal });
  const isReplayed = hasReplay(table.game) && (await wasPlayed(table, signal));
  // In place of this address, or Back would only come forward again.
  location.replace(`#/games/${table.id}${isReplayed ? "/replay" : ""}`);
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
  return h("div");
}

/**
 * A forfeit, or a draw that was agreed at once, leaves nothing to replay.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
async function wasPlayed(table, signal) {
  for await (const entry of table.moves({ signal })) if (!isEvent(entry)) return true;
  return false;
}
