import { count } from "@minesweeper/board/cells";
import type { Game } from "@minesweeper/client";
import { cellCount } from "@minesweeper/engine";

/** The share of the safe cells that are open. A paused game shows no cells to count. */
export function progressOf({ config, state: { status, rows } }: Game): number | undefined {
  return status === "paused" ? undefined : count(rows, /\d/) / (cellCount(config) - config.mines);
}
