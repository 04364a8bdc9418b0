export type * from "@minesweeper/contract/wire";
export type { Challenge } from "./challenge.ts";
export type { ListOptions, Options } from "./connection.ts";
export { type ErrorCode, hasCode, MinesweeperError } from "./errors.ts";
export type { Game, Unsent } from "./game.ts";
export type { State } from "./game-state.ts";
export { type LeaderboardOptions, Minesweeper } from "./minesweeper.ts";
export type { Room, RoomOptions } from "./room.ts";
export type { RoomState } from "./room-state.ts";
