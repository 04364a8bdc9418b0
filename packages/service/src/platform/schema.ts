// The table's shape, for the stack, the embedded store and every subject. docs/storage.md describes
// it. The indexes are generic and all there from the start, as the embedded store cannot add one.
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
 * The newest format that this release can read, for each kind of item. Raise one with any change that
 * an older release would misread or lose, and give it only to the items that need it. All others
 * then stay readable through a deploy or a rollback.
 */
export const FORMATS: Readonly<Record<string, number>> = {
  game: 2,
  moves: 1,
  account: 2,
  player: 1,
  identity: 1,
  calls: 1,
  webhook: 1,
  tally: 1,
  estate: 1,
  guesses: 1,
  standing: 1,
  daily: 1,
  challenge: 1,
  board: 1,
  entrant: 1,
  entry: 1,
  room: 1,
  round: 1,
  connection: 1,
  user: 1,
  username: 1,
};

/** An item's sort key begins with its kind. */
export function kindOf({ sk }: Key): string {
  return sk.split("#", 1)[0] ?? "";
}

/** An item as a store holds it, in whatever format it was written. */
export type StoredItem = Key & Readonly<Record<string, unknown>>;

/** Every item passes here on its way in, so one from a newer release is never overwritten. */
export function fromStore<Item>(item: StoredItem): Item & Key {
  if (Number(item.format) > (FORMATS[kindOf(item)] ?? 1)) {
    const message = "A newer release of the server saved this, and this release cannot read it.";
    throw new RetryableError("unavailable", message, { retryAfterSeconds: 60 });
  }
  return item as Item & Key;
}

/** Every item passes here on its way out. One that does not name its format has the first. */
export function toStore(item: Key): StoredItem {
  return { format: 1, ...item };
}

// The attributes that put an item in an index. Each changes rarely, since every change costs a write.

export function ownerPartition(owner: string): string {
  return `owner#${owner}`;
}

/** An item with these attributes is removed with its owner. */
export function ownedBy(owner: string, order: string): { pk1: string; sk1: string } {
  return { pk1: ownerPartition(owner), sk1: order };
}

export const UNOWNED = { pk1: undefined, sk1: undefined } as const;

export function listedIn(list: string, order: string): { pk2: string; sk2: string } {
  return { pk2: list, sk2: order };
}

export const UNSETTLED = "unsettled";

/** Marks an item as having work left to do. If the request does not finish that, the sweeper will. */
export function unsettled(owner: string): { pk3: string; sk3: string } {
  return { pk3: UNSETTLED, sk3: owner };
}
