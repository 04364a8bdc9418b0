// RMV, from Viennasweeper. Its header gives the length of the file and of each section.
import type { Point } from "@minesweeper/engine";
import { checkOnBoard, refuse } from "../board.ts";
import { Cursor, textOf } from "../cursor.ts";
import { takeMbf } from "../mbf.ts";
import { BUTTON_CODES, checkMode, refuseEvent } from "./codes.ts";
import { dateAt } from "./dates.ts";
import { Mouse, type Recording, type Replay } from "./mouse.ts";

const SIGNATURE = "*rmv";
/** Version 1 counts pixels from the corner of the window. */
const BOARD_IN_WINDOW: Point = { x: 12, y: 56 };

const NEW_TIMESTAMP = 0;
const LAST_MOUSE_CODE = 7;
const [BLAST, WIN, OTHER_END] = [15, 16, 17];
const CELL_CHANGES = { from: 9, to: 27 };
const SHORT_MOVEMENT = 28;

export function isRmv(bytes: Uint8Array): boolean {
  return textOf(bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;
}

export function openRmv(bytes: Uint8Array): Recording {
  const start = new Cursor(bytes, SIGNATURE.length);
  const version = start.integer(2);
  if (version !== 1 && version !== 2) {
    refuse(`It is an RMV replay of version ${version}. Only 1 and 2 are supported.`);
  }
  if (version === 2) start.skip(2); // The program that wrote it
  const file = new Cursor(new Cursor(bytes, 0).take(start.integer(4)), start.offset);

  const length = (): number => file.integer(2);
  const lengths = {
    texts: (version === 1 ? length() : 0) + length() + length(),
    board: length(),
    flags: length(),
    properties: length(),
    extensions: version === 2 ? length() : 0,
  };
  file.skip(6 + lengths.texts); // The lengths of the events and the checksum come first.
  const playedAt = dateAt(file.integer(4) * 1000);
  const board = takeMbf(file);

  function readRest(): Replay {
    const flags = Array.from({ length: lengths.flags && file.integer(2) }, () => ({
      x: file.integer(),
      y: file.integer(),
    }));
    const [marks, , mode = 0, , , , cellPixels] = file.take(lengths.properties);
    checkMode(mode);
    file.skip(lengths.extensions);

    const questionMarks = Boolean(marks);
    const mouse = new Mouse(
      board,
      version === 1 ? { questionMarks } : { questionMarks, cellPixels },
    );
    const size = { width: board.layout[0]?.length ?? 0, height: board.layout.length };
    for (const flag of flags) {
      checkOnBoard(size, flag, "A flag");
      mouse.flag(flag);
    }
    const end = readEvents(file, mouse, version === 1 ? BOARD_IN_WINDOW : { x: 0, y: 0 });
    return mouse.finish({ won: end === WIN, playedAt });
  }
  return { board, readRest };
}

/** Returns the code that ends them. */
function readEvents(file: Cursor, mouse: Mouse, corner: Point): number {
  for (;;) {
    const code = file.integer();
    if (code === BLAST || code === WIN || code === OTHER_END) return code;
    if (code === NEW_TIMESTAMP) file.skip(4);
    else if (code === SHORT_MOVEMENT) file.skip(2);
    else if (code >= CELL_CHANGES.from && code <= CELL_CHANGES.to) file.skip(2);
    else if (code > LAST_MOUSE_CODE) refuseEvent(code);
    else {
      const ms = file.integer(3);
      file.skip(1); // The buttons that are down
      const pixel = { x: file.signedWord() - corner.x, y: file.signedWord() - corner.y };
      const action = BUTTON_CODES[code];
      if (action) mouse.act(action, ms, pixel);
    }
  }
}
