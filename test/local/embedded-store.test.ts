import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, Socket } from "node:net";
import { join } from "node:path";
import { ListBackupsCommand } from "@aws-sdk/client-dynamodb";
import { DeleteCommand, PutCommand } from "@aws-sdk/lib-dynamodb";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import { ClassicLevel } from "classic-level";
import { describe, expect, test } from "vitest";
import { openLevel } from "../../packages/local/src/database.ts";
import { times } from "../support/http.ts";
import { scratchFolder } from "../support/process.ts";
import { captureLog, fileIn, runWith, spyOn, storeIn, TableName, tableOf } from "./stores.ts";

const FAILED = { name: "InternalServerError" };

describe("a query", () => {
  test("closes its iterators, whether it ends with its range, its limit or its megabyte", async () => {
    const store = await storeIn(scratchFolder());
    const text = "x".repeat(300_000);
    await Promise.all(times(8, (index) => store.put("large", { sk: `${index}`, text })));
    const opened = spyOn(ClassicLevel.prototype, "attachResource");
    const closed = spyOn(ClassicLevel.prototype, "detachResource");

    expect((await store.query("none")).Count).toBe(0);
    expect((await store.query("large", { Limit: 1 })).LastEvaluatedKey.sk).toBe("0");
    const backwards = await store.query("large", { ScanIndexForward: false });
    expect(backwards.Items.map(({ sk }) => sk)).toEqual(["7", "6", "5", "4"]);
    expect(backwards.LastEvaluatedKey.sk).toBe("4");

    expect(opened).toHaveBeenCalled();
    expect(closed).toHaveBeenCalledTimes(opened.mock.calls.length);
  });
});

describe("a write", () => {
  test("is acknowledged only after a sync, which it shares with those that waited", async () => {
    const store = await storeIn(scratchFolder());
    const synced = [];
    const { _batch } = ClassicLevel.prototype;
    const batches = spyOn(ClassicLevel.prototype, "_batch");
    batches.mockImplementation(async function (changes, options) {
      await _batch.call(this, changes, options);
      if (options.sync) synced.push(...changes.map(({ value }) => JSON.parse(value).pk?.S));
    });

    await Promise.all(
      times(20, async (index) => {
        await store.put(`item ${index}`);
        expect(synced).toContain(`item ${index}`);
      }),
    );
    expect(batches.mock.calls.length).toBeLessThan(5);
  });

  test("is one batch with the index rows that it changes, and no others", async () => {
    const store = await storeIn(scratchFolder());
    await store.put("game", { pk1: "unfinished", sk1: "1" });
    const batches = spyOn(ClassicLevel.prototype, "_batch");
    await store.put("game", { pk1: "won", sk1: "1" });
    await store.put("game", { pk1: "won", sk1: "1", version: 2 });
    await store.client.send(new DeleteCommand({ TableName, Key: { pk: "game", sk: "a" } }));

    const summary = ({ type, key }) => `${type} ${key.split("-")[0]}`;
    expect(batches.mock.calls.map(([changes]) => changes.map(summary))).toEqual([
      ["del index", "put index", "put item"],
      ["put item"],
      ["del index", "del item"],
    ]);
  });

  test("with a condition succeeds for only one of many at once", async () => {
    const { client } = await storeIn(scratchFolder());
    const Item = { pk: "name", sk: "a" };
    const claim = { TableName, Item, ConditionExpression: "attribute_not_exists(pk)" };
    const results = await Promise.allSettled(times(9, () => client.send(new PutCommand(claim))));
    expect(results.map(({ reason }) => reason?.name).sort()).toEqual([
      ...times(8, () => "ConditionalCheckFailedException"),
      undefined,
    ]);
  });
});

describe("the direct path", () => {
  test("opens no socket, signs nothing, and shares its table with the socket", async () => {
    const store = await storeIn(scratchFolder());
    const connections = spyOn(Socket.prototype, "connect");
    let headers;
    const noteHeaders = (next) => (args) => {
      headers = args.request.headers;
      return next(args);
    };
    store.client.middlewareStack.add(noteHeaders, { step: "deserialize" });
    await store.put("gâme 💣", { bytes: Uint8Array.of(0, 255) });

    expect(connections).not.toHaveBeenCalled();
    expect(Object.keys(headers)).toContain("x-amz-target");
    expect(Object.keys(headers)).not.toContain("authorization");
    const overSocket = await tableOf(localClientSettings(store.url)).get("gâme 💣");
    expect([...overSocket.bytes]).toEqual([0, 255]);
    expect(connections).toHaveBeenCalled();
  });

  test("starts nothing once aborted, and stops waiting for what it has started", async () => {
    const store = await storeIn(scratchFolder());
    const aborted = { name: "AbortError" };
    const abortSignal = AbortSignal.abort();
    await expect(store.put("never", {}, { abortSignal })).rejects.toMatchObject(aborted);

    const caller = new AbortController();
    spyOn(ClassicLevel.prototype, "_batch").mockImplementationOnce(async () => caller.abort());
    const slow = store.put("slow", {}, { abortSignal: caller.signal });
    await expect(slow).rejects.toMatchObject(aborted);
    expect(await store.get("never")).toBeUndefined();
  });

  test("refuses what DynamoDB would, and operations that it lacks", async () => {
    const store = await storeIn(scratchFolder());
    await expect(store.put("")).rejects.toMatchObject({ name: "ValidationException" });
    await expect(store.query("a", { TableName: "other" })).rejects.toMatchObject({
      name: "ResourceNotFoundException",
    });
    await expect(store.client.send(new ListBackupsCommand({}))).rejects.toMatchObject({
      name: "UnknownOperationException",
    });
  });
});

describe("what cannot be read", () => {
  test("in a damaged block fails, even within a page, and the rest is served", async () => {
    const folder = scratchFolder();
    const first = await storeIn(folder);
    const sortKeys = times(60, (index) => String(index).padStart(2, "0"));
    const text = () => randomBytes(500).toString("hex").repeat(2);
    await Promise.all(sortKeys.map((sk) => first.put("secret", { sk, text: text() })));
    await first.stop();
    // A start moves the log into a table file.
    await runWith(storeIn, folder);
    const file = fileIn(folder, /\.ldb$/);
    const bytes = readFileSync(file);
    writeFileSync(file, bytes.fill(0xff, bytes.length >> 2, bytes.length >> 1));

    const log = captureLog();
    const store = await storeIn(folder);
    await expect(store.query("secret")).rejects.toMatchObject(FAILED);
    await expect(store.query("secret", { Limit: 25 })).rejects.toMatchObject(FAILED);
    expect((await store.query("secret", { Limit: 3 })).Count).toBe(3);
    await store.put("new");
    expect(await store.get("new")).toBeDefined();
    expect(log).toEqual([expect.stringMatching(/^The store failed: Corruption: [a-z ]+$/)]);
  });

  test.for([
    ["not JSON", '{"pk":{"S":"secret'],
    ["not an item", '{"pk":{"S":"secret"},"sk":{"N":"secret"},"version":null}'],
  ])("because it is %s fails each time, and is not quoted", async ([, stored]) => {
    const folder = scratchFolder();
    await runWith(storeIn, folder, "secret");
    const level = await openLevel(join(folder, "table"));
    const [key] = await level.keys({ gte: "item-" }).all();
    await level.put(key, stored, { valueEncoding: "utf8" });
    await level.close();

    const log = captureLog();
    const store = await storeIn(folder);
    await expect(store.query("secret")).rejects.toMatchObject(FAILED);
    const overwrite = {
      TableName,
      Item: { pk: "secret", sk: "a" },
      ReturnConsumedCapacity: "TOTAL",
    };
    for (const write of times(2, () =>
      store.client.send(new PutCommand(overwrite)).catch(String),
    )) {
      expect(await write).toContain(FAILED.name);
    }
    expect(log).not.toEqual([]);
    expect(log.join()).not.toContain("secret");
  });
});

test("the store stops although a connection is in the middle of a request", async () => {
  const folder = scratchFolder();
  const store = await storeIn(folder);
  const socket = connect(new URL(store.url).port, "127.0.0.1").on("error", () => {});
  socket.write("POST / HTTP/1.1\r\nhost: a\r\ncontent-length: 9\r\nexpect: 100-continue\r\n\r\n");
  await once(socket, "data");
  await Promise.all([store.stop(), new Promise((closed) => socket.on("close", closed))]);
  expect(await (await storeIn(folder)).keys()).toEqual([]);
});
