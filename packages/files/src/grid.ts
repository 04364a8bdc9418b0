// A board that is drawn as text, a line for each row. The hard part is the space, which can be a
// safe cell, part two cells, or be a margin. Where a file leaves that in doubt, it is refused.
import {
  MAX_SIDE,
  type Minefield,
  numbersOf,
  pointOf,
  RuleError,
  type Size,
} from "@minesweeper/engine";
import { type Board, boardFrom, checkMineCount, checkSize, counted, refuse } from "./board.ts";
import { checkSymbols, LONGEST_LINE, numbersInSizeLine } from "./rows.ts";

const ALLOWED = '"*" or "x" for a mine, and "." for a safe cell';
const MOST_QUOTED = 20;
const WRITE_DOTS = 'Write each safe cell as ".".';

interface Row {
  /** Its number in the file, from 1. */
  readonly line: number;
  readonly text: string;
}

export function readGrid(lines: readonly string[]): Board {
  const first = lines.findIndex(isFilled);
  const [top = "", next = ""] = lines.slice(first, first + 2).map((line) => line.trim());
  const stated = numbersInSizeLine(top);
  const withSize = (): Board => readRows(lines, first, stated);
  const withoutSize = (): Board => readRows(lines, first, undefined);
  if (!stated || top.length !== next.length) return withSize();
  // A board with its numbers can begin with a row such as "1x2" or "1 1 1". The numbers must agree
  // with the mines, so a wrong reading fails.
  return /[1-8]/.test(next) ? either(withoutSize, withSize) : either(withSize, withoutSize);
}

/** If both readings fail, the reason is that of the likelier one. */
function either(likelier: () => Board, other: () => Board): Board {
  let refusal: RuleError | undefined;
  for (const read of [likelier, other]) {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

/** `first` is the index of the first line that is not blank, which has the `stated` numbers if any. */
function readRows(lines: readonly string[], first: number, stated: number[] | undefined): Board {
  const from = stated ? first + 1 : 0;
  const written = lines.slice(from).map((text, index) => ({ line: from + index + 1, text }));
  const filled = written.filter(({ text }) => isFilled(text)).length;
  if (filled === 0) refuse("It is cut short: it has a size, and no rows.");
  if (filled > MAX_SIDE)
    refuse(`It has ${filled} lines, and a board has at most ${MAX_SIDE} rows.`);

  const long = written.find(({ text }) => text.length > LONGEST_LINE);
  if (long) {
    refuse(
      `Line ${long.line} has ${long.text.length} characters, and a row has at most ${MAX_SIDE} cells.`,
    );
  }

  const separated = withoutSeparators(written);
  if (!separated.some(({ text }) => isFilled(text))) refuse("Its rows have only separators.");
  const rows = withoutMargins(separated);
  const size = sizeOf(rows);
  if (stated) checkStatedSize(size, stated, first + 1);

  const cells = rows.map(({ text }) => text).join("");
  const minefield = Uint8Array.from(cells, (cell) => Number("*xX".includes(cell)));
  if (/[1-9]/.test(cells)) checkNumbers(rows, size, minefield);
  if (stated?.[2] !== undefined) checkMineCount(minefield, stated[2]);
  const start = cells.indexOf("@");
  if (start !== cells.lastIndexOf("@")) refuse('It has several "@", and a board has one start.');
  return boardFrom(size, minefield, start === -1 ? undefined : pointOf(size, start));
}

/** The board as text, with "@" on the cell to reveal first. */
export function writeText({ layout, start }: Board): string {
  const rows = layout.map((row, y) =>
    y === start?.y ? `${row.slice(0, start.x)}@${row.slice(start.x + 1)}` : row,
  );
  return `${rows.join("\n")}\n`;
}

/** Leaves one character for each cell. An empty field becomes a space. */
function withoutSeparators(rows: readonly Row[]): readonly Row[] {
  const separator = [",", ";", "\t"].find((sign) => rows.some(({ text }) => text.includes(sign)));
  if (separator) {
    const fields = rows.map(({ text }) => text.split(separator).map(unquoted));
    const isLong = (field: string): boolean => field.length > 1;
    if (!fields.flat().some(isLong)) {
      return edited(rows, (_, y) => fields[y]?.map((field) => field || " ").join("") ?? "");
    }
    // A tab is never a cell, so in a file that is indented with one, neither are the spaces.
    if (separator === "\t") return withoutSpacing(edited(rows, (text) => text.trim()));
    const y = fields.findIndex((row) => row.length > 1 && row.some(isLong));
    const long = fields[y]?.find(isLong)?.slice(0, MOST_QUOTED);
    if (long)
      refuse(`Line ${rows[y]?.line} has ${JSON.stringify(long)} as a cell. Use ${ALLOWED}.`);
  }
  return withoutSpacing(rows);
}

function unquoted(field: string): string {
  return field
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .trim();
}

/** Spaces part the cells if no two symbols touch, and safe cells have a symbol of their own. */
function withoutSpacing(rows: readonly Row[]): readonly Row[] {
  const all = rows.map(({ text }) => text).join("\n");
  if (/\S\S/.test(all) || !/\S +\S/.test(all) || !/[.\d]/.test(all)) return rows;

  const [model = "", ...others] = rows.map(({ text }) => shapeOf(text)).filter(Boolean);
  if (others.some((shape) => !shape.startsWith(model) && !model.startsWith(shape))) {
    refuse(`Its columns do not line up, so a space could be a cell or part two. ${WRITE_DOTS}`);
  }
  return edited(rows, (text) => text.replaceAll(" ", ""));
}

function shapeOf(text: string): string {
  return text.trimEnd().replace(/\S/g, "#");
}

/** Spaces that only surround the board are a margin, if its safe cells are written another way. */
function withoutMargins(rows: readonly Row[]): readonly Row[] {
  const inner = between(rows, isFilled);
  const indent = inner.reduce(
    (least, { text }) => (isFilled(text) ? Math.min(least, text.search(/\S/)) : least),
    Infinity,
  );
  const trimmed = edited(inner, (text) => text.slice(indent).trimEnd());
  const cells = trimmed.map(({ text }) => text).join("");
  const isSolid = isRectangle(trimmed) && !cells.includes(" ");
  if (isSolid && /[.0]/.test(cells)) return trimmed;

  const hasDots = cells.includes(".");
  const width = inner[0]?.text.length;
  const whole = between(rows, (text) => isFilled(text) || text.length === width);
  const gap = inner.find(({ text }) => !isFilled(text) && (hasDots || text.length !== width));
  if (gap)
    refuse(
      `Line ${gap.line} is blank. Take it out, or if it parts two boards, open one at a time.`,
    );
  if ((hasDots || (isSolid && /\d/.test(cells))) && hasBlankEdge(whole)) {
    refuse(`The spaces around its board could be cells or a margin. ${WRITE_DOTS}`);
  }
  return whole;
}

function hasBlankEdge(rows: readonly Row[]): boolean {
  const lines = rows.map(({ text }) => text);
  const columns = [0, -1].map((x) => lines.map((text) => text.at(x)).join(""));
  return ![lines[0] ?? "", lines.at(-1) ?? "", ...columns].every(isFilled);
}

function sizeOf(rows: readonly Row[]): Size {
  for (const { line, text } of rows) checkSymbols(text, line, /[^*xX.\d @]/u, ALLOWED);
  const size = { width: rows[0]?.text.length ?? 0, height: rows.length };
  const odd = rows.find(({ text }) => text.length !== size.width);
  if (odd) {
    const spaces = rows.some(({ text }) => text.includes(" ")) ? " A space counts as a cell." : "";
    const cells = counted(odd.text.length, "cell");
    refuse(`Line ${odd.line} has ${cells}, but the first row has ${size.width}.${spaces}`);
  }
  checkSize(size);
  return size;
}

/** Some write the width first and some the height, and the rows show which. */
function checkStatedSize({ width, height }: Size, [a, b]: readonly number[], line: number): void {
  if ((a === width && b === height) || (a === height && b === width)) return;
  const found = `${counted(height, "row")} of ${counted(width, "cell")}`;
  refuse(`Line ${line} gives the size as ${a} by ${b}, but the board has ${found}.`);
}

function checkNumbers(rows: readonly Row[], size: Size, minefield: Minefield): void {
  if (!minefield.includes(1)) {
    refuse(
      `It has numbers and no mines. Use ${ALLOWED}. A position needs a first line such as 30x16x99.`,
    );
  }
  const numbers = numbersOf(size, minefield);
  for (const [y, { line, text }] of rows.entries()) {
    for (const { 0: digit, index: x } of text.matchAll(/\d/g)) {
      const mines = numbers[y * size.width + x] as number;
      if (Number(digit) === mines) continue;
      refuse(
        `Line ${line} has a ${digit} as cell ${x + 1}, which touches ${counted(mines, "mine")}.`,
      );
    }
  }
}

/** From the first row that matches to the last. */
function between(rows: readonly Row[], matches: (text: string) => boolean): readonly Row[] {
  const first = rows.findIndex(({ text }) => matches(text));
  return rows.slice(first, rows.findLastIndex(({ text }) => matches(text)) + 1);
}

function edited(rows: readonly Row[], edit: (text: string, y: number) => string): Row[] {
  return rows.map(({ line, text }, y) => ({ line, text: edit(text, y) }));
}

function isRectangle(rows: readonly Row[]): boolean {
  return rows.every(({ text }) => text.length === rows[0]?.text.length);
}

function isFilled(text: string): boolean {
  return text.trim() !== "";
}
