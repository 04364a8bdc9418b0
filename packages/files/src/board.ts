// What every reader ends with, and the checks that they share.
import {
  cellCount,
  cellId,
  type Layout,
  layoutOf,
  MAX_SIDE,
  type Minefield,
  type Point,
  RuleError,
  type Size,
} from "@minesweeper/engine";

/** It can be sent as it is to create a game. */
export interface Board {
  readonly layout: Layout;
  /** Only if the file names the cell to reveal first. */
  readonly start?: Point;
}

/** A game in progress, as its player sees it. It can be given as it is to the solver. */
export interface Position {
  readonly mines: number;
  readonly rows: readonly string[];
}

/** Many times the replay of a long game. */
const MAX_MEGABYTES = 5;

/** Lets a caller refuse a file without reading it. */
export function checkFileSize(bytes: number): void {
  if (bytes > MAX_MEGABYTES * 1e6)
    refuse(`It is over ${MAX_MEGABYTES} MB, too large to be a board.`);
}

export function boardFrom(size: Size, minefield: Minefield, start?: Point): Board {
  if (!minefield.includes(1)) refuse("Its board has no mines.");
  if (!minefield.includes(0)) refuse("Its board has no safe cell.");
  const layout = layoutOf(size, minefield);
  if (!start) return { layout };
  checkOnBoard(size, start, "Its first cell");
  if (minefield[cellId(size, start)]) refuse(`${described("Its first cell", start)} is a mine.`);
  return { layout, start };
}

export function checkSize({ width, height }: Size): void {
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SIDE) return;
  refuse(`Its board is ${width}×${height}, and a side must have 1 to ${MAX_SIDE} cells.`);
}

export function checkMineCount(minefield: Minefield, stated: number): void {
  const mines = minefield.reduce((sum, mine) => sum + mine, 0);
  if (mines !== stated) refuse(`It gives ${counted(stated, "mine")}, but its board has ${mines}.`);
}

export function minefieldFromPoints(size: Size, mines: readonly Point[]): Minefield {
  checkSize(size);
  const minefield = new Uint8Array(cellCount(size));
  for (const [index, mine] of mines.entries()) {
    const name = `Mine ${index + 1}`;
    checkOnBoard(size, mine, name);
    const id = cellId(size, mine);
    if (minefield[id]) refuse(`${described(name, mine)} is on the same cell as an earlier one.`);
    minefield[id] = 1;
  }
  return minefield;
}

/** A bit for each cell in reading order, from the highest bit of each digit down. */
export function minefieldFromBits(
  size: Size,
  digits: ArrayLike<number>,
  bitsPerDigit = 8,
): Minefield {
  return Uint8Array.from({ length: cellCount(size) }, (_, id) => {
    const digit = digits[Math.floor(id / bitsPerDigit)] as number;
    return (digit >> (bitsPerDigit - 1 - (id % bitsPerDigit))) & 1;
  });
}

export function checkOnBoard({ width, height }: Size, point: Point, name: string): void {
  const { x, y } = point;
  if (x >= 0 && x < width && y >= 0 && y < height) return;
  refuse(`${described(name, point)} is off the ${width}×${height} board.`);
}

function described(name: string, { x, y }: Point): string {
  return `${name}, at x ${x} and y ${y},`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function refuse(reason: string): never {
  throw new RuleError("invalid_request", reason);
}
