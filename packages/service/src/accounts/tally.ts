// The sums behind one preset's statistics.
import type { PresetStats } from "@minesweeper/contract/players";
import type { SavedGame } from "../games/game.ts";

export interface Tally extends Omit<PresetStats, "averageMs"> {
  /** The wins that are in the average, and their time. */
  readonly timed?: number;
  readonly totalMs?: number;
}

export const NO_GAMES: Tally = { played: 0, won: 0, bestMs: null, streak: 0, bestStreak: 0 };

export function statsOf({ timed, totalMs = 0, ...stats }: Tally = NO_GAMES): PresetStats {
  return { ...stats, averageMs: timed ? Math.round(totalMs / timed) : null };
}

export function withResult(before: Tally, { game, wasPaused }: SavedGame): Tally {
  const { played, won, bestMs, streak, bestStreak, timed = 0, totalMs = 0 } = before;
  if (game.status !== "won") return { ...before, played: played + 1, streak: 0 };
  const counts = {
    played: played + 1,
    won: won + 1,
    streak: streak + 1,
    bestStreak: Math.max(bestStreak, streak + 1),
  };
  // A pause lets a player think off the clock, so that time is no record.
  if (wasPaused) return { ...before, ...counts };
  return {
    ...counts,
    bestMs: bestOf([bestMs, game.elapsedMs]),
    timed: timed + 1,
    totalMs: totalMs + game.elapsedMs,
  };
}

/** Counts add up, bests take the better, and the account's streak stays. `added` is in `own` already. */
export function withGuest(own: Tally, guest: Tally, added: Tally): Tally {
  const sum = (count: "played" | "won" | "timed" | "totalMs"): number =>
    (own[count] ?? 0) + (guest[count] ?? 0) - (added[count] ?? 0);
  return {
    played: sum("played"),
    won: sum("won"),
    timed: sum("timed"),
    totalMs: sum("totalMs"),
    bestMs: bestOf([own.bestMs, guest.bestMs]),
    streak: own.streak,
    bestStreak: Math.max(own.bestStreak, guest.bestStreak),
  };
}

export function bestOf(times: readonly (number | null)[]): number | null {
  const known = times.filter((ms) => ms !== null);
  return known.length > 0 ? Math.min(...known) : null;
}
