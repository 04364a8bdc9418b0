// Whether logic alone can finish boards that somebody has designed.
import { type Layout, type Point, parseLayout } from "@minesweeper/engine";
import { Budget } from "./budget.ts";
import { playByLogic } from "./counting/play-by-logic.ts";
import { Playout } from "./logic/playout.ts";

/** For all the boards of one call. */
const STEPS = 200_000_000;

export interface Guess {
  readonly index: number;
  /** False if the budget ran out there, so that logic may still finish it. */
  readonly exact: boolean;
}

/** The first of these boards that needs a guess after its start, which must be safe. */
export function firstNeedingGuess(
  boards: readonly { readonly layout: Layout; readonly start: Point }[],
): Guess | undefined {
  const budget = new Budget(STEPS);
  for (const [index, { layout, start }] of boards.entries()) {
    const { minefield, ...dimensions } = parseLayout(layout);
    const playout = new Playout(dimensions, minefield);
    playout.open(playout.position.cellAt(start));
    const stuck = playByLogic(playout, budget);
    if (stuck) return { index, exact: stuck.skipped.length === 0 };
  }
  return undefined;
}
