import type { GameConfig } from "@minesweeper/engine";
import { bestStart } from "./guessing/start.ts";
import { type Solution, solve } from "./solve.ts";

/** The solver knows nothing of the first-click rule, so before the first reveal that is added here. */
export function hintFor({
  config,
  rows,
}: {
  config: GameConfig;
  rows: readonly string[];
}): Solution {
  const solution = solve({ mines: config.mines, rows });
  const isProtected = config.start || config.firstClick !== "unprotected";
  if (!isProtected || rows.some((row) => /\d/.test(row))) return solution;
  const reason = config.start
    ? "This board must be started here, where it is safe."
    : "The first reveal is safe wherever it is, and this one wins most often.";
  return {
    ...solution,
    best: { ...(config.start ?? bestStart(config)), mineProbability: 0, reason },
  };
}
