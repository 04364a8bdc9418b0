import type { GameKind, LeaderboardEntry } from "@minesweeper/client";
import { type GameConfig, presetOf } from "@minesweeper/engine";
import { dailyBoard } from "./daily.ts";
import { server } from "./server.ts";

/** Where a person's win on such a board is listed. A custom board has none, and gets the first. */
export function leaderboardOf(config: GameConfig, kind?: GameKind): string {
  if (kind === "daily") return dailyBoard(Date.now());
  const preset = presetOf(config);
  return preset ? `${preset}${config.noGuess ? "-no-guess" : ""}` : "beginner";
}

/** The account's entry on a leaderboard, if it is the win that took this long. */
export async function entryOfWin(
  board: string,
  elapsedMs: number,
): Promise<LeaderboardEntry | undefined> {
  const best = await server.myBest(board);
  return best?.elapsedMs === elapsedMs ? best : undefined;
}
