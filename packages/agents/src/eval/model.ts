// An agent behind an OpenAI-compatible chat endpoint. Each turn is a conversation of its own, so
// its cost does not grow in the course of a game.
import { createHash } from "node:crypto";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { waitOf } from "@minesweeper/client/errors";
import * as v from "valibot";
import { apiKey, excerpt, Stop, withoutKey } from "../stop.ts";
import { boardText, PROMPT, PROMPT_VERSION, sizeText } from "../words.ts";
import type { Agent, Answer, Turn } from "./agent.ts";
import { readReply } from "./reply.ts";

const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_WAIT_MS = 3_600_000;
/** A rate limit is no outage, so it gets this many times the retries. */
const PATIENCE_WITH_LIMITS = 5;

export interface ModelOptions {
  readonly model: string;
  readonly baseUrl: URL;
  /** In place of the standard one. */
  readonly prompt?: string;
  /** Further fields of each request, such as `temperature`. */
  readonly params?: object;
  readonly turnMs: number;
  readonly retries: number;
  readonly signal: AbortSignal;
}

const Completion = v.object({
  choices: v.looseTuple([
    v.object({
      finish_reason: v.nullish(v.string()),
      message: v.object({
        content: v.nullish(
          v.union([v.string(), v.array(v.object({ text: v.optional(v.string(), "") }))]),
        ),
        refusal: v.nullish(v.string()),
      }),
    }),
  ]),
  usage: v.nullish(
    v.object({
      prompt_tokens: v.nullish(v.number(), 0),
      completion_tokens: v.nullish(v.number(), 0),
    }),
  ),
});
type Completion = v.InferOutput<typeof Completion>;

/** A failure that may pass. */
interface Setback {
  readonly cause: string;
  readonly isLimit?: boolean;
  readonly waitMs?: number;
}

export function modelAgent(options: ModelOptions): Agent {
  const { model, prompt, params } = options;
  const promptVersion =
    prompt === undefined
      ? PROMPT_VERSION
      : `sha256:${createHash("sha256").update(prompt).digest("hex").slice(0, 16)}`;
  return {
    settings: { model, promptVersion, params },
    playsInParallel: true,
    playerOf: () => async (turn) => {
      const messages = [
        { role: "system", content: prompt ?? PROMPT },
        { role: "user", content: questionOf(turn) },
      ];
      return answerOf(await complete(options, JSON.stringify({ ...params, model, messages })));
    },
  };
}

function questionOf({ rows, mines, error }: Turn): string {
  const size = sizeText(rows, mines);
  const fault = error ? `Your last move was invalid: ${error}\n\n` : "";
  return `${fault}${size}\n\n${boardText(rows)}\n\nYour move?`;
}

function answerOf({ choices: [{ message, finish_reason }], usage }: Completion): Answer {
  const content = message.content ?? message.refusal ?? "";
  const reply = typeof content === "string" ? content : content.map((part) => part.text).join("");
  const tokens = usage
    ? { prompt: usage.prompt_tokens, completion: usage.completion_tokens }
    : undefined;
  // A move in a reply that was cut short may be only a thought, or lack its last digit.
  const reading =
    finish_reason === "length"
      ? { error: "The reply was cut off at its limit of tokens. Be briefer." }
      : readReply(reply);
  return { ...reading, reply: withoutKey(reply), tokens };
}

async function complete(options: ModelOptions, body: string): Promise<Completion> {
  const { retries, signal } = options;
  for (let [failures, limits] = [0, 0]; ; ) {
    const outcome = await tryOnce(options, body);
    if (!("cause" in outcome)) return outcome;

    const backoffMs = Math.min(LONGEST_BACKOFF_MS, FIRST_WAIT_MS * 2 ** (failures + limits));
    const { cause, isLimit, waitMs = backoffMs * (1 - Math.random() / 4) } = outcome;
    const isSpent = isLimit ? ++limits > retries * PATIENCE_WITH_LIMITS : ++failures > retries;
    const seconds = Math.ceil(waitMs / 1000);
    if (isSpent) throw new Stop(`Giving up on the endpoint, which ${cause}`);
    if (waitMs > LONGEST_WAIT_MS)
      throw new Stop(`The endpoint asks for ${seconds} s of rest. It ${cause}`);
    console.error(`Trying again in ${seconds} s. The endpoint ${cause}`);
    await sleep(waitMs, undefined, { signal });
  }
}

async function tryOnce(options: ModelOptions, body: string): Promise<Completion | Setback> {
  const reply = await post(options, body);
  if ("cause" in reply) return reply;
  const { statusCode: status = 0, headers } = reply.response;
  const json = jsonOf(reply.body);
  const completion = v.safeParse(Completion, json);
  const hasFailed = completion.success && completion.output.choices[0].finish_reason === "error";
  if (status === 200 && completion.success && !hasFailed) return completion.output;

  // Its message quotes a part of the key.
  if (status === 401) {
    const fault = apiKey() ? "refused the key in OPENAI_API_KEY" : "needs a key in OPENAI_API_KEY";
    throw new Stop(`The endpoint ${fault} (401).`);
  }
  const said = excerpt(String(json?.error?.message ?? reply.body));
  const cause = `answered ${status}${status === 200 ? " with no chat completion" : ""}: ${said}`;
  const isOutOfCredit = [json?.error?.type, json?.error?.code].includes("insufficient_quota");
  // Some gateways report a failure of the model behind them in a 200.
  const mayPass =
    status === 429 ||
    status === 408 ||
    status >= 500 ||
    hasFailed ||
    (status === 200 && json?.error);
  if (!mayPass || isOutOfCredit) {
    const advice =
      status === 404 ? "\nCheck --model, and --base-url, which often ends in /v1." : "";
    throw new Stop(`The endpoint ${cause}${advice}`);
  }
  return { cause, isLimit: status === 429, waitMs: waitOf(headers["retry-after"] ?? null) };
}

function jsonOf(body: string): { readonly error?: Record<string, unknown> } | undefined {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** Not `fetch`, which gives up after five minutes however long a turn may take. */
async function post(
  { baseUrl, turnMs, signal }: ModelOptions,
  body: string,
): Promise<{ readonly response: IncomingMessage; readonly body: string } | Setback> {
  signal.throwIfAborted();
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, "/chat/completions");
  const key = apiKey();
  if (key && /[^ -~]/.test(key))
    throw new Stop("OPENAI_API_KEY holds a character that no key has.");
  const headers = {
    "content-type": "application/json",
    ...(key && { authorization: `Bearer ${key}` }),
  };

  const request = (url.protocol === "https:" ? https : http).request(url, {
    method: "POST",
    headers,
    signal,
  });
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    request.destroy();
  }, turnMs);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on("response", resolve).on("error", reject).end(body);
    });
    return { response, body: await text(response) };
  } catch (error) {
    signal.throwIfAborted();
    const { code, message } = error as NodeJS.ErrnoException;
    const late = `gave no answer within ${turnMs / 1000} s (--turn-seconds).`;
    return { cause: isLate ? late : `cannot be reached at ${url.host} (${code ?? message}).` };
  } finally {
    clearTimeout(timer);
  }
}
