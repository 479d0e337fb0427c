// Stands for "boardgame.io/internal", through `paths` in tsconfig.json. Its own types fit only one
// version, and would bring Node's globals into the check of code that runs in browsers.

import type { Definition, Position } from "./types.js";

interface ReducerState extends Position {
  _stateID: number;
  _undo: object[];
  deltalog?: { redact?: unknown; metadata?: unknown }[];
}

export function ProcessGameConfig(game: Definition): Definition;

export function InitializeGame(options: {
  game: Definition;
  numPlayers: number;
  setupData: unknown;
}): ReducerState;

export function CreateGameReducer(options: {
  game: Definition;
}): (state: ReducerState, action: object) => ReducerState;
