import { Gridhall } from "../../src/index.js";

export async function guestAt({ url }, options) {
  const hall = new Gridhall(url, options);
  await hall.playAsGuest();
  return hall;
}

/** Two guests' tables at one game of tic-tac-toe, x first. */
export async function duelAt(server, options) {
  const x = await (await guestAt(server)).create("tictactoe", options);
  const o = await (await guestAt(server)).open(x.id);
  await o.join();
  return [x, o];
}

export const place = (x, y) => ({ type: "place", x, y });

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}
