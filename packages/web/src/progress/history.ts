// The player's results, kept on this device so that a visit to Progress fetches only what is new.
import type { Analysis } from "@minesweeper/client";
import type { Preset } from "@minesweeper/engine";
import { onSignOut } from "../server.ts";
import { stored } from "../stored.ts";

export interface GameResult {
  readonly gameId: string;
  readonly createdAt: string;
  readonly preset: Preset;
  readonly won: boolean;
  readonly imported?: true;
  /** Only of a win that was never paused, as in the statistics. */
  readonly seconds?: number;
  readonly threeBVPerSecond?: number;
  /** Only of a loss, once it has been asked for. */
  readonly verdict?: Analysis["verdict"];
}

interface History {
  readonly playerId: string;
  /** Oldest first. */
  readonly results: readonly GameResult[];
  /** How many games the statistics counted when `results` were last complete. */
  readonly played?: number;
}

export const history = stored<History | null>("history", null);

export function forgetHistoryOnSignOut(): void {
  onSignOut(() => {
    history.value = null;
  });
}

export function forgetResult(gameId: string): void {
  changeResults((results) => results.filter((result) => result.gameId !== gameId));
}

export function changeResults(edit: (results: readonly GameResult[]) => GameResult[]): void {
  const held = history.peek();
  if (held) history.value = { ...held, results: edit(held.results) };
}
