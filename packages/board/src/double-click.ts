const DOUBLE_CLICK_MS = 500;
const NEARBY_PX = 40;

/**
 * Resume, a dialog or a notice goes away at the first click of a double click, and the second
 * would land on the cell beneath. A board asks here before it takes a press for a move.
 */
export class DoubleClicks {
  #last: { readonly event: MouseEvent; readonly at: number } | undefined;

  /** `around` holds whatever can lie over a board. */
  constructor(around: GlobalEventHandlers) {
    around.addEventListener(
      "click",
      (event) => {
        const isOnBoard = event.composedPath().some((node) => (node as Element).role === "grid");
        if (!isOnBoard) this.#last = { event, at: Date.now() };
      },
      { capture: true },
    );
    around.addEventListener(
      "keydown",
      ({ key }) => {
        if (key !== "Enter" && key !== " ") this.#last = undefined;
      },
      { capture: true },
    );
  }

  isSecondClick({ clientX, clientY }: MouseEvent | Touch): boolean {
    const first = this.#recentClick();
    return !!first && Math.hypot(clientX - first.clientX, clientY - first.clientY) < NEARBY_PX;
  }

  /** A button that Enter or Space has just pressed may have passed the focus to the board. */
  isSecondKeyPress({ key }: KeyboardEvent): boolean {
    return (key === "Enter" || key === " ") && this.#recentClick()?.detail === 0;
  }

  #recentClick(): MouseEvent | undefined {
    const last = this.#last;
    return last && Date.now() - last.at < DOUBLE_CLICK_MS ? last.event : undefined;
  }
}
