// A stand-in for an API Gateway HTTP API. It matches routes, answers browsers' preflights and builds
// events as that does, so the handlers cannot tell the two apart.
import { randomUUID } from "node:crypto";
import { createServer, IncomingMessage, type Server, STATUS_CODES } from "node:http";
import { parse, unescape as percentDecode } from "node:querystring";
import { MAX_BODY_BYTES, methodsOf, type Route, routeKey } from "@minesweeper/contract";
import {
  CORS,
  FUNCTION_SECONDS,
  fitsInLambda,
  LAMBDA_PAYLOAD_BYTES,
} from "@minesweeper/service/platform/hosting";
import type { HttpHandler } from "@minesweeper/service/platform/pipeline";
import type {
  APIGatewayProxyEventV2,
  Context,
  APIGatewayProxyStructuredResultV2 as Result,
} from "aws-lambda";

/** A route, and the function that it is sent to. */
export interface Integration extends Pick<Route, "method" | "path"> {
  readonly handler: HttpHandler;
}

const REQUEST_MS = 30_000;

export const SOCKET_PATH = "/live";

/**
 * Once a server listens for upgrades, Node hands it every request that offers one. Java and curl offer
 * HTTP/2 with ordinary requests, so only a WebSocket at its own path may count as an upgrade.
 */
class GatewayRequest extends IncomingMessage {
  declare offersUpgrade: boolean | null;

  set upgrade(isOffered: boolean | null) {
    this.offersUpgrade = isOffered;
  }

  get upgrade(): boolean {
    if (!this.offersUpgrade || splitTarget(this).path !== SOCKET_PATH) return false;
    return this.headers.upgrade?.toLowerCase() === "websocket";
  }
}

export function createGateway(routes: readonly Integration[], origins: readonly string[]): Server {
  const matchRoute = router(routes);

  async function resultOf(request: IncomingMessage): Promise<Result> {
    if (isPreflight(request)) return { statusCode: 204 };
    const { path } = splitTarget(request);
    // People type this one by hand. The address is relative, since a proxy may have stripped a prefix.
    if (path === "/docs/") return { statusCode: 308, headers: { location: "../docs" } };
    const match = matchRoute(request.method ?? "", path);
    if (!match) return ownAnswer(404);

    if (Number(request.headers["content-length"]) > LAMBDA_PAYLOAD_BYTES) return ownAnswer(413);
    const body = await readBody(request);
    const result = await match.route.handler(eventOf(request, body, match), newContext());
    return fitsInLambda(result) ? result : ownAnswer(500);
  }

  const options = {
    requestTimeout: REQUEST_MS,
    IncomingMessage: GatewayRequest as typeof IncomingMessage,
  };
  const server = createServer(options, async (request, response) => {
    const result = await resultOf(request).catch(() => ownAnswer(500));
    response.statusCode = result.statusCode ?? 200;
    for (const [name, value] of Object.entries({
      ...result.headers,
      ...corsHeaders(request, origins),
    })) {
      response.setHeader(name, String(value));
    }
    // A client that keeps its connection busy would otherwise keep a stopping server alive.
    if (!server.listening) response.setHeader("connection", "close");
    response.end(result.body, result.isBase64Encoded ? "base64" : "utf8");
  });
  return server;
}

/** Stops at one byte too many, which is enough for the handler to refuse it. The rest is dropped. */
function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (): void =>
      resolve(Buffer.concat(chunks.splice(0), Math.min(size, MAX_BODY_BYTES + 1)));
    request.on("error", reject).on("end", finish);
    request.on("data", function collect(chunk: Buffer) {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) return;
      request.off("data", collect).off("end", finish);
      finish();
    });
  });
}

function ownAnswer(statusCode: number): Result {
  const body = JSON.stringify({ message: STATUS_CODES[statusCode] });
  return { statusCode, headers: { "content-type": "application/json" }, body };
}

// Routing

interface Match<R> {
  readonly route: R;
  readonly params: Record<string, string>;
}

/** Matches as an HTTP API does: a literal segment beats a variable, and a trailing slash fails. */
export function router<R extends Pick<Route, "method" | "path">>(
  routes: readonly R[],
): (method: string, path: string) => Match<R> | undefined {
  const patterns = routes
    .map((route) => ({ route, segments: route.path.split("/") }))
    .sort((a, b) => looseness(a.segments).localeCompare(looseness(b.segments)));

  return (method, path) => {
    const sent = path.split("/");
    const fits = (segment: string, at: number): boolean =>
      isVariable(segment) ? sent[at] !== "" : sent[at] === segment;
    const found = patterns.find(
      ({ route, segments }) =>
        methodsOf(route).some((one) => one === method) &&
        segments.length === sent.length &&
        segments.every(fits),
    );
    return found && { route: found.route, params: paramsOf(found.segments, sent) };
  };
}

function isVariable(segment: string): boolean {
  return segment.startsWith("{");
}

function looseness(segments: readonly string[]): string {
  return segments.map((segment) => (isVariable(segment) ? 1 : 0)).join("");
}

function paramsOf(segments: readonly string[], sent: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    segments.flatMap((segment, at) =>
      isVariable(segment) ? [[segment.slice(1, -1), percentDecode(sent[at] ?? "")]] : [],
    ),
  );
}

// What Lambda hands a function: a payload 2.0 event and a context

/** The gateway decodes these as UTF-8, rightly or not, and passes on all others as base64. */
const TEXT_TYPE = /^(text\/|application\/json)/i;

function splitTarget({ url = "/" }: IncomingMessage): { path: string; query: string } {
  const [path = "/", ...rest] = url.split("?");
  return { path, query: rest.join("?") };
}

function eventOf(
  request: IncomingMessage,
  body: Buffer,
  match: Match<Integration>,
): APIGatewayProxyEventV2 {
  const { method = "" } = request;
  const { path, query } = splitTarget(request);
  const headers = joinRepeats(request.headersDistinct);
  const isText = TEXT_TYPE.test(headers["content-type"] ?? "") && !headers["content-encoding"];
  const isBase64Encoded = body.length > 0 && !isText;
  const now = new Date();
  return {
    version: "2.0",
    routeKey: routeKey({ method, path: match.route.path }),
    rawPath: path,
    rawQueryString: query,
    headers,
    queryStringParameters: query ? joinRepeats(parse(query)) : undefined,
    pathParameters: Object.keys(match.params).length > 0 ? match.params : undefined,
    body: body.length > 0 ? body.toString(isBase64Encoded ? "base64" : "utf8") : undefined,
    isBase64Encoded,
    requestContext: {
      accountId: "local",
      apiId: "local",
      domainName: headers.host ?? "localhost",
      domainPrefix: "local",
      http: {
        method,
        path,
        protocol: `HTTP/${request.httpVersion}`,
        sourceIp: request.socket.remoteAddress ?? "",
        userAgent: headers["user-agent"] ?? "",
      },
      requestId: randomUUID(),
      routeKey: routeKey({ method, path: match.route.path }),
      stage: "$default",
      time: now.toISOString(),
      timeEpoch: now.getTime(),
    },
  };
}

/** Only the parts that the handlers use. */
export function newContext(): Context {
  const deadline = performance.now() + FUNCTION_SECONDS * 1000;
  return {
    awsRequestId: randomUUID() as string,
    getRemainingTimeInMillis: () => Math.round(deadline - performance.now()),
  } as Context;
}

function joinRepeats(values: NodeJS.Dict<string | string[]>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

// CORS

function isPreflight({ method, headers }: IncomingMessage): boolean {
  return method === "OPTIONS" && "origin" in headers && "access-control-request-method" in headers;
}

/** What an HTTP API adds for a browser on another origin. */
function corsHeaders(request: IncomingMessage, origins: readonly string[]): Record<string, string> {
  const { origin } = request.headers;
  const match = origins.find((allowed) => allowed === "*" || allowed === origin);
  if (!origin || !match) return {};
  const allowed = { "access-control-allow-origin": match };
  if (!isPreflight(request)) {
    return { ...allowed, "access-control-expose-headers": CORS.exposeHeaders.join(",") };
  }
  return {
    ...allowed,
    "access-control-allow-methods": CORS.allowMethods.join(","),
    "access-control-allow-headers": CORS.allowHeaders.join(","),
    "access-control-max-age": String(CORS.maxAgeSeconds),
  };
}
