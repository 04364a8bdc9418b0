// A board is drawn from rows in the API's alphabet, with one more symbol.
import { cellId, neighbours, type Point, pointOf, type Size } from "@minesweeper/engine";

export type Rows = readonly string[];

/** A cell that is held down, or whose reveal the server has not answered yet. */
export const PRESSED = "_";

export function sizeOf(rows: Rows): Size {
  return { width: rows[0]?.length ?? 0, height: rows.length };
}

export function symbolAt(rows: Rows, { x, y }: Point): string {
  return rows[y]?.[x] ?? "";
}

export function withSymbol(rows: Rows, points: readonly Point[], symbol: string): Rows {
  const changed = [...rows];
  for (const { x, y } of points) {
    const row = changed[y] ?? "";
    changed[y] = row.slice(0, x) + symbol + row.slice(x + 1);
  }
  return changed;
}

export function around(rows: Rows, point: Point): Point[] {
  const size = sizeOf(rows);
  return neighbours(size, cellId(size, point)).map((id) => pointOf(size, id));
}

export function isNumber(symbol: string): boolean {
  return /\d/.test(symbol);
}

export function canOpen(symbol: string): boolean {
  return symbol === "." || symbol === "?";
}

/** The cells that sink under a press: a covered cell itself, or those around a number. */
export function cellsUnder(rows: Rows, point: Point): Point[] {
  const cells = isNumber(symbolAt(rows, point)) ? around(rows, point) : [point];
  return cells.filter((cell) => canOpen(symbolAt(rows, cell)));
}

export function count(rows: Rows, symbols: RegExp): number {
  return rows.join("").match(new RegExp(symbols, "g"))?.length ?? 0;
}

/** A won board shows a flag on every mine. */
export function withMinesFlagged(rows: Rows): Rows {
  return rows.map((row) => row.replaceAll("*", "F"));
}
