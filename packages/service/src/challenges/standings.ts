// What entrants learn of each other: the standings, each player's results, and their replays.
import type {
  ChallengeEntry,
  ChallengeResult,
  ChallengeResults,
  ChallengeStandings,
} from "@minesweeper/contract/challenges";
import type { Replay } from "@minesweeper/contract/competing";
import { type Game, isOver, OPEN } from "@minesweeper/engine";
import { gameKeyOn } from "../games/hidden-board.ts";
import { checkNotConcealed, replayOf } from "../games/read.ts";
import { loadGame, loadGames } from "../games/store.ts";
import { ApiError } from "../platform/errors.ts";
import { badCursor, type PageRequest } from "../platform/pagination.ts";
import { namesOf } from "../players/names.ts";
import { readRanking } from "../players/ranking.ts";
import type { Player } from "../players/store.ts";
import type { Services } from "../services.ts";
import { boardsIn, hasBoard } from "./board-set.ts";
import {
  boardOf,
  type Challenge,
  type Entry,
  entriesIn,
  entryKey,
  isClosed,
  type Membership,
  membershipKey,
} from "./store.ts";

export async function getStandings(
  services: Services,
  challenge: Challenge,
  page: PageRequest,
  caller: Player | undefined,
): Promise<ChallengeStandings> {
  const { table } = services;
  const [ranking, own] = await Promise.all([
    readRanking(services, entriesIn(challenge), page, (entry: Entry) => entry),
    caller && table.get<Entry>(entryKey(challenge.id, caller.id)),
  ]);
  const entries = [...ranking.entries, ...ranking.nameless].map(shownEntry);
  const { nextCursor } = ranking;
  if (!caller) return { entries, nextCursor };
  const mine =
    entries.find(({ playerId }) => playerId === caller.id) ??
    (own
      ? shownEntry({ ...own, username: own.nameless ? null : caller.username, rank: null })
      : null);
  return { entries, nextCursor, mine };
}

function shownEntry(entry: Entry & Pick<ChallengeEntry, "rank" | "username">): ChallengeEntry {
  const { rank, username, played, counted, won, totalMs } = entry;
  const playerId = username === null ? null : entry.playerId;
  return { rank, playerId, username, played, finished: boardsIn(counted).length, won, totalMs };
}

export async function getResults(
  services: Services,
  challenge: Challenge,
  playerId: string,
  { limit, cursor = "0" }: PageRequest,
): Promise<ChallengeResults> {
  if (!/^\d{1,5}$/.test(cursor)) throw badCursor(cursor);
  const [{ entry }, membership] = await Promise.all([
    findEntrant(services, challenge, playerId),
    services.table.get<Membership>(membershipKey(challenge.id, playerId)),
  ]);
  const left = boardsIn(membership?.begun).filter((board) => board >= Number(cursor));
  const boards = left.slice(0, limit);
  const keys = boards.map((board) => gameKeyOn(boardOf(challenge, board), playerId));
  const games = await loadGames(services, keys);

  const now = services.clock();
  const results = boards.map((board, index) => {
    const game = games.find(({ id }) => id === keys[index]?.id)?.game;
    return resultOf(challenge, entry, board, game, now);
  });
  return { results, nextCursor: left[limit]?.toString() ?? null };
}

/** How a game stands, or stood at the close. There is none if the request that began it failed. */
function resultOf(
  challenge: Challenge,
  entry: Entry,
  board: number,
  game: Game | undefined,
  now: number,
): ChallengeResult {
  if (game && hasCounted(challenge, entry, board, game)) {
    return { board, status: game.status, elapsedMs: game.elapsedMs };
  }
  const until = Math.min(now, challenge.closesAt);
  if (!game || (game.startedAt ?? Infinity) > until) return { board, status: "new", elapsedMs: 0 };
  // These games cannot be paused, so the clock has run ever since the first reveal.
  const clockStart = game.cells.includes(OPEN) ? game.updatedAt - game.elapsedMs : until;
  return { board, status: "playing", elapsedMs: Math.max(0, until - clockStart) };
}

/** The entry has the last word on a game that ended just as the organiser was closing. */
function hasCounted(challenge: Challenge, entry: Entry, board: number, game: Game): boolean {
  return isOver(game) && (hasBoard(entry.counted, board) || !isClosed(challenge, game.updatedAt));
}

export async function getReplay(
  services: Services,
  challenge: Challenge,
  { playerId, board }: { readonly playerId: string; readonly board: number },
  caller: string | undefined,
): Promise<Replay> {
  const gameOf = (player: string) =>
    loadGame(services, gameKeyOn(boardOf(challenge, board), player));
  if (board >= challenge.boards) {
    const sentence = `board must be from 0 to ${challenge.boards - 1} in this challenge; received ${board}.`;
    throw new ApiError("not_found", sentence);
  }
  if (!isClosed(challenge, services.clock())) {
    const own = caller ? await gameOf(caller) : undefined;
    if (own && caller === playerId) await checkNotConcealed(services, own);
    if (own?.game.status !== "won") {
      throw new ApiError("forbidden", "Win this board yourself first, or wait for the close.");
    }
  }

  const [{ entry, username }, saved] = await Promise.all([
    findEntrant(services, challenge, playerId),
    gameOf(playerId),
  ]);
  if (!saved) throw new ApiError("not_found", "This player has not begun this board.");
  if (!hasCounted(challenge, entry, board, saved.game)) {
    throw new ApiError("game_not_over", "This player has no result on this board.");
  }
  return { ...(await replayOf(services, saved)), playerId, username };
}

/** A player who has been deleted or banned is not found, even before their entry has lost its name. */
async function findEntrant(
  services: Services,
  challenge: Challenge,
  playerId: string,
): Promise<{ readonly entry: Entry; readonly username: string }> {
  const [entry, names] = await Promise.all([
    services.table.get<Entry>(entryKey(challenge.id, playerId)),
    namesOf(services, [playerId]),
  ]);
  const username = names.get(playerId);
  if (entry && !entry.nameless && username !== undefined) return { entry, username };
  throw new ApiError("not_found", "No player in this challenge has this id.");
}
