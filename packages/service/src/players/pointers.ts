// A name, or an identity at a provider, is a small item that points to its player. That keeps it unique.
//
// Taking one is two writes: the pointer, and then the player's own item. Only the second makes it
// theirs, so a request that fails in between leaves a pointer that the next taker may replace. That
// taker first rewrites the other player's item, which makes a second write that is still under way fail.
import { setTimeout as sleep } from "node:timers/promises";
import { removeOwned } from "../platform/owned.ts";
import type { Platform } from "../platform/platform.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import { type Key, kindOf, ownedBy } from "../platform/schema.ts";
import type { Table } from "../platform/table.ts";
import type { HasTime } from "../platform/time.ts";
import { loadPlayer, type Player, savePlayer } from "./store.ts";

export interface Pointer extends Key {
  readonly id: string;
  /** Until then, a name that its player has given up is theirs alone to take again. */
  readonly reservedUntil?: number;
  readonly revision?: string;
}

/** How long another taker gets for their second write. */
const PATIENCE_MS = 200;

/**
 * Points a key at a player, unless it is another's. Call it inside `changePlayer`, after the player
 * has been loaded and before they are saved. `isHeld` says whether a pointer is in force.
 */
export function takePointer(
  services: Platform,
  key: Key,
  { id }: Player,
  isHeld: (pointer: Pointer, holder: Player | undefined) => boolean,
): Promise<boolean> {
  const { table } = services;
  let waitedFor: string | undefined;

  return retryOnConflict<boolean>(services, async () => {
    const pointer = await table.get<Pointer>(key);
    if (pointer && pointer.id !== id) {
      const other = await loadPlayer(table, pointer.id);
      if (isHeld(pointer, other)) return false;
      if (other && other.deletedAt === undefined) {
        if (waitedFor !== pointer.revision) {
          waitedFor = pointer.revision;
          return sleep(PATIENCE_MS, CONFLICT);
        }
        if (!(await savePlayer(table, other))) return CONFLICT;
      }
    }
    const reservedUntil = pointer?.id === id ? pointer.reservedUntil : undefined;
    const taken = { ...key, id, reservedUntil, revision: pointer?.revision };
    return (await table.revise({ ...taken, ...ownedBy(id, kindOf(key)) })) ? true : CONFLICT;
  });
}

export async function removePointers(
  table: Table,
  owner: string,
  hasTime?: HasTime,
): Promise<void> {
  for (const kind of ["account", "identity"]) await removeOwned(table, { owner, kind }, hasTime);
}
