import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { seededRandom } from "@minesweeper/engine";
import { OWNER_INDEX } from "@minesweeper/service/platform/schema";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import { times } from "../support/http.ts";
import { scratchFolder } from "../support/process.ts";
import { itemsIn } from "../support/stores.ts";
import {
  collect,
  copyOf,
  DATABASE,
  expectRefused,
  folderWith,
  keysIn,
  listed,
  tableIn,
} from "./stores.ts";

const LOG = `${DATABASE}-wal`;
const HARMS = {
  missing: (file) => rmSync(file),
  emptied: (file) => truncateSync(file),
  halved: (file) => truncateSync(file, statSync(file).size >> 1),
  "a byte short": (file) => truncateSync(file, statSync(file).size - 1),
  "garbled at its start": (file) => writeFileSync(file, readFileSync(file).fill("?", 0, 64)),
};

/** `a` is in the database, and `b` and `c` are only in its log. */
async function killedFolder() {
  const folder = await folderWith("a");
  const table = await tableIn(folder);
  for (const pk of "bc") await table.put(listed(pk));
  return copyOf(folder);
}

function replaceIn(file, text, replacement) {
  writeFileSync(file, readFileSync(file, "latin1").replace(text, replacement), "latin1");
}

describe("a folder is refused, untouched,", () => {
  test.for(Object.keys(HARMS))("when its database is %s", async (how) => {
    const folder = await folderWith(...times(200, (n) => `game ${n}`));
    HARMS[how](join(folder, DATABASE));
    await expectRefused(folder, `${DATABASE} `);
  });

  test.for(Object.keys(HARMS))("when its log is %s after a kill", async (how) => {
    const folder = await killedFolder();
    HARMS[how](join(folder, LOG));
    await expectRefused(folder, `${LOG} is missing, cut short or garbled`);
  });

  test.for(["missing", "emptied"])("when its database is %s after a kill", async (how) => {
    const folder = await killedFolder();
    HARMS[how](join(folder, DATABASE));
    await expectRefused(folder, `${DATABASE} is `);
  });

  test("when one byte of an item has changed", async () => {
    const folder = await folderWith("a", "mine");
    replaceIn(join(folder, DATABASE), '"sk1":{"S":"mine"', '"sk1":{"S":"nine"');
    await expectRefused(folder, `${DATABASE} has a garbled item in row 2`);
  });

  test("when its database has been put back to an older copy", async () => {
    const [folder, older] = [await killedFolder(), await folderWith("a")];
    (await tableIn(folder)).close();
    copyFileSync(join(older, DATABASE), join(folder, DATABASE));
    await expectRefused(folder, LOG);
  });

  test("when its database is another program's, or a newer release's", async () => {
    for (const [pragma, fault] of [
      ["application_id = 7", "is not Minesweeper's"],
      ["user_version = 2", "is garbled, or from a newer release"],
    ]) {
      const folder = await folderWith("a");
      const database = new DatabaseSync(join(folder, DATABASE));
      database.exec(`PRAGMA ${pragma}`);
      database.close();
      await expectRefused(folder, `${DATABASE} ${fault}`);
    }
  });

  test("when a restore into it was cut short", async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, "restoring"));
    await expectRefused(folder, "a restore into it has not finished");
  });
});

test("whichever byte of the database changes, the folder is refused or holds just what it did", async () => {
  const keys = times(40, (n) => `game ${n}`).sort();
  const whole = await folderWith(...keys);
  const bytes = readFileSync(join(whole, DATABASE));
  const items = itemsIn(whole);
  const inUse = [...bytes.keys()].filter((at) => bytes[at] !== 0);
  const random = seededRandom(process.env.SEED ?? "bytes");
  let refusals = 0;

  for (let run = 0; run < Number(process.env.RUNS ?? 100); run++) {
    const [folder, garbled] = [copyOf(whole), Buffer.from(bytes)];
    garbled[inUse[random(inUse.length)]] ^= 1 + random(255);
    writeFileSync(join(folder, DATABASE), garbled);
    const table = await tableIn(folder).catch((error) => error);
    if (table instanceof Error) {
      expect(table.message).toContain(`is damaged: ${DATABASE}`);
      refusals++;
    } else {
      const rows = await collect(table.query({ index: OWNER_INDEX, partition: "list" }));
      expect(await table.getAll(rows)).toEqual(items);
      table.close();
    }
  }
  expect(refusals).toBeGreaterThan(50);
});

describe("a folder opens whole", () => {
  test("after a kill, also in the middle of a write that nobody was told of", async () => {
    const folder = await killedFolder();
    expect(await keysIn(copyOf(folder))).toEqual([..."abc"]);
    appendFileSync(join(folder, LOG), Buffer.alloc(5000, 1));
    expect(await keysIn(folder)).toEqual([..."abc"]);
  });

  test("without the files that hold no games", async () => {
    const folder = await killedFolder();
    for (const name of ["commits.json", "lock", "table", `${DATABASE}-shm`])
      rmSync(join(folder, name));
    expect(await keysIn(folder)).toEqual([..."abc"]);
  });

  test("after a kill in its very first start", async () => {
    const folder = scratchFolder();
    for (const name of ["lock", `${DATABASE}.new`]) writeFileSync(join(folder, name), "");
    expect(await keysIn(folder)).toEqual([]);
  });
});

describe.skipIf(process.platform === "win32")("only its owner may read", () => {
  const modeOf = (...path) => statSync(join(...path)).mode & 0o777;

  test("a data folder and each file in it", async () => {
    const folder = scratchFolder();
    chmodSync(folder, 0o755);
    await (await tableIn(folder)).put(listed("a"));
    expect(modeOf(folder)).toBe(0o700);
    expect(readdirSync(folder)).toContain(LOG);
    for (const name of readdirSync(folder)) expect(modeOf(folder, name), name).toBe(0o600);
  });

  test("the games in a folder that has other uses, which itself stays open", async () => {
    const folder = scratchFolder();
    chmodSync(folder, 0o755);
    writeFileSync(join(folder, "index.html"), "");
    await tableIn(folder);
    expect([modeOf(folder), modeOf(folder, DATABASE)]).toEqual([0o755, 0o600]);
  });
});
