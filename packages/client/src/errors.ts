import type { GameState, Problem, ErrorCode as ServerCode } from "@minesweeper/contract/wire";

/**
 * The server's codes, `unreachable` for a request that got no proper answer, and `skipped` for a
 * move whose condition did not hold.
 */
export type ErrorCode = ServerCode | "unreachable" | "skipped";

export interface ErrorDetails {
  readonly status?: number;
  readonly retryAfterMs?: number;
  readonly gameState?: GameState;
  readonly cause?: unknown;
}

export class MinesweeperError<Code extends ErrorCode = ErrorCode> extends Error {
  override readonly name = "MinesweeperError";
  readonly code: Code;
  /** The HTTP status, if there was an answer. */
  readonly status?: number;
  readonly retryAfterMs?: number;
  /** With `version_conflict`, the current state. */
  readonly gameState?: GameState;
  /** Some try at the request went unanswered or failed midway, so it may have taken effect. */
  outcomeUnknown = false;

  constructor(code: Code, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.status = details.status;
    this.retryAfterMs = details.retryAfterMs;
    this.gameState = details.gameState;
  }
}

export function hasCode<Code extends ErrorCode>(
  error: unknown,
  ...codes: Code[]
): error is MinesweeperError<Code> {
  return error instanceof MinesweeperError && codes.includes(error.code);
}

/** What a proxy or a captive portal answers while it keeps requests from the API. */
const PROXY_REFUSALS = [401, 403, 404, 405, 407, 408];

/** Gateways and proxies refuse too, and not with problem details. */
export function errorOf(baseUrl: string, response: Response, body: unknown): MinesweeperError {
  const { status, headers } = response;
  const isProblem = headers.get("content-type")?.includes("problem+json");
  const { code, detail, gameState } = ((isProblem && body) || {}) as Partial<Problem>;
  if (!code && (status === 404 || status === 405)) {
    const message = `No Minesweeper API answers at ${baseUrl} (${status}). The base URL is probably wrong.`;
    return new MinesweeperError("unreachable", message, { status });
  }
  if (!code && PROXY_REFUSALS.includes(status)) {
    const message = `Something on the way to ${baseUrl} refused the request (${status}).`;
    return new MinesweeperError("unreachable", message, { status });
  }
  const retryAfterMs = waitOf(headers.get("retry-after"));
  const message = detail ?? `The server answered ${status}.`;
  return new MinesweeperError(code ?? codeOf(status), message, { status, retryAfterMs, gameState });
}

function codeOf(status: number): ErrorCode {
  if (status === 413) return "too_large";
  if (status === 429) return "rate_limited";
  return status >= 500 ? "unavailable" : "invalid_request";
}

/** `Retry-After` is a number of seconds or a date. */
export function waitOf(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
