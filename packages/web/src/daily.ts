import type { UnrankedReason } from "@minesweeper/client";
import { type GameConfig, presetOf } from "@minesweeper/engine";

export const DAY_MS = 24 * 60 * 60 * 1000;

/** Other games can have the daily board's config too, and they are unranked for one of these. */
const OTHER_KINDS: readonly string[] = ["practice", "challenge", "room"];

export function isDaily(config: GameConfig, unrankedReason?: UnrankedReason): boolean {
  const { start, noGuess, difficulty, lives } = config;
  if (!start || !noGuess || difficulty || lives) return false;
  return presetOf(config) === "intermediate" && !OTHER_KINDS.includes(unrankedReason ?? "");
}

/** The name of that day's leaderboard. */
export function dailyBoard(time: number): string {
  return `daily-${new Date(time).toISOString().slice(0, 10)}`;
}

/** The days are those of UTC. */
export function nextDailyAt(): number {
  return (Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS;
}
