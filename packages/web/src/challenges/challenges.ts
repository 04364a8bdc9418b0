// What the challenges' pages do: make one, pass its link on, and lead a player to their next board.
import { type Challenge, hasCode, type ListedChallenge } from "@minesweeper/client";
import { isOver } from "@minesweeper/engine";
import { signal } from "@preact/signals";
import { notify } from "../notices.ts";
import { showGame } from "../play/current-game.ts";
import { go, links, route } from "../route.ts";
import { session } from "../server.ts";
import { boardTitle, counted, timeOf } from "../wording.ts";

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

/** Goes to the player's first unfinished board, or to the standings if there is none. */
export async function playNext(challenge: Challenge): Promise<void> {
  const wanted = route.value;
  const board = await firstUnfinished(challenge);
  if (route.value !== wanted) return;
  const game = board < challenge.details.boards ? await challenge.play(board) : undefined;
  if (route.value !== wanted) return;
  if (game) showGame(game);
  else go(links.standings(challenge.id), "replaceState");
  accepted.value = null;
}

async function firstUnfinished(challenge: Challenge): Promise<number> {
  let first = 0;
  try {
    for await (const result of challenge.results(session.value?.playerId ?? "", {
      pageSize: 100,
    })) {
      if (result.board !== first || !isOver(result)) break;
      first++;
    }
  } catch (error) {
    // The player has not entered yet.
    if (!hasCode(error, "not_found")) throw error;
  }
  return first;
}

export function titleOf({ title, organiser }: ListedChallenge): string {
  return title ?? (organiser ? `${organiser.username}'s challenge` : "A challenge");
}

export function boardsOf({ boards, gameConfig }: ListedChallenge): string {
  return `${boardTitle(gameConfig, "challenge")}, ${counted(boards, "board")}`;
}

export function closingOf({ closed, closesAt }: ListedChallenge): string {
  if (closesAt === null) return "Stays open";
  return `${closed ? "Closed" : "Closes"} ${timeOf(closesAt)}`;
}

export function seatsOf({ details: { seats, seatsTaken = 0 } }: Challenge): string {
  return seats === undefined ? "" : `${seatsTaken} of ${seats} seats taken.`;
}

/** When those who have not won a board get to see it. */
export function openingOf({ details: { seats, closesAt } }: Challenge): string {
  const sooner = seats === undefined ? "" : `as soon as all ${seats} have played, or else `;
  return `${sooner}when the challenge closes${closesAt ? `, on ${timeOf(closesAt)}` : ""}`;
}
