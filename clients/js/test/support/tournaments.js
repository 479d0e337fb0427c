import { until } from "./following.js";
import { guestAt, namedAt } from "./players.js";

let organisers = 0;

export const idOf = (hall) => hall.session.account.id;

/** An open round robin of tic-tac-toe. `entrants` is their clients, or a number of guests. */
export async function cupAt(server, entrants, terms) {
  const organiser = await namedAt(server, `organiser ${++organisers}`);
  const usual = { name: "Cup", kind: "tictactoe", format: "roundRobin" };
  const body = { ...usual, options: { moveSeconds: 600 }, ...terms };
  const { id } = await organiser.tournaments.create(body);
  const halls = Array.isArray(entrants) ? entrants : [];
  while (halls.length < (entrants.length ?? entrants)) halls.push(await guestAt(server));
  for (const hall of halls) await hall.tournaments.join(id);
  return { id, organiser, halls };
}

export async function startedCupAt(server, entrants, terms) {
  const cup = await cupAt(server, entrants, terms);
  await cup.organiser.tournaments.start(cup.id);
  return cup;
}

/** Waits until an entrant is in a game, and opens it. */
export async function gameOf(hall) {
  const game = await until(async () => (await hall.games({ status: "unfinished" }).next()).value);
  return hall.open(game.id);
}

/** Resigns an entrant's game, after a move by each player so that it is no forfeit. */
export async function lose(hall, halls) {
  const table = await gameOf(hall);
  for (const { seat, id } of table.game.players) {
    const theirs = await halls.find((other) => idOf(other) === id).open(table.id);
    await theirs.move({ type: "place", x: seat, y: 0 });
  }
  return table.resign();
}
