import { plural } from "../../ui/format.js";
import { createBoard } from "./board.js";
import { picture } from "./picture.js";
import { setup } from "./setup.js";
import { describe, explain, status } from "./words.js";

/** @type {import("../index.js").GameModule<"tictactoe">} */
export const tictactoe = {
  kind: "tictactoe",
  title: "Tic-tac-toe",
  blurb: "Three in a row, five in a row on up to 19×19, or with pieces that slide.",
  solo: false,
  poster: () => picture("o.x.xox.o", [2, 4, 6]),
  quickStarts: [
    { label: "Play the engine", options: { opponent: "engine", level: "medium" } },
    { label: "Invite a friend", options: { opponent: "invite" } },
    { label: "Play anyone", options: { opponent: "anyone" } },
  ],
  setup,
  rankings: [
    {
      name: "tictactoe",
      label: "Ranked wins",
      unit: "Score",
      score: (wins) => plural(wins, "win"),
    },
  ],
  describe,
  status,
  explain,
  board: createBoard,
};
