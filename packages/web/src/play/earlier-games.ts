// Version 1.1 made games without an owner, and listed them in the browser. They are claimed once.
import { hasCode, type ListedGame } from "@minesweeper/client";
import { isOver } from "@minesweeper/engine";
import { ensurePlayer } from "../account.ts";
import { server, session } from "../server.ts";
import { stored } from "../stored.ts";
import { gameTitle } from "../wording.ts";
import { lastGame } from "./current-game.ts";

interface Remembered extends ListedGame {
  readonly owner?: string;
  /** It came as somebody else's link. */
  readonly isFromLink?: boolean;
}

/** The latest first. */
const remembered = stored<readonly Remembered[] | null>("recentGames", null);

export function claimEarlierGames(): void {
  const games = remembered.value?.filter(({ isFromLink }) => !isFromLink);
  if (!games) return;
  const running = games.find((game) => !isOver(game));
  if (running) {
    const { gameId, progress } = running;
    lastGame.value ??= { gameId, title: gameTitle(running), progress, version: 0, isOver: false };
  }
  keep(games.filter(({ owner }) => !owner));
  if (!remembered.value) return;
  // Where there are no guests, the games wait for a sign-in.
  ensurePlayer().catch(() => {});
  session.subscribe((player) => player && claimAll());
}

async function claimAll(): Promise<void> {
  for (const { gameId } of remembered.peek() ?? []) {
    try {
      await server.claimGame(gameId);
    } catch (error) {
      // The next visit goes on from here. Any other refusal is about the game, and final.
      if (hasCode(error, "rate_limited", "unauthorized", "unavailable")) return;
    }
    keep(remembered.peek()?.filter((game) => game.gameId !== gameId) ?? []);
  }
}

function keep(games: readonly Remembered[]): void {
  remembered.value = games.length > 0 ? games : null;
}
