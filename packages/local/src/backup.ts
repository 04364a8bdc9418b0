// A backup is a copy of the database, in one file.
import { createReadStream, existsSync } from "node:fs";
import { chmod, copyFile, mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { withoutSessions } from "@minesweeper/service/migrations/end-sessions";
import { SetupError } from "@minesweeper/service/platform/settings";
import {
  copyDataFolder,
  DATABASE,
  isDataFolder,
  openDataFolder,
  RESTORING,
} from "./data-folder.ts";
import { publish } from "./files.ts";
import { importBackup } from "./leveldb/import.ts";
import type { Database } from "./sqlite/connection.ts";
import {
  changeDatabase,
  checkDatabase,
  createPrivateFile,
  Damage,
  itemOf,
  keysOf,
  removeDatabase,
  rowOf,
} from "./sqlite/database.ts";
import { itemToJson } from "./sqlite/item-json.ts";

/** How a backup of version 1.1 begins. */
const GZIP = Buffer.of(0x1f, 0x8b);

export async function backUp(folder: string, file: string): Promise<void> {
  if (!isDataFolder(folder)) {
    throw new SetupError(`There are no games in ${folder}. Name their folder with --data-dir.`);
  }
  if (existsSync(file)) throw new SetupError(`${file} already exists. Choose another name.`);

  const draft = `${file}.${process.pid}.partial`;
  try {
    createPrivateFile(draft);
    await copyDataFolder(folder, draft);
    await publish(draft, file);
  } catch (error) {
    if (existsSync(draft)) removeDatabase(draft);
    const subject = error instanceof Damage ? "the copy " : "";
    throw new SetupError(`No backup was made in ${file}: ${subject}${(error as Error).message}`);
  }
}

/** Fills a folder that is empty or not there. On any fault, it is left as it was. */
export async function restore(
  folder: string,
  file: string,
  { endSessions = false } = {},
): Promise<void> {
  const building = join(folder, RESTORING);
  const draft = join(building, DATABASE);
  let made: string | undefined;
  try {
    // A volume that was just formatted has a lost+found.
    if (existsSync(folder) && (await readdir(folder)).some((name) => name !== "lost+found")) {
      throw new Error("that folder is not empty. Move it aside, or name another with --data-dir.");
    }
    const start = await buffer(createReadStream(file, { end: GZIP.length - 1 }));
    made = await mkdir(building, { recursive: true, mode: 0o700 });
    await (start.equals(GZIP) ? importBackup(file, draft) : copyFile(file, draft));
    await chmod(draft, 0o600);
    checkDatabase(draft);
    if (endSessions) await changeDatabase(draft, signEveryoneOut);
    await publish(draft, join(folder, DATABASE));
  } catch (error) {
    if (made) await rm(made, { recursive: true });
    const { message } = error as Error;
    const reason =
      error instanceof Damage ? `it is not a backup that can be read. It ${message}.` : message;
    throw new SetupError(`Cannot restore ${file} into ${folder}: ${reason}`);
  }
  await rm(building, { recursive: true });
  // This adds the folder's other files.
  (await openDataFolder(folder, "")).close();
}

function signEveryoneOut(database: Database): void {
  const update = database.prepare("UPDATE items SET checksum = ?, item = ? WHERE rowid = ?");
  for (const row of database.prepare("SELECT rowid, * FROM items").iterate()) {
    const changed = withoutSessions(itemOf(keysOf(row), row));
    if (!changed) continue;
    const [checksum, json] = rowOf(row.table_name, changed, itemToJson(changed));
    update.run(checksum, json, row.rowid);
  }
}
