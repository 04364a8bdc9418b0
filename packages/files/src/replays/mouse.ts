// Every replay format records the mouse. This turns its presses and releases into moves, as the
// classic game does: the right button marks a cell when it is pressed, the left one reveals when it
// is released, and with both down the first to be released chords. That covers the 1.5 click too,
// in which the right button sets a flag and stays down for a chord.
import {
  cellId,
  FLAGGED,
  gameFromLayout,
  isOver,
  type Layout,
  type LoggedMove,
  MAX_MOVES_PER_GAME,
  type Minefield,
  type MoveKind,
  OPEN,
  type Point,
  QUESTIONED,
  RuleError,
  type Size,
} from "@minesweeper/engine";
import { Board as Cells } from "@minesweeper/engine/board";
import { type Board, refuse } from "../board.ts";

/** It can be sent as it is to import a game. */
export interface Replay {
  readonly layout: Layout;
  /** One for each click on the board, timed from the first reveal. */
  readonly moves: readonly LoggedMove[];
  /** Only if the game stops before a win or a mine. */
  readonly resigned?: true;
  /** Only if there are too many clicks to list: how many changed nothing, and are left out. */
  readonly wasted?: number;
  /** Only if the file tells. */
  readonly playedAt?: string;
}

/** A file that has been read as far as its board, which every format has before the mouse. */
export interface Recording {
  readonly board: Board;
  readRest(): Replay;
}

/** RAWVF's names: a button's letter, then `c` for a press or `r` for a release. `sc` is `lc` with Shift. */
export const ACTIONS = ["lc", "lr", "rc", "rr", "mc", "mr", "sc"] as const;
export type Action = (typeof ACTIONS)[number];

interface Settings {
  /** Whether a right click turns a flag into a question mark. */
  readonly questionMarks: boolean;
  readonly cellPixels?: number;
}

interface Claims {
  readonly won?: boolean;
  readonly playedAt?: Date;
}

const CLASSIC_CELL_PIXELS = 16;
const MOST_IMPORTED_MOVES = 5000;

export class Mouse {
  questionMarks: boolean;
  readonly #layout: Layout;
  readonly #size: Size;
  readonly #cells: Cells;
  readonly #cellPixels: number;
  readonly #down = { l: false, r: false, m: false };
  readonly #clicks: { readonly move: LoggedMove; readonly isUseful: boolean }[] = [];
  #isUntouched = true;
  #isShifted = false;
  /** The left button has been part of a chord, so its release reveals nothing. */
  #hasChorded = false;
  /** The open cell under a right press, which is a click of its own only if no chord follows. */
  #idleRightPress: Point | undefined;
  #ms = -Infinity;
  #startMs: number | undefined;

  constructor({ layout }: Board, { questionMarks, cellPixels = CLASSIC_CELL_PIXELS }: Settings) {
    if (cellPixels === 0) refuse("It is damaged: its cells are 0 pixels wide.");
    const game = gameFromLayout(layout, 0);
    this.questionMarks = questionMarks;
    this.#layout = layout;
    this.#size = game.config;
    this.#cells = new Cells(game, () => game.minefield as Minefield);
    this.#cellPixels = cellPixels;
  }

  get isOver(): boolean {
    return isOver(this.#cells);
  }

  /** The pixel is counted from the board's top left corner. */
  act(action: Action, ms: number, pixel: Point): void {
    this.#ms = Math.max(this.#ms, ms);
    // Some programs start to record at the release that starts the clock.
    if (this.#isUntouched && action === "lr") this.#down.l = true;
    this.#isUntouched = false;

    const cell = this.cellAt(pixel);
    if (action === "lc" || action === "sc") this.#pressLeft(action === "sc");
    else if (action === "rc") this.#pressRight(cell);
    else if (action === "mc") this.#down.m = true;
    else if (action === "lr") this.#releaseLeft(cell);
    else if (action === "rr") this.#releaseRight(cell);
    else this.#releaseMiddle(cell);
  }

  isDown(button: "l" | "r" | "m"): boolean {
    return this.#down[button];
  }

  /** Nothing if the pixel is off the board. */
  cellAt(pixel: Point): Point | undefined {
    const x = Math.floor(pixel.x / this.#cellPixels);
    const y = Math.floor(pixel.y / this.#cellPixels);
    const { width, height } = this.#size;
    return x >= 0 && x < width && y >= 0 && y < height ? { x, y } : undefined;
  }

  /** For a flag that was set before the recording began. */
  flag(cell: Point | undefined): void {
    this.#click("flag", cell);
  }

  finish({ won, playedAt }: Claims): Replay {
    if (this.#clicks.length === 0) refuse("It has a board, but no click on it.");
    if (won && this.#cells.status !== "won") {
      refuse("It says that the game was won, but by the classic rules its clicks do not win it.");
    }
    const isLong = this.#clicks.length > MOST_IMPORTED_MOVES;
    const moves = this.#clicks
      .filter(({ isUseful }) => isUseful || !isLong)
      .map(({ move }) => move);
    if (moves.length > MOST_IMPORTED_MOVES) {
      const reason = `It has ${moves.length} moves, and a replay may have ${MOST_IMPORTED_MOVES}.`;
      throw new RuleError("too_large", reason);
    }
    return {
      layout: this.#layout,
      moves,
      ...(!this.isOver && { resigned: true }),
      ...(isLong && { wasted: this.#clicks.length - moves.length }),
      ...(playedAt && { playedAt: playedAt.toISOString() }),
    };
  }

  #pressLeft(isShifted: boolean): void {
    this.#down.l = true;
    this.#isShifted = isShifted;
    this.#hasChorded = false;
  }

  #releaseLeft(cell: Point | undefined): void {
    if (!this.#down.l) return;
    this.#down.l = false;
    if (this.#down.r || (this.#isShifted && !this.#hasChorded)) this.#chord(cell);
    else if (!this.#hasChorded && !this.#down.m) this.#click("reveal", cell);
  }

  #pressRight(cell: Point | undefined): void {
    this.#down.r = true;
    this.#idleRightPress = undefined;
    if (!cell || this.#down.l || this.#down.m) return;
    const state = this.#cells.cells[cellId(this.#size, cell)];
    if (state === OPEN) this.#idleRightPress = cell;
    else if (state === FLAGGED) this.#click(this.questionMarks ? "question" : "unmark", cell);
    else this.#click(state === QUESTIONED ? "unmark" : "flag", cell);
  }

  #releaseRight(cell: Point | undefined): void {
    if (!this.#down.r) return;
    this.#down.r = false;
    if (this.#down.l) this.#chord(cell);
    else this.#click("flag", this.#idleRightPress);
  }

  #releaseMiddle(cell: Point | undefined): void {
    if (!this.#down.m) return;
    this.#down.m = false;
    this.#chord(cell);
  }

  #chord(cell: Point | undefined): void {
    this.#hasChorded = true;
    this.#idleRightPress = undefined;
    this.#click("chord", cell);
  }

  #click(kind: MoveKind, cell: Point | undefined): void {
    if (!cell || this.isOver) return;
    if (this.#clicks.length === MAX_MOVES_PER_GAME) {
      throw new RuleError("too_large", `It has over ${MAX_MOVES_PER_GAME} clicks.`);
    }
    const { x, y } = cell;
    const isUseful = this.#cells.apply({ kind, x, y });
    if (isUseful && kind === "reveal") this.#startMs ??= this.#ms;
    const atMs = this.#startMs === undefined ? 0 : this.#ms - this.#startMs;
    this.#clicks.push({ move: { kind, x, y, atMs }, isUseful });
  }
}
