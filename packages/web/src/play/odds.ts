import { around, isNumber, symbolAt } from "@minesweeper/board/cells";
import type { Chances } from "@minesweeper/board/grid";
import type { Position } from "@minesweeper/client";
import { solve } from "../worker/ask.ts";

export interface Odds {
  /** Of the cells that touch a number, and of any other that is certain. */
  readonly chances: readonly Chances[];
  /** The one chance that all other covered cells share, if there are any. */
  readonly elsewhere: number | undefined;
  readonly exact: boolean;
}

export async function oddsFor(position: Position, signal: AbortSignal): Promise<Odds> {
  const { rows } = position;
  const { probabilities, exact } = await solve(position, signal);
  let elsewhere: number | undefined;
  const chances = probabilities.map((row, y) =>
    row.map((chance, x) => {
      if (chance === null || chance === 0 || chance === 1) return chance;
      if (around(rows, { x, y }).some((near) => isNumber(symbolAt(rows, near)))) return chance;
      elsewhere = chance;
      return null;
    }),
  );
  return { chances, elsewhere, exact };
}
