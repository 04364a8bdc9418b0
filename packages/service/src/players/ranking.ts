// A list of players in order of merit, in pages. Its cursor carries the rank to go on from, so no
// page has to count those before it.

import {
  badCursor,
  type List,
  type Page,
  type PageRequest,
  readPage,
} from "../platform/pagination.ts";
import type { Platform } from "../platform/platform.ts";
import type { Key } from "../platform/schema.ts";
import { namesOf } from "./names.ts";

interface OfPlayer {
  readonly playerId: string;
  readonly nameless?: true;
}

export type Ranked<Row> = Row & { readonly rank: number; readonly username: string };

export interface Ranking<Row> extends Page<Ranked<Row>> {
  /** The page's rows of deleted and banned players, which take no rank. */
  readonly nameless: readonly (Row & { readonly rank: null; readonly username: null })[];
}

export async function readRanking<Item, Row extends OfPlayer>(
  services: Platform,
  list: List,
  { limit, cursor: sent }: PageRequest,
  rowOf: (item: Item & Key) => Row,
): Promise<Ranking<Row>> {
  const { firstRank, cursor } = readCursor(sent);
  const page = await readPage(services.table, list, { limit, cursor }, rowOf);
  const entries = await rankAll(services, page.entries, firstRank);
  const nextCursor = page.nextCursor && `${firstRank + entries.length}.${page.nextCursor}`;
  const nameless = page.entries
    .filter((row) => !entries.some(({ playerId }) => playerId === row.playerId))
    .map((row) => ({ ...row, rank: null, username: null }));
  return { entries, nameless, nextCursor };
}

/** The same for a few rows that are in hand, and ranked. */
export function pageOf<Row>(ranked: readonly Row[], { limit, cursor }: PageRequest): Page<Row> {
  const first = readCursor(cursor).firstRank - 1;
  const end = first + limit;
  const nextCursor = end < ranked.length ? `${end + 1}.among` : null;
  return { entries: ranked.slice(first, end), nextCursor };
}

/** It leaves out the deleted and the banned, whose rows may not have been removed yet. */
export async function rankAll<Row extends OfPlayer>(
  services: Platform,
  rows: readonly Row[],
  firstRank = 1,
): Promise<Ranked<Row>[]> {
  const names = await namesOf(
    services,
    rows.map(({ playerId }) => playerId),
  );
  const ranked: Ranked<Row>[] = [];
  for (const row of rows) {
    const username = names.get(row.playerId);
    if (username !== undefined && !row.nameless)
      ranked.push({ ...row, username, rank: firstRank + ranked.length });
  }
  return ranked;
}

function readCursor(sent: string | undefined): { firstRank: number; cursor?: string } {
  if (sent === undefined) return { firstRank: 1 };
  const [, rank, cursor] = /^([1-9]\d{0,11})\.(.+)$/.exec(sent) ?? [];
  if (!rank) throw badCursor(sent);
  return { firstRank: Number(rank), cursor };
}
