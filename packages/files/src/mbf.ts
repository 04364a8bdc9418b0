// MBF, which Arbiter calls ABF: width, height, the number of mines (2 bytes), then x and y of each.
import { type Layout, parseLayout, pointOf } from "@minesweeper/engine";
import { hexToBytes } from "@noble/hashes/utils.js";
import { type Board, boardFrom, counted, minefieldFromPoints, refuse } from "./board.ts";
import { Cursor } from "./cursor.ts";

const HEADER_BYTES = 4;
const MAX_SIDE = 255;
const MOST_HEX_DIGITS = 2 * (HEADER_BYTES + 2 * MAX_SIDE ** 2);

/** The format has no signature, but its header gives its length. */
export function isMbf(bytes: Uint8Array): boolean {
  const [width = 0, height = 0, high = 0, low = 0] = bytes;
  const mines = high * 256 + low;
  return bytes.length === HEADER_BYTES + 2 * mines && mines <= width * height;
}

export function readMbf(bytes: Uint8Array): Board {
  const mines = new Cursor(bytes, 2).integer(2);
  const expected = HEADER_BYTES + 2 * mines;
  if (bytes.length !== expected) {
    const fault = bytes.length < expected ? "cut short" : "too long";
    refuse(
      `It is ${fault}: an MBF file with ${counted(mines, "mine")} has ${expected} bytes, but it has ${bytes.length}.`,
    );
  }
  return takeMbf(new Cursor(bytes, 0));
}

/** Reads an MBF board that may lie inside a longer file, whose columns and rows count from `origin`. */
export function takeMbf(file: Cursor, origin = 0): Board {
  const size = { width: file.integer(), height: file.integer() };
  const mines = Array.from({ length: file.integer(2) }, () => ({
    x: file.integer() - origin,
    y: file.integer() - origin,
  }));
  return boardFrom(size, minefieldFromPoints(size, mines));
}

/** The same bytes as hex digits, which is how players paste them. */
export function readHexMbf(text: string): Board | undefined {
  if (/[^\da-f\s,]/i.test(text)) return undefined;
  const groups = text.split(/[\s,]+/, MOST_HEX_DIGITS + 2).filter(Boolean);
  const digits = groups.join("");
  if (digits.length < 2 * HEADER_BYTES || digits.length > MOST_HEX_DIGITS) return undefined;
  if (isGrid(groups)) return undefined;
  if (digits.length % 2 === 1) refuse("It is cut short: its hex digits end in half a byte.");
  return readMbf(hexToBytes(digits));
}

/** Rows of zeros and ones, or a position without its first line, are made of hex digits too. */
function isGrid(groups: readonly string[]): boolean {
  const { length } = groups[0] as string;
  const isRow = (group: string): boolean => group.length === length && /^[0-8F]+$/.test(group);
  return groups.length > 1 && length !== 2 && groups.every(isRow);
}

export function writeMbf(layout: Layout): Uint8Array<ArrayBuffer> {
  const { minefield, mines, ...size } = parseLayout(layout);
  if (size.width > MAX_SIDE || size.height > MAX_SIDE) {
    refuse(`MBF holds sides of up to ${MAX_SIDE} cells. Save this board as text.`);
  }
  const bytes = [size.width, size.height, mines >> 8, mines & 0xff];
  for (const [id, mine] of minefield.entries()) {
    const { x, y } = pointOf(size, id);
    if (mine) bytes.push(x, y);
  }
  return Uint8Array.from(bytes);
}
