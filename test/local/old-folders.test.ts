// Folders and backups of versions 1.0 and 1.1, made with the dynalite that they used.
// test/installing runs those versions themselves.
import { randomBytes } from "node:crypto";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  promises,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { backUp, restore } from "@minesweeper/local";
import { startDynalite } from "@minesweeper/local/dynalite";
import { OWNER_INDEX } from "@minesweeper/service/platform/schema";
import { ClassicLevel } from "classic-level";
import { beforeEach, describe, expect, test } from "vitest";
import { times } from "../support/http.ts";
import { launch, scratchFolder } from "../support/process.ts";
import {
  captureLog,
  collect,
  copyOf,
  DATABASE,
  expectRefused,
  itemsOnceOpened,
  keysIn,
  listed,
  spyOn,
  tableIn,
} from "./stores.ts";

const FILES = { CURRENT: /CURRENT/, manifest: /MANIFEST/, "table file": /\.ldb/, log: /\.log/ };
const HARMS = {
  missing: (file) => rmSync(file),
  emptied: (file) => truncateSync(file),
  halved: (file) => truncateSync(file, statSync(file).size >> 1),
  "a byte short": (file) => truncateSync(file, statSync(file).size - 1),
};
const VALUES = {
  format: 1,
  bytes: Uint8Array.of(0, 255),
  set: new Set(["é💣"]),
  map: { list: [1.5] },
};
const ITEMS = [..."abc"].map((pk) => listed(pk, VALUES));

let log;
beforeEach(() => {
  log = captureLog();
});

async function runOldVersion(folder, items, variables) {
  const { url, stop } = await startDynalite(folder);
  const table = await tableIn(folder, { DYNAMODB_ENDPOINT: url, ...variables });
  for (const put of items) await table.store.write({ put });
  await stop();
}

/** `a` is in a table file, and `b` and `c` are only in the log. */
async function oldFolder() {
  const folder = scratchFolder();
  await runOldVersion(folder, ITEMS.slice(0, 1));
  await runOldVersion(folder, ITEMS.slice(1));
  return folder;
}

/** The path of the newest of LevelDB's files that match. */
function fileIn(folder, pattern) {
  const names = readdirSync(join(folder, "table")).filter((name) => pattern.test(name));
  return join(folder, "table", names.sort().at(-1));
}

/** Version 1.1 noted its log's size at a clean stop. */
function asStoppedBy11(folder) {
  const file = fileIn(folder, FILES.log);
  writeFileSync(
    join(folder, "stopped"),
    JSON.stringify({ logSizes: { [basename(file)]: statSync(file).size } }),
  );
  return folder;
}

function asKilled(folder) {
  writeFileSync(join(folder, "running"), "");
  return folder;
}

async function withLevel(folder, use) {
  const level = new ClassicLevel(join(folder, "table"), { valueEncoding: "json" });
  await level.open();
  return use(level).finally(() => level.close());
}

describe("an old folder is moved over", () => {
  test("whole and once, with progress shown, and then has no place for a LevelDB", async () => {
    const folder = await oldFolder();
    await runOldVersion(folder, [listed("elsewhere")], { TABLE_NAME: "other" });
    const table = await tableIn(asStoppedBy11(folder));
    expect(
      await table.store.getAll(
        await collect(table.query({ index: OWNER_INDEX, partition: "list" })),
      ),
    ).toEqual(ITEMS);
    table.close();
    expect(readdirSync(folder).sort()).toEqual(["commits.json", "lock", DATABASE, "table"]);
    expect(statSync(join(folder, "table")).isFile()).toBe(true);

    expect(
      await (await tableIn(folder, { TABLE_NAME: "other" })).get(listed("elsewhere")),
    ).toBeDefined();
    expect(log).toEqual(
      ["Copied", "Checked"].map((verb) => `Moving ${folder} over to SQLite. ${verb} 4 of 4 items.`),
    );
  });

  test("again, if it was killed before or after any step", async () => {
    const folder = asStoppedBy11(await oldFolder());
    const kills = [];
    const { rename } = promises;
    const renames = spyOn(promises, "rename").mockImplementation(async (from, to) => {
      kills.push(copyOf(folder));
      await rename(from, to);
      kills.push(copyOf(folder));
    });
    syncBuiltinESMExports();
    await tableIn(folder).finally(() => {
      renames.mockRestore();
      syncBuiltinESMExports();
    });

    expect(kills).toHaveLength(6);
    // The last kill can also come while the old files are being deleted.
    rmSync(join(kills[5], "table.moved", "CURRENT"));
    for (const killed of kills) {
      expect(await itemsOnceOpened(killed)).toEqual(ITEMS);
      expect(readdirSync(killed).filter((name) => /moved|new/.test(name))).toEqual([]);
    }
  });

  test("again after kill -9 in the middle, with what the old version has written since", async () => {
    const folder = await oldFolder();
    const filler = times(21_000, (n) => ({
      type: "put",
      key: `item-minesweeper~${n}`,
      value: { pk: { S: `filler ${n}` }, sk: { S: "a" } },
    }));
    await withLevel(folder, (level) => level.batch(filler));
    const moving = launch({ DATA_DIR: folder });
    await moving.printed(/Copied 20000 of 21003 items/);
    await moving.stop("SIGKILL");
    // On a busy machine, the move may get to its end before the kill arrives.
    const isMoved = !existsSync(join(folder, "table", "CURRENT"));
    if (!isMoved) await runOldVersion(folder, [listed("later")]);
    expect(await keysIn(folder)).toHaveLength(isMoved ? 21_003 : 21_004);
  });

  test("after a crash in its last write, or between an item and its index rows", async () => {
    const killed = asKilled(await oldFolder());
    for (const [harm, kept] of [
      [HARMS["a byte short"], "ab"],
      [(file) => appendFileSync(file, Buffer.alloc(5000)), "abc"],
    ]) {
      const folder = copyOf(killed);
      harm(fileIn(folder, FILES.log));
      expect(await keysIn(folder)).toEqual([...kept]);
    }
    await withLevel(killed, (level) => level.clear({ gte: "index-", lt: "index.", limit: 1 }));
    expect(
      await collect((await tableIn(killed)).query({ index: OWNER_INDEX, partition: "list" })),
    ).toHaveLength(3);
  });

  test("a second time, after a step back that left some of the new files behind", async () => {
    const [folder, newer] = [await oldFolder(), scratchFolder()];
    await (await tableIn(newer)).put(listed("given up"));
    for (const name of ["commits.json", `${DATABASE}-wal`])
      cpSync(join(newer, name), join(folder, name));
    expect(await itemsOnceOpened(folder)).toEqual(ITEMS);
  });

  test("after LevelDB has merged its table files", async () => {
    const folder = await oldFolder();
    await withLevel(folder, (level) => level.compactRange("a", "z"));
    expect(await keysIn(folder)).toEqual([..."abc"]);
  });

  test("as an empty one, after a crash in its very first start", async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, "table"));
    for (const name of ["LOCK", "MANIFEST-000001"]) writeFileSync(join(folder, "table", name), "");
    expect(await keysIn(folder)).toEqual([]);
  });
});

describe("an old folder is not moved over", () => {
  test.for(["1.0", "1.1"])(
    "when a file that %s left is missing, emptied or cut short",
    async (version) => {
      const whole = version === "1.1" ? asStoppedBy11(await oldFolder()) : await oldFolder();
      for (const [kind, pattern] of Object.entries(FILES)) {
        for (const [how, harm] of Object.entries(HARMS)) {
          // Version 1.0 kept no note of the log's size, so a cut between two records cannot be seen.
          if (version === "1.0" && kind === "log" && /emptied|halved/.test(how)) continue;
          const folder = copyOf(whole);
          const file = fileIn(folder, pattern);
          harm(file);
          await expectRefused(folder, `table/${basename(file)} is `);
        }
      }
    },
  );

  test.for([asStoppedBy11, asKilled])(
    "when its table is gone or empty, or its log garbled (%#)",
    async (leave) => {
      const folder = leave(await oldFolder());
      const file = fileIn(folder, FILES.log);
      writeFileSync(file, readFileSync(file).fill("?", 40, 41));
      await expectRefused(folder, `table/${basename(file)} is cut short or garbled`);
      rmSync(join(folder, "table"), { recursive: true });
      await expectRefused(folder, "table is missing or empty");
      mkdirSync(join(folder, "table"));
      await expectRefused(folder, "table is missing or empty");
    },
  );

  test("when a block or an item cannot be read, and its files stay", async () => {
    const [block, item] = [await oldFolder(), await oldFolder()];
    const text = () => randomBytes(500).toString("hex").repeat(2);
    await runOldVersion(
      block,
      times(30, (n) => listed(`${n}`, { text: text() })),
    );
    await withLevel(block, async () => {});
    const file = fileIn(block, FILES["table file"]);
    const bytes = readFileSync(file);
    writeFileSync(file, bytes.fill(0xff, bytes.length >> 2, bytes.length >> 1));
    await withLevel(item, (level) =>
      level.put("item-minesweeper~x", '{"pk":{"S":"secret', { valueEncoding: "utf8" }),
    );

    for (const folder of [block, item]) {
      await expect(tableIn(folder)).rejects.toThrow(
        "is damaged: a file in table is garbled. No game",
      );
      expect(readdirSync(folder).sort()).toEqual(["lock", "table"]);
    }
  });

  test("while the old version is serving it", async () => {
    const folder = await oldFolder();
    await withLevel(folder, () =>
      expect(tableIn(folder)).rejects.toThrow("in use by another server"),
    );
    expect(await keysIn(folder)).toEqual([..."abc"]);
  });

  test("on top of newer games", async () => {
    const folder = await oldFolder();
    const old = copyOf(folder);
    (await tableIn(folder)).close();
    rmSync(join(folder, "table"));
    cpSync(join(old, "table"), join(folder, "table"), { recursive: true });
    await expect(tableIn(folder)).rejects.toThrow("has two sets of games");
  });

  test("by a backup of it", async () => {
    const [folder, file, copy] = [
      await oldFolder(),
      join(scratchFolder(), "backup"),
      scratchFolder(),
    ];
    await backUp(folder, file);
    expect(readdirSync(folder).sort()).toEqual(["lock", "table"]);
    await restore(copy, file);
    expect(await itemsOnceOpened(copy)).toEqual(ITEMS);
  });
});

test("a backup of version 1.1 restores, if it is whole", async () => {
  const entries = await withLevel(await oldFolder(), (level) => level.iterator().all());
  const lines = [{ backup: "minesweeper", format: 1 }, ...entries].map(
    (line) => `${JSON.stringify(line)}\n`,
  );
  const [file, folder, whole] = [
    join(scratchFolder(), "backup"),
    scratchFolder(),
    gzipSync(lines.join("")),
  ];
  for (const bytes of [
    whole.subarray(0, -1),
    whole.subarray(0, whole.length >> 1),
    Buffer.from(whole).fill(0, 100, 110),
    gzipSync(""),
    gzipSync('["key","value"]\n'),
    gzipSync('{"backup":"minesweeper","format":2}\n'),
  ]) {
    writeFileSync(file, bytes);
    await expect(restore(folder, file)).rejects.toThrow("not a backup");
    expect(readdirSync(folder)).toEqual([]);
  }
  writeFileSync(file, whole);
  await restore(folder, file);
  expect(await itemsOnceOpened(folder)).toEqual(ITEMS);
});
