// Lists in pages. A cursor is only a position in a list. The request decides which list, so no
// cursor, however it was made, can reach another caller's.
import { quote } from "@minesweeper/contract";
import { ValidationError } from "./errors.ts";
import { digest, sortable } from "./keys.ts";
import type { Index, Key } from "./schema.ts";
import type { Table } from "./table.ts";

export interface List {
  readonly index: Index;
  /** Several are merged into one order. */
  readonly partitions: readonly string[];
  /** What every sort key starts with. The rest of the key is the item's position. */
  readonly prefix?: string;
  readonly descending: boolean;
  /** For a partition that also holds other items. */
  readonly includes?: (key: Key) => boolean;
  /** What a position looks like, if it does not begin with a number. */
  readonly shape?: RegExp;
}

export interface PageRequest {
  readonly limit: number;
  readonly cursor?: string;
}

export interface Page<Entry> {
  readonly entries: readonly Entry[];
  readonly nextCursor: string | null;
}

interface Positioned<Item> {
  readonly item: Item;
  readonly position: string;
}

const POSITION = /^\d{14}#[\w#!-]{1,90}$/;
const MOST_READ_AT_ONCE = 101;
/** Sorts after every character that keys are made of. */
const LAST = "~";
/** Sorts before them. What follows it in a position tells apart items that share a sort key. */
const TIE_BREAK = "!";

/** A place in a list by age. The start of an id tells apart those of the same millisecond. */
export function positionOf(time: number, id: string): string {
  return `${sortable(time)}#${id.slice(0, 8)}`;
}

/** Takes entries until the page is full, or `entryOf` has no room for the next and gives nothing. */
export async function readPage<Item, Entry>(
  table: Table,
  list: List,
  { limit, cursor }: PageRequest,
  entryOf: (item: Item & Key) => Entry | undefined | Promise<Entry | undefined>,
): Promise<Page<Entry>> {
  const from = cursor === undefined ? undefined : Buffer.from(cursor, "base64url").toString();
  if (from !== undefined && !(list.shape ?? POSITION).test(from)) throw badCursor(cursor ?? "");

  const entries: Entry[] = [];
  // One more than a page is read, to learn whether another page follows.
  const chunk = Math.min(limit + 1, MOST_READ_AT_ONCE);
  for await (const { item, position } of walk<Item>(table, list, from, chunk)) {
    const entry = entries.length < limit ? await entryOf(item) : undefined;
    if (entry === undefined)
      return { entries, nextCursor: Buffer.from(position).toString("base64url") };
    entries.push(entry);
  }
  return { entries, nextCursor: null };
}

/** For a list whose items are numbered from 0, where a cursor is the number to go on from. */
export function firstNumberOf(cursor = "0"): number {
  if (!/^\d{1,5}$/.test(cursor)) throw badCursor(cursor);
  return Number(cursor);
}

export function badCursor(cursor: string): ValidationError {
  const sentence = `cursor must come from an earlier page of this list; received ${quote(cursor)}.`;
  return new ValidationError([{ field: "cursor", sentence }]);
}

/**
 * Reads the items that an index points to, a chunk at a time. An index lags behind the table, so an
 * item goes by its own keys: it is passed over if they put it in another list, or another chunk.
 */
async function* walk<Item>(
  table: Table,
  list: List,
  from: string | undefined,
  chunk: number,
): AsyncGenerator<Positioned<Item & Key>> {
  const belongs = (item: Key): boolean =>
    list.partitions.includes(read(item, list.index.partitionKey));
  for (let start = from; ; ) {
    const rows = await firstRows(table, list, start, chunk + 1);
    const next = rows[chunk]?.position;
    const items = await table.getAll<Item>(rows.slice(0, chunk).map(({ item }) => item));
    const current = items.filter(belongs).map((item) => positioned(list, item));
    yield* inOrder(list, current).filter(
      ({ position }) =>
        (start === undefined || !comesBefore(list, position, start)) &&
        (next === undefined || comesBefore(list, position, next)),
    );
    start = next;
    if (start === undefined) return;
  }
}

async function firstRows(
  table: Table,
  list: List,
  from: string | undefined,
  count: number,
): Promise<Positioned<Key>[]> {
  const { index, prefix = "", descending } = list;
  const sortKey = from?.split(TIE_BREAK)[0];
  const [first, last] = descending ? ["0", sortKey ?? LAST] : [sortKey ?? "0", LAST];
  const range = { index, between: [prefix + first, prefix + last] as const, descending };

  const firstOf = async (partition: string): Promise<Positioned<Key>[]> => {
    const rows: Positioned<Key>[] = [];
    for await (const item of table.query({ ...range, partition, pageSize: count + 1 })) {
      // An index gives rows with one sort key in any order, so those are taken together.
      const latest = rows.length >= count && rows.at(-1)?.item;
      if (latest && read(latest, index.sortKey) !== read(item, index.sortKey)) break;
      const row = positioned(list, item);
      const isPassed = from !== undefined && comesBefore(list, row.position, from);
      if (!isPassed && (list.includes?.(item) ?? true)) rows.push(row);
    }
    return rows;
  };
  const rows = await Promise.all(list.partitions.map(firstOf));
  return inOrder(list, rows.flat()).slice(0, count);
}

/** A cursor shows the position, and an item's key may hold a secret, so only its digest is there. */
function positioned<Item extends Key>({ index, prefix = "" }: List, item: Item): Positioned<Item> {
  const sortKey = read(item, index.sortKey).slice(prefix.length);
  return { item, position: sortKey + TIE_BREAK + digest(item.pk).slice(0, 8) };
}

function inOrder<Item>(list: List, rows: readonly Positioned<Item>[]): Positioned<Item>[] {
  return rows.toSorted((a, b) => (comesBefore(list, a.position, b.position) ? -1 : 1));
}

function comesBefore({ descending }: List, position: string, other: string): boolean {
  return descending ? position > other : position < other;
}

function read(item: Key, attribute: string): string {
  return Reflect.get(item, attribute) ?? "";
}
