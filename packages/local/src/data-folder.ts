// The data folder: it makes one, moves one of version 1.0 or 1.1 over, and refuses one that is in use or
// damaged. docs/guides/hosting.md lists its files.
import {
  chmodSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { codeOf } from "@minesweeper/service/platform/log";
import { SetupError } from "@minesweeper/service/platform/settings";
import { publish, readJson, renameDurably, writeDurably } from "./files.ts";
import { holdsLevelDb } from "./leveldb/damage.ts";
import { importFolder, MARKS } from "./leveldb/import.ts";
import {
  checkDatabase,
  copyDatabase,
  createDatabase,
  Damage,
  removeDatabase,
} from "./sqlite/database.ts";
import { tryLock } from "./sqlite/lock.ts";
import { SqliteStore } from "./sqlite/store.ts";

export const DATABASE = "minesweeper.sqlite";
/** Where a restore builds the database, until it is whole. */
export const RESTORING = "restoring";
const LOCK = "lock";
/** How many commits the database must have. SQLite itself passes over a lost or cut log in silence. */
const COMMITS = "commits.json";
/** Versions 1.0 and 1.1 had their LevelDB here. A file in its place makes them refuse the folder. */
const OLD_TABLE = "table";
const NOTE = `The games are in ${DATABASE}. This file keeps Minesweeper 1.0 and 1.1 from using the folder.\n`;
/** The LevelDB, from when its copy has been checked until it is deleted. */
const MOVED_TABLE = "table.moved";
const OWN_NAME =
  /^(minesweeper\.sqlite|table|lock$|commits\.json|operator\.json|running|stopped|sam$|lost\+found$)/;

export interface DataFolder {
  readonly store: SqliteStore;
  close(): void;
}

export async function openDataFolder(folder: string, tableName: string): Promise<DataFolder> {
  const unlock = claimFolder(folder);
  try {
    await prepare(folder);
    checkFolder(folder);
    await keepOldVersionsOut(folder);
    for (const name of [MOVED_TABLE, ...MARKS])
      rmSync(join(folder, name), { recursive: true, force: true });

    const commits = openSync(join(folder, COMMITS), constants.O_WRONLY | constants.O_CREAT, 0o600);
    const store = new SqliteStore(join(folder, DATABASE), tableName, (count) =>
      noteCommits(commits, count),
    );
    return {
      store,
      close() {
        store.close();
        closeSync(commits);
        unlock();
      },
    };
  } catch (error) {
    unlock();
    throw explained(folder, error);
  }
}

/** Makes the folder its owner's alone, and locks it until the returned function is called. */
export function claimFolder(folder: string): () => void {
  let unlock: (() => void) | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // A folder that holds other things too, such as /tmp, is not ours to close. Our files are private anyway.
    const isOurs =
      statSync(folder).uid === process.getuid?.() &&
      readdirSync(folder).every((name) => OWN_NAME.test(name));
    if (isOurs) chmodSync(folder, 0o700);
    unlock = tryLock(join(folder, LOCK));
  } catch (error) {
    throw explained(folder, error);
  }
  if (!unlock) throw inUse(folder);
  return unlock;
}

export function isDataFolder(folder: string): boolean {
  const names = [DATABASE, `${DATABASE}-wal`, COMMITS, MOVED_TABLE, ...MARKS];
  return (
    names.some((name) => existsSync(join(folder, name))) ||
    hasNote(folder) ||
    oldTableOf(folder) !== undefined
  );
}

/** Copies all items to a new database, whether or not a server is using them. */
export async function copyDataFolder(folder: string, copy: string): Promise<void> {
  try {
    const oldTable = oldTableOf(folder);
    if (oldTable) return await importFolder(oldTable, copy, () => {});
    checkFolder(folder);
  } catch (error) {
    throw explained(folder, error);
  }
  copyDatabase(join(folder, DATABASE), copy);
  checkDatabase(copy);
}

/** The database gets its name last, so a start that is killed before then begins again. */
async function prepare(folder: string): Promise<void> {
  if (existsSync(join(folder, RESTORING))) throw new Damage("a restore into it has not finished");
  const draft = join(folder, `${DATABASE}.new`);
  const oldTable = oldTableOf(folder);
  if (!oldTable && isDataFolder(folder)) return;
  try {
    if (oldTable) await moveOver(folder, oldTable, draft);
    else createDatabase(draft);
    await publish(draft, join(folder, DATABASE));
  } finally {
    removeDatabase(draft);
  }
}

async function moveOver(folder: string, oldTable: string, draft: string): Promise<void> {
  await importFolder(oldTable, draft, (progress) =>
    console.error(`Moving ${folder} over to SQLite. ${progress}`),
  );
  // Someone who went back to the old version may have left these, which belong to another database.
  removeDatabase(join(folder, DATABASE));
  rmSync(join(folder, COMMITS), { force: true });
  await renameDurably(oldTable, join(folder, MOVED_TABLE));
  await keepOldVersionsOut(folder);
}

/** The LevelDB that has yet to be moved over, if there is one. */
function oldTableOf(folder: string): string | undefined {
  const [table, moved] = [join(folder, OLD_TABLE), join(folder, MOVED_TABLE)];
  const newer = [DATABASE, MOVED_TABLE].find((name) => existsSync(join(folder, name)));
  if (hasNote(folder) || !holdsLevelDb(table)) return newer === MOVED_TABLE ? moved : undefined;
  if (!newer) return table;
  throw new SetupError(
    `The data folder ${folder} has two sets of games: in ${newer}, and from version 1.0 or 1.1 in ${OLD_TABLE}. Move one of them out.`,
  );
}

function hasNote(folder: string): boolean {
  return statSync(join(folder, OLD_TABLE), { throwIfNoEntry: false })?.isFile() ?? false;
}

async function keepOldVersionsOut(folder: string): Promise<void> {
  if (hasNote(folder)) return;
  // An old version that was killed in its first start leaves a folder here, with no games in it.
  rmSync(join(folder, OLD_TABLE), { recursive: true, force: true });
  await writeDurably(join(folder, OLD_TABLE), NOTE);
}

function checkFolder(folder: string): void {
  const has = (name: string): boolean => existsSync(join(folder, name));
  if (!has(DATABASE) && MARKS.some(has)) throw new Damage(`${OLD_TABLE} is missing or empty`);

  // A running server may commit meanwhile, so this is read first.
  const { count = 0 } = readJson<{ count: number }>(join(folder, COMMITS));
  let found: number;
  try {
    found = checkDatabase(join(folder, DATABASE));
  } catch (error) {
    throw error instanceof Damage ? new Damage(`${DATABASE} ${error.message}`) : error;
  }
  if (found < count) {
    throw new Damage(
      `${DATABASE}-wal is missing, cut short or garbled, or ${DATABASE} is an older copy`,
    );
  }
}

/** This follows the commit and is not synced, so it may be behind the database, but never ahead. */
function noteCommits(descriptor: number, count: number): void {
  try {
    writeSync(descriptor, `${JSON.stringify({ count }).padEnd(31)}\n`, 0);
  } catch {
    // The commit stands, and the next one is noted.
  }
}

function inUse(folder: string): SetupError {
  return new SetupError(
    `The data folder ${folder} is in use by another server. Stop it, or set DATA_DIR to another folder.`,
  );
}

function explained(folder: string, error: unknown): SetupError {
  if (error instanceof SetupError) return error;
  if (codeOf(error) === "LEVEL_LOCKED") return inUse(folder);
  const { message } = error as Error;
  return new SetupError(
    error instanceof Damage
      ? `The data folder ${folder} is damaged: ${message}. No game in it was changed. Put back a whole copy, or move the folder aside and then run \`minesweeper restore <file>\` or start afresh.`
      : `Cannot open the data folder ${folder}: ${message}`,
  );
}
