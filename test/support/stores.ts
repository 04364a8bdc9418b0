// An empty table of either kind. Each gives its `store`, and the same store behind a `proxy` as `proxied`.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DeleteTableCommand, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { DynamoDBDocumentClient, paginateScan } from "@aws-sdk/lib-dynamodb";
import { openStore } from "@minesweeper/local";
import { startDynalite } from "@minesweeper/local/dynalite";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import { connect, disconnect } from "../../packages/local/src/sqlite/connection.ts";
import { itemFromJson } from "../../packages/local/src/sqlite/item-json.ts";
import { proxyInProcess } from "./sqlite-proxy.ts";
import { startStoreProxy } from "./store-proxy.ts";

export async function openSqlite(settings) {
  const dataDir = mkdtempSync(join(tmpdir(), "minesweeper-"));
  const { store, close } = await openStore({ ...settings, dataDir, endpoint: undefined });
  return {
    name: settings.tableName,
    store,
    ...proxyInProcess(store, settings.tableName),
    items: async () => itemsIn(dataDir),
    async close() {
      close();
      rmSync(dataDir, { recursive: true });
    },
  };
}

/** What another process would find in a data folder. */
export function itemsIn(dataDir) {
  const database = connect(join(dataDir, "minesweeper.sqlite"), "ro");
  const rows = database.prepare("SELECT item FROM items ORDER BY pk, sk").all();
  disconnect(database);
  return rows.map(({ item }) => itemFromJson(item));
}

/** On the server that DYNAMODB_ENDPOINT names, or else on dynalite. */
export async function openDynamoDb(settings) {
  const dynalite = settings.endpoint ? undefined : await startDynalite();
  const endpoint = settings.endpoint ?? dynalite.url;
  const TableName = `${settings.tableName}-test-${randomUUID()}`;
  const storeAt = async (url) =>
    (await openStore({ ...settings, tableName: TableName, endpoint: url })).store;
  const client = DynamoDBDocumentClient.from(new DynamoDBClient(localClientSettings(endpoint)));
  const proxy = await startStoreProxy(endpoint);
  return {
    name: TableName,
    store: await storeAt(endpoint),
    proxy,
    proxied: await storeAt(proxy.url),
    async items() {
      const items = [];
      for await (const page of paginateScan({ client }, { TableName })) items.push(...page.Items);
      return items;
    },
    async close() {
      await proxy.stop();
      await (dynalite ? dynalite.stop() : client.send(new DeleteTableCommand({ TableName })));
    },
  };
}
