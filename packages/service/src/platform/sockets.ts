// The only code that calls API Gateway's management API, which is how a function reaches a WebSocket.
import type { ApiGatewayManagementApiClient as Client } from "@aws-sdk/client-apigatewaymanagementapi";
import { localClientSettings } from "./dynamodb.ts";
import { codeOf, log, withoutMessage } from "./log.ts";
import { textSetting, type Variables } from "./settings.ts";

type Sdk = typeof import("@aws-sdk/client-apigatewaymanagementapi");
type Send = (client: Client, sdk: Sdk) => Promise<unknown>;

export interface SocketApi {
  /** Where clients connect. A path alone means the host that they reach the HTTP API at. */
  readonly url: string;
  /** Where its `@connections` are served. */
  readonly callbackUrl: string;
}

/** It names its API, because several local servers can share a table, each with its own sockets. */
export interface Connection {
  readonly id: string;
  readonly callbackUrl: string;
}

/** After any other failure the connection may well be there still. */
export type Outcome = "done" | "gone" | "failed";

const DROPPED: readonly unknown[] = ["ECONNRESET", "EPIPE"];
const CALL_MS = 2000;
/** Enough to post to a full room at once. */
const MOST_AT_ONCE = 128;

/** The stack sets these two variables. Without them there is no socket, as under `sam local`. */
export function socketApiOf(variables: Variables): SocketApi | undefined {
  const url = textSetting(variables, "LIVE_URL");
  const callbackUrl = textSetting(variables, "LIVE_CALLBACK_URL");
  return url && callbackUrl ? { url, callbackUrl } : undefined;
}

export class Sockets {
  readonly api: SocketApi | undefined;
  /** Whether work that is unfinished at the answer may never go on, as on Lambda. */
  readonly mayFreeze: boolean = true;
  readonly #clients = new Map<string, Client>();

  constructor(api?: SocketApi) {
    this.api = api;
  }

  post(connection: Connection, text: string): Promise<Outcome> {
    const input = { ConnectionId: connection.id, Data: text };
    return this.#call(connection, (client, sdk) =>
      client.send(new sdk.PostToConnectionCommand(input)),
    );
  }

  /** Asks after a connection without sending it anything. */
  probe(connection: Connection): Promise<Outcome> {
    const input = { ConnectionId: connection.id };
    return this.#call(connection, (client, sdk) =>
      client.send(new sdk.GetConnectionCommand(input)),
    );
  }

  /** Lambda drops connections that lie idle, and all of them at once, so the second try opens its own. */
  async #call(connection: Connection, send: Send): Promise<Outcome> {
    // Only rooms use sockets, so other games' cold starts go without this client.
    const sdk = await import("@aws-sdk/client-apigatewaymanagementapi");
    const call = send(this.#clientFor(sdk, connection, true), sdk).catch((error) => {
      if (!DROPPED.includes(codeOf(error))) throw error;
      log.info("connection dropped");
      return send(this.#clientFor(sdk, connection, false), sdk);
    });
    return outcomeOf(call);
  }

  #clientFor(sdk: Sdk, { callbackUrl }: Connection, keepAlive: boolean): Client {
    const name = `${keepAlive} ${callbackUrl}`;
    const known = this.#clients.get(name);
    if (known) return known;

    const agent = { keepAlive, maxSockets: MOST_AT_ONCE };
    const client = new sdk.ApiGatewayManagementApiClient({
      cacheMiddleware: true,
      // The SDK's own retries wait first, and a client fetches what it has missed sooner than that.
      maxAttempts: 1,
      requestHandler: {
        requestTimeout: CALL_MS,
        throwOnRequestTimeout: true,
        httpAgent: agent,
        httpsAgent: agent,
      },
      ...(callbackUrl.startsWith("https:")
        ? { endpoint: callbackUrl }
        : localClientSettings(callbackUrl)),
    });
    this.#clients.set(name, client);
    return client;
  }
}

async function outcomeOf(call: Promise<unknown>): Promise<Outcome> {
  try {
    await call;
    return "done";
  } catch (error) {
    // A local server that has stopped refuses the call, and its connections have ended with it.
    const isGone = (error as Error).name === "GoneException" || codeOf(error) === "ECONNREFUSED";
    if (isGone) return "gone";
    log.warn("connection not reached", { failure: withoutMessage(error) });
    return "failed";
  }
}
