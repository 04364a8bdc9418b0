// JSMinesweeper's `.mine`: a line such as `30x16x99`, and then the rows as the player sees them.
import { cellCount, MAX_SIDE } from "@minesweeper/engine";
import { counted, type Position, refuse } from "./board.ts";
import { LONGEST_LINE, numbersInSizeLine, takeRows } from "./rows.ts";

const SEPARATORS = /[\s,;"]/g;
const ALLOWED =
  '"0" to "8" for an open cell, "H" for a covered one, "F" for a flag and "X" for a known mine';

export function readPosition(written: readonly string[]): Position | undefined {
  const first = written.findIndex((line) => line.trim() !== "");
  const sizeLine = written[first]?.trim() ?? "";
  const [width = 0, height = 0, mines] = numbersInSizeLine(sizeLine) ?? [];
  if (mines === undefined) return undefined;

  const lines = written.map((line) =>
    line.length > LONGEST_LINE ? line : line.replace(SEPARATORS, ""),
  );
  const below = lines.slice(first + 1, first + 1 + Math.min(height, MAX_SIDE));
  if (isBoard(sizeLine, below, width)) return undefined;

  const size = { width, height };
  const rows = takeRows(lines, first + 1, size, /[^0-8FHMXW*?.]/iu, ALLOWED);
  if (mines < 1 || mines >= cellCount(size)) {
    refuse(`It gives ${counted(mines, "mine")}, but a board needs a mine and a safe cell.`);
  }
  // A file may tell which covered cells are mines. The player could not see that, so it is dropped.
  return { mines, rows: rows.map((row) => row.toUpperCase().replace(/[HM?]/g, ".")) };
}

/** A board may begin with the same line, or with a row of numbers and mines such as "1x2x1". */
function isBoard(sizeLine: string, rows: readonly string[], width: number): boolean {
  const cells = rows.join("");
  if (/[HFMW?]/i.test(cells)) return false;
  const firstRow = rows[0]?.length;
  if (firstRow === sizeLine.replace(SEPARATORS, "").length && firstRow !== width) return true;
  const isInPlay = cells.includes(".") && /[1-8]/.test(cells);
  return !isInPlay && (/[*x]/i.test(cells) || !/[x×]/i.test(sizeLine));
}
