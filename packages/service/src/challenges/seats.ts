// A challenge with seats takes only so many players, and closes once all of them have finished.
import { ApiError } from "../platform/errors.ts";
import { changeItem } from "../platform/retry.ts";
import type { Services } from "../services.ts";
import { type Challenge, challengeKey } from "./store.ts";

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
    const end = finished.length === seats.count ? services.clock() : Infinity;
    return {
      ...challenge,
      seats: { ...seats, finished },
      closesAt: Math.min(challenge.closesAt, end),
    };
  });
}
