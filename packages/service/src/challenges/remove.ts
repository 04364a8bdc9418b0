// Deleting a challenge. One write hides it and sets a job. The request then removes what it can,
// and the sweeper the rest.
import { gameKeyOn, removeGameOn } from "../games/hidden-board.ts";
import { loadGames } from "../games/store.ts";
import { type JobHandler, jobDue, STRAGGLERS_MS } from "../platform/jobs.ts";
import {
  CONFLICT,
  type HasTime,
  orLeaveToSweeper,
  retryOnConflict,
  within,
} from "../platform/retry.ts";
import type { Services } from "../services.ts";
import { boardsIn } from "./board-set.ts";
import {
  boardOf,
  type Challenge,
  challengeKey,
  dealtBoards,
  entriesOf,
  loadChallenge,
  type Membership,
  membershipsIn,
} from "./store.ts";

/** How long the organiser waits for the games to go. */
const CLEANUP_MS = 3000;
const REMOVED_AT_ONCE = 20;

export async function deleteChallenge(services: Services, found: Challenge): Promise<void> {
  const { table, clock } = services;
  const { id } = found;
  await retryOnConflict<void>(services, async () => {
    const challenge = await loadChallenge(table, id);
    if (!challenge) return undefined;
    const deletedAt = clock();
    const deleted = { ...challenge, deletedAt, ...jobDue("remove-challenge", deletedAt, id) };
    return (await table.revise(deleted)) ? undefined : CONFLICT;
  });
  await orLeaveToSweeper(removeContents(services, found, within(CLEANUP_MS), false));
}

/** The job of a deleted challenge. */
export const removeChallenge: JobHandler = (services, item, hasTime) => {
  const challenge = item as unknown as Required<Challenge>;
  const isLastPass = services.clock() - challenge.deletedAt > STRAGGLERS_MS;
  return removeContents(services, challenge, hasTime, isLastPass);
};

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
