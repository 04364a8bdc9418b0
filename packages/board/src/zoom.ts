// Sizes the cells to the room that the board has, and zooms without losing the player's place.
import type { Size } from "@minesweeper/engine";

/** Rather than fit with cells smaller than this, a board scrolls. */
const LEAST_FITTED_PX = 20;
const MOST_FITTED_PX = 60;
const SCROLLING_PX = 28;
const LEAST_PX = 10;
const MOST_PX = 96;
const SCROLLBAR_PX = 12;
const ZOOM = 1.75;

interface ScreenPoint {
  readonly clientX: number;
  readonly clientY: number;
}

export interface Zooming {
  /** The height of its box sets the size of the cells. Otherwise they fit it as well as they can. */
  readonly fitsHeight?: boolean;
  readonly isZoomed?: boolean;
  /** A pinch has zoomed in, or back out. */
  readonly onZoom?: (isZoomed: boolean) => void;
}

/** Gives the function to call when `isZoomed` has changed. */
export function fitAndZoom(
  scroller: HTMLElement,
  board: HTMLElement,
  size: Size,
  wanted: () => Zooming,
  signal: AbortSignal,
): () => void {
  let fitted = SCROLLING_PX;
  let cell = fitted;
  let isZoomed = false;
  let spread = 0;

  function fit(): void {
    // A board that is not displayed has no size to go by.
    if (scroller.offsetHeight === 0) return;
    fitted = wanted().fitsHeight ? Math.floor(scroller.offsetHeight / size.height) : bestFit();
    applyZoom();
  }

  function bestFit(): number {
    const { offsetWidth: width, offsetHeight: height } = scroller;
    // An upright phone shows a wide board on its side, so that expert fits across it.
    const isTurned =
      size.width > size.height && innerHeight > innerWidth && width / size.width < SCROLLING_PX;
    board.dataset.turned = String(isTurned);
    const [across, down] = isTurned ? [size.height, size.width] : [size.width, size.height];
    const whole = Math.min(width / across, height / down, MOST_FITTED_PX);
    const bar = matchMedia("(pointer: coarse)").matches ? 0 : SCROLLBAR_PX;
    const oneWay = Math.min(Math.max((width - bar) / across, (height - bar) / down), SCROLLING_PX);
    return Math.floor([whole, oneWay].find((px) => px >= LEAST_FITTED_PX) ?? SCROLLING_PX);
  }

  function applyZoom(): void {
    isZoomed = wanted().isZoomed ?? false;
    resize(isZoomed ? fitted * ZOOM : fitted, placeOfPlayer());
  }

  /** The spot on the board that is at `anchor` stays there. */
  function resize(px: number, anchor: ScreenPoint): void {
    const before = board.getBoundingClientRect();
    cell = Math.max(LEAST_PX, Math.min(MOST_PX, px));
    // Whole pixels keep the lines between cells even.
    board.style.setProperty("--cell", `${Math.round(cell)}px`);
    const after = board.getBoundingClientRect();
    const scale = after.width / before.width;
    scroller.scrollBy(
      after.left + (anchor.clientX - before.left) * scale - anchor.clientX,
      after.top + (anchor.clientY - before.top) * scale - anchor.clientY,
    );
    markHiddenSides();
  }

  /** A phone shows no scroll bar, so a shadow tells on which sides the board goes on. */
  function markHiddenSides(): void {
    const { scrollLeft: left, scrollTop: top } = scroller;
    const right = scroller.scrollWidth - scroller.clientWidth - left;
    const bottom = scroller.scrollHeight - scroller.clientHeight - top;
    for (const [side, hiddenPx] of Object.entries({ left, top, right, bottom })) {
      scroller.toggleAttribute(`data-more-${side}`, hiddenPx > 2);
    }
  }

  /** The cell that was played last if it is in view, or else the middle of the view. */
  function placeOfPlayer(): ScreenPoint {
    const view = scroller.getBoundingClientRect();
    const last = board.querySelector(".cursor")?.getBoundingClientRect();
    const { x, y, width, height } = last && isWithin(last, view) ? last : view;
    return { clientX: x + width / 2, clientY: y + height / 2 };
  }

  function pinch(factor: number, anchor: ScreenPoint): void {
    const isWhole =
      board.offsetWidth <= scroller.offsetWidth && board.offsetHeight <= scroller.offsetHeight;
    resize(isWhole ? Math.max(Math.min(cell, fitted), cell * factor) : cell * factor, anchor);
    // The Zoom button follows, so that it leads back to the fitted board.
    isZoomed = Math.round(cell) > fitted;
    wanted().onZoom?.(isZoomed);
  }

  function onTouch(event: TouchEvent): void {
    const [one, other] = Array.from(event.touches);
    if (!one || !other) return;
    const latest = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const clientX = (one.clientX + other.clientX) / 2;
    const clientY = (one.clientY + other.clientY) / 2;
    if (event.type === "touchmove" && spread) {
      if (event.cancelable) event.preventDefault();
      pinch(latest / spread, { clientX, clientY });
    }
    spread = latest;
  }

  /** A pinch on a touchpad arrives as the wheel with Ctrl. */
  function onWheel(event: WheelEvent): void {
    if (!event.ctrlKey) return;
    event.preventDefault();
    pinch(Math.exp(-Math.max(-20, Math.min(20, event.deltaY)) / 100), event);
  }

  const observer = new ResizeObserver(fit);
  fit();
  observer.observe(scroller, { box: "border-box" });
  signal.addEventListener("abort", () => observer.disconnect());
  addEventListener("touchstart", onTouch, { signal });
  scroller.addEventListener("touchmove", onTouch, { signal, passive: false });
  scroller.addEventListener("scroll", markHiddenSides, { signal });
  scroller.addEventListener("wheel", onWheel, { signal, passive: false });
  // A pinch has set its own size already.
  return () => isZoomed !== wanted().isZoomed && applyZoom();
}

function isWithin(inner: DOMRect, outer: DOMRect): boolean {
  const { left, right, top, bottom } = inner;
  return left >= outer.left && right <= outer.right && top >= outer.top && bottom <= outer.bottom;
}
