// There are no transactions, so a write that calls for more work gives its item a job. The request
// may then do that work itself. If it does not, or fails, the sweeper does once the job is due.
// A job must be safe to repeat, and ends by deleting its item or by writing it without the job.
import { sortable } from "./keys.ts";
import { log, withoutMessage } from "./log.ts";
import { type Key, SWEEPER_INDEX } from "./schema.ts";
import type { Table } from "./table.ts";

/** The attributes that give an item a job. Each type has its own partition, so none waits behind another. */
export interface Job {
  readonly pk3: string;
  readonly sk3: string;
}

/** Long enough for requests that were under way to end, and for the indexes to show what they made. */
export const STRAGGLERS_MS = 60_000;

/** Items hold the names of their jobs, so a name can change only through a migration. */
export function jobDue(name: string, due: number): Job {
  return { pk3: `job#${name}`, sk3: sortable(due) };
}

/** A job that is due at once. One that names its owner can be found by them. */
export function jobNow(name: string, owner = ""): Job {
  return { pk3: `job#${name}`, sk3: `${sortable(0)}#${owner}` };
}

/** Spread this over an item to take its job off. */
export const NO_JOB = { pk3: undefined, sk3: undefined } as const;

/** The keys of the items whose job of this name is due, the longest overdue first. */
export function dueKeys(table: Table, name: string, now: number): AsyncGenerator<Key> {
  const { pk3: partition, sk3 } = jobDue(name, now);
  return table.query({ index: SWEEPER_INDEX, partition, between: ["0", `${sk3}~`], pageSize: 200 });
}

export function dueKeysOf(table: Table, name: string, owner: string): AsyncGenerator<Key> {
  const { pk3: partition, sk3 } = jobNow(name, owner);
  return table.query({ index: SWEEPER_INDEX, partition, between: [sk3, sk3] });
}

/** Gives nothing if the index was behind, and the job has been done or put off since. */
export async function loadDue<Item>(
  table: Table,
  key: Key,
  name: string,
  now: number,
): Promise<(Item & Key & Job) | undefined> {
  const item = await table.get<Item & Job>(key);
  return item?.pk3 === jobDue(name, now).pk3 && Number.parseInt(item.sk3, 10) <= now
    ? item
    : undefined;
}

/** For the work of a job. If it fails, the request or the sweep still goes on. */
export async function orLeaveToSweeper(work: Promise<unknown>): Promise<void> {
  try {
    await work;
  } catch (error) {
    // An alarm in the stack counts these words.
    log.warn("left unsettled", { failure: withoutMessage(error) });
  }
}
