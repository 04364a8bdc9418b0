// The main API's JSON for a game, made from the player's view alone.
import type {
  BoardCells,
  GameAnswer,
  GameState,
  Progress,
  RowCells,
  ShownCell,
  View,
} from "@minesweeper/contract/games";
import {
  type CellView,
  changesBetween,
  isOver,
  type PlayerView,
  pointOf,
  rowsOf,
} from "@minesweeper/engine";
import type { Settings } from "../platform/settings.ts";
import type { Change, Described, GameRequest, Snapshot } from "./game.ts";

/** For a route that makes a game, or finds the one that it had made. */
export function newGameReply(body: GameAnswer, isNew: boolean, { publicUrl }: Settings) {
  const headers = { location: `${publicUrl}/game/${body.gameId}` };
  return isNew ? ({ status: 201, body, headers } as const) : ({ status: 200, body } as const);
}

/** `view=changes` lists the changed cells only to a caller who named the version before. Others get them all. */
export function stateAfter(
  { before, after, repeated }: Change,
  {
    body,
    query,
  }: { body: Pick<GameRequest, "version" | "writer">; query: { readonly view: View } },
): GameState {
  const isUpToDate = (body.version ?? body.writer?.version) === before.version && !repeated;
  return query.view === "changes" && isUpToDate
    ? changedState(before, after)
    : gameState(after, query.view);
}

export function gameAnswer(snapshot: Described, as: View): GameAnswer {
  const { id, label, description, view } = snapshot;
  return {
    gameId: id,
    label,
    ...description,
    gameConfig: view.config,
    gameState: gameState(snapshot, as),
  };
}

/** The whole state. A caller who asked for changes gets rows, which bring anyone up to date. */
export function gameState(snapshot: Snapshot, as: View): GameState<BoardCells | RowCells> {
  const cells = as === "board" ? boardCells(snapshot.view) : { rows: rowsOf(snapshot.view) };
  return { ...cells, ...stateWithoutCells(snapshot) };
}

function changedState(before: Snapshot, after: Snapshot): GameState {
  return { changes: changesBetween(before.view, after.view), ...stateWithoutCells(after) };
}

export function stateWithoutCells(snapshot: Snapshot): Progress {
  const { version, view, unrankedReason, assisted, concealedUntil } = snapshot;
  const { config, status, minesLeft, livesLeft, elapsedMs, stats } = view;
  const progress = {
    version,
    status,
    minesLeft,
    livesLeft,
    elapsedMs,
    ranked: !unrankedReason,
    unrankedReason,
    assisted,
  };
  if (!isOver(view) && livesLeft === config.lives) return progress;
  const exploded = idsOf(view, ({ open, mine }) => open && mine === true);
  return {
    ...progress,
    exploded,
    stats: stats ?? undefined,
    concealedUntil: timestampOf(concealedUntil),
  };
}

/** Gives nothing for a time that is not known. */
export function timestampOf(time: number | undefined): string | undefined {
  return time === undefined || time === Infinity ? undefined : new Date(time).toISOString();
}

function boardCells(view: PlayerView): BoardCells {
  const board: ShownCell[] = [];
  for (const [id, { open, mine, number }] of view.cells.entries()) {
    const value = mine ? -1 : (number ?? 0);
    if (open || mine) board.push({ id, ...pointOf(view.config, id), value });
  }
  return {
    board,
    flagged: idsOf(view, ({ mark }) => mark === "flag"),
    questioned: idsOf(view, ({ mark }) => mark === "question"),
  };
}

function idsOf({ cells }: PlayerView, matches: (cell: CellView) => boolean): number[] {
  const ids: number[] = [];
  cells.forEach((cell, id) => {
    if (matches(cell)) ids.push(id);
  });
  return ids;
}
