// Reading a leaderboard.
import { MAX_EXACT_RANK, quote } from "@minesweeper/contract";
import type {
  Leaderboard,
  LeaderboardEntry,
  LeaderboardQuery,
} from "@minesweeper/contract/competing";
import { ApiError } from "../platform/errors.ts";
import { type Key, LIST_INDEX } from "../platform/schema.ts";
import type { Table } from "../platform/table.ts";
import { idsOf } from "../players/names.ts";
import { pageOf, rankAll, readRanking } from "../players/ranking.ts";
import type { Player } from "../players/store.ts";
import type { Services } from "../services.ts";
import { checkBoard, listOf } from "./boards.ts";
import { orderOf, partitionOf, type Standing, standingKey } from "./standings.ts";
import { isWeek, weekOf } from "./weeks.ts";

interface Row extends Standing {
  readonly playerId: string;
}

export async function getLeaderboard(
  services: Services,
  board: string,
  query: LeaderboardQuery,
  caller?: Player,
): Promise<Leaderboard> {
  const { table } = services;
  checkBoard(board);
  const week = query.week === undefined ? undefined : chosenWeek(query.week, services.clock());
  const list = listOf(board, week);
  const among =
    query.players && (await rankAll(services, await rowsOf(services, list, query.players)));
  const all = { index: LIST_INDEX, partitions: [partitionOf(list)], descending: false };
  const page = among ? pageOf(among, query) : await readRanking(services, all, query, rowOf);
  const answer = { week, entries: page.entries.map(entryOf), nextCursor: page.nextCursor };
  if (!caller) return answer;

  const known = (among ?? page.entries).find(({ playerId }) => playerId === caller.id);
  if (known) return { ...answer, mine: entryOf(known) };
  const best = await table.get<Standing>(standingKey(list, caller.id));
  if (!best) return { ...answer, mine: null };
  const rank = among ? null : await rankOf(table, list, best);
  return { ...answer, mine: entryOf({ ...rowOf(best), username: caller.username, rank }) };
}

/** Each of `players` may be a name or an id. */
async function rowsOf(
  services: Services,
  list: string,
  players: readonly string[],
): Promise<Row[]> {
  const ids = [
    ...(await idsOf(services, players)).values(),
    ...players.filter((one) => /^[\w-]{16}$/.test(one)),
  ];
  const standings = await services.table.getAll<Standing>(ids.map((id) => standingKey(list, id)));
  return standings.sort((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1)).map(rowOf);
}

/** It counts the keys of the faster standings, so it gives up past a limit. */
async function rankOf(
  table: Table,
  list: string,
  standing: Standing & Key,
): Promise<number | null> {
  const between = ["0", orderOf(standing)] as const;
  let rank = 1;
  for await (const keys of table.pages({
    index: LIST_INDEX,
    partition: partitionOf(list),
    between,
    pageSize: 2501,
  })) {
    rank += keys.filter(({ pk }) => pk !== standing.pk).length;
    if (rank > MAX_EXACT_RANK) return null;
  }
  return rank;
}

function chosenWeek(sent: string, now: number): string {
  const week = sent.trim().toUpperCase();
  if (week === "CURRENT") return weekOf(now);
  if (isWeek(week)) return week;
  const sentence = `week must be "current" or an ISO week such as 2026-W52; received ${quote(sent)}.`;
  throw new ApiError("invalid_request", sentence);
}

function rowOf(win: Standing & Key): Row {
  return { ...win, playerId: win.pk.slice(win.pk.lastIndexOf("#") + 1) };
}

function entryOf(row: Row & Pick<LeaderboardEntry, "rank" | "username">): LeaderboardEntry {
  const { rank, playerId, username, elapsedMs, threeBV, replayId } = row;
  const wonAt = new Date(row.wonAt).toISOString();
  return { rank, playerId, username, elapsedMs, threeBV, replayId, wonAt };
}
