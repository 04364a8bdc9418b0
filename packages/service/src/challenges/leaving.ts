// What a ban or a deletion does to a player's part in a challenge. Every step is safe to repeat.
import type { Services } from "../services.ts";
import { stopWaitingFor } from "./seats.ts";
import {
  type Challenge,
  challengeKey,
  changeItem,
  type Entry,
  entryKey,
  listedEntry,
  type Membership,
} from "./store.ts";

/** Their row stays without a name, and a title that they wrote goes. */
export async function leaveChallenge(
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
