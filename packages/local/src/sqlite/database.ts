// The SQLite file that holds a server's items, or a backup of them: its layout, and how to tell that it
// is whole. docs/internals/storage.md describes it.
import { rmSync, statSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { type Index, type Key, type StoredItem, TABLE } from "@minesweeper/service/platform/schema";
import { connect, type Database, disconnect, sqliteCodeOf } from "./connection.ts";
import { itemFromJson } from "./item-json.ts";

/** "Mine" in ASCII. */
const APPLICATION_ID = 0x4d696e65;
const FORMAT = 1;
const SMALLEST_PAGE_BYTES = 512;

/** Copied out of an item to be indexed. They are UTF-8 bytes, since the library cuts text at a NUL. */
const KEY_COLUMNS = [TABLE, ...TABLE.indexes].flatMap((keys) => [keys.partitionKey, keys.sortKey]);

/** In the order of `rowOf`. */
export const COLUMNS = ["checksum", "item", "table_name", "ttl", ...KEY_COLUMNS];

export const REPLACE_ROW = `REPLACE INTO items (${COLUMNS}) VALUES (${COLUMNS.map(() => "?")})`;

const SCHEMA = `
  PRAGMA data.application_id = ${APPLICATION_ID};
  PRAGMA data.user_version = ${FORMAT};
  CREATE TABLE data.items (
    table_name TEXT NOT NULL, ${KEY_COLUMNS.map((name) => `${name} BLOB`).join(", ")}, ttl INTEGER,
    checksum INTEGER NOT NULL, item TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX data.keys ON items (table_name, pk, sk);
  ${TABLE.indexes.map(indexDefinition).join("")}
  CREATE INDEX data.expiry ON items (ttl) WHERE ttl IS NOT NULL;
  CREATE TABLE data.commits (count INTEGER NOT NULL, padding BLOB) STRICT;
  INSERT INTO commits (count) VALUES (0);`;

function indexDefinition({ name, partitionKey, sortKey }: Index): string {
  return `CREATE INDEX data.${name} ON items (table_name, ${partitionKey}, ${sortKey}, pk, sk)
    WHERE ${partitionKey} IS NOT NULL AND ${sortKey} IS NOT NULL;`;
}

/** Says what is wrong with a file, in words that follow its name. It never quotes a key or an item. */
export class Damage extends Error {}

export interface Row {
  readonly rowid: number;
  readonly checksum: number;
  readonly item: string;
}

/** A key, as its column holds it. */
export function bytesOf(key: unknown): Buffer | null {
  return typeof key === "string" ? Buffer.from(key) : null;
}

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** The keys in a row, as strings. */
export function keysOf(row: Readonly<Record<string, unknown>>): StoredItem {
  const keys: Record<string, unknown> = {};
  for (const name of KEY_COLUMNS) if (row[name]) keys[name] = UTF8.decode(row[name] as Uint8Array);
  return keys as StoredItem;
}

export function rowOf(tableName: string, item: StoredItem, json: string): unknown[] {
  const expiry = item[TABLE.expiryAttribute];
  const ttl = typeof expiry === "number" ? Math.ceil(expiry) : null;
  return [
    checksumOf(item, json),
    json,
    tableName,
    ttl,
    ...KEY_COLUMNS.map((name) => bytesOf(item[name])),
  ];
}

/** SQLite has no checksums of its own. With the key in it, another row cannot pass for this one. */
function checksumOf({ pk, sk }: Key, json: string): number {
  return crc32(json, crc32(`${pk} ${sk}`));
}

function checkRow(key: Key, row: Row): void {
  if (row.checksum !== checksumOf(key, row.item)) {
    throw new Damage(`has a garbled item in row ${row.rowid}`);
  }
}

export function itemOf(key: Key, row: Row): StoredItem {
  checkRow(key, row);
  return itemFromJson(row.item);
}

/** An empty file that only its owner may read. SQLite gives its own files the same mode. */
export function createPrivateFile(file: string): void {
  removeDatabase(file);
  writeFileSync(file, "", { mode: 0o600 });
}

export function removeDatabase(file: string): void {
  for (const end of ["-journal", "-wal", "-shm", ""]) rmSync(file + end, { force: true });
}

export function createDatabase(file: string): void {
  createPrivateFile(file);
  disconnect(connect(file, "rw", `BEGIN; ${SCHEMA} COMMIT`));
}

/** Opens a file that no server is using, and changes it in one transaction. */
export async function changeDatabase(
  file: string,
  change: (database: Database) => void | Promise<void>,
): Promise<void> {
  const database = connect(file, "rw");
  try {
    database.exec("BEGIN");
    await change(database);
    database.exec("COMMIT");
  } finally {
    disconnect(database);
  }
}

/** A commit then costs one sync, and a backup can read meanwhile. macOS syncs fully only if asked. */
export function openForServing(file: string): Database {
  return connect(
    file,
    "rw",
    `
    PRAGMA data.journal_mode = WAL;
    PRAGMA data.synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA data.secure_delete = FAST;
    PRAGMA data.journal_size_limit = ${16 * 1024 * 1024};`,
  );
}

/** SQLite's codes for an unknown table or column, a malformed file, and a file that is no database. */
const DAMAGE_CODES = [1, 11, 26];

/** Reads all of a file without changing it, and throws `Damage` unless it is whole. It gives the count of commits. */
export function checkDatabase(file: string): number {
  const [size, logSize] = [file, `${file}-wal`].map(
    (path) => statSync(path, { throwIfNoEntry: false })?.size,
  );
  // SQLite would take either for a new database, and delete the write-ahead log.
  if (!size) throw new Damage(size === undefined ? "is missing" : "is empty");
  // A crash can leave part of a page, but then the log has all of it.
  if (size % SMALLEST_PAGE_BYTES !== 0 && !logSize) throw new Damage("is cut short");

  let database: Database | undefined;
  const one = (sql: string): unknown => Object.values(database?.prepare(sql).get() ?? {})[0];
  try {
    database = connect(file, "ro");
    if (one("PRAGMA data.application_id") !== APPLICATION_ID)
      throw new Damage("is not Minesweeper's");
    if (one("PRAGMA data.user_version") !== FORMAT)
      throw new Damage("is garbled, or from a newer release");
    if (one("PRAGMA data.integrity_check(1)") !== "ok") throw new Damage("is cut short or garbled");
    // This fails if the name of a column is garbled.
    database.prepare(REPLACE_ROW);
    for (const row of database
      .prepare("SELECT rowid, pk, sk, checksum, item FROM items")
      .iterate()) {
      checkRow(keysOf(row), row);
    }
    return Number(one("SELECT count, padding FROM commits"));
  } catch (error) {
    const isDamage = DAMAGE_CODES.includes(sqliteCodeOf(error) ?? 0);
    throw isDamage ? new Damage("is cut short or garbled") : error;
  } finally {
    if (database) disconnect(database);
  }
}

/** Copies a database as it is at one moment, whatever a server writes meanwhile. */
export function copyDatabase(file: string, copy: string): void {
  const database = connect(file, "ro");
  try {
    database.prepare("VACUUM data INTO ?").run(copy);
  } finally {
    disconnect(database);
  }
}
