import { closeSync, existsSync, openSync } from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import { sqliteCodeOf } from "./connection.ts";

const BUSY = 5;

/**
 * Locks an empty file, and gives the function that unlocks it, or nothing if another holds it. Node has
 * no file locks, so this borrows SQLite's, which the system drops however the process ends.
 */
export function tryLock(file: string): (() => void) | undefined {
  // Closing any descriptor of a file drops the locks that this process has on it.
  if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
  const database = new DatabaseSync(file);
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return () => database.close();
  } catch (error) {
    database.close();
    if (sqliteCodeOf(error) === BUSY) return undefined;
    throw error;
  }
}
