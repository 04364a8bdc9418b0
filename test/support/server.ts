import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DeleteTableCommand, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import {
  DeleteCommand,
  DynamoDBDocumentClient,
  PutCommand,
  paginateScan,
} from "@aws-sdk/lib-dynamodb";
import { integrationsOf, openStore, readSettings, startServer } from "@minesweeper/local";
import { hashOfKey } from "@minesweeper/service/platform/authentication";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import { afterAll, afterEach, beforeAll, vi } from "vitest";
import { servedFunctions } from "../../functions/index.ts";
import { clientOf } from "./http.ts";
import { expectDocumented } from "./openapi-check.ts";
import { startStoreProxy } from "./store-proxy.ts";

/** A real hash takes a good part of a second. */
const QUICK = { passwordCost: { N: 16, r: 8, p: 1 } };

export const OPERATOR = { authorization: "Bearer the-operators-key" };
export const ADMIN_KEY_HASH = hashOfKey("the-operators-key");

/** What the handlers of this test file's server were given. */
export let services;

/**
 * Gives a test file the real handlers behind the gateway, and a table of its own: embedded, or on
 * the server that DYNAMODB_ENDPOINT names. Every answer is checked against the OpenAPI document.
 * `overrides` replace the settings that have no variable, such as timeouts.
 */
export function useServer(overrides = QUICK) {
  const dataDir = mkdtempSync(join(tmpdir(), "minesweeper-"));
  const given = readSettings({
    ...process.env,
    ADMIN_KEY_HASH,
    HOST: "127.0.0.1",
    PORT: "0",
    DATA_DIR: dataDir,
  });
  const TableName = `${given.tableName}-test-${randomUUID()}`;
  const settings = { ...given, tableName: TableName, service: { ...given.service, ...overrides } };
  const functions = servedFunctions(settings.service);
  let store;
  let running;
  let client;
  const others = [];

  const server = {
    ...clientOf(() => running.url, expectDocumented),
    tableName: TableName,
    async items() {
      const items = [];
      for await (const page of paginateScan({ client }, { TableName })) items.push(...page.Items);
      return items;
    },
    itemsAbout: async (text) =>
      (await server.items()).filter((item) => JSON.stringify(item).includes(text)),
    /** Calls a handler directly, as only that can choose the caller's address or the time allowed. */
    async invoke(
      routeKey,
      body,
      { sourceIp = "127.0.0.1", headers = {}, remainingMs = () => 10_000 } = {},
    ) {
      const [method, path] = routeKey.split(" ");
      const { handler } = integrationsOf(functions, services).find(
        (route) => route.method === method && route.path === path,
      );
      const event = {
        routeKey,
        headers,
        body: JSON.stringify(body),
        requestContext: { http: { method, sourceIp } },
      };
      const answer = await handler(event, { getRemainingTimeInMillis: remainingMs });
      return { ...answer, status: answer.statusCode };
    },
    /** Starts one more server on the same table, with a memory of its own. */
    async another() {
      const other = await startServer({ ...settings, endpoint: server.proxy.url }, functions);
      others.push(other);
      const stop = () => others.splice(others.indexOf(other), 1)[0].stop();
      return { ...clientOf(() => other.url, expectDocumented), url: other.url, stop };
    },
    /** Changes the settings until the test ends. */
    configure(variables, more) {
      Object.assign(
        services.settings,
        readSettings({ ADMIN_KEY_HASH, ...variables }).service,
        overrides,
        more,
      );
    },
    putItem: (Item) => client.send(new PutCommand({ TableName, Item })),
    async emptyTable() {
      for (const { pk, sk } of await server.items()) {
        await client.send(new DeleteCommand({ TableName, Key: { pk, sk } }));
      }
    },
  };

  beforeAll(async () => {
    store = await openStore(settings);
    client = DynamoDBDocumentClient.from(new DynamoDBClient(localClientSettings(store.url)));
    server.proxy = await startStoreProxy(store.url, store.dispatch);
    running = await startServer({ ...settings, endpoint: server.proxy.url }, functions);
    ({ services } = running);
    server.url = running.url;
    server.proxy.reset();
  });

  afterEach(() => {
    server.proxy.reset();
    vi.useRealTimers();
    server.configure({});
  });

  afterAll(async () => {
    await Promise.all([running, ...others].map(({ stop }) => stop()));
    await server.proxy.stop();
    if (settings.endpoint) await client.send(new DeleteTableCommand({ TableName }));
    await store.stop();
    rmSync(dataDir, { recursive: true });
  });

  return server;
}

/** Stops the handlers' clock at this time, until the test ends. */
export function setClock(time) {
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ["Date"] });
  vi.setSystemTime(time);
}
