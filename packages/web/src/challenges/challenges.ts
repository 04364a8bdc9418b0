// What the challenges' pages do: pass a link on, and lead a player to a board.
import {
  type Challenge,
  type ChallengeEntry,
  type ChallengeResult,
  type Game,
  hasCode,
  type ListedChallenge,
} from "@minesweeper/client";
import { signal } from "@preact/signals";
import { notify } from "../notices.ts";
import { showGame } from "../play/current-game.ts";
import { go, links, route } from "../route.ts";
import { session } from "../server.ts";

/** The challenge whose seat the visitor has just agreed to take. */
export const accepted = signal<string | null>(null);

export async function announce({ id }: Challenge, how?: "replaceState"): Promise<void> {
  go(links.standings(id), how);
  // A browser may refuse the clipboard so long after the click. The page shows the link anyway.
  await copyLink(id).catch(() => {});
}

export function linkTo(challengeId: string): string {
  return new URL(`./${links.challenge(challengeId)}`, location.href).href;
}

export async function copyLink(challengeId: string): Promise<void> {
  await navigator.clipboard.writeText(linkTo(challengeId));
  notify("Link copied. Send it to whoever you want to challenge.");
}

/** Whether it is open to this visitor, who may still have to become a guest. */
export function mayPlay({ details: { closed, players } }: Challenge): boolean {
  return !closed && (players?.some(({ playerId }) => playerId === session.value?.playerId) ?? true);
}

export function isFull({ details: { seats, seatsTaken = 0 } }: Challenge): boolean {
  return seats !== undefined && seatsTaken >= seats;
}

/** The try that can follow this game, if there is one. */
export function tryAfter(game: Game, { tries, closed }: ListedChallenge): number | undefined {
  const next = (game.challenge?.try ?? 1) + 1;
  return game.isOver && !closed && next <= tries ? next : undefined;
}

/** Goes to a board, by default the first unfinished one, or to the standings if there is none. */
export async function playBoard(challenge: Challenge, chosen?: number): Promise<void> {
  const wanted = route.value;
  const board = chosen ?? (await nextUnfinished(challenge));
  const hasTries = board !== undefined && challenge.details.tries > 1;
  const latest = hasTries ? await challenge.latestTry(board) : null;
  if (route.value !== wanted) return;
  const isToWin = latest?.state.status === "lost" && !latest.challenge?.practice;
  const attempt = isToWin ? tryAfter(latest, challenge.details) : undefined;
  const game =
    latest && !attempt ? latest : board !== undefined && (await challenge.play(board, attempt));
  if (route.value !== wanted) return;
  if (game) showGame(game);
  else go(links.standings(challenge.id), "replaceState");
  accepted.value = null;
}

export async function nextUnfinished(challenge: Challenge, from = 0): Promise<number | undefined> {
  let next = from;
  for await (const { board, finished } of ownResults(challenge, from)) {
    if (board !== next || !finished) break;
    next++;
  }
  return next < challenge.details.boards ? next : undefined;
}

/** The visitor's row in the standings. It is asked for only if it is not among those in hand. */
export async function ownEntry(
  challenge: Challenge,
  inHand: readonly ChallengeEntry[],
  board?: number,
): Promise<ChallengeEntry | null> {
  if (!session.value) return null;
  const { playerId } = session.value;
  return inHand.find((entry) => entry.playerId === playerId) ?? challenge.myEntry(board);
}

/** The visitor's results by board, from `from` up to `end`. */
export async function ownResultsIn(
  challenge: Challenge,
  from: number,
  end: number,
): Promise<ReadonlyMap<number, ChallengeResult>> {
  const results = new Map<number, ChallengeResult>();
  for await (const result of ownResults(challenge, from)) {
    results.set(result.board, result);
    if (result.board >= end - 1) break;
  }
  return results;
}

async function* ownResults(challenge: Challenge, from: number): AsyncGenerator<ChallengeResult> {
  if (!session.value) return;
  try {
    yield* challenge.results(session.value.playerId, { from, pageSize: 100 });
  } catch (error) {
    // The player has not entered yet.
    if (!hasCode(error, "not_found")) throw error;
  }
}
