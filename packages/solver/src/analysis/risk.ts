import type { Budget } from "../budget.ts";
import { ALMOST_CERTAIN, chanceOf, weightOf } from "../counting/arithmetic.ts";
import { type Census, censusOfGame, takeCensus } from "../counting/census.ts";
import { markProven, mineChances } from "../counting/chances.ts";
import { MINE, Position, SAFE, UNKNOWN } from "../logic/position.ts";
import { deduce } from "../logic/rules.ts";

export interface Risk {
  /** The chance that the move hits a mine, given what the player could see. */
  readonly mineProbability: number;
  /** The least such chance that any covered cell had. */
  readonly safestProbability: number;
  /** Whether some covered cell was provably safe. */
  readonly safeCellExisted: boolean;
  readonly exact: boolean;
}

export const NO_RISK: Risk = {
  mineProbability: 0,
  safestProbability: 0,
  safeCellExisted: true,
  exact: true,
};

/** The risk of opening all these cells at once. Returns `undefined` if it needs a spent budget. */
export function riskOf(
  stakes: readonly number[],
  position: Position,
  budget: Budget,
): Risk | undefined {
  const allSafe = (): boolean => stakes.every((cell) => position.state(cell) === SAFE);
  deduce(position);
  if (allSafe()) return NO_RISK;
  if (budget.exhausted) return undefined;

  const census = censusOfGame(position, budget);
  const chances = mineChances(position, census);
  budget.spend(position.length);
  markProven(position, census);
  if (allSafe()) return NO_RISK;

  const safeCellExisted = position.safeCell() !== undefined;
  const safestProbability = safeCellExisted ? 0 : leastChance(position, chances);
  const choice = { safestProbability, safeCellExisted };
  const exact = census.skipped.length === 0;
  if (stakes.some((cell) => position.state(cell) === MINE)) {
    return { mineProbability: 1, ...choice, exact: exact || safeCellExisted };
  }
  const unknown = stakes.filter((cell) => position.state(cell) === UNKNOWN);
  const joint =
    exact && unknown.length > 1 ? jointRisk(unknown, position, census, budget) : undefined;
  if (joint !== undefined) return { mineProbability: joint, ...choice, exact };

  // Exact for one cell. For several it treats them as independent.
  const estimate = unknown.reduce((risk, cell) => risk + (1 - risk) * (chances[cell] as number), 0);
  const mineProbability = Math.min(estimate, ALMOST_CERTAIN);
  return { mineProbability, ...choice, exact: exact && unknown.length === 1 };
}

/** A move that hits is a mistake if a cell was provably safe, or if the move was sure to hit. */
export function verdictOn(risk: Omit<Risk, "exact">): "mistake" | "forced_guess" {
  return risk.safeCellExisted || risk.mineProbability === 1 ? "mistake" : "forced_guess";
}

function leastChance(position: Position, chances: Float64Array): number {
  return position
    .cellsThatAre(UNKNOWN)
    .reduce((least, cell) => Math.min(least, chances[cell] as number), 1);
}

/** The share of arrangements that have a mine in any of the cells. */
function jointRisk(
  cells: readonly number[],
  position: Position,
  census: Census,
  budget: Budget,
): number | undefined {
  const spared = new Position(position);
  for (const cell of cells) spared.markSafe(cell);
  const survivors = takeCensus(spared, budget);
  if (!survivors.possible) return 1;
  if (survivors.skipped.length > 0) return undefined;
  const logSafety = survivors.logArrangements - census.logArrangements;
  return chanceOf(Math.max(-Math.expm1(logSafety), Number.EPSILON), weightOf(logSafety));
}
