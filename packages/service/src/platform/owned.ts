// Going through what one owner has, for a ban or a deletion.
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

/** The index lags, so an item may be gone, or another's, by the time that it is visited. */
export async function forEachOwned(
  table: Table,
  { owner, kind, prefix = kind }: Owned,
  hasTime: HasTime,
  visit: (key: Key) => Promise<unknown>,
): Promise<void> {
  if (!hasTime()) return;
  const between = [prefix || "0", `${prefix}~`] as const;
  const range = {
    index: OWNER_INDEX,
    partition: ownerPartition(owner),
    between,
    pageSize: AT_ONCE,
  };
  for await (const keys of table.pages(range)) {
    await Promise.all(keys.filter((key) => kindOf(key) === kind).map(visit));
    if (!hasTime()) return;
  }
}

export function removeOwned(table: Table, owned: Owned, hasTime: HasTime): Promise<void> {
  const isStillTheirs = equals(OWNER_INDEX.partitionKey, ownerPartition(owned.owner));
  return forEachOwned(table, owned, hasTime, (key) => table.delete(key, isStillTheirs));
}

export async function ownsAnything(table: Table, owner: string): Promise<boolean> {
  const range = { index: OWNER_INDEX, partition: ownerPartition(owner), pageSize: 1 };
  return !(await table.query(range).next()).done;
}
