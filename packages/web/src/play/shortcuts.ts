import { plainKey } from "@minesweeper/board/keyboard";
import { useLayoutEffect } from "preact/hooks";
import { focusBoard } from "../focus.ts";

/** Keys that work wherever the focus is, except in a dialog, a list or a field. An arrow leads to the board. */
export function useShortcuts(actions: Readonly<Record<string, () => void>>): void {
  function onKeyDown(event: KeyboardEvent): void {
    const isTyped = (event.target as Element).matches(
      "select, textarea, input:not([type=checkbox], [type=file])",
    );
    if (isTyped || document.querySelector("dialog[open]")) return;
    const key = plainKey(event);
    if (key.startsWith("arrow")) {
      focusBoard();
      event.preventDefault();
    } else if (!event.repeat) actions[key]?.();
  }

  useLayoutEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}
