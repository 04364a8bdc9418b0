import { pathToFileURL } from "node:url";
import { codeOf } from "@minesweeper/service/platform/log";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";

export type Database = DatabaseSyncInstance;

const BUSY_MS = 1000;

/**
 * Opens a file that exists, as the schema `data`. The library's own `close` leaves a file open until every
 * statement has been garbage collected, whereas one that was attached can be let go of at once.
 */
export function connect(file: string, mode: "ro" | "rw", setUp = ""): Database {
  const database = new DatabaseSync(":memory:", { timeout: BUSY_MS });
  try {
    database.prepare("ATTACH ? AS data").run(`${pathToFileURL(file)}?mode=${mode}`);
    database.exec(setUp);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

export function disconnect(database: Database): void {
  if (database.isTransaction) database.exec("ROLLBACK");
  database.exec("DETACH data");
  database.close();
}

/** The primary result code, if the error is SQLite's. */
export function sqliteCodeOf(error: unknown): number | undefined {
  if (codeOf(error) !== "ERR_SQLITE_ERROR") return undefined;
  return Number((error as { errcode?: number }).errcode) & 0xff;
}
