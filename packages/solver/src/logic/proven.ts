import type { Point } from "@minesweeper/engine";
import { type PositionText, readPosition } from "../read-position.ts";
import { MINE, SAFE } from "./position.ts";
import { applyRuleOfOne, deduce } from "./rules.ts";

/** What follows from one number at a time (`easy`), or from two together as well (`medium`). */
export function provenBy(
  text: PositionText,
  logic: "easy" | "medium",
): { readonly safe: Point[]; readonly mines: Point[] } {
  const position = readPosition(text);
  if (logic === "easy") applyRuleOfOne(position, []);
  else deduce(position);
  const pointsOf = (state: number): Point[] =>
    position.cellsThatAre(state).map((cell) => position.pointOf(cell));
  return { safe: pointsOf(SAFE), mines: pointsOf(MINE) };
}
