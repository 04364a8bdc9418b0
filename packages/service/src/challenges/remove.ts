// Deleting a challenge. One write hides it and sets a job. The request then removes what it can,
// and the sweeper the rest.
import type { GameKey } from "../games/game.ts";
import { gameKeyOn } from "../games/hidden-board.ts";
import { discardGame } from "../games/remove.ts";
import { loadGames } from "../games/store.ts";
import { jobDue, orLeaveToSweeper, STRAGGLERS_MS } from "../platform/jobs.ts";
import { changeItem } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import { type HasTime, within } from "../platform/time.ts";
import type { Services } from "../services.ts";
import { boardsIn, numberOn } from "./board-set.ts";
import { entriesOf, removeWins } from "./entries.ts";
import {
  boardOf,
  type Challenge,
  challengeKey,
  dealtBoards,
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
  for await (const entries of table.pages({ ...entriesOf(challenge), pageSize: REMOVED_AT_ONCE })) {
    await Promise.all(entries.map((entry) => removeWins(table, entry)));
    await table.deleteAll(entries);
    if (!hasTime()) return;
  }
  for await (const boards of table.pages({ ...dealtBoards(challenge), pageSize: 100 })) {
    await table.deleteAll(boards);
    if (!hasTime()) return;
  }
  if (isLastPass) await table.delete(challengeKey(challenge.id));
}

async function removeGames(
  services: Services,
  challenge: Challenge,
  membership: Membership,
  hasTime: HasTime,
): Promise<void> {
  const tries = triesOf(challenge, membership);
  while (tries.length > 0 && hasTime()) {
    // Reading them in a batch makes short work of those that an earlier pass has removed.
    const games = await loadGames(services, tries.splice(-REMOVED_AT_ONCE));
    await Promise.all(games.map((saved) => discardGame(services, saved)));
  }
}

/** Every try that the member, or a guest who was merged into them, may have a game for. */
function triesOf(challenge: Challenge, membership: Membership): GameKey[] {
  const holders = [membership, ...(membership.guests ?? [])];
  return boardsIn(membership.begun).flatMap((board) => {
    const length = 1 + Math.max(...holders.map(({ retries }) => numberOn(retries, board)));
    const tries = Array.from({ length }, (_, index) => boardOf(challenge, board, index + 1));
    return holders.flatMap(({ playerId }) => tries.map((one) => gameKeyOn(one, playerId)));
  });
}
