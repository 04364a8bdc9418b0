import type { Pin } from "@minesweeper/board/grid";
import type { BestMove, Position } from "@minesweeper/client";
import { solve } from "../worker/ask.ts";

export interface Lettered {
  /** The solver's words, with a pin in place of each cell that they name. */
  readonly phrases: readonly (string | Pin)[];
  readonly pins: readonly Pin[];
}

export interface Hint extends Lettered {
  readonly best: BestMove;
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export async function hintFor(
  { mines, rows }: Position,
  signal?: AbortSignal,
): Promise<Hint | undefined> {
  const solution = await solve({ mines, rows }, signal);
  // The solver trusts no flag, but takes "*" for a known mine, which it does not prove again.
  const known = rows.map((row, y) =>
    row.replace(/F/g, (flag, x) => (solution.probabilities[y]?.[x] === 1 ? "*" : flag)),
  );
  const { best } = known.join().includes("*")
    ? await solve({ mines, rows: known }, signal)
    : solution;
  if (!best) return undefined;
  const { x, y, reason } = best;
  const target: Pin = { x, y, kind: "target", letter: "A", spoken: "hint A, open this" };
  return { ...lettered(reason, target), best };
}

/** Nobody wants to count out "(17, 9)", so the cells get letters. A is the target, if there is one. */
export function lettered(words: string, target?: Pin): Lettered {
  const pins = new Map(target && [[`(${target.x}, ${target.y})`, target]]);
  const phrases = words.split(/(\(\d+, \d+\))/).map((phrase) => {
    const [, column, row] = /^\((\d+), (\d+)\)$/.exec(phrase) ?? [];
    const letter = LETTERS[pins.size];
    if (column && row && letter && !pins.has(phrase)) {
      const point = { x: Number(column), y: Number(row) };
      pins.set(phrase, { ...point, kind: "mention", letter, spoken: `hint ${letter}` });
    }
    return pins.get(phrase) ?? phrase;
  });
  return { phrases, pins: [...pins.values()] };
}
