import type { Point, Size } from "@minesweeper/engine";
import { canOpen, isNumber } from "./cells.ts";
import { make, setAttributes, setText } from "./dom.ts";
import { type BoardWords, percent, spokenState } from "./strings.ts";

/** Draws attention to a cell. */
export interface Pin extends Point {
  /** `target` is the cell to play, `mention` one that a hint speaks of, and `player` another's move. */
  readonly kind: "target" | "mention" | "player";
  readonly spoken: string;
  /** A hint's letter, or a player's name. */
  readonly letter?: string;
  /** Which of the colours `--mines-player-0` and so on. */
  readonly colour?: number;
}

export type Chances = readonly (number | null)[];

export interface RowLook {
  readonly symbols: string;
  readonly cursorX: number | null;
  readonly pins: readonly Pin[];
  readonly chances: Chances | undefined;
  readonly strings: BoardWords;
}

/** The elements of a board's cells. Their ids are their own, as each board has a shadow root. */
export class Grid {
  readonly element = make("div", { role: "grid", class: "board", tabindex: 0 });
  #drawn: RowLook[] = [];

  resize({ width, height }: Size): void {
    const rowOf = (_: unknown, y: number): HTMLElement => {
      const cellOf = (_: unknown, x: number): HTMLElement =>
        make("div", { role: "gridcell", id: idOf({ x, y }) });
      return make("div", { role: "row" }, ...Array.from({ length: width }, cellOf));
    };
    this.element.replaceChildren(...Array.from({ length: height }, rowOf));
    this.element.style.setProperty("--width", String(width));
    this.#drawn = [];
  }

  cellAt({ x, y }: Point): HTMLElement | undefined {
    return this.element.children[y]?.children[x] as HTMLElement | undefined;
  }

  cellUnder(event: Event): Point | null {
    const [target] = event.composedPath();
    if (!(target instanceof Element) || !this.element.contains(target)) return null;
    const [, x, y] = target.id.split("-");
    return x && y ? { x: Number(x), y: Number(y) } : null;
  }

  /** A row is drawn again only when it changes, which keeps a board of 10,000 cells quick. */
  drawRow(y: number, look: RowLook): void {
    const before = this.#drawn[y];
    if (before && looksAlike(before, look)) return;
    this.#drawn[y] = look;
    for (let x = 0; x < look.symbols.length; x++) {
      drawCell(this.cellAt({ x, y }) as HTMLElement, x, look);
    }
  }
}

export function idOf({ x, y }: Point): string {
  return `cell-${x}-${y}`;
}

function looksAlike(one: RowLook, other: RowLook): boolean {
  const fields = ["symbols", "cursorX", "chances", "strings"] as const;
  return (
    fields.every((field) => one[field] === other[field]) &&
    JSON.stringify(one.pins) === JSON.stringify(other.pins)
  );
}

function drawCell(cell: HTMLElement, x: number, look: RowLook): void {
  const symbol = look.symbols[x] as string;
  const chance = look.chances?.[x] ?? null;
  const pin = look.pins.find((pinned) => pinned.x === x);
  // A flag on a certain mine says it all.
  const isInDoubt = canOpen(symbol) || (symbol === "F" && chance !== 1);
  const risk = chance !== null && isInDoubt ? `${percent(chance)}` : undefined;
  const spoken = [spokenState(symbol, look.strings), risk && `${risk}% risk`, pin?.spoken];
  const isWritten = symbol === "?" || (isNumber(symbol) && symbol !== "0");

  setAttributes(cell, {
    class: x === look.cursorX ? "cursor" : undefined,
    "aria-label": spoken.filter(Boolean).join(", "),
    "data-symbol": symbol,
    "data-risk": risk,
    "data-pin": pin?.kind,
    "data-letter": pin?.letter,
  });
  setText(cell, risk ?? (isWritten ? symbol : ""));
  if (risk) cell.style.setProperty("--risk", `${risk}%`);
  if (pin) cell.style.setProperty("--player", `var(--mines-player-${pin.colour}, var(--ink))`);
}
