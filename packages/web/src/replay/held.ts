// A replay that the server does not have, such as a file's. Each tab holds one, and it outlives a reload.
import type { Replay } from "@minesweeper/client";
import { go, links } from "../route.ts";
import { onSignOut } from "../server.ts";
import { storedInTab } from "../stored.ts";

export interface HeldReplay {
  readonly replay: Replay;
  readonly playedAt?: string;
  /** With one, the game can be kept among the player's saved games, once. */
  readonly requestKey?: string;
}

export const heldReplay = storedInTab<HeldReplay | null>("replay", null);

/** Where a replay was left for the analyser, so that Back returns to that move. */
export const leftAt = storedInTab<{ address: string; played: number } | null>("replayLeftAt", null);

onSignOut(() => {
  heldReplay.value = null;
});

export function showReplay(held: HeldReplay): void {
  leftAt.value = null;
  heldReplay.value = held;
  go(links.replay(""));
}
