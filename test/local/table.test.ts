// One suite for both stores, so that nothing above the table can tell which it has.
import { randomUUID } from "node:crypto";
import { readSettings } from "@minesweeper/local";
import { FORMAT, LIST_INDEX, OWNER_INDEX, TABLE } from "@minesweeper/service/platform/schema";
import {
  allOf,
  anyOf,
  contains,
  equals,
  has,
  hasFewer,
  IS_ABSENT,
  isAbove,
  isBelow,
  lacks,
  Table,
} from "@minesweeper/service/platform/table";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { times } from "../support/http.ts";
import { openDynamoDb, openSqlite } from "../support/stores.ts";
import { collect } from "./stores.ts";

describe.for([
  ["SQLite", openSqlite],
  ["DynamoDB", openDynamoDb],
])("the table on %s", ([, open]) => {
  let opened;
  let table;
  let pk;
  let key;
  const sortKeys = async (range) =>
    (await collect(table.query({ partition: pk, ...range }))).map(({ sk }) => sk);

  beforeAll(async () => {
    opened = await open(readSettings(process.env));
    table = new Table(opened.store);
  });
  beforeEach(() => {
    pk = randomUUID();
    key = { pk, sk: "thing" };
  });
  afterAll(() => opened.close());

  test("gives back each type of value, and leaves out what is undefined", async () => {
    const values = {
      text: "gâme\0 💣\u2028",
      empty: "",
      numbers: [0, -1.5, Number.MAX_SAFE_INTEGER],
      bytes: Uint8Array.of(0, 255),
      set: new Set(["a", "b"]),
      nested: { B: "no bytes", list: [{ bytes: Uint8Array.of(7) }, null, false, [], {}] },
    };
    await table.put({ ...key, ...values, gone: undefined, bytes: Buffer.of(0, 255) });
    expect(await table.get(key)).toStrictEqual({ ...key, ...values, format: FORMAT });
    expect(await table.get({ pk, sk: "other" })).toBeUndefined();
  });

  test.for([
    [IS_ABSENT, false],
    [lacks("other"), true],
    [lacks("constructor"), true],
    [has("nothing"), true],
    [has(["map", "a.b="]), true],
    [has(["map", "toString"]), false],
    [has(["other", "a"]), false],
    [equals("count", 9), true],
    [equals("count", "9"), false],
    [equals("other", 9), false],
    [equals("bytes", Buffer.of(1, 2)), true],
    [equals("bytes", Buffer.of(1)), false],
    [equals(["map", "a.b="], 1), true],
    [isBelow("count", 10), true],
    [isBelow("count", 9), false],
    [isBelow("other", 9), false],
    [isAbove("count", 8.5), true],
    [isAbove("name", "Z"), true],
    [isAbove("name", "ann"), false],
    [hasFewer("set", 3), true],
    [hasFewer("set", 2), false],
    [hasFewer("map", 2), true],
    [hasFewer("map", 1), false],
    [hasFewer("other", 1), false],
    [contains("set", "a"), true],
    [contains("set", "c"), false],
    [contains("other", "a"), false],
    [allOf(has("count"), IS_ABSENT), false],
    [anyOf(IS_ABSENT, has("count")), true],
    [allOf(IS_ABSENT, anyOf(has("other"), has("count"))), false],
    [anyOf(allOf(anyOf(IS_ABSENT, has("count"))), IS_ABSENT), true],
  ])("takes %j to be %s", async ([condition, isMet]) => {
    const values = { count: 9, name: "ann", nothing: null, bytes: Uint8Array.of(1, 2) };
    await table.put({ ...key, ...values, set: new Set(["a", "b"]), map: { "a.b=": 1 } });
    const outcome = isMet ? "written" : "refused";
    expect(await table.update(key, [{ set: "seen", to: 1 }], condition)).toBe(outcome);
    expect((await table.get(key)).seen).toBe(isMet ? 1 : undefined);
    expect(await table.delete(key, condition)).toBe(outcome);
    expect((await table.get(key)) === undefined).toBe(isMet);
  });

  test("lets one of many simultaneous claims through, and counts every addition", async () => {
    const outcomes = await Promise.all(
      times(9, (claimant) => table.put({ ...key, claimant }, IS_ABSENT)),
    );
    expect(outcomes.toSorted()).toEqual([...times(8, () => "refused"), "written"]);
    await Promise.all(times(9, () => table.update(key, [{ add: 2, to: "sum" }], has("pk"))));
    expect(await table.get(key)).toMatchObject({ claimant: outcomes.indexOf("written"), sum: 18 });
  });

  test("updates numbers, sets and maps in place, and makes an item that is not there", async () => {
    const update = (...changes) => table.update(key, changes, lacks("other"));
    await update({ add: new Set(["a", "b"]), to: "set" }, { add: 1, to: "size" });
    await update({ add: new Set(["b", "c"]), to: "set" });
    await update({ remove: new Set(["a", "z"]), from: "set" }, { set: "name", to: "ann" });
    expect(await table.get(key)).toEqual({
      ...key,
      set: new Set(["b", "c"]),
      size: 1,
      name: "ann",
    });
    await update({ remove: new Set(["b", "c"]), from: "set" });
    expect(await table.get(key)).not.toHaveProperty("set");

    await expect(update({ set: ["map", "b"], to: 2 })).rejects.toThrow();
    await expect(update({ add: 1, to: "name" })).rejects.toThrow();
    await table.put({ ...key, map: { a: 1 } });
    await update({ set: ["map", "b"], to: 2 });
    expect((await table.get(key)).map).toEqual({ a: 1, b: 2 });
  });

  test("reads a range in the order of its bytes, both ways, with any page size", async () => {
    const all = ["a", "a#1", "a#10", "a#2", "b", "é", "\uffee", "💣"];
    await Promise.all(all.map((sk) => table.put({ pk, sk })));
    await table.put({ pk: `${pk}0`, sk: "a" });
    for (const pageSize of [undefined, 1, 2, 3, 8]) {
      for (const [between, expected] of [
        [undefined, all],
        [["a#1", "b"], all.slice(1, 5)],
        [["a#", "a#~"], all.slice(1, 4)],
        [["c", "d"], []],
      ]) {
        expect(await sortKeys({ between, pageSize })).toEqual(expected);
        expect(await sortKeys({ between, pageSize, descending: true })).toEqual(
          expected.toReversed(),
        );
      }
    }
    expect((await table.pages({ partition: pk, pageSize: 3 }).next()).value).toHaveLength(3);
    await expect(sortKeys({ between: ["b", "a"] })).rejects.toThrow();
  });

  test("ends a page at about a megabyte, and goes on from there", async () => {
    await Promise.all(times(6, (n) => table.put({ pk, sk: `${n}`, text: "x".repeat(300_000) })));
    const pages = await collect(table.pages({ partition: pk }));
    expect([3, 4]).toContain(pages[0].length);
    expect(pages.flat().map(({ sk }) => sk)).toEqual([..."012345"]);
  });

  test.for(TABLE.indexes)(
    "lists in $name only keys, of the items that have both of its own",
    async (index) => {
      const { partitionKey, sortKey } = index;
      const rows = () => collect(table.query({ index, partition: pk }));
      const keys = { ...key, [partitionKey]: pk, [sortKey]: "1" };
      await table.put({ ...keys, text: "not in the index" });
      await table.put({ pk, sk: "half", [partitionKey]: pk });
      expect(await rows()).toEqual([keys]);
      await table.update(key, [{ set: sortKey, to: "2" }], has("pk"));
      expect(await rows()).toEqual([{ ...keys, [sortKey]: "2" }]);
      await table.put(key);
      expect(await rows()).toEqual([]);
      await table.put(keys);
      await table.delete(key);
      expect(await rows()).toEqual([]);
    },
  );

  test("gives each item once when several share an index's keys, with any page size", async () => {
    const all = times(7, (n) => ({ pk, sk: `${n}`, pk1: pk, sk1: n < 5 ? "same" : `z${n}` }));
    await Promise.all(all.map((item) => table.put(item)));
    for (const pageSize of [1, 2, 5]) {
      for (const descending of [false, true]) {
        const range = { index: OWNER_INDEX, between: ["same", "z5"], pageSize, descending };
        const found = await sortKeys(range);
        expect(found.toSorted()).toEqual([..."012345"]);
        expect(found.at(descending ? 0 : -1)).toBe("5");
      }
    }
  });

  test("writes, reads and deletes more keys than one batch holds, with repeats and gaps", async () => {
    const keys = times(110, (n) => ({ pk, sk: `${n}` }));
    await table.putAll(keys.slice(5));
    expect(await table.getAll([keys[9], ...keys])).toHaveLength(105);
    await table.deleteAll([keys[9], ...keys.slice(0, -1)]);
    expect(await sortKeys()).toEqual(["109"]);
    expect(await table.getAll([])).toEqual([]);
  });

  test("takes the longest keys and a large item, and refuses more without harm to other writes", async () => {
    const writes = await Promise.allSettled(
      [
        { pk: "p".repeat(2048), sk: "s".repeat(1024) },
        { ...key, bytes: new Uint8Array(400_000) },
        { ...key, bytes: new Uint8Array(400 * 1024) },
        { pk: "p".repeat(2049), sk: "s" },
        { pk, sk: "s".repeat(1025) },
        { pk: "", sk: "s" },
        { ...key, [LIST_INDEX.partitionKey]: pk, [LIST_INDEX.sortKey]: 1 },
        { ...key, count: Number.NaN },
      ].map((item) => table.put(item)),
    );
    expect(writes.map(({ value }) => value)).toEqual([
      "written",
      "written",
      ...times(6, () => undefined),
    ]);
    expect((await table.get(key)).bytes).toHaveLength(400_000);
    expect(await table.get({ pk: "p".repeat(2049), sk: "s" })).toBeUndefined();
  });

  test("makes no call once its request is out of time", async () => {
    const late = table.until(AbortSignal.abort());
    for (const call of [
      () => late.put(key),
      () => late.get(key),
      () => late.getAll([key]),
      () => late.putAll([key]),
      () => late.deleteAll([key]),
      () => late.pages({ partition: pk }).next(),
      () => late.checkHealth(),
    ]) {
      await expect(call()).rejects.toMatchObject({ code: "unavailable" });
    }
    expect(await table.get(key)).toBeUndefined();
  });

  test("refuses to read an item from a newer release", async () => {
    await opened.store.write({ put: { ...key, format: 1000 } });
    for (const read of [() => table.get(key), () => table.getAll([key]), sortKeys]) {
      await expect(read()).rejects.toThrow("A newer release");
    }
  });
});
