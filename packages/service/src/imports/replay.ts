// Plays a game that was timed elsewhere, and believes nothing of it but the mines, the moves and their times.
import type { ImportRequest } from "@minesweeper/contract/imports";
import {
  checkCoordinate,
  type Game,
  gameFromLayout,
  hasSpareLives,
  isOver,
  type LoggedMove,
  type Minefield,
} from "@minesweeper/engine";
import { Board } from "@minesweeper/engine/board";
import { ApiError } from "../platform/errors.ts";

export function replayed(
  sent: ImportRequest,
  playedAt: number,
): { game: Game; tail: LoggedMove[] } {
  const { layout, moves, gameConfig: { lives = 1, start } = {}, resigned, wasted = 0 } = sent;
  const fresh = gameFromLayout(layout, playedAt, {
    ...(lives > 1 && { lives }),
    ...(start && { start }),
  });
  const { config } = fresh;
  const board = new Board(fresh, () => fresh.minefield as Minefield);
  const tail: LoggedMove[] = [];
  let clockStart: number | undefined;
  let elapsedMs = 0;

  for (const [index, { kind, x, y, atMs }] of moves.entries()) {
    const name = `moves[${index}]`;
    const before = moves[index - 1]?.atMs ?? atMs;
    if (atMs < before)
      refuse(
        `${name}.atMs must not be before that of the move before it, ${before}; received ${atMs}.`,
      );
    if (isOver(board))
      refuse(`${name} comes after the end: the move before it ${board.status} the game.`);
    checkCoordinate(`${name}.x`, x, config.width);
    checkCoordinate(`${name}.y`, y, config.height);

    const changed = board.apply({ kind, x, y });
    if (changed && kind === "reveal") clockStart ??= atMs;
    elapsedMs = atMs - (clockStart ?? atMs);
    if (changed) tail.push({ kind, x, y, atMs: elapsedMs });
  }
  if (!isOver(board) && !resigned)
    refuse("The moves neither win nor lose the game. Send resigned: true if it was given up.");

  const game: Game = {
    ...fresh,
    cells: board.cells,
    status: board.status === "won" ? "won" : "lost",
    clicks: moves.length + wasted,
    wasted: moves.length + wasted - tail.length,
    startedAt: playedAt,
    elapsedMs,
    livesLost: hasSpareLives(config) ? board.livesLost : undefined,
  };
  return { game, tail };
}

function refuse(reason: string): never {
  throw new ApiError("invalid_request", reason);
}
