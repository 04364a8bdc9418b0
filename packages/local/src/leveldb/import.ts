// Versions 1.0 and 1.1 kept their items in dynalite's LevelDB. This copies such a folder, or a backup
// of one, into a new SQLite file. Only the items are read, and SQLite makes the indexes afresh.
import { createReadStream, existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { codeOf } from "@minesweeper/service/platform/log";
import type { StoredItem } from "@minesweeper/service/platform/schema";
import { readJson } from "../files.ts";
import {
  bytesOf,
  changeDatabase,
  checkDatabase,
  createDatabase,
  Damage,
  REPLACE_ROW,
  rowOf,
} from "../sqlite/database.ts";
import { itemFromJson } from "../sqlite/item-json.ts";
import { findDamage, type LastStop } from "./damage.ts";

/** Beside the LevelDB. The first was there while a server ran, and the second held its logs' sizes. */
export const MARKS = ["running", "stopped"] as const;

/** An item's key is `item-<table>~<its own keys>`, and its value is DynamoDB's JSON. */
type Entry = readonly [key: string, json: string];
const ITEM_KEY = /^item-([^~]+)~/;
const ITEM_KEYS = { gte: "item-", lt: "item." };

const BACKUP_HEADER = '{"backup":"minesweeper","format":1}\n';
const ITEMS_BETWEEN_REPORTS = 20_000;

/** It reads every item a second time, to compare it with its copy. `Damage` here names the file. */
export async function importFolder(
  path: string,
  file: string,
  report: (progress: string) => void,
): Promise<void> {
  const damage = findDamage(path, lastStopIn(dirname(path)));
  if (damage) throw new Damage(`${basename(path)}/${damage}`);

  // Few starts need this native library.
  const { ClassicLevel } = await import("classic-level");
  const level = new ClassicLevel(path, { createIfMissing: false });
  try {
    await level.open();
    let total = 0;
    for await (const _ of level.keys(ITEM_KEYS)) total++;

    async function* entries(verb: string): AsyncGenerator<Entry> {
      let done = 0;
      for await (const entry of level.iterator(ITEM_KEYS)) {
        yield entry;
        if (++done % ITEMS_BETWEEN_REPORTS === 0 || done === total)
          report(`${verb} ${done} of ${total} items.`);
      }
    }
    await fill(file, entries("Copied"));
    await compare(file, entries("Checked"));
  } catch (error) {
    const cause = (error as Error).cause ?? error;
    if (cause instanceof Damage || codeOf(cause) === "LEVEL_CORRUPTION") {
      throw new Damage(`a file in ${basename(path)} is garbled`);
    }
    throw cause;
  } finally {
    await level.close();
  }
}

function lastStopIn(folder: string): LastStop {
  const [running, stopped] = MARKS;
  const { logSizes = {} } = readJson<LastStop>(join(folder, stopped));
  return { wasClean: !existsSync(join(folder, running)), logSizes };
}

/** The backup is gzipped lines of JSON: a header, then `[key, value]` for each entry of the LevelDB. */
export async function importBackup(backup: string, file: string): Promise<void> {
  const gunzip = createGunzip({ chunkSize: 1024 * 1024 }).setEncoding("utf8");
  // A fault in reading the file comes out of the loop below.
  pipeline(createReadStream(backup), gunzip).catch(() => {});

  async function* entries(): AsyncGenerator<Entry> {
    let unread = "";
    let hasHeader = false;
    for await (const text of gunzip) {
      unread += text;
      if (!hasHeader) {
        if (!unread.startsWith(BACKUP_HEADER)) break;
        hasHeader = true;
        unread = unread.slice(BACKUP_HEADER.length);
      }
      const lines = unread.split("\n");
      unread = lines.pop() ?? "";
      for (const [key, value] of lines.map((line) => JSON.parse(line))) {
        if (ITEM_KEY.test(key)) yield [key, JSON.stringify(value)];
      }
    }
    if (!hasHeader || unread) throw new Damage("is not Minesweeper's");
  }

  await fill(file, entries()).catch((error) => {
    const isGarbled = error instanceof SyntaxError || String(codeOf(error)).startsWith("Z_");
    throw isGarbled ? new Damage("is cut short or garbled") : error;
  });
}

function fill(file: string, entries: AsyncIterable<Entry>): Promise<void> {
  createDatabase(file);
  return changeDatabase(file, async (database) => {
    const replace = database.prepare(REPLACE_ROW);
    for await (const [key, json] of entries) replace.run(...rowOf(tableOf(key), parse(json), json));
  });
}

function compare(file: string, entries: AsyncIterable<Entry>): Promise<void> {
  checkDatabase(file);
  return changeDatabase(file, async (database) => {
    const select = database.prepare(
      "SELECT item FROM items WHERE table_name = ? AND pk = ? AND sk = ?",
    );
    for await (const [key, json] of entries) {
      const { pk, sk } = parse(json);
      if (select.get(tableOf(key), bytesOf(pk), bytesOf(sk))?.item !== json)
        throw new Damage("differs from its copy");
    }
  });
}

function tableOf(key: string): string {
  return ITEM_KEY.exec(key)?.[1] ?? "";
}

function parse(json: string): StoredItem {
  try {
    const item = itemFromJson(json);
    if (typeof item.pk === "string" && typeof item.sk === "string") return item;
  } catch {
    // The error would quote the item.
  }
  throw new Damage("holds a garbled item");
}
