// Turns the events of an API Gateway WebSocket API into calls of a function's two handlers, and an
// error into a message to the client.
import { ERRORS } from "@minesweeper/contract";
import type { APIGatewayProxyWebsocketEventV2, Context } from "aws-lambda";
import type { Needs } from "./endpoint.ts";
import { ApiError } from "./errors.ts";
import { log, withoutMessage } from "./log.ts";
import { asApiError, MARGIN_MS } from "./pipeline.ts";
import type { Platform } from "./platform.ts";
import type { Connection } from "./sockets.ts";

export interface SocketLambda<Services> extends Needs {
  /** One connection's messages are handled at the same time, and in any order. */
  readonly onMessage: (services: Services, from: Connection, message: unknown) => Promise<void>;
  /** A connection can also end without this. */
  readonly onDisconnect: (services: Services, connection: Connection) => Promise<void>;
}

/** Only `$connect` and `$disconnect` have headers, and their names are as the client wrote them. */
export type SocketEvent = APIGatewayProxyWebsocketEventV2 & {
  readonly headers?: Readonly<Record<string, string | undefined>>;
};

export type SocketHandler = (
  event: SocketEvent,
  context: Context,
) => Promise<{ statusCode: number }>;

/** `origins` are those whose pages may connect; `*` stands for all. */
export function socketHandler<Services extends Platform>(
  lambda: SocketLambda<Services>,
  services: Services,
  origins: readonly string[],
): SocketHandler {
  const callbackUrl = services.sockets.api?.callbackUrl;
  if (!callbackUrl) throw new Error("LIVE_URL and LIVE_CALLBACK_URL are not set.");

  return async (event, context) => {
    const { eventType, routeKey: route, connectionId: id } = event.requestContext;
    if (eventType === "CONNECT") {
      return { statusCode: isWelcome(event, origins, services.settings.publicUrl) ? 200 : 403 };
    }

    const startedAt = performance.now();
    const { awsRequestId: requestId } = context;
    const connection = { id, callbackUrl };
    const signal = AbortSignal.timeout(context.getRemainingTimeInMillis() - MARGIN_MS);
    const forEvent = { ...services, table: services.table.until(signal) };
    const line = () => ({ route, ms: Math.round(performance.now() - startedAt), requestId });
    try {
      if (eventType === "MESSAGE") await lambda.onMessage(forEvent, connection, parse(event.body));
      else await lambda.onDisconnect(forEvent, connection);
      log.info("socket", line());
    } catch (error) {
      const { code, message: detail } = asApiError(error, requestId);
      if (ERRORS[code].status < 500) log.info("socket", { ...line(), code });
      else {
        log.error("socket", { ...line(), code, failure: withoutMessage(error) });
        services.count("SocketFailures");
      }
      await services.sockets.post(connection, JSON.stringify({ type: "error", code, detail }));
    }
    return { statusCode: 200 };
  };
}

/** CORS does not apply to a WebSocket, so the origin is checked here. Only browsers send one. */
function isWelcome(
  { headers = {} }: SocketEvent,
  origins: readonly string[],
  publicUrl: string,
): boolean {
  const header = (wanted: string): string | undefined =>
    Object.entries(headers).find(([name]) => name.toLowerCase() === wanted)?.[1];
  const origin = header("origin");
  if (!origin || origins.includes("*") || origins.includes(origin)) return true;
  const isOwn = origin.replace(/^https?:\/\//, "") === header("host");
  return isOwn || `${publicUrl}/`.startsWith(`${origin}/`);
}

function parse(text = ""): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    throw new ApiError("invalid_request", "The message is not valid JSON. Send one JSON object.");
  }
}
