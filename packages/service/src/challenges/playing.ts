// Beginning a board of a challenge, and counting its result. Both are safe to repeat, since a
// player's items name the boards that they hold already.
import { ownershipOf, type SavedGame } from "../games/game.ts";
import { gameKeyOn, gameOn } from "../games/hidden-board.ts";
import { loadGame } from "../games/store.ts";
import { ApiError } from "../platform/errors.ts";
import { changeItem } from "../platform/retry.ts";
import type { Session } from "../players/sessions.ts";
import type { Services } from "../services.ts";
import { boardsIn, hasBoard, withBoard } from "./board-set.ts";
import { type InChallenge, isInChallenge } from "./kind.ts";
import { stopWaitingFor, takeSeat } from "./seats.ts";
import {
  boardOf,
  type Challenge,
  type Entry,
  entryKey,
  isClosed,
  listedEntry,
  loadChallenge,
  type Membership,
  membershipKey,
  newMembership,
} from "./store.ts";

export async function playBoard(
  services: Services,
  challenge: Challenge,
  session: Session,
  board: number,
): Promise<{ readonly saved: SavedGame; readonly isNew: boolean }> {
  const { id: challengeId, boards, players, closesAt } = challenge;
  const playerId = session.player.id;
  if (board >= boards) {
    const sentence = `board must be from 0 to ${boards - 1} in this challenge; received ${board}.`;
    throw new ApiError("invalid_request", sentence);
  }
  if (players && !players.includes(playerId)) {
    throw new ApiError("forbidden", "This challenge is only for the players that it names.");
  }
  if (isClosed(challenge, services.clock())) {
    const saved = await loadGame(services, gameKeyOn(boardOf(challenge, board), playerId));
    if (saved) return { saved, isNew: false };
    throw new ApiError("closed", `This challenge closed at ${new Date(closesAt).toISOString()}.`);
  }

  await takeSeat(services, challenge, playerId);
  return gameOn(services, boardOf(challenge, board), playerId, async (game) => {
    // The game is counted before it is saved, so that no failure gives a try that nobody sees.
    const played = await addToMembership(services, challenge, playerId, board);
    await raisePlayed(services, challengeId, playerId, played);
    const setting: InChallenge = { kind: "challenge", challengeId, board };
    return { ...ownershipOf(session), game, setting };
  });
}

/** Gives the number of boards that the player has begun. */
async function addToMembership(
  services: Services,
  challenge: Challenge,
  playerId: string,
  board: number,
): Promise<number> {
  const key = membershipKey(challenge.id, playerId);
  const saved = await changeItem<Membership>(
    services,
    key,
    (stored = newMembership(challenge, playerId)) =>
      hasBoard(stored.begun, board)
        ? undefined
        : { ...stored, begun: withBoard(stored.begun, board) },
  );
  return boardsIn(saved?.begun).length;
}

async function raisePlayed(
  services: Services,
  challengeId: string,
  playerId: string,
  played: number,
): Promise<void> {
  const first = {
    challengeId,
    playerId,
    enteredAt: services.clock(),
    played: 0,
    won: 0,
    totalMs: 0,
  };
  await changeItem<Entry>(services, entryKey(challengeId, playerId), (entry = first) =>
    entry.played < played ? listedEntry({ ...entry, played }) : undefined,
  );
}

/** Adds a finished game to its player's entry, if it is a challenge's and ended before the close. */
export async function countInChallenge(services: Services, finished: SavedGame): Promise<void> {
  const { owner, game } = finished;
  if (!isInChallenge(finished) || !owner) return;
  const { challengeId, board } = finished.setting;
  const challenge = await loadChallenge(services.table, challengeId);
  // It goes by when the game ended, since the sweeper may be recording it much later.
  if (!challenge || isClosed(challenge, game.updatedAt)) return;

  const saved = await changeItem<Entry>(services, entryKey(challengeId, owner), (entry) => {
    if (!entry || hasBoard(entry.counted, board)) return undefined;
    const win = game.status === "won" && {
      won: entry.won + 1,
      totalMs: entry.totalMs + game.elapsedMs,
    };
    return listedEntry({ ...entry, ...win, counted: withBoard(entry.counted, board) });
  });
  if (challenge.seats && boardsIn(saved?.counted).length === challenge.boards) {
    await stopWaitingFor(services, challengeId, owner);
  }
}
