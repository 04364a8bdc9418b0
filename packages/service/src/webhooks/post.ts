// Posts finished games to WEBHOOK_URL, signed as Standard Webhooks specifies.
import { Webhook } from "standardwebhooks";
import { type Job, jobDue } from "../platform/jobs.ts";
import { DAY_MS } from "../platform/keys.ts";
import { log, withoutMessage } from "../platform/log.ts";
import type { Key } from "../platform/schema.ts";
import { checkWebhookSecret } from "../platform/settings.ts";
import { equals } from "../platform/table.ts";
import { loadPlayer } from "../players/store.ts";
import type { Services } from "../services.ts";
import type { Delivery } from "./queue.ts";

const SHORTEST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 3_600_000;

/** The job of a delivery. After each failure it waits as long again as the game has been over. */
export async function postWebhook(
  services: Services,
  delivery: Delivery & Job & Key,
): Promise<void> {
  const { table, clock } = services;
  const failure = await post(services, delivery);
  const age = clock() - delivery.endedAt;
  if (failure) log.warn(age < DAY_MS ? "webhook failed" : "webhook given up", failure);
  if (!failure || age >= DAY_MS) return void (await table.delete(delivery));

  const due = clock() + Math.min(Math.max(age, SHORTEST_WAIT_MS), LONGEST_WAIT_MS);
  await table.put({ ...delivery, ...jobDue("post-webhook", due) }, equals("sk3", delivery.sk3));
}

/** Gives the reason if it should be tried again. */
async function post(
  { table, settings, clock }: Services,
  { id, owner: playerId, endedAt, game }: Delivery,
): Promise<Record<string, unknown> | undefined> {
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
    const signal = AbortSignal.timeout(settings.outsideCallMs);
    const answer = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
    await answer.body?.cancel();
    return answer.ok ? undefined : { status: answer.status };
  } catch (error) {
    return { failure: withoutMessage(error) };
  }
}
