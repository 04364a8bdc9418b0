// The table's store on a local server. Writes wait for the end of this turn of the event loop, and are
// then tested, made and synced as one transaction, with nothing else running in between. So they share
// one sync, none is answered before it is on the disk, and no read can see one that is not.
import { type Key, type StoredItem, TABLE } from "@minesweeper/service/platform/schema";
import {
  MOST_BYTES,
  type Page,
  type Range,
  type Store,
  storeUnavailable,
  type Write,
  type WriteOutcome,
} from "@minesweeper/service/platform/table";
import type { StatementSyncInstance as Statement } from "@photostructure/sqlite";
import { meets, withChange } from "./conditions.ts";
import { type Database, disconnect, sqliteCodeOf } from "./connection.ts";
import {
  bytesOf,
  COLUMNS,
  Damage,
  itemOf,
  keysOf,
  openForServing,
  REPLACE_ROW,
  type Row,
  rowOf,
} from "./database.ts";
import { itemToJson } from "./item-json.ts";

const PAGE_ITEMS = 1000;
const PAGE_BYTES = 1024 * 1024;
const BETWEEN_COMPLAINTS_MS = 10_000;
const BETWEEN_EXPIRIES_MS = 600_000;

const AT_KEY = "table_name = ? AND pk = ? AND sk = ?";
/** Changes nothing if an indexed column differs. A move changes none, and so writes to no index. */
const UPDATE_ITEM = `UPDATE items SET checksum = ?, item = ? WHERE ${COLUMNS.slice(2)
  .map((name) => `${name} IS ?`)
  .join(" AND ")}`;

interface Waiting {
  /** Runs inside the transaction, and gives the function that answers its caller after the commit. */
  run(): () => void;
  fail(error: unknown): void;
}

export class SqliteStore implements Store {
  readonly #file: string;
  readonly #tableName: string;
  readonly #onCommit: (count: number) => void;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #recentComplaints = new Set<string>();
  readonly #expiring = setInterval(
    () => this.removeExpired().catch(() => {}),
    BETWEEN_EXPIRIES_MS,
  ).unref();
  #waiting: Waiting[] = [];
  #hasChanges = false;
  #hasFailedToWrite = false;

  /** `onCommit` is told how many commits the file has, once the latest is on the disk. */
  constructor(file: string, tableName: string, onCommit: (count: number) => void) {
    this.#file = file;
    this.#tableName = tableName;
    this.#onCommit = onCommit;
    this.#database = openForServing(file);
  }

  async get(key: Key, signal?: AbortSignal): Promise<StoredItem | undefined> {
    return this.#read(signal, () => this.#load(key));
  }

  async getAll(keys: readonly Key[], signal?: AbortSignal): Promise<StoredItem[]> {
    return this.#read(signal, () => keys.flatMap((key) => this.#load(key) ?? []));
  }

  async query(range: Range, after?: StoredItem, signal?: AbortSignal): Promise<Page> {
    const { index, pageSize = PAGE_ITEMS } = range;
    const { sql, values } = selectionOf(range, after);
    return this.#read(signal, () => {
      const items: StoredItem[] = [];
      let bytes = 0;
      for (const row of this.#prepared(sql).iterate(this.#tableName, ...values)) {
        const item = index ? keysOf(row) : itemOf(keysOf(row), row);
        items.push(item);
        bytes += row.item?.length ?? 0;
        if (items.length >= pageSize || bytes >= PAGE_BYTES) return { items, last: item };
      }
      return { items };
    });
  }

  write(write: Write, signal?: AbortSignal): Promise<WriteOutcome> {
    return this.#inNextCommit(signal, () => {
      const key = "put" in write ? write.put : "update" in write ? write.update : write.delete;
      const stored = write.condition || "update" in write ? this.#load(key) : undefined;
      if (write.condition && !meets(stored, write.condition)) return "refused";
      if ("put" in write) this.#save(write.put);
      else if ("update" in write)
        this.#save(write.changes.reduce(withChange, stored ?? { ...key }));
      else this.#remove(key);
      return "written";
    });
  }

  putAll(items: readonly StoredItem[], signal?: AbortSignal): Promise<void> {
    return this.#inNextCommit(signal, () => {
      for (const item of items) this.#save(item);
    });
  }

  deleteAll(keys: readonly Key[], signal?: AbortSignal): Promise<void> {
    return this.#inNextCommit(signal, () => {
      for (const key of keys) this.#remove(key);
    });
  }

  /** Once a write has failed, only room for the largest item shows that writes work again. */
  async checkHealth(signal?: AbortSignal): Promise<void> {
    await this.get({ pk: "health", sk: "health" }, signal);
    if (!this.#hasFailedToWrite) return;
    for (const bytes of [MOST_BYTES.item, 0]) {
      await this.#inNextCommit(signal, () =>
        this.#change("UPDATE commits SET padding = zeroblob(?)", bytes),
      );
    }
    this.#hasFailedToWrite = false;
  }

  /** As DynamoDB does, some time after an item's `ttl`. */
  async removeExpired(): Promise<void> {
    await this.#inNextCommit(undefined, () =>
      this.#change("DELETE FROM items WHERE ttl < ?", Date.now() / 1000),
    );
  }

  close(): void {
    clearInterval(this.#expiring);
    this.#commit();
    disconnect(this.#database);
  }

  #load({ pk, sk }: Key): StoredItem | undefined {
    checkKeys(pk, sk);
    const select = this.#prepared(`SELECT rowid, checksum, item FROM items WHERE ${AT_KEY}`);
    const row: Row | undefined = select.get(this.#tableName, bytesOf(pk), bytesOf(sk));
    return row && itemOf({ pk, sk }, row);
  }

  #save(item: StoredItem): void {
    checkKeys(item.pk, item.sk);
    for (const { partitionKey, sortKey } of TABLE.indexes)
      checkKeys(item[partitionKey], item[sortKey]);
    const row = rowOf(this.#tableName, item, itemToJson(item));
    if (!this.#change(UPDATE_ITEM, ...row)) this.#change(REPLACE_ROW, ...row);
  }

  #remove({ pk, sk }: Key): void {
    checkKeys(pk, sk);
    this.#change(`DELETE FROM items WHERE ${AT_KEY}`, this.#tableName, bytesOf(pk), bytesOf(sk));
  }

  /** Tells whether it changed a row. */
  #change(sql: string, ...values: unknown[]): boolean {
    const hasChanged = this.#prepared(sql).run(...values).changes > 0;
    this.#hasChanges ||= hasChanged;
    return hasChanged;
  }

  #prepared(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #read<Result>(signal: AbortSignal | undefined, read: () => Result): Result {
    if (signal?.aborted || !this.#database.isOpen) throw storeUnavailable(signal?.reason);
    try {
      return read();
    } catch (error) {
      throw this.#reported(error);
    }
  }

  #inNextCommit<Result>(signal: AbortSignal | undefined, work: () => Result): Promise<Result> {
    return new Promise((resolve, fail) => {
      if (signal?.aborted || !this.#database.isOpen) throw storeUnavailable(signal?.reason);
      const run = (): (() => void) => {
        const result = work();
        return () => resolve(result);
      };
      if (this.#waiting.push({ run, fail }) === 1) setImmediate(() => this.#commit());
    });
  }

  #commit(): void {
    const waiting = this.#waiting.splice(0);
    if (waiting.length === 0) return;
    try {
      this.#prepared("BEGIN IMMEDIATE").run();
      const answers = waiting.map((write) => this.#attempt(write));
      const count = this.#hasChanges ? this.#countCommit() : undefined;
      this.#prepared("COMMIT").run();
      if (count !== undefined) this.#onCommit(count);
      for (const answer of answers) answer();
    } catch (error) {
      this.#hasFailedToWrite = true;
      const failure = this.#reported(error);
      for (const { fail } of waiting) fail(failure);
      if (this.#database.isTransaction) this.#database.exec("ROLLBACK");
    }
  }

  #countCommit(): number {
    this.#hasChanges = false;
    return this.#prepared("UPDATE commits SET count = count + 1 RETURNING count").get().count;
  }

  /** A write that is at fault fails alone. A fault of SQLite's may have ended the transaction, so it fails all. */
  #attempt({ run, fail }: Waiting): () => void {
    try {
      return run();
    } catch (error) {
      if (sqliteCodeOf(error) !== undefined) throw error;
      return () => fail(this.#reported(error));
    }
  }

  /** Logs a fault of the disk or the file, and makes it a 503. Any other is a fault in the caller. */
  #reported(error: unknown): unknown {
    if (!(error instanceof Damage) && sqliteCodeOf(error) === undefined) return error;
    const { message } = error as Error;
    // A full disk fails every write.
    if (!this.#recentComplaints.has(message)) {
      this.#recentComplaints.add(message);
      setTimeout(() => this.#recentComplaints.delete(message), BETWEEN_COMPLAINTS_MS).unref();
      console.error(
        `The store failed: ${this.#file}${error instanceof Damage ? "" : ":"} ${message}`,
      );
    }
    return storeUnavailable(error);
  }
}

/** What DynamoDB would refuse is refused here too, so that a fault shows before a deploy. */
function checkKeys(partitionKey: unknown, sortKey: unknown): void {
  const fits = (key: unknown, most: number): boolean =>
    key === undefined || (typeof key === "string" && key !== "" && Buffer.byteLength(key) <= most);
  if (!fits(partitionKey, MOST_BYTES.partitionKey) || !fits(sortKey, MOST_BYTES.sortKey)) {
    throw new RangeError("A key is empty, too long or not a string.");
  }
}

/** The query for a range. Its first parameter, the table's name, is not among the values. */
function selectionOf(range: Range, after?: StoredItem): { sql: string; values: unknown[] } {
  const { index, partition, between, descending } = range;
  const { partitionKey, sortKey } = index ?? TABLE;
  for (const bound of between ?? [undefined]) checkKeys(partition, bound);
  if (between && Buffer.from(between[0]).compare(Buffer.from(between[1])) > 0) {
    throw new RangeError("A range may not end before it starts.");
  }
  // Items may share an index's keys, and the table's keys then tell them apart.
  const order = index ? [sortKey, "pk", "sk"] : [sortKey];
  const [start, end] = (descending ? between?.toReversed() : between) ?? [];
  const [onwards, back] = descending ? "<>" : "><";

  const tests = new Map<string, unknown[]>([
    [`${partitionKey} = ? AND ${sortKey} IS NOT NULL`, [partition]],
  ]);
  if (after)
    tests.set(
      `(${order}) ${onwards} (${order.map(() => "?")})`,
      order.map((name) => after[name]),
    );
  else if (start !== undefined) tests.set(`${sortKey} ${onwards}= ?`, [start]);
  if (end !== undefined) tests.set(`${sortKey} ${back}= ?`, [end]);

  const sql = `
    SELECT pk, sk, ${index ? `${partitionKey}, ${sortKey}` : "rowid, checksum, item"}
    FROM items
    WHERE table_name = ? AND ${[...tests.keys()].join(" AND ")}
    ORDER BY ${order.map((name) => (descending ? `${name} DESC` : name))}`;
  return { sql, values: [...tests.values()].flat().map(bytesOf) };
}
