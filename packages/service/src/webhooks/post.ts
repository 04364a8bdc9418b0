// Posts finished games to WEBHOOK_URL, signed as Standard Webhooks specifies.
import { Webhook } from "standardwebhooks";
import { type Job, jobDue } from "../platform/jobs.ts";
import { DAY_MS } from "../platform/keys.ts";
import { log, withoutMessage } from "../platform/log.ts";
import type { Key } from "../platform/schema.ts";
import { checkWebhookSecret } from "../platform/settings.ts";
import { allOf, equals } from "../platform/table.ts";
import { loadPlayer } from "../players/store.ts";
import type { Services } from "../services.ts";
import type { Delivery } from "./queue.ts";

const SHORTEST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = DAY_MS / 2;
const GIVING_UP_MS = 3 * DAY_MS;
const GONE = 410;

interface Failure {
  readonly status?: number;
  readonly retryAfterMs?: number;
  readonly reason?: unknown;
}

/** The job of a delivery. After each failure it waits about as long again as the game has been over. */
export async function postWebhook(
  services: Services,
  delivery: Delivery & Job & Key,
): Promise<void> {
  const { table, clock } = services;
  const failure = await post(services, delivery);
  if (!failure) return void (await table.delete(delivery));
  const age = clock() - delivery.endedAt;
  if (age >= GIVING_UP_MS || failure.status === GONE) {
    log.warn("webhook given up", { ...failure });
    services.count("WebhooksGivenUp");
    return void (await table.delete(delivery));
  }

  log.warn("webhook failed", { ...failure });
  // The jitter keeps messages that failed together from coming back together.
  const waitMs =
    Math.min(Math.max(age, SHORTEST_WAIT_MS), LONGEST_WAIT_MS) * (1 - Math.random() / 5);
  const askedMs = Math.min(failure.retryAfterMs ?? 0, GIVING_UP_MS - age);
  const due = clock() + Math.round(Math.max(waitMs, askedMs));
  await table.put(
    { ...delivery, ...jobDue("post-webhook", due) },
    allOf(equals("sk3", delivery.sk3), equals("owner", delivery.owner)),
  );
}

/** `Retry-After` holds seconds or a date. */
function retryAfterMs(header: string | null, now: number): number | undefined {
  const ms = /^\d+$/.test(header ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - now;
  return ms > 0 ? ms : undefined;
}

/** Gives the reason if it should be tried again. */
async function post(
  { table, settings, clock }: Services,
  { id, owner: playerId, endedAt, game }: Delivery,
): Promise<Failure | undefined> {
  const { url, secret } = settings.webhook ?? {};
  // The name is looked up now, so that one which has been changed is not sent.
  const username = (await loadPlayer(table, playerId))?.username;
  if (!username) return undefined;
  if (!url || !secret) return { reason: "WEBHOOK_URL or WEBHOOK_SECRET is not set" };

  try {
    checkWebhookSecret(settings);
  } catch (error) {
    return { reason: (error as Error).message };
  }

  const data = { playerId, username, ...JSON.parse(game) };
  const body = JSON.stringify({ type: "game.finished", timestamp: new Date(endedAt), data });
  const now = clock();
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, new Date(now), body),
  };
  try {
    const signal = AbortSignal.timeout(settings.webhookMs);
    const answer = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
    await answer.body?.cancel();
    if (answer.ok) return undefined;
    return {
      status: answer.status,
      retryAfterMs: retryAfterMs(answer.headers.get("retry-after"), now),
    };
  } catch (error) {
    return { reason: withoutMessage(error) };
  }
}
