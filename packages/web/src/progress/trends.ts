// What the plots and their table show of each game.
import type { GameResult } from "./history.ts";

export const TREND_WINS = 20;
export const RATE_GAMES = 50;

export interface Row extends GameResult {
  /** Its place among the games on show, from 1. */
  readonly number: number;
  readonly secondsTrend?: number;
  readonly speedTrend?: number;
  readonly winPercent: number;
}

export function withTrends(results: readonly GameResult[]): Row[] {
  const times: number[] = [];
  const speeds: number[] = [];
  let wins = 0;
  return results.map((result, index) => {
    wins += Number(result.won) - Number(results[index - RATE_GAMES]?.won ?? false);
    return {
      ...result,
      number: index + 1,
      secondsTrend: trendAfter(times, result.seconds),
      speedTrend: trendAfter(speeds, result.threeBVPerSecond),
      winPercent: (100 * wins) / Math.min(index + 1, RATE_GAMES),
    };
  });
}

/** A median, so that one game that was left open overnight does not bend it. */
function trendAfter(earlier: number[], value: number | undefined): number | undefined {
  if (value === undefined) return undefined;
  earlier.push(value);
  return median(earlier.slice(-TREND_WINS));
}

export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
