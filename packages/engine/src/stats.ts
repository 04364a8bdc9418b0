import { type Game, OPEN } from "./game.ts";
import type { Size } from "./grid.ts";
import type { Minefield } from "./minefield.ts";
import { unitsOf } from "./units.ts";

export interface Stats {
  /** The fewest reveals that clear the board. */
  readonly threeBV: number;
  readonly solvedThreeBV: number;
  readonly threeBVPerSecond: number | null;
  readonly clicks: number;
  readonly efficiency: number | null;
}

export function statsOf({ config, cells, clicks, elapsedMs }: Game, minefield: Minefield): Stats {
  const units = unitsOf(config, minefield);
  const solved = units.filter((unit) => unit.every((id) => cells[id] === OPEN)).length;
  return {
    threeBV: units.length,
    solvedThreeBV: solved,
    threeBVPerSecond: elapsedMs === 0 ? null : solved / (elapsedMs / 1000),
    clicks,
    efficiency: clicks === 0 ? null : solved / clicks,
  };
}

/** The share of the safe cells that are open, from 0 to 1. */
export function progressOf(game: Game): number {
  return safeCellsOpen(game) / (game.cells.length - game.config.mines);
}

export function safeCellsOpen({ cells, minefield }: Game): number {
  let open = 0;
  for (let id = 0; id < cells.length; id++) if (cells[id] === OPEN && !minefield?.[id]) open++;
  return open;
}

export function threeBV(size: Size, minefield: Minefield): number {
  return unitsOf(size, minefield).length;
}
