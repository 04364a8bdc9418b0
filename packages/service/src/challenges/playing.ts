// Beginning a try at a board of a challenge. It is safe to repeat, since the game's id follows from the try.
import { isOver } from "@minesweeper/engine";
import { ownershipOf, type SavedGame } from "../games/game.ts";
import { gameOn } from "../games/hidden-board.ts";
import { recordResult } from "../games/results.ts";
import { loadGame } from "../games/store.ts";
import { ApiError } from "../platform/errors.ts";
import { changeItem } from "../platform/retry.ts";
import { currentIds } from "../players/names.ts";
import type { Session } from "../players/sessions.ts";
import type { Services } from "../services.ts";
import { boardsIn, withBoard, withNumber } from "./board-set.ts";
import { type Entry, entryKey, hasWon, listedEntry, newEntry } from "./entries.ts";
import type { InChallenge } from "./kind.ts";
import { loadMembership } from "./merging.ts";
import { takeSeat } from "./seats.ts";
import {
  boardOf,
  type Challenge,
  checkBoard,
  gameKeyIn,
  holderOf,
  isClosed,
  type Membership,
  membershipKey,
  newMembership,
  triesBegun,
} from "./store.ts";

export async function playBoard(
  services: Services,
  challenge: Challenge,
  session: Session,
  board: number,
  attempt: number,
): Promise<{ readonly saved: SavedGame; readonly isNew: boolean }> {
  const { id: challengeId, tries = 1, closesAt = 0 } = challenge;
  const { id: playerId, merging } = session.player;
  checkBoard(challenge, board, "invalid_request");
  if (attempt > tries) {
    throw new ApiError(
      "invalid_request",
      `try must be at most ${tries} in this challenge; received ${attempt}.`,
    );
  }
  const membership = await loadMembership(services, challenge, playerId, merging);
  if (!membership.begun) await checkInvited(services, challenge, playerId);
  if (isClosed(challenge, services.clock())) {
    const saved = await loadGame(services, gameKeyIn(challenge, membership, board, attempt));
    if (saved) return { saved, isNew: false };
    throw new ApiError("closed", `This challenge closed at ${new Date(closesAt).toISOString()}.`);
  }
  if (attempt > 1) await checkOver(services, challenge, membership, board, attempt - 1);
  if (!membership.begun) await takeSeat(services, challenge, playerId);

  return gameOn(
    services,
    boardOf(challenge, board, attempt),
    holderOf(membership, board),
    async (game) => {
      // The try is counted before it is saved, so that no failure gives one that nobody sees.
      const entry = await countTry(services, challenge, playerId, board, attempt);
      const setting: InChallenge = {
        kind: "challenge",
        challengeId,
        board,
        try: challenge.tries && attempt,
        practice: hasWon(entry, board, game) || undefined,
      };
      return { ...ownershipOf(session), game, setting };
    },
  );
}

async function checkInvited(
  services: Services,
  { players }: Challenge,
  playerId: string,
): Promise<void> {
  if (!players || players.includes(playerId)) return;
  if ((await currentIds(services, players)).includes(playerId)) return;
  throw new ApiError("forbidden", "This challenge is only for the players that it names.");
}

async function checkOver(
  services: Services,
  challenge: Challenge,
  membership: Membership,
  board: number,
  attempt: number,
): Promise<void> {
  const saved = await loadGame(services, gameKeyIn(challenge, membership, board, attempt));
  if (!saved || !isOver(saved.game)) {
    throw new ApiError("game_not_over", `Try ${attempt} at this board must be won or lost first.`);
  }
  // Results must reach the entry in order, or a later win could pass for the first.
  if (saved.uncounted) await recordResult(services, saved);
}

async function countTry(
  services: Services,
  challenge: Challenge,
  playerId: string,
  board: number,
  attempt: number,
): Promise<Entry | undefined> {
  const { id } = challenge;
  const membership = await changeItem<Membership>(
    services,
    membershipKey(id, playerId),
    (stored = newMembership(challenge, playerId)) => {
      if (triesBegun(stored, board) >= attempt) return undefined;
      const retries = attempt > 1 ? withNumber(stored.retries, board, attempt - 1) : stored.retries;
      return { ...stored, begun: withBoard(stored.begun, board), retries };
    },
  );
  const played = boardsIn(membership?.begun).length;
  return changeItem<Entry>(
    services,
    entryKey(id, playerId),
    (entry = newEntry(id, playerId, services.clock())) =>
      entry.played < played ? listedEntry({ ...entry, played }) : undefined,
  );
}
