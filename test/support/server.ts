import { integrationsOf, readSettings, startServer } from "@minesweeper/local";
import { hashOfKey } from "@minesweeper/service/platform/authentication";
import { afterAll, afterEach, beforeAll, vi } from "vitest";
import { servedFunctions } from "../../functions/index.ts";
import { clientOf } from "./http.ts";
import { expectDocumented } from "./openapi-check.ts";
import { openDynamoDb, openSqlite } from "./stores.ts";

/** A real hash takes a good part of a second. */
const QUICK = { passwordCost: { N: 16, r: 8, p: 1 } };

export const OPERATOR = { authorization: "Bearer the-operators-key" };
export const ADMIN_KEY_HASH = hashOfKey("the-operators-key");

/** What the handlers of this test file's server were given. */
export let services;

/**
 * Gives a test file the real handlers behind the gateway, and a table of its own: in SQLite, or on
 * the server that DYNAMODB_ENDPOINT names. Every answer is checked against the OpenAPI document.
 * `overrides` replace the settings that have no variable, such as timeouts.
 */
export function useServer(overrides = QUICK) {
  return useServerOn(process.env.DYNAMODB_ENDPOINT ? openDynamoDb : openSqlite, overrides);
}

/** For tests of how the service calls DynamoDB, and of what a network can do to those calls. */
export function useServerOnDynamoDb(overrides = QUICK) {
  return useServerOn(openDynamoDb, overrides);
}

function useServerOn(open, overrides) {
  const given = readSettings({ ...process.env, ADMIN_KEY_HASH, HOST: "127.0.0.1", PORT: "0" });
  const settings = { ...given, service: { ...given.service, ...overrides } };
  const functions = servedFunctions(settings.service);
  let table;
  let running;
  const others = [];

  const server = {
    ...clientOf(() => running.url, expectDocumented),
    items: () => table.items(),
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
      const other = await startServer(settings, functions, table.proxied);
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
    /** Stores an item just as it is, and unseen by the proxy. */
    putItem: (item) => table.store.write({ put: item }),
    emptyTable: async () =>
      table.store.deleteAll((await table.items()).map(({ pk, sk }) => ({ pk, sk }))),
  };

  beforeAll(async () => {
    table = await open(settings);
    server.proxy = table.proxy;
    server.store = table.proxied;
    server.tableName = table.name;
    running = await startServer(settings, functions, table.proxied);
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
    await table.close();
  });

  return server;
}

/** Stops the handlers' clock at this time, until the test ends. */
export function setClock(time) {
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ["Date"] });
  vi.setSystemTime(time);
}
