// AVF, from Minesweeper Arbiter: the board, a summary in brackets, and events of eight bytes.
// Random bytes of no stated length lie between these, so each part has to be searched for.
import { type Dimensions, PRESETS } from "@minesweeper/engine";
import { type Board, boardFrom, minefieldFromPoints, refuse } from "../board.ts";
import { Cursor, textOf } from "../cursor.ts";
import { dateIn } from "./dates.ts";
import { type Action, Mouse, type Recording, type Replay } from "./mouse.ts";

const LEVELS: Readonly<Record<number, Dimensions>> = {
  3: { width: 8, height: 8, mines: 10 },
  4: PRESETS.intermediate,
  5: PRESETS.expert,
};
const CUSTOM = 6;

/** The setting for question marks, a spare byte, and then fields parted by bars. */
const SUMMARY = /(.).\[\d\|([^\]]*)\]/s;
const SUMMARY_WITHIN = 2000;
const QUESTION_MARKS_ON = "\x11";

const EVENT_BYTES = 8;
const MOVEMENT = 1;
const BUTTON_CODES: Readonly<Record<number, Action>> = {
  3: "lc",
  5: "lr",
  9: "rc",
  11: "sc",
  17: "rr",
  21: "lr",
  33: "mc",
  65: "mr",
  145: "rr",
  193: "mr",
};

export function openAvf(bytes: Uint8Array): Recording {
  const file = new Cursor(bytes, 5);
  const level = file.integer();
  const size =
    level === CUSTOM
      ? { width: file.integer() + 1, height: file.integer() + 1, mines: file.integer(2) }
      : LEVELS[level];
  if (!size) refuse(`It is not an AVF replay: its level is ${level}, and must be 3 to 6.`);
  const mines = Array.from({ length: size.mines }, () => ({
    y: file.integer() - 1,
    x: file.integer() - 1,
  }));
  const board = boardFrom(size, minefieldFromPoints(size, mines));
  return { board, readRest: () => readGame(file, board) };
}

function readGame(file: Cursor, board: Board): Replay {
  const summary = SUMMARY.exec(textOf(file.rest.subarray(0, SUMMARY_WITHIN)));
  if (!summary) refuse("It is cut short or damaged: no summary follows its board.");
  const [{ length }, setting, fields = ""] = summary;
  file.skip(summary.index + length);
  const mouse = new Mouse(board, { questionMarks: setting === QUESTION_MARKS_ON });

  // The first event is in the clock's first second, and on the board or near it.
  const reach = 16 * Math.max(board.layout.length, board.layout[0]?.length ?? 0, 32);
  const events = file.rest;
  const first = events.findIndex((code, at) => {
    if ((code !== MOVEMENT && !BUTTON_CODES[code]) || events[at + 2] !== 1) return false;
    const { second, hundredths, x } = eventAt(events, at);
    return second === 1 && hundredths < 100 && x < reach;
  });
  if (first === -1) refuse("It is cut short or damaged: no clicks follow its board.");
  file.skip(first);

  for (;;) {
    const { code, second, hundredths, x, y } = eventAt(file.take(EVENT_BYTES), 0);
    if (second === 0) break;
    const action = BUTTON_CODES[code];
    if (action) mouse.act(action, second * 1000 + hundredths * 10, { x, y });
  }
  return mouse.finish({ playedAt: fields.split("|").map(dateIn).find(Boolean) });
}

/** Seconds count from 1, and 0 ends the events. The two bytes of each number lie apart. */
function eventAt(
  bytes: Uint8Array,
  at: number,
): Record<"code" | "second" | "hundredths" | "x" | "y", number> {
  const byte = (offset: number): number => bytes[at + offset] ?? 0;
  return {
    code: byte(0),
    second: byte(6) * 256 + byte(2),
    hundredths: byte(4),
    x: byte(1) * 256 + byte(3),
    y: byte(5) * 256 + byte(7),
  };
}
