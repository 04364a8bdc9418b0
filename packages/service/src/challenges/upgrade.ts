// The part of an upgrade that takes this subject's own code. migrations/ gives a challenge this job.
import { loadGames } from "../games/store.ts";
import { NO_JOB } from "../platform/jobs.ts";
import { changeItem } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import type { HasTime } from "../platform/time.ts";
import type { Services } from "../services.ts";
import { boardsIn } from "./board-set.ts";
import { listIfWon } from "./counting.ts";
import { type Entry, entriesOf } from "./entries.ts";
import { isInChallenge } from "./kind.ts";
import { loadMembership } from "./merging.ts";
import { type Challenge, gameKeyIn } from "./store.ts";

/** The job of a challenge whose boards have no standings yet. It goes on after `listedTo`. */
export async function listWinners(
  services: Services,
  challenge: Challenge & Key & { readonly listedTo?: string },
  hasTime: HasTime,
): Promise<void> {
  const { table } = services;
  let listedTo = challenge.listedTo;
  // An entry only ever moves up as it wins, so going upwards misses none.
  const range = {
    ...entriesOf(challenge),
    between: ["0", listedTo ?? "~"] as const,
    descending: true,
  };
  let isDone = true;
  for await (const key of table.query<{ sk2: string }>(range)) {
    listedTo = key.sk2;
    isDone = hasTime();
    if (!isDone) break;
    const entry = await table.get<Entry>(key);
    if (!entry?.won) continue;
    const membership = await loadMembership(services, challenge, entry.playerId);
    const keys = boardsIn(entry.counted).map((board) => gameKeyIn(challenge, membership, board, 1));
    for (const saved of (await loadGames(services, keys)).filter(isInChallenge))
      await listIfWon(services, entry, saved);
  }
  const progress = isDone ? { ...NO_JOB, listedTo: undefined } : { listedTo };
  await changeItem<Challenge>(services, challenge, (stored) =>
    stored && stored.deletedAt === undefined ? { ...stored, ...progress } : undefined,
  );
}
