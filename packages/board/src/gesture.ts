import type { Point } from "@minesweeper/engine";

/**
 * What the player asks of a cell, whatever the device. `open` reveals it or chords it, `mark` steps
 * through flag and question mark, and `flag` sets or clears a flag, or chords a number.
 */
export type Gesture = "open" | "reveal" | "chord" | "mark" | "flag";

/** What the mouse and the fingers need of a board. */
export interface Controls {
  /** The cell of this board that the event is on. */
  cellUnder(event: Event): Point | null;
  /** Whether the cell is open, or about to be. */
  isOpen(point: Point): boolean;
  isFlagMode(): boolean;
  clickChords(): boolean;
  isSecondClick(at: MouseEvent | Touch): boolean;
  /** Shows a cell as held down, or none. A held `flag` shows what letting go will do. */
  press(point: Point | null, gesture?: Gesture): void;
  act(gesture: Gesture, point: Point): void;
}
