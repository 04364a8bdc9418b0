// The API words its errors for programmers. This words them for players.
import { hasCode, MinesweeperError } from "@minesweeper/client";
import { duration } from "./wording.ts";

export const SIGNED_OUT = "You have been signed out. Sign in again to reach your games.";
export const GUEST_GONE = "Your time as a guest has ended. If you have an account, sign in.";

const FIELDS: Readonly<Record<string, string>> = {
  username: "The username",
  password: "The password",
  newPassword: "The new password",
  width: "The width",
  height: "The height",
  mines: "The number of mines",
  title: "The title",
  boards: "The number of boards",
  closesAt: "The closing time",
  players: "The entrants",
  noGuess: "“No guessing”",
};

export function messageOf(error: unknown): string {
  if (hasCode(error, "unauthorized")) return SIGNED_OUT;
  if (hasCode(error, "rate_limited")) {
    return `Too many tries. Try again in ${duration(error.retryAfterMs ?? 0)}.`;
  }
  if (hasCode(error, "unreachable", "unavailable", "internal_error") && error.outcomeUnknown) {
    return "No answer came from the server, so this may or may not have worked.";
  }
  if (!(error instanceof Error)) return String(error);
  return "code" in error ? inPlainWords(error.message) : error.message;
}

export function mayHaveWorked(error: unknown): boolean {
  return error instanceof MinesweeperError && error.outcomeUnknown;
}

/** Keeps the limits that the message states, so that the page need not know them. */
function inPlainWords(message: string): string {
  return message
    .replace(/; received .*/s, ".")
    .replace(/^\w+/, (field) => FIELDS[field] ?? field)
    .replace("a string of ", "")
    .replace("an integer", "a whole number");
}
