// What to do when another writer changes an item between our read and our write: try again.
import { setTimeout as sleep } from "node:timers/promises";
import { RetryableError } from "./errors.ts";
import type { Platform } from "./platform.ts";
import type { Key } from "./schema.ts";
import { within } from "./time.ts";

/** What an attempt returns when another writer has changed its item first. */
export const CONFLICT = Symbol("conflict");

const LONGEST_WAIT_MS = 250;

/** Repeats a load and a conditional write until it succeeds. Waits are random, so rivals drift apart. */
export async function retryOnConflict<Result>(
  { settings }: Platform,
  attempt: () => Promise<Result | typeof CONFLICT>,
): Promise<Result> {
  const hasTime = within(settings.conflictMs);
  for (let conflicts = 0; ; conflicts++) {
    const result = await attempt();
    if (result !== CONFLICT) return result;
    if (!hasTime()) {
      throw new RetryableError(
        "unavailable",
        "Too many others are changing this. Nothing was saved.",
      );
    }
    await sleep(Math.random() * Math.min(LONGEST_WAIT_MS, 8 * 2 ** conflicts));
  }
}

/**
 * Loads an item, edits it, and saves it unless another write has come between. `edit` gives nothing
 * to leave the item as it is. It runs again after a conflict or a lost reply, so it must recognise
 * its own work. An item that the caller has just `loaded` is not read again.
 */
export function changeItem<Item extends { readonly revision?: string }>(
  services: Platform,
  key: Key,
  edit: (stored: Item | undefined) => Item | undefined | Promise<Item | undefined>,
  loaded?: Item,
): Promise<Item | undefined> {
  const { table, turns } = services;
  const { pk, sk } = key;
  // Whoever has the turn is about to change it.
  let known = turns.isTaken(pk) ? undefined : loaded;
  return turns.take(pk, () =>
    retryOnConflict<Item | undefined>(services, async () => {
      const stored = known ?? (await table.get<Item>(key));
      known = undefined;
      const edited = await edit(stored);
      return edited ? ((await table.revise({ ...edited, pk, sk })) ?? CONFLICT) : stored;
    }),
  );
}
