// Going through what one owner has, for a ban, a merge or a deletion.
import { type Key, kindOf, OWNER_INDEX, ownerPartition } from "./schema.ts";
import { equals, type Table } from "./table.ts";
import type { HasTime } from "./time.ts";

export interface Owned {
  readonly owner: string;
  /** The kind of the items. */
  readonly kind: string;
  /** What their sort keys in the owner's index begin with, if not with the kind. */
  readonly prefix?: string;
}

const AT_ONCE = 20;

/** The index lags, so each item is read, and passed over if it is gone or another's by now. */
export async function forEachOwned<Item>(
  table: Table,
  owned: Owned,
  visit: (item: Item & Key) => Promise<unknown>,
  hasTime?: HasTime,
): Promise<void> {
  for await (const keys of pagesOf(table, owned, hasTime)) {
    const items = await table.getAll<Item & { pk1?: string }>(keys);
    const theirs = items.filter(({ pk1 }) => pk1 === ownerPartition(owned.owner));
    await Promise.all(theirs.map((item) => visit(item)));
  }
}

export async function removeOwned(table: Table, owned: Owned, hasTime?: HasTime): Promise<void> {
  const isStillTheirs = equals(OWNER_INDEX.partitionKey, ownerPartition(owned.owner));
  for await (const keys of pagesOf(table, owned, hasTime))
    await Promise.all(keys.map((key) => table.delete(key, isStillTheirs)));
}

async function* pagesOf(
  table: Table,
  { owner, kind, prefix = kind }: Owned,
  hasTime: HasTime = () => true,
): AsyncGenerator<Key[]> {
  if (!hasTime()) return;
  const between = [prefix || "0", `${prefix}~`] as const;
  const range = { index: OWNER_INDEX, partition: ownerPartition(owner), between };
  for await (const keys of table.pages({ ...range, pageSize: AT_ONCE })) {
    yield keys.filter((key) => kindOf(key) === kind);
    if (!hasTime()) return;
  }
}

export async function ownsAnything(table: Table, owner: string): Promise<boolean> {
  const range = { index: OWNER_INDEX, partition: ownerPartition(owner), pageSize: 1 };
  return !(await table.query(range).next()).done;
}
