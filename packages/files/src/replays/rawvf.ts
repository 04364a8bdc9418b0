// RAWVF, the text that any replay can be turned into: fields, the board, and an event on each line.
import { type Board, boardFrom, checkMineCount, refuse } from "../board.ts";
import { takeRows } from "../rows.ts";
import { dateIn } from "./dates.ts";
import { ACTIONS, Mouse, type Recording, type Replay } from "./mouse.ts";

const ALLOWED = '"*" for a mine and "0" for a safe cell';
const EVENTS_LINE = /^[ \t]*events:/im;
/** Lines that begin in any other way tell what the board showed. */
const TIMED_LINE = /^[ \t]*(-?\d.*)/gm;
const EVENT = /^(-?\d{1,7}(?:[.,]\d+)?)\s+([a-z]{2,})(.*)/i;
const PIXEL = /\(\s*(-?\d{1,9})[\s,]+(-?\d{1,9})\s*\)/;
const TOGGLE_MARKS = "mt";
const MOST_QUOTED = 40;
/** Programs round a game's time in their own ways. */
const SLACK_MS = 30;

/** `lines` are the first ones of `text`. It gives nothing for text that is not RAWVF. */
export function readRawvf(lines: readonly string[], text: string): Recording | Board | undefined {
  const boardAt = lines.findIndex((line) => line.trim().toLowerCase() === "board:");
  const header = boardAt === -1 ? lines : lines.slice(0, boardAt);
  const [width, height, mines] = ["Width", "Height", "Mines"].map((name) => numberIn(header, name));
  if (width === undefined && height === undefined) return undefined;
  if (width === undefined || height === undefined || boardAt === -1) {
    refuse('It is cut short, or not RAWVF, which has "Width:", "Height:" and "Board:" lines.');
  }
  const size = { width, height };
  const rows = takeRows(lines, boardAt + 1, size, /[^*0]/u, ALLOWED);
  const minefield = Uint8Array.from(rows.join(""), (cell) => Number(cell === "*"));
  if (mines !== undefined) checkMineCount(minefield, mines);
  const board = boardFrom(size, minefield);
  const eventsAt = text.search(EVENTS_LINE);
  if (eventsAt === -1) return board;
  return { board, readRest: () => readGame(board, header, text.slice(eventsAt)) };
}

function readGame(board: Board, header: readonly string[], events: string): Replay {
  const marks = fieldIn(header, "Marks") ?? fieldIn(header, "QuestionMarks");
  const cellPixels = numberIn(header, "SquareSize");
  const mouse = new Mouse(board, { questionMarks: marks === "on", cellPixels });

  let ms = 0;
  for (const [, line = ""] of events.matchAll(TIMED_LINE)) {
    const [, seconds = "", word = "", place = ""] = EVENT.exec(line) ?? refuseLine(line);
    ms = msIn(seconds);
    const name = word.toLowerCase();
    if (name === TOGGLE_MARKS) mouse.questionMarks = !mouse.questionMarks;
    const action = ACTIONS.find((action) => action === name);
    if (!action) continue;
    const [, x, y] = PIXEL.exec(place) ?? refuseLine(line);
    mouse.act(action, ms, { x: Number(x), y: Number(y) });
  }

  const time = fieldIn(header, "Time") ?? "";
  if (!mouse.isOver && ms + SLACK_MS < msIn(time)) {
    refuse(
      `It is cut short: its game took ${msIn(time) / 1000} s, but its events end at ${ms / 1000}.`,
    );
  }
  const won = fieldIn(header, "Status") === "won";
  return mouse.finish({ won, playedAt: dateIn(fieldIn(header, "Timestamp")) });
}

function refuseLine(line: string): never {
  const quoted = JSON.stringify(line.slice(0, MOST_QUOTED));
  refuse(`It is cut short or damaged: ${quoted} is not an event such as "1.25 lc (40 8)".`);
}

function msIn(seconds: string): number {
  return Math.round(Number(seconds.replace(",", ".")) * 1000);
}

/** The value of a line such as "Marks: On", in lower case. */
function fieldIn(header: readonly string[], name: string): string | undefined {
  const field = new RegExp(`^\\s*${name}:`, "i");
  const line = header.find((line) => field.test(line));
  return line?.replace(field, "").trim().toLowerCase();
}

function numberIn(header: readonly string[], name: string): number | undefined {
  const value = fieldIn(header, name) ?? "";
  return /^\d+$/.test(value) ? Number(value) : undefined;
}
