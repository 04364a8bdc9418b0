import {
  cellCount,
  dealUniformly,
  type GameConfig,
  type Minefield,
  type Point,
  PRESETS,
  type Random,
  RuleError,
} from "@minesweeper/engine";
import { Budget } from "../budget.ts";
import { playByLogic } from "../counting/play-by-logic.ts";
import { Playout } from "../logic/playout.ts";
import { gradeOf, harden } from "./difficulty.ts";
import { checkNoGuess } from "./limits.ts";
import { repair } from "./repair.ts";

const REDRAW_STEPS = 20_000_000;
const REPAIR_STEPS = 200_000_000;
const STEPS_PER_DRAWN_CELL = 150;

/** Denser boards than this are so seldom solvable that redrawing them is not worth a try. */
const MAX_REDRAW_DENSITY = PRESETS.expert.mines / cellCount(PRESETS.expert);

/** A board that logic alone can finish from a first reveal at `first`, of any given `difficulty`. */
export function dealNoGuess(config: GameConfig, first: Point, random: Random): Minefield {
  checkNoGuess(config);
  const minefield = redraw(config, first, random) ?? build(config, first, random);
  if (minefield) return minefield;
  const kind = config.difficulty ?? "no-guess";
  const change = config.difficulty ? "another size, number of mines or difficulty" : "fewer mines";
  const reason = `No ${kind} board was found in the work allowed. Start elsewhere, or use ${change}.`;
  throw new RuleError("no_guess_unavailable", reason);
}

/** Draws until a board will do, which makes every such board equally likely. */
function redraw(config: GameConfig, first: Point, random: Random): Minefield | undefined {
  if (config.mines / cellCount(config) > MAX_REDRAW_DENSITY) return undefined;
  const budget = new Budget(REDRAW_STEPS);
  while (budget.spend(cellCount(config) * STEPS_PER_DRAWN_CELL)) {
    const minefield = dealUniformly(config, first, random);
    if (willDo(config, minefield, first, budget)) return minefield;
  }
  return undefined;
}

function willDo(config: GameConfig, minefield: Minefield, first: Point, budget: Budget): boolean {
  const { difficulty } = config;
  if (difficulty)
    return gradeOf({ ...config, difficulty }, minefield, first, budget) === difficulty;
  const playout = new Playout(config, minefield);
  playout.open(playout.position.cellAt(first));
  const stuck = playByLogic(playout, budget);
  return !stuck;
}

/** Moves the mines of one board until it will do. */
function build(config: GameConfig, first: Point, random: Random): Minefield | undefined {
  const { difficulty } = config;
  const budget = new Budget(REPAIR_STEPS);
  const repaired = repair(config, dealUniformly(config, first, random), first, random, budget);
  if (!repaired || !difficulty) return repaired;
  return harden({ ...config, difficulty }, repaired, first, random, budget);
}
