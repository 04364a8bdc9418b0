import {
  cellId,
  checkCoordinate,
  type Move,
  neighbours,
  type Point,
  pointOf,
  RuleError,
} from "@minesweeper/engine";
import { Budget } from "../budget.ts";
import { CENSUS_STEPS, weigh } from "../probabilities.ts";
import type { PositionText } from "../read-position.ts";
import { type Risk, riskOf, verdictOn } from "./risk.ts";

export interface MoveRisk extends Risk {
  /** What the move is if it hits a mine. */
  readonly verdict: "mistake" | "forced_guess";
}

/** Judges one reveal or chord by the position before it, so it serves a game that is not over. */
export function analyseMove(text: PositionText, move: Move): MoveRisk {
  const { position } = weigh(text);
  const stakes = stakesOf(text.rows, move).map((point) => position.cellAt(point));
  if (stakes.length === 0) {
    const { kind, x, y } = move;
    throw new RuleError("invalid_request", `The ${kind} at x ${x} and y ${y} opens no cell.`);
  }
  const risk = riskOf(stakes, position, new Budget(CENSUS_STEPS)) as Risk;
  return { ...risk, verdict: verdictOn(risk) };
}

function stakesOf(rows: readonly string[], move: Move): Point[] {
  const size = { width: rows[0]?.length ?? 0, height: rows.length };
  checkCoordinate("x", move.x, size.width);
  checkCoordinate("y", move.y, size.height);
  const cells = rows.join("");
  const id = cellId(size, move);
  const showing = (symbols: string, ids: readonly number[]): Point[] =>
    ids.filter((at) => symbols.includes(cells.charAt(at))).map((at) => pointOf(size, at));

  if (move.kind === "reveal") return showing(".?", [id]);
  const around = neighbours(size, id);
  // A mine that was hit stands for a flag.
  const isChord = move.kind === "chord" && showing("FX", around).length === Number(cells[id]);
  return isChord ? showing(".?", around) : [];
}
