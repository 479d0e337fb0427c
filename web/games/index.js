// One line for each game that has a module. module.js says what a module provides.

export { dots } from "./dots/index.js";
export { fourinarow } from "./fourinarow/index.js";
export { minesweeper } from "./minesweeper/index.js";
export { seabattle } from "./seabattle/index.js";
export { tictactoe } from "./tictactoe/index.js";
