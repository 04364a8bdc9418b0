// A game and the pages of its log are separate items, so removing one takes steps. The first marks
// the game, which hides it and stops racing moves. Its item goes last, since it carries that mark.
import { orLeaveToSweeper } from "../platform/jobs.ts";
import type { HasTime } from "../platform/time.ts";
import { loadPlayer } from "../players/store.ts";
import type { Services } from "../services.ts";
import { editGame, saveNextVersion } from "./commit.ts";
import { type Edit, type GameKey, type GameRequest, PUBLIC, type SavedGame } from "./game.ts";
import { admit, noSuchGame } from "./read.ts";
import { recordResult, recordWithdrawal } from "./results.ts";
import { forEachGameOf, removeGame, removePagesBefore, saveGame } from "./store.ts";

export async function deleteGame(services: Services, request: GameRequest): Promise<void> {
  const deleted = await editGame(services, request, async (stored) => {
    const { saved } = await admit(services, stored, { ...request, intent: "delete" });
    await recordWithdrawal(services, saved);
    return prepareDeletion(services, saved);
  });
  if (!deleted) throw noSuchGame();
  await orLeaveToSweeper(removeWithLog(services, deleted));
}

/** For a game that no player may delete, and that goes with its challenge or room. It is safe to repeat. */
export async function discardGame(services: Services, from: GameKey | SavedGame): Promise<void> {
  const deleted = await editGame(services, from, (saved) =>
    saved.deleted ? undefined : prepareDeletion(services, saved),
  );
  if (deleted) await removeWithLog(services, deleted);
}

async function prepareDeletion(services: Services, saved: SavedGame): Promise<Edit> {
  // Deleting must not erase a loss.
  if (saved.uncounted) await recordResult(services, saved);
  return { deleted: true, uncounted: undefined };
}

export async function removeWithLog(services: Services, deleted: SavedGame): Promise<void> {
  await removePagesBefore(services.table, deleted, deleted.version);
  await removeGame(services, deleted);
}

/** Removes the pages of the game that this one has replaced. */
export async function removeReplacedGame(services: Services, successor: SavedGame): Promise<void> {
  await removePagesBefore(services.table, successor, successor.firstVersion);
  await saveGame(services, { ...successor, replacing: undefined }, successor);
}

/** Removes an owner's games in one API, or in all. The owner can no longer play, so the games need no mark. */
export function removeGamesOf(
  services: Services,
  owner: string,
  hasTime: HasTime,
  api = "",
): Promise<void> {
  const remove = async (saved: SavedGame): Promise<void> => {
    // A move that was under way may have stored a page for this very version.
    await removePagesBefore(services.table, saved, saved.version + 1);
    await removeGame(services, saved);
  };
  return forEachGameOf(services, owner, api, remove, hasTime);
}

/** DynamoDB's own expiry would take a game and leave its pages. A move at the last moment keeps the game. */
export async function expireGame(services: Services, idle: SavedGame): Promise<void> {
  const { owner = PUBLIC } = idle;
  if (owner !== PUBLIC && (await loadPlayer(services.table, owner))?.kind !== "guest") {
    await saveGame(services, { ...idle, kept: true }, idle);
    return;
  }
  const deleted = await saveNextVersion(services, idle, { deleted: true });
  if (deleted) await removeWithLog(services, deleted);
}
