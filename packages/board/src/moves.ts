// What a gesture means, and how a game looks while its moves are on their way.
import type { State } from "@minesweeper/client";
import type { GameConfig, Move, MoveKind, Point } from "@minesweeper/engine";
import {
  around,
  canOpen,
  cellsUnder,
  count,
  isNumber,
  PRESSED,
  type Rows,
  symbolAt,
  withMinesFlagged,
  withSymbol,
} from "./cells.ts";
import type { Gesture } from "./gesture.ts";

const MARKS = { flag: "F", question: "?", unmark: "." } as const;

/** The move that a gesture means on the board as the player sees it. Without one, the click is wasted. */
export function moveOf(
  rows: Rows,
  gesture: Gesture,
  { x, y }: Point,
  questionMarks: boolean,
): Move | undefined {
  const symbol = symbolAt(rows, { x, y });
  const kind = kindOf(symbol, gesture, questionMarks);
  const move = kind && { kind, x, y };
  // A pressed cell will be a number by the time that a chord on it is played.
  return move && (symbol === PRESSED || changes(rows, move)) ? move : undefined;
}

function kindOf(symbol: string, gesture: Gesture, questionMarks: boolean): MoveKind | undefined {
  const isOpen = isNumber(symbol) || symbol === PRESSED;
  if (isOpen) return gesture === "mark" || gesture === "reveal" ? undefined : "chord";
  switch (gesture) {
    case "chord":
      return undefined;
    case "open":
    case "reveal":
      return "reveal";
    case "flag":
      return symbol === "F" ? "unmark" : "flag";
    case "mark":
      if (symbol === ".") return "flag";
      return symbol === "F" && questionMarks ? "question" : "unmark";
  }
}

export function changes(rows: Rows, move: Move): boolean {
  return foresee(rows, move).some((row, y) => row !== rows[y]);
}

/** All that can be told of a move before the server answers: its mark, or the cells that it opens. */
export function foresee(rows: Rows, move: Move): Rows {
  const symbol = symbolAt(rows, move);
  switch (move.kind) {
    case "reveal":
      return canOpen(symbol) ? withSymbol(rows, [move], PRESSED) : rows;
    case "chord": {
      const flags = around(rows, move).filter((near) => /[FX]/.test(symbolAt(rows, near)));
      return symbol === `${flags.length}`
        ? withSymbol(rows, cellsUnder(rows, move), PRESSED)
        : rows;
    }
    default:
      return canOpen(symbol) || symbol === "F" ? withSymbol(rows, [move], MARKS[move.kind]) : rows;
  }
}

export function blankState({ width, height, mines, lives: livesLeft }: GameConfig): State {
  const rows = Array.from({ length: height }, () => ".".repeat(width));
  return {
    rows,
    version: 0,
    status: "new",
    minesLeft: mines,
    livesLeft,
    elapsedMs: 0,
    ranked: false,
  };
}

export function rowsSeen({ status, rows }: State, unanswered: readonly Move[]): Rows {
  if (status === "won") return withMinesFlagged(rows);
  return status === "lost" || status === "paused" ? rows : unanswered.reduce(foresee, rows);
}

export function minesLeftOf({ mines }: GameConfig, state: State, seen: Rows): number {
  const isOn = state.status === "new" || state.status === "playing";
  return isOn ? mines - count(seen, /[FX]/) : state.minesLeft;
}

/** The clock runs from the first reveal. */
export function isTicking({ status, rows }: State): boolean {
  return status === "playing" && rows.some((row) => /[\dX]/.test(row));
}

/** The cell that the board must be started at, until it has been. */
export function awaitedStart({ start }: GameConfig, seen: Rows): Point | undefined {
  const symbol = start ? symbolAt(seen, start) : "";
  return isNumber(symbol) || symbol === PRESSED ? undefined : start;
}

/** A server would refuse such a move, and with it the others in its batch. */
export function isOffStart({ kind, x, y }: Move, awaited: Point | undefined): boolean {
  return kind === "reveal" && !!awaited && (x !== awaited.x || y !== awaited.y);
}
