// Games that this device deals and times. This is an entry of its own, since it brings the engine.
export { type LocalGame, localGame, restoreGame, type SavedGame } from "./local/game.ts";
