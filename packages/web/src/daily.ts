export const DAY_MS = 24 * 60 * 60 * 1000;

/** The name of that day's leaderboard. */
export function dailyBoard(time: number): string {
  return `daily-${new Date(time).toISOString().slice(0, 10)}`;
}

/** The days are those of UTC. */
export function nextDailyAt(): number {
  return (Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS;
}
