// One player's results in a challenge, and their replays.
import type { ChallengeResult, ChallengeResults } from "@minesweeper/contract/challenges";
import type { Replay } from "@minesweeper/contract/competing";
import { type Game, isOver, OPEN, progressOf } from "@minesweeper/engine";
import type { SavedGame } from "../games/game.ts";
import { checkNotConcealed, replayOf } from "../games/read.ts";
import { loadGames } from "../games/store.ts";
import { ApiError } from "../platform/errors.ts";
import { firstNumberOf, type PageRequest } from "../platform/pagination.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { boardsIn, hasBoard, numberOn } from "./board-set.ts";
import { type Entry, entryKey } from "./entries.ts";
import { loadMembership } from "./merging.ts";
import {
  type Challenge,
  checkBoard,
  gameKeyIn,
  isClosed,
  type Membership,
  triesBegun,
} from "./store.ts";

interface Entrant {
  readonly membership: Membership;
  readonly entry?: Entry;
}

export async function getResults(
  services: Services,
  challenge: Challenge,
  playerId: string,
  { limit, cursor, from = 0 }: PageRequest & { readonly from?: number },
): Promise<ChallengeResults> {
  const first = Math.max(from, firstNumberOf(cursor));
  const entrant = await findEntrant(services, challenge, playerId);
  const { membership, entry } = entrant;
  const left = boardsIn(membership.begun).filter((board) => board >= first);
  const boards = left.slice(0, limit);
  const games = await bestTries(services, challenge, entrant, boards);

  const now = services.clock();
  const results = boards.map((board, index) => ({
    board,
    tries: triesBegun(membership, board),
    ...resultOf(challenge, entry, board, games[index]?.game, now),
    finished: hasBoard(entry.counted, board),
  }));
  return { results, nextCursor: left[limit]?.toString() ?? null };
}

/** For each board the first win, or else the try that got furthest. There is none if the request that began it failed. */
async function bestTries(
  services: Services,
  challenge: Challenge,
  { membership, entry }: Entrant,
  boards: readonly number[],
): Promise<(SavedGame | undefined)[]> {
  // The entry knows the best of the finished tries, and only the latest can be unfinished.
  const candidates = boards.map((board) => {
    const best = numberOn(entry?.bestTry, board) || 1;
    const latest = hasBoard(entry?.counted, board) ? best : triesBegun(membership, board) || 1;
    return [best, latest].map((attempt) => gameKeyIn(challenge, membership, board, attempt));
  });
  const games = new Map(
    (await loadGames(services, candidates.flat())).map((saved) => [saved.id, saved]),
  );
  return candidates.map((keys) => {
    const [best, latest] = keys.map(({ id }) => games.get(id));
    const isFurther =
      best &&
      latest &&
      !isClosed(challenge, latest.game.updatedAt) &&
      progressOf(latest.game) > progressOf(best.game);
    return isFurther ? latest : best;
  });
}

/** How a game stands, or stood at the close. */
function resultOf(
  challenge: Challenge,
  entry: Entry,
  board: number,
  game: Game | undefined,
  now: number,
): Omit<ChallengeResult, "board" | "tries" | "finished"> {
  if (hasBoard(entry.forfeited, board)) return { status: "lost", elapsedMs: 0, progress: 0 };
  if (game && hasCounted(challenge, entry, board, game)) {
    return { status: game.status, elapsedMs: game.elapsedMs, progress: progressOf(game) };
  }
  const until = Math.min(now, challenge.closesAt ?? now);
  if (!game || (game.startedAt ?? Infinity) > until)
    return { status: "new", elapsedMs: 0, progress: 0 };
  // These games cannot be paused, so the clock has run ever since the first reveal.
  const clockStart = game.cells.includes(OPEN) ? game.updatedAt - game.elapsedMs : until;
  // How far it was at the close is not kept, once it has been played on.
  const progress = isClosed(challenge, game.updatedAt) ? 0 : progressOf(game);
  return { status: "playing", elapsedMs: Math.max(0, until - clockStart), progress };
}

/** The entry has the last word on a game that ended just as the challenge was closing. */
function hasCounted(challenge: Challenge, entry: Entry, board: number, game: Game): boolean {
  if (!isOver(game) || hasBoard(entry.forfeited, board)) return false;
  return hasBoard(entry.counted, board) || !isClosed(challenge, game.updatedAt);
}

export async function getReplay(
  services: Services,
  challenge: Challenge,
  { playerId, board }: { readonly playerId: string; readonly board: number },
  caller: string | undefined,
): Promise<Replay> {
  checkBoard(challenge, board, "not_found");
  if (!isClosed(challenge, services.clock())) {
    const [own] = caller
      ? await bestTries(services, challenge, await loadEntrant(services, challenge, caller), [
          board,
        ])
      : [];
    if (own && caller === playerId) await checkNotConcealed(services, own);
    if (own?.game.status !== "won")
      throw new ApiError("forbidden", "Win this board yourself first, or wait for the close.");
  }

  const entrant = await findEntrant(services, challenge, playerId);
  const [saved] = await bestTries(services, challenge, entrant, [board]);
  if (!saved) throw new ApiError("not_found", "This player has not begun this board.");
  if (!hasCounted(challenge, entrant.entry, board, saved.game)) {
    throw new ApiError("game_not_over", "This player has no result on this board.");
  }
  return { ...(await replayOf(services, saved)), playerId, username: entrant.username };
}

async function loadEntrant(
  services: Services,
  challenge: Challenge,
  playerId: string,
): Promise<Entrant> {
  const [membership, entry] = await Promise.all([
    loadMembership(services, challenge, playerId),
    services.table.get<Entry>(entryKey(challenge.id, playerId)),
  ]);
  return { membership, entry };
}

/** A player who has been deleted or banned is not found, even before their entry has lost its name. */
async function findEntrant(
  services: Services,
  challenge: Challenge,
  playerId: string,
): Promise<Required<Entrant> & { readonly username: string }> {
  const { membership, entry } = await loadEntrant(services, challenge, playerId);
  const username = entry && !entry.nameless && (await namesOf(services, [playerId])).get(playerId);
  if (entry && username) return { membership, entry, username };
  throw new ApiError("not_found", "No player in this challenge has this id.");
}
