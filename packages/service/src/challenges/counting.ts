// Adding a finished game to a challenge's standings. It is safe to repeat.
import type { SavedGame } from "../games/game.ts";
import { changeItem } from "../platform/retry.ts";
import { loadPlayer } from "../players/store.ts";
import type { Services } from "../services.ts";
import { hasBoard, numberOn } from "./board-set.ts";
import { type Entry, entryKey, listedEntry, saveWin, withResult } from "./entries.ts";
import { type InChallenge, isInChallenge } from "./kind.ts";
import { loadMembership } from "./merging.ts";
import { stopWaitingIfFinished } from "./seats.ts";
import { type Challenge, gameKeyIn, isClosed, loadChallenge } from "./store.ts";

export async function countInChallenge(services: Services, finished: SavedGame): Promise<void> {
  const { id, owner, game } = finished;
  if (!isInChallenge(finished) || !owner) return;
  const { challengeId, board, try: attempt = 1 } = finished.setting;
  const challenge = await loadChallenge(services.table, challengeId);
  // It goes by when the game ended, since the sweeper may be recording it much later.
  if (!challenge || isClosed(challenge, game.updatedAt)) return;
  const isOwn = gameKeyIn(challenge, { playerId: owner }, board, attempt).id === id;
  if (isOwn && (await addToEntry(services, challenge, owner, finished))) return;

  // A guest began it, and has been merged since. It counts only if the account had no try of its own there.
  const player = await loadPlayer(services.table, owner);
  const accountId = player?.merged?.into ?? owner;
  const membership = await loadMembership(
    services,
    challenge,
    accountId,
    player?.merged ? [owner] : player?.merging,
  );
  if (gameKeyIn(challenge, membership, board, attempt).id === id)
    await addToEntry(services, challenge, accountId, finished);
}

/** Tells whether the player has an entry. */
async function addToEntry(
  services: Services,
  challenge: Challenge,
  playerId: string,
  finished: SavedGame<InChallenge>,
): Promise<boolean> {
  const { board, try: attempt = 1 } = finished.setting;
  const entry = await changeItem<Entry>(services, entryKey(challenge.id, playerId), (stored) => {
    const next =
      stored && !stored.moving && withResult(challenge, stored, board, attempt, finished.game);
    return next ? listedEntry(next) : undefined;
  });
  if (!entry || entry.moving) return false;
  await listIfWon(services, entry, finished);
  await stopWaitingIfFinished(services, challenge, entry);
  return true;
}

export async function listIfWon(
  { table }: Services,
  entry: Entry,
  { setting, game }: SavedGame<InChallenge>,
): Promise<void> {
  const { challengeId, board, try: attempt = 1 } = setting;
  const counts =
    (numberOn(entry.bestTry, board) || 1) === attempt && !hasBoard(entry.forfeited, board);
  if (game.status !== "won" || !counts || entry.nameless) return;
  const { elapsedMs, updatedAt: wonAt } = game;
  await saveWin(table, {
    challengeId,
    playerId: entry.playerId,
    board,
    try: attempt,
    elapsedMs,
    wonAt,
  });
}
