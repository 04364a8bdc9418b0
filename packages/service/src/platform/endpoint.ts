// What a function is made of: its endpoints, and what it needs of the stack.
import type middy from "@middy/core";
import type { ErrorCode, Route } from "@minesweeper/contract";
import type {
  Context,
  APIGatewayProxyEventV2 as HttpEvent,
  APIGatewayProxyStructuredResultV2 as Response,
} from "aws-lambda";
import type { GenericSchema } from "valibot";
import type { ApiError } from "./errors.ts";
import type { Caller, Platform } from "./platform.ts";
import type { Index } from "./schema.ts";

/** A request that has passed its route's schemas. */
export interface Request<Body = unknown, Query = unknown, Params = unknown> {
  readonly body: Body;
  readonly query: Query;
  readonly params: Params;
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly sourceIp: string;
  readonly session?: Caller;
}

export interface Reply<Status = number, Body = unknown> {
  readonly status: Status;
  /** Sent as JSON. */
  readonly body?: Body;
  /** Sent as it is, in place of a JSON body. */
  readonly text?: string;
  /** The same text, for callers who take gzip. A fixed file is worth packing once, and well. */
  readonly gzipped?: Buffer;
  readonly headers?: Readonly<Record<string, string>>;
}

/** What the steps leave for each other. */
export type Internal = { startedAt?: number; code?: ErrorCode; session?: Caller };
export type Middleware = middy.MiddlewareObj<HttpEvent, Response, Error, Context, Internal>;
export type Invocation = middy.Request<HttpEvent, Response, Error, Context, Internal>;

/** What differs between the main API and the compatibility APIs. */
export interface Protocol {
  readonly readBody: readonly Middleware[];
  /** What a route that declares no body takes. */
  readonly emptyBody: GenericSchema;
  readonly errorReply: (error: ApiError, invocation: Invocation) => Reply;
}

export interface Endpoint {
  readonly route: Route;
  readonly handler: (request: Request, services: Platform) => Promise<Reply>;
  /** How bodies are read and errors are written, if not as in the main API. */
  readonly protocol?: Protocol;
}

type TableAction =
  "BatchGetItem" | "BatchWriteItem" | "DeleteItem" | "GetItem" | "PutItem" | "Query" | "UpdateItem";

/** What the stack gives a function. A test holds its role to what the function really uses. */
export interface Needs {
  /** What it may do to the table itself. */
  readonly actions: readonly TableAction[];
  /** The indexes that it may query. */
  readonly indexes?: readonly Index[];
  /** It hashes, solves or deals. */
  readonly needsWholeCore?: true;
  /** It tells rooms of changes, so it may post to the WebSocket API's connections. */
  readonly postsToSockets?: true;
  /** How long it may run, if not as long as a route. */
  readonly seconds?: number;
}

export interface Lambda extends Needs {
  readonly endpoints: readonly Endpoint[];
}

export function routesOf(...lambdas: readonly Lambda[]): Route[] {
  return lambdas.flatMap(({ endpoints }) => endpoints.map(({ route }) => route));
}

/**
 * Answers 304, without building the body, to a caller who already has this version. By default no
 * browser may keep the body, or it would hand a page the old clock of a game that is still running.
 */
export function unlessCached<Fresh extends Reply>(
  { headers: { "if-none-match": ifNoneMatch } }: Pick<Request, "headers">,
  version: string | number,
  fresh: () => Fresh,
  caching: "no-store" | "no-cache" = "no-store",
): Fresh | Reply<304, never> {
  // The tag is weak, because a game's clock moves on while its version stands.
  const headers = { etag: `W/"${version}"`, "cache-control": caching };
  const held = ifNoneMatch?.split(",").map((tag) => tag.trim().replace(/^W\//, "")) ?? [];
  if (held.includes(`"${version}"`) || held.includes("*")) return { status: 304, headers };
  const reply = fresh();
  return { ...reply, headers: { ...reply.headers, ...headers } };
}
