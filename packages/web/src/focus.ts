export function focusBoard(): void {
  const board = document.querySelector(".board-host")?.shadowRoot;
  const target = board?.querySelector<HTMLElement>("[role=grid]") ?? document.querySelector("main");
  target?.focus({ preventScroll: true });
}

/** When the focused control goes away, the focus moves to the board, or else to the page's content. */
export function keepFocus(): void {
  let focused: Element | null = null;
  addEventListener("focusin", () => {
    focused = document.activeElement;
  });
  new MutationObserver(() => {
    if (focused && !focused.isConnected && document.activeElement === document.body) focusBoard();
  }).observe(document.body, { childList: true, subtree: true });
}
