// A stand-in for an API Gateway WebSocket API. It builds events as that does, keeps its limits, and
// serves `@connections` to the SDK's management client, so the handlers cannot tell the two apart.
import { randomBytes, randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { buffer } from "node:stream/consumers";
import { MAX_MESSAGE_BYTES } from "@minesweeper/contract";
import type { SocketEvent, SocketHandler } from "@minesweeper/service/platform/socket-events";
import { type Connection, type Outcome, Sockets } from "@minesweeper/service/platform/sockets";
import { type WebSocket, WebSocketServer } from "ws";
import { newContext, SOCKET_PATH } from "./gateway.ts";
import { listen } from "./listen.ts";

export interface SocketLimits {
  readonly idleMs: number;
  readonly lifetimeMs: number;
  /** A client that has not answered one ping frame by the next has vanished. */
  readonly heartbeatMs: number;
}

const LIMITS: SocketLimits = { idleMs: 600_000, lifetimeMs: 7_200_000, heartbeatMs: 25_000 };
/** A client that reads so slowly is cut off, and catches up over HTTP when it returns. */
const MOST_UNSENT_BYTES = 1024 * 1024;
/** In place of the stage's throttle: how many of one connection's messages are handled at once. */
const MOST_IN_HAND = 16;
const GOING_AWAY = 1001;
const UNSUPPORTED_DATA = 1003;

export interface SocketGateway {
  /** For the handlers' services. */
  readonly sockets: Sockets;
  /** Takes the WebSocket requests that reach an HTTP gateway. */
  serve(gateway: Server, handler: SocketHandler): void;
  countOpen(): number;
  stop(): Promise<void>;
}

interface Client {
  readonly socket: WebSocket;
  readonly connectedAt: number;
  /** Call it for each message, in either direction. */
  readonly keepAwake: () => void;
}

interface Answer {
  readonly statusCode: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Buffer;
}

export async function startSocketGateway(limits = LIMITS): Promise<SocketGateway> {
  const server = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const clients = new Map<string, Client>();
  const underWay = new Set<Promise<unknown>>();
  let isStopping = false;

  // AWS guards `@connections` with IAM. Here they are on loopback, under a path that only the table tells.
  const stage = randomBytes(12).toString("base64url");
  const prefix = `/${stage}/@connections/`;

  function manage(method: string, path: string, body: Uint8Array | string = ""): Answer {
    if (!path.startsWith(prefix)) return refusal(403, "ForbiddenException");
    const client = clients.get(path.slice(prefix.length).replaceAll("%3D", "="));
    if (!client || client.socket.readyState !== client.socket.OPEN) {
      return refusal(410, "GoneException");
    }
    if (method === "GET") return answer(200, { connectedAt: new Date(client.connectedAt) });
    if (method !== "POST") return refusal(403, "ForbiddenException");
    if (Buffer.byteLength(body) > MAX_MESSAGE_BYTES)
      return refusal(413, "PayloadTooLargeException");
    if (client.socket.bufferedAmount > MOST_UNSENT_BYTES) {
      client.socket.terminate();
      return refusal(410, "GoneException");
    }
    client.keepAwake();
    client.socket.send(body, { binary: false });
    return SENT;
  }

  const callbacks = createServer(async (request, response) => {
    const sent = await buffer(request).catch(() => undefined);
    if (!sent) return;
    const { statusCode, headers, body } = manage(request.method ?? "", request.url ?? "", sent);
    response.writeHead(statusCode, headers).end(body);
  });
  const listening = await listen(callbacks, "127.0.0.1", 0);

  async function accept(
    handler: SocketHandler,
    request: IncomingMessage,
    stream: Duplex,
    head: Buffer,
  ) {
    const connection = { id: randomBytes(11).toString("base64url"), connectedAt: Date.now() };
    async function invoke(type: EventType, more?: Partial<SocketEvent>): Promise<number> {
      if (isStopping) return 503;
      const event = { ...eventOf(type, connection, request, stage), ...more };
      const running = handler(event, newContext()).catch(() => ({ statusCode: 502 }));
      underWay.add(running);
      const { statusCode } = await running;
      underWay.delete(running);
      return statusCode;
    }

    stream.on("error", () => stream.destroy());
    const headers = headersOf(request);
    const status = await invoke("CONNECT", { headers });
    if (status !== 200 || isStopping) {
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () =>
        stream.destroy(),
      );
      return;
    }

    server.handleUpgrade(request, stream, head, (socket) => {
      const keepAwake = enforce(limits, socket);
      clients.set(connection.id, { socket, connectedAt: connection.connectedAt, keepAwake });
      let inHand = 0;
      socket.on("message", async (data, isBinary) => {
        if (isBinary) return socket.close(UNSUPPORTED_DATA);
        keepAwake();
        if (inHand >= MOST_IN_HAND) {
          if (socket.bufferedAmount > MOST_UNSENT_BYTES) return socket.terminate();
          return socket.send(JSON.stringify({ message: "Too Many Requests" }));
        }
        inHand++;
        await invoke("MESSAGE", { body: String(data) });
        inHand--;
      });
      // After a frame that breaks the protocol, `ws` closes the socket itself, with the fitting code.
      socket.on("error", () => {});
      socket.on("close", () => {
        clients.delete(connection.id);
        invoke("DISCONNECT", { headers });
      });
    });
  }

  const callbackUrl = `${listening.url}/${stage}`;

  const isOwn = (connection: Connection): boolean => connection.callbackUrl === callbackUrl;
  const callOwn = async (method: string, { id }: Connection, text?: string): Promise<Outcome> =>
    OUTCOMES[manage(method, prefix + id, text).statusCode] ?? "failed";

  /** A move in a room is posted to everyone in it, and this server's own sockets need no SDK for that. */
  class OwnSockets extends Sockets {
    override readonly mayFreeze = false;

    override post(connection: Connection, text: string): Promise<Outcome> {
      return isOwn(connection) ? callOwn("POST", connection, text) : super.post(connection, text);
    }

    override probe(connection: Connection): Promise<Outcome> {
      return isOwn(connection) ? callOwn("GET", connection) : super.probe(connection);
    }
  }

  return {
    sockets: new OwnSockets({ url: SOCKET_PATH, callbackUrl }),
    serve(gateway, handler) {
      gateway.on("upgrade", (request, stream, head) => accept(handler, request, stream, head));
    },
    countOpen: () => clients.size,
    async stop() {
      isStopping = true;
      for (const { socket } of clients.values()) socket.close(GOING_AWAY);
      await Promise.all(underWay);
      for (const { socket } of clients.values()) socket.terminate();
      callbacks.closeAllConnections();
      await listening.stop();
    },
  };
}

/** Ends a socket that is idle, old or dead. It returns a function that marks the socket as in use. */
function enforce({ idleMs, lifetimeMs, heartbeatMs }: SocketLimits, socket: WebSocket): () => void {
  const idle = setTimeout(() => socket.close(GOING_AWAY), idleMs);
  const old = setTimeout(() => socket.close(GOING_AWAY), lifetimeMs);
  let hasAnswered = true;
  const heartbeat = setInterval(() => {
    if (!hasAnswered) return socket.terminate();
    hasAnswered = false;
    socket.ping();
  }, heartbeatMs);
  socket.on("pong", () => {
    hasAnswered = true;
  });
  socket.on("close", () => [idle, old, heartbeat].forEach(clearTimeout));
  return () => idle.refresh();
}

// What `@connections` answers

const OUTCOMES: Readonly<Record<number, Outcome>> = { 200: "done", 410: "gone" };
const SENT: Answer = { statusCode: 200, headers: {}, body: Buffer.alloc(0) };

function answer(statusCode: number, body: object, headers = {}): Answer {
  const json = { ...headers, "content-type": "application/json" };
  return { statusCode, headers: json, body: Buffer.from(JSON.stringify(body)) };
}

function refusal(statusCode: number, type: string): Answer {
  return answer(statusCode, { message: STATUS_CODES[statusCode] }, { "x-amzn-errortype": type });
}

// What Lambda hands a function

type EventType = SocketEvent["requestContext"]["eventType"];

const ROUTE_KEYS = { CONNECT: "$connect", MESSAGE: "$default", DISCONNECT: "$disconnect" };

function eventOf(
  eventType: EventType,
  { id, connectedAt }: { id: string; connectedAt: number },
  { headers }: IncomingMessage,
  stage: string,
): SocketEvent {
  const requestId = randomUUID();
  const now = new Date();
  return {
    isBase64Encoded: false,
    requestContext: {
      routeKey: ROUTE_KEYS[eventType],
      eventType,
      messageId: requestId,
      extendedRequestId: requestId,
      requestId,
      requestTime: now.toISOString(),
      requestTimeEpoch: now.getTime(),
      messageDirection: "IN",
      stage,
      connectedAt,
      connectionId: id,
      domainName: headers.host ?? "localhost",
      apiId: "local",
    },
  };
}

/** Unlike an HTTP API, this kind keeps the letter case of the names. */
function headersOf({ rawHeaders }: IncomingMessage): Record<string, string | undefined> {
  const names = rawHeaders.filter((_, at) => at % 2 === 0);
  return Object.fromEntries(names.map((name, at) => [name, rawHeaders[at * 2 + 1]]));
}
