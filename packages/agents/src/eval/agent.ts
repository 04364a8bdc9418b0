import { integer, looseFields, oneOf } from "@minesweeper/contract";
import { MOVE_KINDS, type Move, type Point } from "@minesweeper/engine";
import type { Solution } from "@minesweeper/solver";

/** What an agent is shown for one move. */
export interface Turn {
  readonly board: number;
  readonly mines: number;
  readonly rows: readonly string[];
  /** Why its last move was invalid. */
  readonly error?: string;
  isCovered(cell: Point): boolean;
  /** Solves the position. The scorer shares that work. */
  solve(): Solution;
}

/** A move, or why none could be read. */
export type Reading = { readonly move: Move } | { readonly error: string };

export type Answer = Reading & {
  readonly reply?: string;
  readonly tokens?: { readonly prompt: number; readonly completion: number };
};

/** It throws a `Stop` for what is not its play, such as an outage. */
export type Player = (turn: Turn) => Answer | Promise<Answer>;

export interface Agent {
  /** What the run's file records of it. */
  readonly settings: object;
  readonly playsInParallel?: true;
  playerOf(board: number): Player;
  close?(): Promise<void>;
}

export const MoveFields = looseFields({ kind: oneOf(MOVE_KINDS), x: integer(), y: integer() });
