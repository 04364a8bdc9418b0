import type { Point, Size } from "@minesweeper/engine";
import type { Gesture } from "./gesture.ts";

const STEPS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  Home: { x: -Infinity, y: 0 },
  End: { x: Infinity, y: 0 },
  PageUp: { x: 0, y: -10 },
  PageDown: { x: 0, y: 10 },
};

const GESTURES: Readonly<Record<string, Gesture>> = { enter: "open", " ": "open", f: "mark" };

/** The key in lower case, unless it is part of one of the browser's shortcuts. */
export function plainKey({ key, code, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  if (ctrlKey || metaKey || altKey) return "";
  // A keyboard for another script has no F, so the key in its place counts.
  const isOtherScript = code.startsWith("Key") && /[^ -~]/.test(key);
  return (isOtherScript ? code.slice("Key".length) : key).toLowerCase();
}

export function gestureOf(event: KeyboardEvent): Gesture | undefined {
  return GESTURES[plainKey(event)];
}

/** Where a key takes the cursor. On a board that is shown turned, the arrows follow the screen. */
export function stepFrom(cursor: Point, event: KeyboardEvent, turned: boolean): Point | undefined {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey) return undefined;
  const [across, down] = turned ? [step.y, step.x] : [step.x, step.y];
  return { x: cursor.x + across, y: cursor.y + down };
}

export function keptWithin({ width, height }: Size, { x, y }: Point): Point {
  return { x: Math.max(0, Math.min(width - 1, x)), y: Math.max(0, Math.min(height - 1, y)) };
}
