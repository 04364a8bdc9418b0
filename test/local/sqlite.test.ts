// What the SQLite store promises beyond table.test.ts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { OWNER_INDEX } from "@minesweeper/service/platform/schema";
import { IS_ABSENT } from "@minesweeper/service/platform/table";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { disconnect } from "../../packages/local/src/sqlite/connection.ts";
import { openForServing } from "../../packages/local/src/sqlite/database.ts";
import { times } from "../support/http.ts";
import { scratchFolder } from "../support/process.ts";
import { itemsIn } from "../support/stores.ts";
import { captureLog, collect, DATABASE, folderWith, listed, tableIn } from "./stores.ts";

const commitsIn = (folder) => JSON.parse(readFileSync(join(folder, "commits.json"))).count;

test("a write is answered, and can be read, only after a commit, which it shares with those that waited", async () => {
  const folder = scratchFolder();
  const table = await tableIn(folder);
  const writes = times(20, async (n) => {
    await table.put(listed(`${n}`));
    expect(itemsIn(folder)).toHaveLength(20);
  });
  expect(await table.get(listed("0"))).toBeUndefined();
  await Promise.all(writes);
  expect(commitsIn(folder)).toBe(1);

  expect(await table.put(listed("0"), IS_ABSENT)).toBe("refused");
  expect(commitsIn(folder)).toBe(1);
});

test("every commit is synced", async () => {
  const database = openForServing(join(await folderWith(), DATABASE));
  expect(database.prepare("PRAGMA data.synchronous").get()).toEqual({ synchronous: 2 });
  disconnect(database);
});

test("closing commits the writes that wait, and refuses later calls", async () => {
  const folder = scratchFolder();
  const table = await tableIn(folder);
  const waiting = table.put(listed("a"));
  table.close();
  expect(await waiting).toBe("written");
  for (const late of [() => table.put(listed("b")), () => table.get(listed("a"))]) {
    await expect(late()).rejects.toMatchObject({ code: "unavailable" });
  }
  expect(itemsIn(folder)).toMatchObject([{ pk: "a" }]);
});

test("keys that differ after a NUL are different keys", async () => {
  const table = await tableIn(await folderWith("a", "a\0b"));
  const rows = await collect(table.query({ index: OWNER_INDEX, partition: "list" }));
  expect((await table.getAll(rows)).map(({ pk }) => pk)).toEqual(["a", "a\0b"]);
});

test("items go once their `ttl` has passed", async () => {
  const folder = scratchFolder();
  const table = await tableIn(folder);
  const now = Math.floor(Date.now() / 1000);
  await table.put(listed("never"));
  await table.put(listed("later", { ttl: now - 1 }));
  await table.put(listed("later", { ttl: now + 3600 }));
  await table.put(listed("past", { ttl: now - 1 }));
  await table.store.removeExpired();
  expect(itemsIn(folder).map(({ pk }) => pk)).toEqual(["later", "never"]);
});

test("each TABLE_NAME has items of its own", async () => {
  const other = await tableIn(await folderWith("a"), { TABLE_NAME: "other" });
  expect(await other.get(listed("a"))).toBeUndefined();
  expect(await collect(other.query({ index: OWNER_INDEX, partition: "list" }))).toEqual([]);
});

test("an item that changes under a running server is refused and not quoted, and the rest is served", async () => {
  const folder = await folderWith("secret", "whole");
  const table = await tableIn(folder);
  const database = new DatabaseSync(join(folder, DATABASE));
  database.exec("UPDATE items SET item = replace(item, 'list', 'lisp') WHERE rowid = 1");
  database.close();

  const log = captureLog();
  const [write, ...refused] = await Promise.allSettled([
    table.put(listed("new")),
    table.put(listed("secret"), IS_ABSENT),
    table.get(listed("secret")),
    collect(table.query({ partition: "secret" })),
  ]);
  expect(write.value).toBe("written");
  expect(refused.map(({ reason }) => reason?.code)).toEqual(times(3, () => "unavailable"));
  expect(await table.get(listed("whole"))).toBeDefined();
  expect(log).toEqual([`The store failed: ${join(folder, DATABASE)} has a garbled item in row 1`]);
});
