// Does the jobs that are due. Each type has workers of its own, so no type can hold up another.
import { refileOldJobs } from "./migrations/jobs.ts";
import type { Needs } from "./platform/endpoint.ts";
import { dueKeys, loadDue, orLeaveToSweeper } from "./platform/jobs.ts";
import { type Key, LIST_INDEX, OWNER_INDEX, SWEEPER_INDEX } from "./platform/schema.ts";
import { type HasTime, within } from "./platform/time.ts";
import type { JobType, Services } from "./services.ts";

export const SWEEPER = {
  actions: ["GetItem", "PutItem", "Query", "BatchGetItem", "BatchWriteItem", "DeleteItem"],
  indexes: [OWNER_INDEX, LIST_INDEX, SWEEPER_INDEX],
  postsToSockets: true,
  seconds: 50,
} as const satisfies Needs;

/** A job may be waiting for somebody else's server, so several of a type run side by side. */
const WORKERS = 16;
/** Enough to finish the item in hand, even if that waits for the webhook's receiver. */
const MARGIN_MS = 20_000;
/** The most that one item gets, so that one huge account cannot hold up the rest. */
const SHARE_MS = 20_000;
const REFILING_MS = 5000;

/** A job that fails waits for the next sweep. */
export async function sweep(services: Services, remainingMs: () => number): Promise<void> {
  const hasTime = (): boolean => remainingMs() > MARGIN_MS;
  await refileOldJobs(services.table, shareOf(hasTime, REFILING_MS));
  const types = (await services.subjects()).flatMap(({ jobs }) => Object.entries(jobs));
  const outcomes = await Promise.allSettled(
    types.map(([name, type]) => runDue(services, name, type, hasTime)),
  );
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

async function runDue(
  services: Services,
  name: string,
  type: JobType,
  hasTime: HasTime,
): Promise<void> {
  const { table, clock, settings } = services;
  const dueBy = clock() - (type.delayMs?.(settings) ?? 0);
  if (dueBy < 0) return;
  const run = async (key: Key): Promise<void> => {
    const item = await loadDue(table, key, name, dueBy);
    if (item) await type.run(services, item, shareOf(hasTime, SHARE_MS));
  };

  const keys = dueKeys(table, name, dueBy);
  const work = async (): Promise<void> => {
    for await (const key of keys) {
      if (!hasTime()) return;
      await orLeaveToSweeper(run(key));
    }
  };
  await Promise.all(Array.from({ length: WORKERS }, work));
}

function shareOf(hasTime: HasTime, ms: number): HasTime {
  const hasShare = within(ms);
  return () => hasTime() && hasShare();
}
