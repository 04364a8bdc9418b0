import { MAX_SIDE, type Size } from "@minesweeper/engine";
import { checkSize, counted, refuse } from "./board.ts";

/** Room for quotes, a separator and padding around each cell of the widest board. */
export const LONGEST_LINE = 8 * MAX_SIDE;

const SIZE_LINE = /^\d+( ?[x×] ?\d+){1,2}$|^\d+([\s,;]+\d+){1,2}$/i;

/** The two sides, and perhaps the mines, from a line such as "4x3", "4 3 2" or "4x3x2". */
export function numbersInSizeLine(line: string): number[] | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  const bare = line
    .replaceAll('"', "")
    .replace(/[\s,;]+$/, "")
    .trim();
  return SIZE_LINE.test(bare) ? bare.split(/\D+/).map(Number) : undefined;
}

/** The rows of a file that has given its size, from the line with the index `first`. */
export function takeRows(
  lines: readonly string[],
  first: number,
  size: Size,
  stray: RegExp,
  allowed: string,
): string[] {
  checkSize(size);
  const rows = lines.slice(first, first + size.height).map((line) => line.trim());
  const found = rows.findLastIndex(Boolean) + 1;
  if (found < size.height) {
    refuse(`It is cut short: it has ${found} of its ${counted(size.height, "row")}.`);
  }
  for (const [y, row] of rows.entries()) {
    const line = first + y + 1;
    checkSymbols(row, line, stray, allowed);
    if (row.length !== size.width) {
      refuse(`Line ${line} has ${counted(row.length, "cell")}, but the width is ${size.width}.`);
    }
  }
  return rows;
}

export function checkSymbols(row: string, line: number, stray: RegExp, allowed: string): void {
  const found = stray.exec(row);
  if (!found) return;
  refuse(
    `Line ${line} has ${JSON.stringify(found[0])} as cell ${found.index + 1}. Use ${allowed}.`,
  );
}
