// A challenge's standings, over all its boards or on one.
import type { ChallengeEntry, ChallengeStandings } from "@minesweeper/contract/challenges";
import type { PageRequest } from "../platform/pagination.ts";
import { readRanking } from "../players/ranking.ts";
import type { Player } from "../players/store.ts";
import type { Services } from "../services.ts";
import { boardsIn } from "./board-set.ts";
import { type Entry, entryKey, standingsOf, WHOLE_BOARD, type Win, winKey } from "./entries.ts";
import { type Challenge, checkBoard } from "./store.ts";

type Named = Pick<ChallengeEntry, "rank" | "username">;

export async function getStandings(
  services: Services,
  challenge: Challenge,
  { board, ...page }: PageRequest & { readonly board?: number },
  caller: Player | undefined,
): Promise<ChallengeStandings> {
  const { entries, nextCursor } = await (board === undefined
    ? readEntries(services, challenge, page)
    : readWinners(services, challenge, board, page));
  if (!caller) return { entries, nextCursor };
  const mine =
    entries.find(({ playerId }) => playerId === caller.id) ??
    (await ownRow(services, challenge, caller, board));
  return { entries, nextCursor, mine };
}

async function readEntries(
  services: Services,
  challenge: Challenge,
  page: PageRequest,
): Promise<ChallengeStandings> {
  const { entries, nameless, nextCursor } = await readRanking(
    services,
    standingsOf(challenge),
    page,
    (entry: Entry) => entry,
  );
  return { entries: [...entries, ...nameless].map((entry) => rowOf(entry, entry)), nextCursor };
}

async function readWinners(
  services: Services,
  challenge: Challenge,
  board: number,
  page: PageRequest,
): Promise<ChallengeStandings> {
  checkBoard(challenge, board, "invalid_request");
  const { entries: wins, nextCursor } = await readRanking(
    services,
    standingsOf(challenge, board),
    page,
    (win: Win) => win,
  );
  const entries = await services.table.getAll<Entry>(
    wins.map(({ playerId }) => entryKey(challenge.id, playerId)),
  );
  const rows = wins.flatMap((win) => {
    const entry = entries.find(({ playerId, nameless }) => playerId === win.playerId && !nameless);
    return entry ? rowOf(entry, win, win) : [];
  });
  return { entries: rows, nextCursor };
}

/** Off the page its rank is unknown, as counting it would read every better row. */
async function ownRow(
  { table }: Services,
  { id }: Challenge,
  caller: Player,
  board?: number,
): Promise<ChallengeEntry | null> {
  const entry = await table.get<Entry>(entryKey(id, caller.id));
  const win = board === undefined ? undefined : await table.get<Win>(winKey(id, caller.id, board));
  if (!entry || (board !== undefined && !win)) return null;
  return rowOf(entry, { rank: null, username: entry.nameless ? null : caller.username }, win);
}

function rowOf(entry: Entry, { rank, username }: Named, win?: Win): ChallengeEntry {
  const { playerId, played, counted, won, totalMs, progress = 0 } = entry;
  return {
    rank,
    playerId: username === null ? null : playerId,
    username,
    played,
    finished: boardsIn(counted).length,
    won,
    totalMs,
    progress: progress / WHOLE_BOARD,
    try: win?.try,
    elapsedMs: win?.elapsedMs,
  };
}
