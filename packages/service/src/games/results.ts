// Tells the subjects of the moments in a game that go into a player's records.
import { isOver, OPEN } from "@minesweeper/engine";
import { dueKeysOf } from "../platform/jobs.ts";
import type { Services } from "../services.ts";
import type { Edit, SavedGame, UnsavedGame } from "./game.ts";
import { countsInStatistics, kindOfGame } from "./kind.ts";
import { fromItem, type GameItem, saveGame } from "./store.ts";

/** Call it before a move is saved. It gives what the subjects add to that write, if the move begins the game. */
export async function recordBeginning(
  services: Services,
  saved: UnsavedGame,
  { game }: Edit,
): Promise<Edit> {
  const begins = !saved.game.cells.includes(OPEN) && game?.cells.includes(OPEN);
  const edit = {};
  if (!begins || !countsInStatistics(await kindOfGame(services, saved), saved)) return edit;
  for (const { onBegin } of await services.subjects())
    Object.assign(edit, await onBegin?.(services, saved));
  return edit;
}

/** Call it before a game is deleted or given a hint, so that no failure lets a player avoid a loss for free. */
export async function recordWithdrawal(services: Services, saved: SavedGame): Promise<void> {
  if (isOver(saved.game) || !countsInStatistics(await kindOfGame(services, saved), saved)) return;
  for (const { onWithdrawal } of await services.subjects()) await onWithdrawal?.(services, saved);
}

/** Enters a game that is marked `uncounted` everywhere that it counts, and then takes off the mark. */
export async function recordResult(services: Services, finished: SavedGame): Promise<void> {
  for (const { onResult } of await services.subjects()) await onResult?.(services, finished);
  // The version stays, because nothing that a player can see has changed.
  await saveGame(services, { ...finished, uncounted: undefined }, finished);
}

/** Records those of an owner's results that would otherwise wait for the sweeper. */
export async function recordResultsOf(services: Services, owner: string): Promise<void> {
  for await (const key of dueKeysOf(services.table, "record-result", owner)) {
    const item = await services.table.get<GameItem>(key);
    if (item?.uncounted) await recordResult(services, fromItem(item));
  }
}
