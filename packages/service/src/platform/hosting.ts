// What the two hosts, the stack and the local server, must agree on.
import { badSetting, listSetting, type Variables } from "./settings.ts";

/** How long the function behind a route may run. */
export const FUNCTION_SECONDS = 10;

export const LAMBDA_PAYLOAD_BYTES = 6 * 1024 * 1024;

/** Lambda measures the whole result as JSON, in which a character of the body can take six bytes. */
export function fitsInLambda(result: { readonly body?: string }): boolean {
  if ((result.body?.length ?? 0) < LAMBDA_PAYLOAD_BYTES / 8) return true;
  return Buffer.byteLength(JSON.stringify(result)) <= LAMBDA_PAYLOAD_BYTES;
}

/** The gateway answers preflights and replaces any CORS header of a handler, so all are here. */
export const CORS = {
  allowMethods: ["GET", "POST", "PUT", "PATCH", "DELETE"],
  allowHeaders: [
    "authorization",
    "cache-control",
    "content-type",
    "idempotency-key",
    "if-none-match",
    "x-requested-with",
    "x-session-id",
  ],
  exposeHeaders: ["etag", "link", "location", "retry-after", "www-authenticate"],
  maxAgeSeconds: 86_400,
} as const;

/** The origins whose pages may call the API; `*` stands for all. */
export function allowedOrigins(variables: Variables): string[] {
  const listed = listSetting(variables, "ALLOWED_ORIGINS") ?? ["*"];
  if (listed.includes("*")) return ["*"];
  return listed.map((origin) => {
    // Browsers send an origin without a final slash or a default port.
    if (/^https?:\/\/[^/*?#@]+\/?$/.test(origin) && URL.canParse(origin))
      return new URL(origin).origin;
    throw badSetting("ALLOWED_ORIGINS", "* or origins such as https://example.com", origin);
  });
}
