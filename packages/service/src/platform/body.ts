// Reads a request's body as people really send it, and says plainly what is wrong with one.
import { brotliDecompressSync, unzipSync } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import httpJsonBodyParser from "@middy/http-json-body-parser";
import { MAX_BODY_BYTES, MAX_BODY_DEPTH, quote } from "@minesweeper/contract";
import type { APIGatewayProxyEventV2 as HttpEvent } from "aws-lambda";
import type { ParseError } from "jsonc-parser";
import type { Invocation, Middleware } from "./endpoint.ts";
import { ApiError } from "./errors.ts";

interface ParserError {
  readonly cause?: { readonly data?: string; readonly message?: string };
}

const parser = httpJsonBodyParser({ disableContentTypeCheck: true }) as Middleware;

/** Leaves the parsed value in `event.body`. An empty body is an object without fields. */
export function jsonBody(asJson = (text: string): string => text): Middleware {
  return {
    before(invocation) {
      const { event } = invocation;
      const text = ["GET", "HEAD"].includes(event.requestContext.http.method)
        ? ""
        : bodyText(event);
      event.body = text.trim() === "" ? "{}" : asJson(text);
      event.isBase64Encoded = false;
      checkDepth(event.body);
      return parse(invocation);
    },
  };
}

/** The parser's own error holds the whole body, so it must go no further than here. */
async function parse(invocation: Invocation): Promise<void> {
  try {
    parser.before?.(invocation);
  } catch (error) {
    const { data = "", message } = (error as ParserError).cause ?? {};
    if (message === undefined) {
      throw new ApiError("invalid_request", `${quote(data)} is not a known field.`);
    }
    const { parse: findErrors } = await import("jsonc-parser");
    const errors: ParseError[] = [];
    findErrors(data, errors, { disallowComments: true });
    const where = errors[0] ? ` at position ${errors[0].offset}` : "";
    throw new ApiError(
      "invalid_request",
      `The body is not valid JSON${where}. Send one JSON object.`,
    );
  }
}

/** Done on the text, because the parser walks what it has parsed by recursion. */
function checkDepth(text: string): void {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "}" || character === "]") depth--;
    else if ((character === "{" || character === "[") && ++depth > MAX_BODY_DEPTH) {
      const detail = `The body may be nested at most ${MAX_BODY_DEPTH} deep; it is deeper at position ${at}.`;
      throw new ApiError("invalid_request", detail);
    }
  }
}

const DECOMPRESSORS = new Map([
  ["gzip", unzipSync],
  ["x-gzip", unzipSync],
  ["deflate", unzipSync],
  ["br", brotliDecompressSync],
]);

/** The body as text, whatever its `Content-Type` claims, and without a byte-order mark. */
function bodyText({ body, isBase64Encoded, headers }: HttpEvent): string {
  if (!body) return "";
  const size = Buffer.byteLength(body, isBase64Encoded ? "base64" : "utf8");
  // The local gateway passes on only the start of a body that is too large.
  if (size > MAX_BODY_BYTES) throw tooLarge(Number(headers["content-length"]) || "more");
  const coding = headers["content-encoding"]?.trim().toLowerCase() ?? "";
  const decompress = DECOMPRESSORS.get(coding);
  const bytes = Buffer.from(body, isBase64Encoded ? "base64" : "utf8");
  // This reads UTF-8, or what a byte-order mark names.
  const text = legacyHookDecode(decompress ? decompressed(bytes, coding, decompress) : bytes);
  // The gateway may have read the bytes already, and what it could not read is lost.
  if (text.includes("\uFFFD") || text.includes("\0")) throw notUtf8();
  return text;
}

function decompressed(bytes: Buffer, coding: string, decompress: typeof unzipSync): Buffer {
  try {
    return decompress(bytes, { maxOutputLength: MAX_BODY_BYTES });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge("more, once decompressed");
    const detail = `Content-Encoding is ${quote(coding)}, but the body cannot be decompressed. Send it uncompressed, or as application/octet-stream.`;
    throw new ApiError("invalid_request", detail);
  }
}

function tooLarge(received: number | string): ApiError {
  return new ApiError(
    "too_large",
    `The body may be at most ${MAX_BODY_BYTES} bytes; received ${received}.`,
  );
}

export function notUtf8(): ApiError {
  return new ApiError(
    "invalid_request",
    "The body is not valid UTF-8. Send it as UTF-8, and name any compression (gzip, deflate or br) in Content-Encoding.",
  );
}
