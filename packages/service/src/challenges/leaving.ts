// What a ban or a deletion does to a player's part in challenges. Every step is safe to repeat.
import { forEachOwned } from "../platform/owned.ts";
import { changeItem } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import type { HasTime } from "../platform/time.ts";
import type { Services } from "../services.ts";
import { type Entry, entryKey, listedEntry, removeWins } from "./entries.ts";
import { stopWaitingFor } from "./seats.ts";
import { type Challenge, challengeKey, type Membership } from "./store.ts";

/** A banned player keeps their memberships, which lead to their games when a challenge is deleted. */
export function leaveChallenges(
  services: Services,
  owner: string,
  hasTime: HasTime,
  memberships: "keep" | "remove",
): Promise<void> {
  const { table } = services;
  const leave = async (membership: Membership & Key): Promise<void> => {
    const { challengeId } = membership;
    await makeNameless(services, challengeId, owner);
    await changeItem<Challenge>(services, challengeKey(challengeId), (challenge) =>
      challenge?.organiser === owner && !challenge.untitled
        ? { ...challenge, title: undefined, untitled: true }
        : undefined,
    );
    if (memberships === "remove") await table.delete(membership);
  };
  return forEachOwned(table, { owner, kind: "entrant", prefix: "challenge#" }, leave, hasTime);
}

export async function makeNameless(
  services: Services,
  challengeId: string,
  playerId: string,
): Promise<void> {
  const key = entryKey(challengeId, playerId);
  await changeItem<Entry>(services, key, (entry) =>
    entry && !entry.nameless ? listedEntry({ ...entry, nameless: true }) : undefined,
  );
  await removeWins(services.table, key);
  await stopWaitingFor(services, challengeId, playerId);
}
