// A server with admin routes, and a tab that has its token.

import { after } from "node:test";
import { guestAt, place } from "../../clients/js/test/support/players.js";
import { ADMIN_TOKEN, Server } from "../../clients/js/test/support/server.js";
import { answer, choose, submit, visit } from "./support.js";

export const managed = await Server.startWithAdmin();
after(() => managed.stop());

export const offerToken = (page, token) =>
  submit(page, "For the operator", "Open", { "Admin token": token });

/** Opens one of the operator's screens. Asking whether there are admin routes draws a 401. */
export async function operate(test, path, options) {
  const page = await visit(test, `/admin${path}`, {
    at: managed,
    expected: /status of 401/,
    ...options,
  });
  await offerToken(page, ADMIN_TOKEN);
  await page.getByRole("button", { name: "Forget the token" }).waitFor();
  return page;
}

export const pathOf = (hall) => `/accounts/${hall.session.account.id}`;

/** Answers a question, which must have these words in it. */
export async function reply(page, question, action) {
  const dialog = page.getByRole("alertdialog");
  // A name in a sentence is set apart by marks that cannot be seen.
  const name = new RegExp(question.replace(/[.?]/g, "\\$&").replace(/\*/g, "[\u2068\u2069]"));
  await dialog.getByRole("heading", { name }).waitFor();
  await choose(dialog, action);
}

/** Puts the account on the leaderboard of tic-tac-toe. */
export async function winRankedGame(hall) {
  const seek = (seeker) => seeker.create("tictactoe", { opponent: "anyone" });
  const [mine, theirs] = [await seek(hall), await seek(await guestAt(managed))];
  // A game counts only once both have moved.
  await Promise.all([answer(mine, place(0, 0)), answer(theirs, place(1, 1))]);
  await theirs.resign();
}
