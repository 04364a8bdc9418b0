// Deleting a challenge. One write hides it and sets a job. The request then removes what it can,
// and the sweeper the rest.
import { gameKeyOn, removeGameOn } from "../games/hidden-board.ts";
import { loadGames } from "../games/store.ts";
import { jobDue, orLeaveToSweeper, STRAGGLERS_MS } from "../platform/jobs.ts";
import { changeItem } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import { type HasTime, within } from "../platform/time.ts";
import type { Services } from "../services.ts";
import { boardsIn } from "./board-set.ts";
import {
  boardOf,
  type Challenge,
  challengeKey,
  dealtBoards,
  entriesOf,
  type Membership,
  membershipsIn,
} from "./store.ts";

/** How long the organiser waits for the games to go. */
const CLEANUP_MS = 3000;
const REMOVED_AT_ONCE = 20;

export async function deleteChallenge(services: Services, found: Challenge): Promise<void> {
  const deletedAt = services.clock();
  await changeItem<Challenge>(services, challengeKey(found.id), (challenge) =>
    challenge && challenge.deletedAt === undefined
      ? { ...challenge, deletedAt, ...jobDue("remove-challenge", deletedAt) }
      : undefined,
  );
  await orLeaveToSweeper(removeContents(services, found, within(CLEANUP_MS), false));
}

/** The job of a deleted challenge. */
export function removeChallenge(
  services: Services,
  challenge: Required<Challenge> & Key,
  hasTime: HasTime,
): Promise<void> {
  const isLastPass = services.clock() - challenge.deletedAt > STRAGGLERS_MS;
  return removeContents(services, challenge, hasTime, isLastPass);
}

/**
 * A request that was under way may still add a game. So the memberships, which lead to the games,
 * and the challenge itself stay until a last pass, when no such request can be left.
 */
async function removeContents(
  services: Services,
  challenge: Challenge,
  hasTime: HasTime,
  isLastPass: boolean,
): Promise<void> {
  const { table } = services;
  for await (const keys of table.pages({
    ...membershipsIn(challenge),
    pageSize: REMOVED_AT_ONCE,
  })) {
    const memberships = await table.getAll<Membership>(keys);
    await Promise.all(memberships.map((one) => removeGames(services, challenge, one, hasTime)));
    if (!hasTime()) return;
    if (isLastPass) await table.deleteAll(memberships);
  }
  for (const range of [entriesOf(challenge), dealtBoards(challenge)]) {
    for await (const keys of table.pages({ ...range, pageSize: 100 })) {
      await table.deleteAll(keys);
      if (!hasTime()) return;
    }
  }
  if (isLastPass) await table.delete(challengeKey(challenge.id));
}

async function removeGames(
  services: Services,
  challenge: Challenge,
  { playerId, begun }: Membership,
  hasTime: HasTime,
): Promise<void> {
  const boards = boardsIn(begun).map((board) => boardOf(challenge, board));
  while (boards.length > 0 && hasTime()) {
    // Reading them in a batch makes short work of those that an earlier pass has removed.
    const batch = boards.splice(0, REMOVED_AT_ONCE);
    const keys = batch.map((board) => gameKeyOn(board, playerId));
    const left = new Set((await loadGames(services, keys)).map(({ id }) => id));
    const toRemove = batch.filter((board) => left.has(gameKeyOn(board, playerId).id));
    await Promise.all(toRemove.map((board) => removeGameOn(services, board, playerId)));
  }
}
