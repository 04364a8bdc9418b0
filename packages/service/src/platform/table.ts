// The table, as the rest of the service sees it, whichever store keeps the items. Every read is
// consistent unless it is of an index, and a store that does not answer becomes a 503.
import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { RetryableError } from "./errors.ts";
import { fromStore, type Index, type Key, type StoredItem, toStore } from "./schema.ts";
import { type Change, type Condition, equals, IS_ABSENT } from "./table-conditions.ts";

export * from "./table-conditions.ts";

/**
 * `unsure` means that the condition failed only after the write had been sent again. What broke the
 * condition may then be our own first try, whose reply was lost.
 */
export type WriteOutcome = "written" | "refused" | "unsure";

export interface Range {
  /** Without one, the table itself is read. An index gives only its own keys and the table's. */
  readonly index?: Index;
  readonly partition: string;
  /** The first and last sort key, both included. */
  readonly between?: readonly [string, string];
  readonly descending?: boolean;
  readonly pageSize?: number;
}

export interface Page {
  readonly items: readonly StoredItem[];
  /** Where the next page starts after, if there may be one. */
  readonly last?: StoredItem;
}

export type Write = { readonly condition?: Condition } & (
  | { readonly put: StoredItem }
  | { readonly update: Key; readonly changes: readonly Change[] }
  | { readonly delete: Key }
);

/** Keeps items as they are given. There are two: DynamoDB, and the local server's SQLite. */
export interface Store {
  get(key: Key, signal?: AbortSignal): Promise<StoredItem | undefined>;
  getAll(keys: readonly Key[], signal?: AbortSignal): Promise<StoredItem[]>;
  query(range: Range, after?: StoredItem, signal?: AbortSignal): Promise<Page>;
  write(write: Write, signal?: AbortSignal): Promise<WriteOutcome>;
  putAll(items: readonly StoredItem[], signal?: AbortSignal): Promise<void>;
  deleteAll(keys: readonly Key[], signal?: AbortSignal): Promise<void>;
  checkHealth(signal?: AbortSignal): Promise<void>;
}

/** DynamoDB's limits, to which every store keeps. */
export const MOST_BYTES = { partitionKey: 2048, sortKey: 1024, item: 400 * 1024 };

export function storeUnavailable(cause?: unknown): RetryableError {
  const message = "The store did not answer. A change may or may not have been saved.";
  return new RetryableError("unavailable", message, { cause });
}

export class Table {
  readonly #store: Store;
  readonly #signal?: AbortSignal;

  constructor(store: Store, signal?: AbortSignal) {
    this.#store = store;
    this.#signal = signal;
  }

  /** The same table for one request. Once the signal fires, its calls are cut off and no more are made. */
  until(signal: AbortSignal): Table {
    // A request may have many calls under way, and each listens.
    setMaxListeners(0, signal);
    return new Table(this.#store, signal);
  }

  async get<Item>({ pk, sk }: Key): Promise<(Item & Key) | undefined> {
    // Keys are made from what callers send, and a store would take a longer one for a fault of ours.
    if (Buffer.byteLength(pk) > MOST_BYTES.partitionKey) return undefined;
    const item = await this.#store.get({ pk, sk }, this.#signal);
    return item && fromStore<Item>(item);
  }

  /** Gives the items that exist, in any order. */
  async getAll<Item>(keys: readonly Key[]): Promise<(Item & Key)[]> {
    if (keys.length === 0) return [];
    const items = await this.#store.getAll(distinct(keys), this.#signal);
    return items.map((item) => fromStore<Item>(item));
  }

  /** Reads a range a page at a time, and no further than the caller goes. */
  async *pages<Item>(range: Range): AsyncGenerator<(Item & Key)[]> {
    let after: StoredItem | undefined;
    do {
      const { items, last } = await this.#store.query(range, after, this.#signal);
      yield items.map((item) => (range.index ? (item as Item & Key) : fromStore<Item>(item)));
      after = last;
    } while (after);
  }

  async *query<Item>(range: Range): AsyncGenerator<Item & Key> {
    for await (const page of this.pages<Item>(range)) yield* page;
  }

  put<Item extends Key>(item: Item, condition?: Condition): Promise<WriteOutcome> {
    return this.#store.write({ put: toStore(item), condition }, this.#signal);
  }

  /**
   * Writes a changed item unless another write has come between. Its revision is random, so an item
   * that was deleted and made again does not pass for the old one. It gives the item as saved, or
   * nothing. That can also mean that the write landed and its reply was lost, so load the item again.
   */
  async revise<Item extends Key & { readonly revision?: string }>(
    item: Item,
  ): Promise<Item | undefined> {
    const unchanged = item.revision ? equals("revision", item.revision) : IS_ABSENT;
    const revised = { ...item, revision: randomBytes(9).toString("base64url") };
    return (await this.put(revised, unchanged)) === "written" ? revised : undefined;
  }

  /** Changes an item as it is stored, or makes it. Nothing is read, so the condition must check its format. */
  update({ pk, sk }: Key, changes: readonly Change[], condition: Condition): Promise<WriteOutcome> {
    return this.#store.write({ update: { pk, sk }, changes, condition }, this.#signal);
  }

  delete({ pk, sk }: Key, condition?: Condition): Promise<WriteOutcome> {
    return this.#store.write({ delete: { pk, sk }, condition }, this.#signal);
  }

  /** With no condition, and not all or nothing. No two may have the same key. */
  putAll<Item extends Key>(items: readonly Item[]): Promise<void> {
    return this.#store.putAll(items.map(toStore), this.#signal);
  }

  async deleteAll(keys: readonly Key[]): Promise<void> {
    if (keys.length > 0) await this.#store.deleteAll(distinct(keys), this.#signal);
  }

  /** Fails if the store does not answer, or knows that it cannot take writes. */
  checkHealth(): Promise<void> {
    return this.#store.checkHealth(this.#signal);
  }
}

/** An index that lags may give one key twice, which DynamoDB would refuse in a batch. */
function distinct(keys: readonly Key[]): Key[] {
  return [...new Map(keys.map(({ pk, sk }) => [JSON.stringify([pk, sk]), { pk, sk }])).values()];
}
