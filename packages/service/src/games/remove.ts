// A game and the pages of its log are separate items, so removing one takes steps. The first marks
// the game, which hides it and stops racing moves. Its item goes last, since it carries that mark.
import { DAY_MS, dayOf } from "../platform/keys.ts";
import { CONFLICT, type HasTime, orLeaveToSweeper, retryOnConflict } from "../platform/retry.ts";
import type { Services } from "../services.ts";
import { saveNextVersion } from "./change.ts";
import { checkAllowed, PUBLIC, type SavedGame } from "./game.ts";
import { findGame, type GameRequest } from "./read.ts";
import { gamesIdleBefore, mayExpire, removeGame, removePagesBefore, saveGame } from "./store.ts";

export async function deleteGame(services: Services, request: GameRequest): Promise<void> {
  const deleted = await retryOnConflict<SavedGame>(services, async () => {
    const loaded = await findGame(services, { ...request, intent: "delete" });
    checkAllowed(loaded, "delete");
    // Deleting must neither erase a loss nor avoid one.
    await services.endStreak(services, loaded);
    if (loaded.uncounted) await services.recordResult(services, loaded);
    return (
      (await saveNextVersion(services, loaded, { deleted: true, uncounted: undefined })) ?? CONFLICT
    );
  });
  await orLeaveToSweeper(removeDeletedGame(services, deleted));
}

export async function removeDeletedGame(services: Services, deleted: SavedGame): Promise<void> {
  await removePagesBefore(services.table, deleted, deleted.version);
  await removeGame(services, deleted);
}

/** Removes the pages of the game that this one has replaced. */
export async function removeReplacedGame(services: Services, successor: SavedGame): Promise<void> {
  await removePagesBefore(services.table, successor, successor.firstVersion);
  await saveGame(services, { ...successor, replacing: undefined }, successor);
}

type IsGuest = (owner: string) => Promise<boolean>;

/** DynamoDB's own expiry would take a game and leave its pages, and the embedded store has none. */
export async function expireIdleGames(
  services: Services,
  hasTime: HasTime,
  isGuest: IsGuest,
): Promise<void> {
  const { table, clock, settings } = services;
  if (settings.guestGameDays === undefined) return;
  for await (const idle of gamesIdleBefore(
    table,
    dayOf(clock() - settings.guestGameDays * DAY_MS),
  )) {
    if (!hasTime()) return;
    await orLeaveToSweeper(expire(services, idle, isGuest));
  }
}

/** A move at the last moment makes this write fail, and the game stays. */
async function expire(services: Services, idle: SavedGame, isGuest: IsGuest): Promise<void> {
  if (!mayExpire(idle) || idle.uncounted) return;
  if (idle.owner && idle.owner !== PUBLIC && !(await isGuest(idle.owner))) {
    await saveGame(services, { ...idle, kept: true }, idle);
    return;
  }
  const deleted = await saveNextVersion(services, idle, { deleted: true });
  if (deleted) await removeDeletedGame(services, deleted);
}
