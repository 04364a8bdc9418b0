import type { Point } from "@minesweeper/engine";
import { canOpen, cellsUnder, PRESSED, type Rows, sizeOf, symbolAt, withSymbol } from "./cells.ts";
import { addStyles, make, setAttributes } from "./dom.ts";
import type { DoubleClicks } from "./double-click.ts";
import type { Controls, Gesture } from "./gesture.ts";
import { type Chances, Grid, idOf, type Pin } from "./grid.ts";
import { gestureOf, keptWithin, stepFrom } from "./keyboard.ts";
import { listenToMouse } from "./mouse.ts";
import { BOARD_WORDS, type BoardWords, fill } from "./strings.ts";
import { listenToTouch } from "./touch.ts";
import { fitAndZoom, type Zooming } from "./zoom.ts";

export interface Shown extends Zooming {
  readonly rows: Rows;
  /** Each new list is scrolled into view. */
  readonly pins?: readonly Pin[];
  /** Leaves the view and the cursor where they are, for pins that change with every edit. */
  readonly keepsView?: boolean;
  /** Pins that must not move the view or the cursor, such as other players' moves. */
  readonly tags?: readonly Pin[];
  readonly chances?: readonly Chances[];
  /** Without it, the board can only be read. */
  readonly onGesture?: (gesture: Gesture, point: Point) => void;
  /** Swaps what a tap and a long press do. A click flags too, as a laptop may have both. */
  readonly flagMode?: boolean;
  /** Whether a left click on a number chords it, as it does by default. */
  readonly clickChords?: boolean;
  readonly strings?: BoardWords;
}

interface Held {
  readonly point: Point;
  readonly gesture?: Gesture;
}

/** A board that draws rows and tells of gestures, and knows nothing of games. */
export class BoardView {
  readonly #grid = new Grid();
  readonly #scroller = make("div", { class: "board-window" }, this.#grid.element);
  /** It fills the nearest positioned box around it. */
  readonly element = make("div", { class: "view" }, this.#scroller, make("div", { class: "more" }));
  readonly #doubleClicks: DoubleClicks;
  #shown: Shown = { rows: [] };
  #held: Held | null = null;
  #cursor: Point = { x: 0, y: 0 };
  #listening: AbortController | undefined;
  #applyZoom = (): void => {};

  /** Its `element` belongs in `root`, which gets its styles and may hold no other board. */
  constructor(root: ShadowRoot, doubleClicks: DoubleClicks) {
    this.#doubleClicks = doubleClicks;
    addStyles(root, BOARD_CSS);
    this.#grid.element.addEventListener("keydown", (event) => this.#onKeyDown(event));
  }

  set(shown: Shown): void {
    const before = this.#shown;
    const [was, size] = [sizeOf(before.rows), sizeOf(shown.rows)];
    this.#shown = shown;
    if (size.width !== was.width || size.height !== was.height) {
      this.stop();
      this.#grid.resize(size);
      this.#cursor = keptWithin(size, this.#cursor);
    }
    this.#draw();
    if (!this.#listening) this.#listen();
    else if (shown.isZoomed !== before.isZoomed) this.#applyZoom();

    if (shown.pins === before.pins || shown.keepsView) return;
    // The target comes last, so that it is in view even if the pins do not all fit.
    for (const pin of shown.pins ?? []) this.#scrollTo(pin);
    const target = shown.pins?.find(({ kind }) => kind === "target");
    if (target) this.#moveCursor(target);
  }

  focus(): void {
    this.#grid.element.focus({ preventScroll: true });
  }

  /** Takes its listeners off the window, until the next `set`. */
  stop(): void {
    this.#listening?.abort();
    this.#listening = undefined;
    this.#held = null;
  }

  #listen(): void {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const controls: Controls = {
      cellUnder: (event) => this.#grid.cellUnder(event),
      isOpen: (point) => /[\dX_]/.test(symbolAt(this.#shown.rows, point)),
      isFlagMode: () => this.#shown.flagMode ?? false,
      clickChords: () => this.#shown.clickChords ?? true,
      isSecondClick: (at) => this.#doubleClicks.isSecondClick(at),
      press: (point, gesture) => {
        if (!point && !this.#held) return;
        this.#held = point && { point, gesture };
        this.#draw();
      },
      act: (gesture, point) => {
        this.#cursor = point;
        this.#draw();
        this.#shown.onGesture?.(gesture, point);
      },
    };
    const [scroller, board, size] = [this.#scroller, this.#grid.element, sizeOf(this.#shown.rows)];
    this.#applyZoom = fitAndZoom(scroller, board, size, () => this.#shown, signal);
    listenToMouse(board, controls, signal);
    listenToTouch(scroller, controls, signal);
  }

  #onKeyDown(event: KeyboardEvent): void {
    const step = stepFrom(this.#cursor, event, this.#grid.element.dataset.turned === "true");
    const gesture = gestureOf(event);
    if (step) this.#moveCursor(step);
    if (gesture && !event.repeat && !this.#doubleClicks.isSecondKeyPress(event)) {
      this.#shown.onGesture?.(gesture, this.#cursor);
    }
    if (!step && !gesture) return;
    // The page around the board may have its own use for these keys.
    event.preventDefault();
    event.stopPropagation();
  }

  #moveCursor(to: Point): void {
    this.#cursor = keptWithin(sizeOf(this.#shown.rows), to);
    this.#draw();
    this.#scrollTo(this.#cursor);
  }

  #scrollTo(point: Point): void {
    this.#grid.cellAt(point)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #draw(): void {
    const { rows, pins = [], tags = [], chances, onGesture, strings = BOARD_WORDS } = this.#shown;
    const cursor = this.#cursor;
    setAttributes(this.#grid.element, {
      "aria-label": fill(strings.minefield, { ...sizeOf(rows) }),
      "aria-readonly": !onGesture,
      "aria-activedescendant": idOf(cursor),
    });
    const shown = this.#held && onGesture ? withHeld(rows, this.#held) : rows;
    for (const [y, symbols] of shown.entries()) {
      this.#grid.drawRow(y, {
        symbols,
        cursorX: cursor.y === y ? cursor.x : null,
        pins: [...pins, ...tags].filter((pin) => pin.y === y),
        chances: chances?.[y],
        strings,
      });
    }
  }
}

function withHeld(rows: Rows, { point, gesture }: Held): Rows {
  const symbol = symbolAt(rows, point);
  if (gesture === "flag" && canOpen(symbol)) return withSymbol(rows, [point], "F");
  if (gesture === "flag" && symbol === "F") return withSymbol(rows, [point], ".");
  return withSymbol(rows, cellsUnder(rows, point), PRESSED);
}
