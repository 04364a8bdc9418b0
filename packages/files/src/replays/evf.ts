// EVF, from Metasweeper. Up to version 3 an event has its time and place, and in 4 their changes.
import { cellCount, type Point } from "@minesweeper/engine";
import { boardFrom, checkMineCount, checkSize, minefieldFromBits, refuse } from "../board.ts";
import { Cursor, textOf } from "../cursor.ts";
import { BUTTON_CODES, checkMode, refuseEvent } from "./codes.ts";
import { dateAt, dateIn } from "./dates.ts";
import { Mouse, type Recording, type Replay } from "./mouse.ts";

const NEWEST_VERSION = 4;
// Bits of the second byte
const WON = 0x80;
const CONVERTED = 0x08;

const END = 0;
const MOVEMENT = 1;
const EARLY_FLAG = 8;
const SECOND_BUTTON = 9;
/** These do not say whether the button is pressed or released. */
const TOGGLES: Readonly<Record<number, "l" | "r" | "m">> = { 10: "l", 11: "r", 12: "m" };
const LAST_MOUSE_CODE = 12;

// Up to version 3
const END_WITHOUT_CHECKSUM = 255;
const CHECKSUM_BYTES = 32;

// From version 4
const OUTCOMES = { from: 81, to: 99 };
const CELL_CHANGES = { from: 100, to: 121 };
const NUMBER_METRIC = 200;
const TEXT_METRIC = 201;
const PAUSE = 255;

export function openEvf(bytes: Uint8Array): Recording {
  const file = new Cursor(bytes, 0);
  const version = file.integer();
  if (version > NEWEST_VERSION) {
    refuse(`It is not an EVF replay of version 0 to 4: its first byte is ${version}.`);
  }
  const summary = file.integer();
  if (version >= 3) file.skip(1); // Settings
  const size = { height: file.integer(), width: file.integer(), mines: file.integer(2) };
  checkSize(size);
  const cellPixels = file.integer();
  const mode = file.integer(2);
  const playedAt = version === 4 ? takeDetails(file, summary) : takeOldDetails(file, version);

  const minefield = minefieldFromBits(size, file.take(Math.ceil(cellCount(size) / 8)));
  checkMineCount(minefield, size.mines);
  const board = boardFrom(size, minefield);

  function readRest(): Replay {
    checkMode(mode);
    // Metasweeper has no question marks, though its files leave the bit that turns them off clear.
    const mouse = new Mouse(board, { questionMarks: false, cellPixels });
    (version === 4 ? readEvents : readOldEvents)(file, mouse);
    return mouse.finish({ won: Boolean(summary & WON), playedAt });
  }
  return { board, readRest };
}

/** Passes over what describes the game and its player, and returns when it began. */
function takeDetails(file: Cursor, summary: number): Date | undefined {
  file.skip(8); // 3BV, time and country
  const microseconds = file.integer(8);
  file.skip(8); // When it ended
  file.skipStrings(summary & CONVERTED ? 6 : 4);
  file.skip(file.integer(2)); // The device
  return dateAt(microseconds / 1000);
}

function takeOldDetails(file: Cursor, version: number): Date | undefined {
  file.skip(5); // 3BV and time
  file.skipStrings(4);
  const start = file.rest;
  file.skipStrings(version < 2 ? 3 : 4);
  return dateIn(textOf(start.subarray(0, Math.min(start.indexOf(0), 40))));
}

function readEvents(file: Cursor, mouse: Mouse): void {
  file.skipStrings(file.integer(2)); // The names of metrics
  let [ms, x, y] = [0, 0, 0];
  for (let code = file.integer(); code !== END; code = file.integer()) {
    ms += file.integer(code === PAUSE ? 2 : 1);
    if (code <= LAST_MOUSE_CODE) {
      x += file.signedWord();
      y += file.signedWord();
      act(mouse, code, ms, { x, y });
    } else skipEvent(file, code);
  }
  file.skip(file.integer(2)); // The checksum
}

function skipEvent(file: Cursor, code: number): void {
  if (code >= CELL_CHANGES.from && code <= CELL_CHANGES.to) file.skip(2);
  else if (code === NUMBER_METRIC) file.skip(10);
  else if (code === TEXT_METRIC) {
    file.skip(2);
    file.skipStrings(1);
  } else if (code !== PAUSE && (code < OUTCOMES.from || code > OUTCOMES.to)) refuseEvent(code);
}

function readOldEvents(file: Cursor, mouse: Mouse): void {
  for (let code = file.integer(); code !== END; code = file.integer()) {
    if (code === END_WITHOUT_CHECKSUM) return;
    if (code > LAST_MOUSE_CODE) refuseEvent(code);
    act(mouse, code, file.integer(3), { x: file.integer(2), y: file.integer(2) });
  }
  file.skip(CHECKSUM_BYTES);
}

function act(mouse: Mouse, code: number, ms: number, pixel: Point): void {
  if (code === MOVEMENT) return;
  const action = BUTTON_CODES[code];
  const button = TOGGLES[code];
  if (action) mouse.act(action, ms, pixel);
  else if (button) mouse.act(`${button}${mouse.isDown(button) ? "r" : "c"}`, ms, pixel);
  else if (code === EARLY_FLAG) mouse.flag(mouse.cellAt(pixel));
  else if (code === SECOND_BUTTON) {
    // With the left button down first, the right one sets no flag.
    if (!mouse.isDown("l")) mouse.act("lc", ms, pixel);
    if (!mouse.isDown("r")) mouse.act("rc", ms, pixel);
  }
}
