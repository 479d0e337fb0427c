// The game that boardgame.io's own server is measured with, through the adapter. bench/run bundles it.

import { fromBoardgameIo } from "../../clients/js/src/boardgame.io/index.js";
import tictactoe from "./tictactoe.cjs";

export default fromBoardgameIo(tictactoe, { kind: "adapted" });
