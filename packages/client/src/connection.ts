import { errorOf, MinesweeperError } from "./errors.ts";

export interface Options {
  /** From an earlier sign-in. */
  readonly token?: string;
  /** How often a request is sent again; 4 by default. `Infinity` waits out any outage. */
  readonly retries?: number;
  /** How long one try may take; 15 seconds by default. */
  readonly timeoutMs?: number;
  /** Called before each wait, for example to show that the connection is lost. */
  readonly onRetry?: (error: MinesweeperError, waitMs: number) => void;
  /** Has the server skip a chord or a first click whose meaning another player has changed. */
  readonly guardMoves?: boolean;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface ListOptions {
  /** How many to fetch with each request, from 1 to 100. */
  readonly pageSize?: number;
}

export interface Call {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly path: string;
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  /** A second copy would do harm, so it is sent again only if the first surely did nothing. */
  readonly once?: boolean;
  /** In place of the option. */
  readonly retries?: number;
}

export interface Reply<Body> {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Body;
}

const FIRST_WAIT_MS = 250;
const LONGEST_BACKOFF_MS = 4000;
/** A longer `Retry-After` is passed on as an error, rather than sat out in silence. */
const LONGEST_WAIT_MS = 30_000;
/** A timer that is set for longer goes off at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Connection {
  token: string | undefined;
  readonly #baseUrl: string;
  readonly #options: Options;
  /** Once the API has answered, the base URL is right, and a proxy's refusal will pass. */
  #hasAnswered = false;

  constructor(baseUrl: string, options: Options) {
    this.token = options.token;
    this.#baseUrl = baseUrl.replace(/\/+$/, "");
    this.#options = options;
  }

  async body<Body>(call: Call): Promise<Body> {
    return (await this.send<Body>(call)).body;
  }

  async send<Body>(call: Call): Promise<Reply<Body>> {
    let outcomeUnknown = false;
    for (let retried = 0; ; retried++) {
      const result = await this.try<Body>(call);
      if (!(result instanceof MinesweeperError)) return result;
      outcomeUnknown ||= result.outcomeUnknown;
      result.outcomeUnknown = outcomeUnknown;
      if (!(await this.waitToRetry(result, retried, call))) throw result;
    }
  }

  /** Sends the request once. */
  async try<Body>(call: Call): Promise<Reply<Body> | MinesweeperError> {
    const result = await this.#fetch<Body>(call);
    if (!(result instanceof MinesweeperError)) this.#hasAnswered = true;
    else result.outcomeUnknown = failedMidway(result) && call.method !== "GET";
    return result;
  }

  /** Gives false at once if there is to be no retry. */
  async waitToRetry(
    error: MinesweeperError,
    retried: number,
    call: Partial<Call> = {},
  ): Promise<boolean> {
    const { once, retries = this.#options.retries ?? 4 } = call;
    const mayPass = failedMidway(error) || (error.code === "unreachable" && this.#hasAnswered);
    const worthRetrying = error.status === 429 || (mayPass && !once);
    const backoffMs =
      Math.min(LONGEST_BACKOFF_MS, FIRST_WAIT_MS * 2 ** retried) * (1 - Math.random() / 2);
    const waitMs = Math.max(backoffMs, error.retryAfterMs ?? 0);
    if (!worthRetrying || retried >= retries || waitMs > LONGEST_WAIT_MS) return false;

    this.#options.onRetry?.(error, waitMs);
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    return true;
  }

  async *pages<Page extends { readonly nextCursor: string | null }>(
    path: string,
    query: Call["query"],
  ): AsyncGenerator<Page> {
    let cursor: string | undefined;
    do {
      const page: Page = await this.body({
        method: "GET",
        path,
        query: { ...query, cursor },
      });
      yield page;
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }

  async #fetch<Body>(call: Call): Promise<Reply<Body> | MinesweeperError> {
    const { fetch = globalThis.fetch, timeoutMs = 15_000 } = this.#options;
    const timeout = new AbortController();
    const init: RequestInit = { ...this.#initOf(call), signal: timeout.signal };
    const timer = setTimeout(() => timeout.abort(), Math.min(timeoutMs, LONGEST_TIMER_MS));
    try {
      const response = await fetch(this.#baseUrl + call.path + queryOf(call), init);
      const { status, headers } = response;
      const text = await response.text();
      const isJson = text !== "" && headers.get("content-type")?.includes("json");
      const body = isJson ? JSON.parse(text) : undefined;
      if (status >= 400) return errorOf(this.#baseUrl, response, body);
      if (isJson || status === 204 || status === 304) return { status, headers, body };
      return new MinesweeperError("unreachable", `${this.#baseUrl} did not answer in JSON.`, {
        status,
      });
    } catch (cause) {
      return new MinesweeperError("unreachable", `No answer from ${this.#baseUrl}.`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  #initOf({ method, body, headers }: Call): RequestInit {
    return {
      method,
      body: body === undefined ? undefined : JSON.stringify(body),
      headers: {
        ...(body !== undefined && { "content-type": "application/json" }),
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...headers,
      },
    };
  }
}

function failedMidway({ status = 0 }: MinesweeperError): boolean {
  return status < 400 || status >= 500;
}

/** By hand, because React Native's URLSearchParams is incomplete. */
function queryOf({ query = {} }: Call): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

/** A URL cannot hold "", "." or ".." as a part of its path: it would name another route. */
export function pathPart(id: string): string {
  if (/^\.{0,2}$/.test(id)) throw new MinesweeperError("not_found", `Nothing has the id "${id}".`);
  return encodeURIComponent(id);
}
