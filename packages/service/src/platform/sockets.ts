// The only code that calls API Gateway's management API, which is how a function reaches a WebSocket.
import {
  ApiGatewayManagementApiClient as Client,
  GetConnectionCommand,
  PostToConnectionCommand,
} from "@aws-sdk/client-apigatewaymanagementapi";
import { localClientSettings } from "./dynamodb.ts";
import { codeOf, log, withoutMessage } from "./log.ts";
import { textSetting, type Variables } from "./settings.ts";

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
  readonly #clients = new Map<string, Client>();

  constructor(api?: SocketApi) {
    this.api = api;
  }

  post(connection: Connection, text: string): Promise<Outcome> {
    const command = new PostToConnectionCommand({ ConnectionId: connection.id, Data: text });
    return outcomeOf(this.#clientFor(connection).send(command));
  }

  /** Asks after a connection without sending it anything. */
  probe(connection: Connection): Promise<Outcome> {
    const command = new GetConnectionCommand({ ConnectionId: connection.id });
    return outcomeOf(this.#clientFor(connection).send(command));
  }

  #clientFor({ callbackUrl }: Connection): Client {
    const known = this.#clients.get(callbackUrl);
    if (known) return known;

    const agent = { maxSockets: MOST_AT_ONCE };
    const client = new Client({
      cacheMiddleware: true,
      // A client fetches what it has missed, which is quicker than a second try here.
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
    this.#clients.set(callbackUrl, client);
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
