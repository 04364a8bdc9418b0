// The table's shape, for the stack, both stores and every subject. docs/internals/storage.md describes
// it. The indexes are generic, so that a new list needs no change to the table.
import { RetryableError } from "./errors.ts";

export interface KeyNames {
  readonly partitionKey: string;
  readonly sortKey: string;
}

export interface Index extends KeyNames {
  readonly name: string;
}

/** Everything that one owner has. */
export const OWNER_INDEX: Index = { name: "gsi1", partitionKey: "pk1", sortKey: "sk1" };
/** Narrower lists, such as an owner's unfinished games. */
export const LIST_INDEX: Index = { name: "gsi2", partitionKey: "pk2", sortKey: "sk2" };
/** Items that the sweeper has work on, now or later. */
export const SWEEPER_INDEX: Index = { name: "gsi3", partitionKey: "pk3", sortKey: "sk3" };

/** Every key is a string. Indexes hold keys only, so that a move writes to none of them. */
export const TABLE = {
  partitionKey: "pk",
  sortKey: "sk",
  indexes: [OWNER_INDEX, LIST_INDEX, SWEEPER_INDEX],
  expiryAttribute: "ttl",
} as const;

export interface Key {
  readonly pk: string;
  readonly sk: string;
}

/**
 * What every item is written in. Raise it with any change that an earlier release would misread, and
 * give migrations/ the step up to it.
 */
export const FORMAT = 3;

/** An item's sort key begins with its kind. */
export function kindOf({ sk }: Key): string {
  return sk.split("#", 1)[0] ?? "";
}

/** An item as a store holds it, in whatever format it was written. */
export type StoredItem = Key & Readonly<Record<string, unknown>>;

/** Every item passes here on its way in, so one from a newer release is never overwritten. */
export function fromStore<Item>(item: StoredItem): Item & Key {
  if (Number(item.format) > FORMAT) {
    const message = "A newer release of the server saved this, and this release cannot read it.";
    throw new RetryableError("unavailable", message, { retryAfterSeconds: 60 });
  }
  return item as Item & Key;
}

/** Every item passes here on its way out. */
export function toStore(item: Key): StoredItem {
  return { ...item, format: FORMAT };
}

// The attributes that put an item in an index. Each changes rarely, since every change costs a write.

export function ownerPartition(owner: string): string {
  return `owner#${owner}`;
}

/** An item with these attributes is removed with its owner. */
export function ownedBy(owner: string, order: string): { pk1: string; sk1: string } {
  return { pk1: ownerPartition(owner), sk1: order };
}

export function listedIn(list: string, order: string): { pk2: string; sk2: string } {
  return { pk2: list, sk2: order };
}

/** For an item whose places in the indexes are worked out afresh for every write. */
export function withoutIndexKeys<Item extends Key>(item: Item): Item {
  const { pk1, sk1, pk2, sk2, pk3, sk3, ...rest } = item as Item & StoredItem;
  return rest as Item;
}
