// What a ban or a deletion does to a player's part in a challenge. Every step is safe to repeat.

import { forEachOwned } from "../platform/owned.ts";
import { changeItem } from "../platform/retry.ts";
import type { HasTime } from "../platform/time.ts";
import type { Services } from "../services.ts";
import { stopWaitingFor } from "./seats.ts";
import {
  type Challenge,
  challengeKey,
  type Entry,
  entryKey,
  listedEntry,
  type Membership,
} from "./store.ts";

/** A banned player keeps their memberships, which lead to their games when a challenge is deleted. */
export function leaveChallenges(
  services: Services,
  owner: string,
  hasTime: HasTime,
  memberships: "keep" | "remove",
): Promise<void> {
  const { table } = services;
  return forEachOwned(
    table,
    { owner, kind: "entrant", prefix: "challenge#" },
    hasTime,
    async (key) => {
      const membership = await table.get<Membership>(key);
      if (membership) await leaveChallenge(services, membership);
      if (memberships === "remove") await table.delete(key);
    },
  );
}

/** Their row stays without a name, and a title that they wrote goes. */
async function leaveChallenge(
  services: Services,
  { challengeId, playerId }: Membership,
): Promise<void> {
  await changeItem<Entry>(services, entryKey(challengeId, playerId), (entry) =>
    entry && !entry.nameless ? listedEntry({ ...entry, nameless: true }) : undefined,
  );
  await stopWaitingFor(services, challengeId, playerId);
  await changeItem<Challenge>(services, challengeKey(challengeId), (challenge) =>
    challenge?.title && challenge.organiser === playerId
      ? { ...challenge, title: undefined }
      : undefined,
  );
}
