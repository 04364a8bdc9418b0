// Makes a level of a board. It runs in the worker, since it plays the board out by logic.
import {
  gameFromLayout,
  type Layout,
  numbersOf,
  OPEN,
  type Point,
  parseLayout,
  play,
  pointOf,
} from "@minesweeper/engine";
import type { Board } from "@minesweeper/files";
import { firstNeedingGuess } from "@minesweeper/solver";

const MOST_STARTS = 20;

export interface CheckedLevel extends Required<Board> {
  /** `unknown` if the work allowed ran out. */
  readonly guess: "none" | "needed" | "unknown";
}

/** A board that names no start gets one, or its first click would be a guess. */
export function checkLevel({ layout, start: given }: Board): CheckedLevel {
  const starts = given ? [given] : startsOf(layout);
  for (const start of starts) {
    const guess = firstNeedingGuess([{ layout, start }]);
    if (!guess?.exact) return { layout, start, guess: guess ? "unknown" : "none" };
  }
  return { layout, start: starts[0] as Point, guess: "needed" };
}

/** A cell of each opening, or on a board that has none, a safe cell. */
function startsOf(layout: Layout): Point[] {
  const { minefield, ...size } = parseLayout(layout);
  let game = gameFromLayout(layout, 0);
  const starts: Point[] = [];
  for (const [id, number] of numbersOf(size, minefield).entries()) {
    if (number > 0 || minefield[id] || game.cells[id] === OPEN) continue;
    const start = pointOf(size, id);
    if (starts.push(start) === MOST_STARTS) break;
    ({ game } = play(game, [{ kind: "reveal", ...start }], 0, () => minefield));
  }
  return starts.length > 0 ? starts : [pointOf(size, minefield.indexOf(0))];
}
