import { MinesweeperBoard } from "./element.ts";

export type { Game } from "@minesweeper/client";
export { type BoardEvents, type Finish, MinesweeperBoard } from "./element.ts";
export type { Strings } from "./strings.ts";

declare global {
  interface HTMLElementTagNameMap {
    "minesweeper-board": MinesweeperBoard;
  }
}

// A server that renders the host's page has no elements, and a page may load this twice.
if (globalThis.customElements && !customElements.get("minesweeper-board")) {
  customElements.define("minesweeper-board", MinesweeperBoard);
}
