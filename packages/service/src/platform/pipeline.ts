// The middy pipeline around every handler: it turns API Gateway's event into a checked request, and
// the handler's reply or error into a response.
import { STATUS_CODES } from "node:http";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import middy from "@middy/core";
import httpHeaderNormalizer from "@middy/http-header-normalizer";
import {
  ERRORS,
  fieldErrorsOf,
  fields,
  methodsOf,
  type Problem,
  type Route,
  routeKey,
} from "@minesweeper/contract";
import { RuleError } from "@minesweeper/engine";
import type {
  Context,
  APIGatewayProxyEventV2 as HttpEvent,
  APIGatewayProxyStructuredResultV2 as Response,
} from "aws-lambda";
import Negotiator from "negotiator";
import { type GenericSchema, type InferOutput, safeParse } from "valibot";
import { sessionOf } from "./authentication.ts";
import { jsonBody } from "./body.ts";
import type {
  Endpoint,
  Internal,
  Invocation,
  Middleware,
  Protocol,
  Reply,
  Request,
} from "./endpoint.ts";
import { ApiError, RetryableError, ValidationError } from "./errors.ts";
import { fitsInLambda } from "./hosting.ts";
import { log, withoutMessage } from "./log.ts";
import type { Platform } from "./platform.ts";

export type HttpHandler = (event: HttpEvent, context: Context) => Promise<Response>;

const MAIN_PROTOCOL: Protocol = {
  readBody: [jsonBody()],
  emptyBody: fields({}),
  errorReply: problemDetails,
};

/** One handler for several routes. The gateway has matched the path already, and names the route. */
export function httpHandler(endpoints: readonly Endpoint[], services: Platform): HttpHandler {
  const handlers = new Map<string, HttpHandler>();
  for (const endpoint of endpoints) {
    const handler = pipeline(endpoint, services);
    const { path } = endpoint.route;
    for (const method of methodsOf(endpoint.route))
      handlers.set(routeKey({ method, path }), handler);
  }
  // During a deploy, the gateway can for a moment name a route that this function does not have.
  const notFound = responseOf({ status: 404, body: { message: STATUS_CODES[404] } });
  return async (event, context) => handlers.get(event.routeKey)?.(event, context) ?? notFound;
}

/** A request is answered this long before Lambda would cut it off, which the caller sees as a bare 500. */
export const MARGIN_MS = 1000;
const ANSWER_IN_TIME = {
  timeoutEarlyInMillis: MARGIN_MS,
  timeoutEarlyResponse(): never {
    throw new RetryableError(
      "unavailable",
      "Out of time. A change may or may not have been saved.",
    );
  },
};

function timeLeft(context: Context): number {
  return Math.max(0, Math.floor(context.getRemainingTimeInMillis() - MARGIN_MS));
}

/** A request passes down this list, and its response passes back up. */
function pipeline(
  { route, handler, protocol = MAIN_PROTOCOL }: Endpoint,
  services: Platform,
): HttpHandler {
  return (
    middy<HttpEvent, Response, Error, Context, Internal>(ANSWER_IN_TIME)
      .use(requestLog(route))
      .use(compression)
      .use(errorResponses(protocol))
      // API Gateway sends header names in lower case, but `sam local` sends them in Title-Case.
      .use(httpHeaderNormalizer())
      .use(authentication(route, services))
      .use([...protocol.readBody])
      .use(validation(route, protocol))
      .handler(async (event, context, { signal }) => {
        // Lambda freezes unfinished work and may resume it minutes later, so it must end with its request.
        const deadline = { signal, remainingMs: () => timeLeft(context) };
        const forRequest = { ...services, deadline, table: services.table.until(signal) };
        const { request } = event as Validated;
        if (route.limited) {
          const { countCall } = await import("./caller-limit.ts");
          await countCall(forRequest, request, route.limited);
        }
        const reply = await handler(request, forRequest);
        const response = responseOf(reply);
        if (reply.gzipped && acceptsGzip(event)) setGzipped(response, reply.gzipped);
        return response;
      })
  );
}

// On the way in

function authentication(route: Route, services: Platform): Middleware {
  return {
    async before({ event, context, internal }) {
      const { authorization } = event.headers;
      // Middy's own time limit starts only with the handler.
      const table = authorization
        ? services.table.until(AbortSignal.timeout(timeLeft(context)))
        : services.table;
      internal.session = await sessionOf({ ...services, table }, route, authorization);
    },
  };
}

type Validated = HttpEvent & { readonly request: Request };

function validation({ body, query, params }: Route, { emptyBody }: Protocol): Middleware {
  return {
    before({ event, internal }) {
      const request: Request = {
        body: validate(body ?? emptyBody, event.body),
        query: query && validate(query, queryOf(event)),
        params: params && validate(params, event.pathParameters ?? {}),
        headers: event.headers,
        sourceIp: event.requestContext.http.sourceIp,
        session: internal.session,
      };
      Object.assign(event, { request });
    },
  };
}

export function validate<Schema extends GenericSchema>(
  schema: Schema,
  input: unknown,
): InferOutput<Schema> {
  const result = safeParse(schema, input);
  if (!result.success) throw new ValidationError(fieldErrorsOf(result.issues));
  return result.output;
}

/**
 * URLs that programs put together have `cursor=` where there is no cursor, and `view=rows` twice.
 * Different values for one name stay joined by commas, as the gateway joins them, and are refused.
 */
export function queryOf({ rawQueryString }: HttpEvent): Record<string, string> {
  const values = new Map<string, Set<string>>();
  for (const [name, value] of new URLSearchParams(rawQueryString)) {
    if (value) values.set(name, (values.get(name) ?? new Set<string>()).add(value));
  }
  return Object.fromEntries([...values].map(([name, distinct]) => [name, [...distinct].join()]));
}

// On the way out

// Answers hold secrets and go stale at once, and no browser should take one for a page.
const ALWAYS = { "cache-control": "no-store", "x-content-type-options": "nosniff" };
const FOR_JSON = { ...ALWAYS, "content-type": "application/json" };

function responseOf({ status, body, text, headers }: Reply): Response {
  return body === undefined
    ? { statusCode: status, headers: { ...ALWAYS, ...headers }, body: text }
    : { statusCode: status, headers: { ...FOR_JSON, ...headers }, body: JSON.stringify(body) };
}

function errorResponses({ errorReply }: Protocol): Middleware {
  return {
    onError(invocation) {
      const error = asApiError(invocation.error, invocation.context.awsRequestId);
      const reply = errorReply(error, invocation);
      const headers = { ...reply.headers };
      if (ERRORS[error.code].status === 401) headers["www-authenticate"] = "Bearer";
      if (error instanceof RetryableError) headers["retry-after"] = String(error.retryAfterSeconds);
      invocation.internal.code = error.code;
      invocation.response = responseOf({ ...reply, headers });
    },
  };
}

export function asApiError(error: unknown, requestId: string): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof RuleError) {
    const { code, field, message: sentence } = error;
    return field ? new ValidationError([{ field, sentence }]) : new ApiError(code, sentence);
  }
  // An unexpected error tells the caller nothing but where to find it in the log.
  return new ApiError("internal_error", `Internal error in request ${requestId}.`);
}

function problemDetails(error: ApiError, { event, context }: Invocation): Reply<number, Problem> {
  const { code, message: detail } = error;
  const { status } = ERRORS[code];
  const particulars =
    code === "internal_error"
      ? { requestId: context.awsRequestId }
      : { detail, ...error.extensions(queryOf(event)) };
  const body = { title: STATUS_CODES[status] ?? "", status, code, ...particulars };
  return { status, body, headers: { "content-type": "application/problem+json" } };
}

/** Less than this fits in a packet as it is. */
const WORTH_COMPRESSING = 1400;

/** An HTTP API does not compress for us. */
const compression = onEveryResponse(async ({ response, event }) => {
  if (!response?.body || response.body.length < WORTH_COMPRESSING) return;
  response.headers = { ...response.headers, vary: "accept-encoding" };
  // The longest replay of a shared game can be sent in no other way.
  if (response.isBase64Encoded || (!acceptsGzip(event) && fitsInLambda(response))) return;
  // Boards repeat themselves so much that the fastest level is nearly as good as the best.
  setGzipped(response, await promisify(gzip)(response.body, { level: 1 }));
});

function setGzipped(response: Response, gzipped: Buffer): void {
  response.headers = { ...response.headers, "content-encoding": "gzip" };
  response.body = gzipped.toString("base64");
  response.isBase64Encoded = true;
}

function acceptsGzip({ headers }: HttpEvent): boolean {
  return new Negotiator({ headers }).encoding(["gzip"]) !== undefined;
}

/** One line a request. It names the route and never the path, because a game's id is a secret. */
function requestLog(route: Route): Middleware {
  return {
    before({ internal }) {
      internal.startedAt = performance.now();
    },
    ...onEveryResponse(({ context, response, error, internal }) => {
      const status = response?.statusCode ?? 500;
      const line = {
        route: routeKey(route),
        status,
        code: internal.code,
        ms: Math.round(performance.now() - (internal.startedAt ?? 0)),
        requestId: context.awsRequestId,
      };
      if (status < 500) log.info("request", line);
      else log.error("request", { ...line, failure: withoutMessage(error) });
    }),
  };
}

/** Runs for a success and for an error alike. */
function onEveryResponse(step: (invocation: Invocation) => void): Middleware {
  return { after: step, onError: step };
}
