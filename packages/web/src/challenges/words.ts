// How the page speaks of a challenge and of results in it.
import { percent } from "@minesweeper/board/strings";
import type { ChallengeResult, ListedChallenge } from "@minesweeper/client";
import { boardTitle, counted, seconds, timeOf } from "../wording.ts";

/** The boards of an organiser's set are levels, which a player picks from a grid. */
export function hasLevels({ dealtBy, boards }: ListedChallenge): boolean {
  return dealtBy === "organiser" && boards > 1;
}

export function nounOf(challenge: ListedChallenge): "level" | "board" {
  return hasLevels(challenge) ? "level" : "board";
}

export function titleOf({ title, organiser }: ListedChallenge): string {
  return title ?? (organiser ? `${organiser.username}'s challenge` : "A challenge");
}

export function boardsOf(challenge: ListedChallenge): string {
  const { boards, gameConfig, tries } = challenge;
  const all = hasLevels(challenge)
    ? counted(boards, "level")
    : `${boardTitle(gameConfig)}, ${counted(boards, "board")}`;
  return tries > 1 ? `${all}, ${tries} tries${boards > 1 ? " at each" : ""}` : all;
}

export function closingOf({ closed, closesAt }: ListedChallenge): string {
  return closesAt ? `${closed ? "Closed" : "Closes"} ${timeOf(closesAt)}` : "Stays open";
}

export function seatsOf({ seats, seatsTaken = 0 }: ListedChallenge): string {
  return seats === undefined ? "" : `${seatsTaken} of ${seats} seats taken.`;
}

/** When those who have not won a board get to see it. */
export function openingOf({ seats, tries, closesAt }: ListedChallenge): string {
  const sooner = seats && tries === 1 ? `as soon as all ${seats} have played, or else ` : "";
  const close = closesAt ? `when the challenge closes, on ${timeOf(closesAt)}` : "";
  return sooner + (close || "if the organiser closes the challenge");
}

export function outcomeOf(
  { status, elapsedMs, progress }: Pick<ChallengeResult, "status" | "elapsedMs" | "progress">,
  isClosed: boolean,
): string {
  if (status === "won") return `Won in ${seconds(elapsedMs)}`;
  if (status === "lost") return `Lost at ${percent(progress)}%`;
  return isClosed ? "Unfinished" : "Yet to finish";
}
