// Where a new game is made: on the server, for an owner, or else on this device.
import { type Game, hasCode, type NewGame } from "@minesweeper/client";
import { computed } from "@preact/signals";
import { ensurePlayer } from "../account.ts";
import { instantPlay } from "../preferences.ts";
import { connection, reachServer, server, session } from "../server.ts";
import { loadRules, startLocalGame } from "./local-games.ts";

export const startsLocally = computed(() => instantPlay.value || connection.value === "lost");

/** Called when a fresh board is shown, so that its first move waits for nothing but its answer. */
export function prepareNewGame(): void {
  // The first move tries again, and says what has failed.
  ensurePlayer().catch(() => {});
  if (startsLocally.peek()) loadRules().catch(() => {});
}

export async function newGame(settings: NewGame): Promise<Game> {
  if (!startsLocally.peek() && (session.peek() || (await becomesPlayer()))) {
    try {
      // One retry rides out a blip, which should not cost the game its ranking.
      return await newServerGame(settings, 1);
    } catch (error) {
      if (!hasCode(error, "unreachable", "unavailable", "internal_error")) throw error;
      reachServer().catch(() => {});
    }
  }
  // A first visit that is cut off early has no rules to play by, and can only wait.
  const hasRules = await loadRules().catch(() => undefined);
  return hasRules ? startLocalGame(settings) : newServerGame(settings);
}

export async function newServerGame(settings: NewGame, retries?: number): Promise<Game> {
  await ensurePlayer();
  try {
    return await server.createGame(settings, { retries });
  } catch (error) {
    if (!hasCode(error, "unauthorized")) throw error;
    await ensurePlayer();
    return server.createGame(settings, { retries });
  }
}

/** Gives false as soon as the connection is lost. */
function becomesPlayer(): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const stop = connection.subscribe((now) => now === "lost" && resolve(false));
    ensurePlayer()
      .then(() => resolve(true), reject)
      .finally(stop);
  });
}
