import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import {
  DynamoDBDocumentClient,
  GetCommand,
  PutCommand,
  paginateScan,
  QueryCommand,
} from "@aws-sdk/lib-dynamodb";
import { NO_AWS, startEmbeddedStore } from "@minesweeper/local";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import dynalite from "dynalite";
import { onTestFinished, vi } from "vitest";
import { createTableIfMissing } from "../../packages/local/src/create-table.ts";
import { listen } from "../../packages/local/src/listen.ts";

Object.assign(process.env, NO_AWS);

export const TableName = "minesweeper";

export function tableOf(clientConfig) {
  const client = DynamoDBDocumentClient.from(
    new DynamoDBClient({ ...clientConfig, maxAttempts: 1 }),
  );
  return {
    client,
    put: (pk, rest = {}, options = {}) =>
      client.send(new PutCommand({ TableName, Item: { pk, sk: "a", ...rest } }), options),
    get: async (pk) =>
      (await client.send(new GetCommand({ TableName, Key: { pk, sk: "a" } }))).Item,
    query: (value, rest = {}) =>
      client.send(
        new QueryCommand({
          TableName,
          KeyConditionExpression: `${rest.IndexName ? "pk1" : "pk"} = :value`,
          ExpressionAttributeValues: { ":value": value },
          ...rest,
        }),
      ),
    async keys(IndexName) {
      const keys = [];
      for await (const { Items } of paginateScan({ client }, { TableName, IndexName })) {
        keys.push(...Items.map(({ pk }) => pk));
      }
      return keys.sort();
    },
  };
}

/** The embedded store in this process, with its table. It stops with the test. */
export async function storeIn(folder) {
  const store = await startEmbeddedStore(folder);
  let stopped;
  const stop = () => (stopped ??= store.stop());
  onTestFinished(stop);
  await createTableIfMissing(store.url, TableName);
  return { ...store, stop, ...tableOf(store.clientConfig) };
}

/** Dynalite as it comes, which is what version 1.0 kept its games with. */
export async function plainDynaliteIn(folder) {
  const server = dynalite({ path: join(folder, "table"), createTableMs: 0 });
  const { url, stop } = await listen(server, "127.0.0.1", 0);
  await createTableIfMissing(url, TableName);
  return { stop, ...tableOf(localClientSettings(url)) };
}

/** Starts a store, writes an item for each key, and stops it. */
export async function runWith(start, folder, ...keys) {
  const store = await start(folder);
  for (const pk of keys) await store.put(pk, { pk1: "list", sk1: pk });
  await store.stop();
}

/** The path of the newest of LevelDB's files that match. */
export function fileIn(folder, pattern) {
  const names = readdirSync(join(folder, "table")).filter((name) => pattern.test(name));
  return join(folder, "table", names.sort().at(-1));
}

export function contentsOf(folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return [relative(folder, path), entry.isFile() && readFileSync(path, "base64")];
    }),
  );
}

export function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Collects what the store logs. */
export function captureLog() {
  const lines = [];
  spyOn(console, "error").mockImplementation((line) => lines.push(line));
  return lines;
}
