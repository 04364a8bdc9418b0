import type { Point } from "@minesweeper/engine";
import type { Controls, Gesture } from "./gesture.ts";

const LONG_PRESS_MS = 350;
/** A finger that travels further is scrolling. */
const SLACK_PX = 10;
/** A board that has not scrolled for this many frames has come to rest. */
const REST_FRAMES = 8;

interface Press {
  readonly cell: Point;
  readonly landed: Touch;
  readonly timer: number;
  isLong: boolean;
}

/**
 * A touch becomes a move only when it ends, and only if it was one finger that stayed in place on
 * a board at rest. Until then it could still turn into a scroll or a pinch. These are touch events
 * because they tell of every finger, and go on while the browser scrolls.
 */
export function listenToTouch(
  scroller: HTMLElement,
  controls: Controls,
  signal: AbortSignal,
): void {
  let press: Press | undefined;
  /** Whether the last touch scrolled, so that any scrolling since is a glide. */
  let wasFlung = false;
  let framesUntilRest = 0;

  function onStart(event: TouchEvent): void {
    release();
    const cell = controls.cellUnder(event);
    const [landed, second] = Array.from(event.touches);
    if (!cell) wasFlung = false;
    if (!cell || !landed || second || framesUntilRest > 0 || controls.isSecondClick(landed)) return;
    press = { cell, landed, timer: setTimeout(onLongPress, LONG_PRESS_MS), isLong: false };
    controls.press(cell);
  }

  function onLongPress(): void {
    if (!press) return;
    press.isLong = true;
    controls.press(press.cell, gestureOf(press));
    // Not in every browser, and refused before the first tap on the page.
    if (navigator.userActivation.hasBeenActive) navigator.vibrate?.(20);
  }

  function onMove({ changedTouches }: TouchEvent): void {
    const now = changedTouches[0];
    if (!press || !now) return;
    const { clientX, clientY } = press.landed;
    if (Math.hypot(now.clientX - clientX, now.clientY - clientY) > SLACK_PX) release();
  }

  function onEnd(event: TouchEvent): void {
    // Or the browser would repeat the touch as mouse events.
    if (event.cancelable) event.preventDefault();
    onMove(event);
    const ended = release();
    wasFlung = !ended;
    if (ended) controls.act(gestureOf(ended), ended.cell);
    else onScroll();
  }

  /**
   * A flung board glides on, and the touch that stops it is no move. Rest is counted in frames, not
   * by the clock: while a phone stutters, time passes and the glide's events do not come.
   */
  function onScroll(): void {
    if (!wasFlung) return;
    release();
    if (framesUntilRest === 0) requestAnimationFrame(countDown);
    framesUntilRest = REST_FRAMES;
  }

  function countDown(): void {
    if (--framesUntilRest > 0) requestAnimationFrame(countDown);
  }

  function release(): Press | undefined {
    const released = press;
    press = undefined;
    clearTimeout(released?.timer);
    if (released) controls.press(null);
    return released;
  }

  function gestureOf({ isLong }: Press): Gesture {
    return isLong === controls.isFlagMode() ? "open" : "flag";
  }

  // On the window, since a second finger may land beside the board, and the page may glide too.
  addEventListener("touchstart", onStart, { signal, capture: true });
  addEventListener("scroll", onScroll, { signal, capture: true });
  scroller.addEventListener("touchmove", onMove, { signal, passive: true });
  scroller.addEventListener("touchend", onEnd, { signal });
  scroller.addEventListener("touchcancel", release, { signal });
  scroller.addEventListener("scroll", onScroll, { signal });
}
