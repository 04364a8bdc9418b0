import type { Point } from "@minesweeper/engine";
import type { Controls, Gesture } from "./gesture.ts";

const LEFT = 0;
const MIDDLE = 1;
const RIGHT = 2;
const LEFT_AND_RIGHT_HELD = 3;

/**
 * As in the original: a cell opens on release, wherever the press has slid to, and a mark is set
 * on the press. These are mouse events because pointer events leave out a second button.
 */
export function listenToMouse(board: HTMLElement, controls: Controls, signal: AbortSignal): void {
  let held: "click" | "chord" | null = null;
  /** A right press on an open cell is a wasted click, unless it becomes the first half of a chord. */
  let idleMark: Point | null = null;

  function onDown(event: MouseEvent): void {
    const cell = controls.cellUnder(event);
    if (!cell || event.button > RIGHT || controls.isSecondClick(event)) return;
    // The middle button would start to scroll.
    if (event.button === MIDDLE) event.preventDefault();

    idleMark = null;
    if (event.button === MIDDLE || event.buttons === LEFT_AND_RIGHT_HELD) held = "chord";
    else if (event.button === LEFT && !event.ctrlKey) held = "click";
    else if (controls.isOpen(cell)) idleMark = cell;
    else controls.act("mark", cell);
    onOver(event);
  }

  function gestureOn(cell: Point): Gesture {
    if (held === "chord") return "chord";
    if (controls.isOpen(cell) && !controls.clickChords()) return "reveal";
    return controls.isFlagMode() ? "flag" : "open";
  }

  function onOver(event: MouseEvent): void {
    if (!held) return;
    const cell = controls.cellUnder(event);
    controls.press(cell && gestureOn(cell) !== "reveal" ? cell : null);
  }

  function onUp(event: MouseEvent): void {
    if (idleMark && controls.isOpen(idleMark)) controls.act("mark", idleMark);
    const cell = held && controls.cellUnder(event);
    const gesture = cell && gestureOn(cell);
    letGo();
    if (cell && gesture) controls.act(gesture, cell);
  }

  function letGo(): void {
    held = null;
    idleMark = null;
    controls.press(null);
  }

  // Scrolling would slide another cell under the press.
  board.addEventListener("wheel", letGo, { signal, passive: true });
  board.addEventListener("mousedown", onDown, { signal });
  board.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  // A move from one cell to the next is not told outside their shadow root.
  board.addEventListener("mouseover", onOver, { signal });
  board.addEventListener("mouseleave", () => held && controls.press(null), { signal });
  addEventListener("mouseup", onUp, { signal, capture: true });
}
