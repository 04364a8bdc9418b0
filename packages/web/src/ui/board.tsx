import { DoubleClicks } from "@minesweeper/board/double-click";
import { BoardView, type Shown } from "@minesweeper/board/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clickChords, largeCells } from "../preferences.ts";

/** It outlasts any one board, as the first click of two may be what brings a board up. */
const doubleClicks = new DoubleClicks(window);

/** The board of `<minesweeper-board>`, without its frame and its game. */
export function Board(props: Shown): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<BoardView>(null);
  const shown: Shown = {
    clickChords: clickChords.value,
    isZoomed: largeCells.value,
    onZoom: (isZoomed) => (largeCells.value = isZoomed),
    ...props,
  };

  useLayoutEffect(() => {
    const root = (host.current as HTMLElement).attachShadow({ mode: "open" });
    const board = new BoardView(root, doubleClicks);
    root.append(board.element);
    view.current = board;
    return () => board.stop();
  }, []);
  useLayoutEffect(() => view.current?.set(shown));

  return <div class="board-host" ref={host} />;
}
