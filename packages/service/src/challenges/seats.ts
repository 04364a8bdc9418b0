// A challenge with seats takes only so many players, and with one try a board it closes once all have finished.
import { ApiError } from "../platform/errors.ts";
import { changeItem } from "../platform/retry.ts";
import type { Services } from "../services.ts";
import { boardsIn } from "./board-set.ts";
import type { Entry } from "./entries.ts";
import { type Challenge, challengeKey, isClosed } from "./store.ts";

export async function takeSeat(
  services: Services,
  { id, seats }: Challenge,
  playerId: string,
): Promise<void> {
  if (!seats || seats.taken.includes(playerId)) return;
  await changeItem<Challenge>(services, challengeKey(id), (challenge) => {
    if (!challenge?.seats || challenge.seats.taken.includes(playerId)) return undefined;
    const { count, taken } = challenge.seats;
    if (taken.length >= count) {
      throw new ApiError("challenge_full", `This challenge has ${count} seats, and all are taken.`);
    }
    return { ...challenge, seats: { ...challenge.seats, taken: [...taken, playerId] } };
  });
}

export async function stopWaitingIfFinished(
  services: Services,
  challenge: Challenge,
  entry: Entry,
): Promise<void> {
  if (!challenge.seats || boardsIn(entry.counted).length < challenge.boards) return;
  await stopWaitingFor(services, challenge.id, entry.playerId);
}

/** For a player who has finished every board, or whose row has lost its name. */
export async function stopWaitingFor(
  services: Services,
  id: string,
  playerId: string,
): Promise<void> {
  await changeItem<Challenge>(services, challengeKey(id), (challenge) => {
    const seats = challenge?.seats;
    if (!challenge || !seats?.taken.includes(playerId) || seats.finished.includes(playerId))
      return undefined;
    const finished = [...seats.finished, playerId];
    const end = services.clock();
    const closes = finished.length === seats.count && !challenge.tries && !isClosed(challenge, end);
    return {
      ...challenge,
      seats: { ...seats, finished },
      closesAt: closes ? end : challenge.closesAt,
    };
  });
}
