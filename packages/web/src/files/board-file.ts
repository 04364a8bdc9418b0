import type { Replay } from "@minesweeper/client";
import { parseLayout } from "@minesweeper/engine";
import { type Board, writeMbf, writeText } from "@minesweeper/files";

export type BoardFormat = "txt" | "mbf";

export function boardFile(board: Board, format: BoardFormat): File {
  const { width, height, mines } = parseLayout(board.layout);
  const content = format === "mbf" ? writeMbf(board.layout) : writeText(board);
  return new File([content], `board-${width}x${height}-${mines}.${format}`);
}

/** A no-guess board needs no guess only from the cell at which it was begun. */
export function boardOf({ layout, gameConfig, moves }: Replay): Board {
  const first = gameConfig.noGuess ? moves.find(({ kind }) => kind === "reveal") : undefined;
  return { layout, start: gameConfig.start ?? (first && { x: first.x, y: first.y }) };
}
