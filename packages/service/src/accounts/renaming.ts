import { log, withoutMessage } from "../platform/log.ts";
import { within } from "../platform/time.ts";
import type { Services } from "../services.ts";

/** How long the caller waits for others to be told. */
const TELLING_MS = 2000;

/** The name is saved by now, and whoever is not told finds it at their next read. So this never fails. */
export async function announceName(services: Services, playerId: string): Promise<void> {
  const hasTime = within(TELLING_MS);
  try {
    for (const { onRename } of await services.subjects())
      await onRename?.(services, playerId, hasTime);
  } catch (error) {
    log.warn("not announced", { failure: withoutMessage(error) });
  }
}
