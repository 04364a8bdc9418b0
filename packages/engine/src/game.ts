import { checkConfig, type GameConfig } from "./config.ts";
import { RuleError } from "./errors.ts";
import { cellCount, cellId } from "./grid.ts";
import { type Layout, parseLayout } from "./layout.ts";
import type { Minefield } from "./minefield.ts";

// Saved games hold these numbers.
export const COVERED = 0;
export const OPEN = 1;
export const FLAGGED = 2;
export const QUESTIONED = 3;

export const STATUSES = ["new", "playing", "paused", "won", "lost"] as const;
export type Status = (typeof STATUSES)[number];

/** The whole truth of a game, mines included. Players get `viewOf` it. Times are epoch ms. */
export interface Game {
  readonly config: GameConfig;
  /** `null` until the first reveal, unless the game was given a layout. */
  readonly minefield: Minefield | null;
  /** By cell id: `COVERED`, `OPEN`, `FLAGGED` or `QUESTIONED`. */
  readonly cells: Uint8Array;
  readonly status: Status;
  /** How many clicks have been made, useless ones too. */
  readonly clicks: number;
  /** How many of them changed nothing, if any did. */
  readonly wasted?: number;
  readonly createdAt: number;
  /** When the board was first changed. */
  readonly startedAt: number | null;
  readonly updatedAt: number;
  /** What the clock read at `updatedAt`. */
  readonly elapsedMs: number;
  /** How many moves have hit a mine. It is kept only in a game with several lives. */
  readonly livesLost?: number;
  /** In a race, no move is taken before this time, and the clock runs from it. */
  readonly startsAt?: number;
}

export function newGame(config: GameConfig, now: number): Game {
  checkConfig(config);
  return {
    config,
    minefield: null,
    cells: new Uint8Array(cellCount(config)),
    status: "new",
    clicks: 0,
    createdAt: now,
    startedAt: null,
    updatedAt: now,
    elapsedMs: 0,
  };
}

export function gameFromLayout(
  layout: Layout,
  now: number,
  rules: Pick<GameConfig, "lives" | "start"> = {},
): Game {
  const { minefield, ...dimensions } = parseLayout(layout);
  const config: GameConfig = { ...dimensions, firstClick: "unprotected", noGuess: false, ...rules };
  const game = newGame(config, now);
  const { start } = rules;
  if (start && minefield[cellId(config, start)]) {
    const sentence = `start must be a safe cell; the layout has a mine at x ${start.x} and y ${start.y}.`;
    throw new RuleError("invalid_request", sentence, "start");
  }
  return { ...game, minefield };
}

/** Whether the game was set up to go on after a mine is hit. */
export function hasSpareLives({ lives = 1 }: Pick<GameConfig, "lives">): boolean {
  return lives > 1;
}

/** Only by resigning is a game lost with a life to spare. */
export function wasResigned(game: Game): boolean {
  if (game.status !== "lost") return false;
  const { lives = 1 } = game.config;
  return lives > 1 ? (game.livesLost ?? 0) < lives : countExploded(game) === 0;
}

/** How many moves have changed the board, which is the length of the game's log. */
export function countMoves({ clicks, wasted = 0 }: Game): number {
  return clicks - wasted;
}

/** How many mines have been opened. */
export function countExploded({ cells, minefield }: Game): number {
  if (!minefield) return 0;
  let count = 0;
  for (let id = 0; id < cells.length; id++) if (cells[id] === OPEN && minefield[id]) count++;
  return count;
}

export function countCells(cells: Uint8Array, state: number): number {
  let count = 0;
  for (let id = 0; id < cells.length; id++) if (cells[id] === state) count++;
  return count;
}

export function isOver({ status }: { readonly status: Status }): boolean {
  return status === "won" || status === "lost";
}

export function checkNotOver(game: Game): void {
  if (isOver(game)) throw new RuleError("game_over", `The game is over: it was ${game.status}.`);
}

export function checkPlayable(game: Game): void {
  checkNotOver(game);
  if (game.status === "paused") {
    throw new RuleError("game_paused", "The game is paused. Resume it to play on.");
  }
}
