// Tells the subjects what has happened to a player.
import { log, withoutMessage } from "../platform/log.ts";
import { type HasTime, within } from "../platform/time.ts";
import type { Services } from "../services.ts";

/** How long the caller waits for others to be told. */
const TELLING_MS = 2000;

export async function tellSubjects(
  services: Services,
  hook: "onBan" | "onDeletion" | "onRename" | "onSignOut",
  playerId: string,
  hasTime: HasTime = () => true,
): Promise<void> {
  for (const subject of await services.subjects())
    await subject[hook]?.(services, playerId, hasTime);
}

/** The change is saved by now, and a subject that is not told finds out later. So this never fails. */
export function tryToTellSubjects(
  services: Services,
  hook: "onRename" | "onSignOut",
  playerId: string,
): Promise<void> {
  return tellSubjects(services, hook, playerId, within(TELLING_MS)).catch((error) =>
    log.warn("not announced", { failure: withoutMessage(error) }),
  );
}
