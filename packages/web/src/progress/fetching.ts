// Brings the history up to date. Lists and analyses have a small allowance of requests that all
// players share, so it asks for as little as it can, one request at a time.
import { hasCode, type ListedGame, type Profile } from "@minesweeper/client";
import { hasSpareLives, presetOf } from "@minesweeper/engine";
import { signal } from "@preact/signals";
import { connection, server, session } from "../server.ts";
import { changeResults, forgetResult, type GameResult, history } from "./history.ts";

const PAGE_SIZE = 100;
/** Some 1.5 MB of the browser's storage. */
const MOST_RESULTS = 10_000;
const REDRAW_MS = 1000;
/** Half of the rate that a deployed server allows by default. */
const PAUSE_WHEN_BUSY_MS = 1000;

/** The player whose list is being read. That goes on while they look at another page. */
export const readingFor = signal<string>();

export async function catchUp(playerId: string): Promise<void> {
  if (readingFor.peek() === playerId) return;
  readingFor.value = playerId;
  let isBusy = false;
  const stopWatching = connection.subscribe((state) => {
    isBusy ||= state === "busy";
  });
  try {
    await readList(playerId, () => (isBusy ? PAUSE_WHEN_BUSY_MS : 0));
  } finally {
    stopWatching();
    if (readingFor.peek() === playerId) readingFor.value = undefined;
  }
}

/**
 * The list goes by when a game was begun, so an import or a merge adds games far down it. The
 * statistics tell how many games are new, and the reading stops once it has found that many.
 */
async function readList(playerId: string, pauseMs: () => number): Promise<void> {
  const isWanted = (): boolean => session.peek()?.playerId === playerId;
  const played = playedOf(await server.me());
  const held = history.peek()?.playerId === playerId ? history.peek() : null;
  const knownIds = new Set(held?.results.map(({ gameId }) => gameId));
  let missing = held?.played === undefined ? Infinity : played - held.played;
  const read: GameResult[] = [];
  let listed = 0;
  let drawnAt = 0;

  for await (const game of server.myGames({ status: "finished", pageSize: PAGE_SIZE })) {
    if (!isWanted()) return;
    const result = resultOf(game);
    if (result) read.push(result);
    if (result && !knownIds.has(game.gameId)) missing--;
    if (++listed % PAGE_SIZE > 0) continue;

    if (missing <= 0 || read.length >= MOST_RESULTS)
      return keep(playerId, read, game.createdAt, played);
    if (Date.now() - drawnAt > REDRAW_MS) {
      keep(playerId, read, game.createdAt, held?.played);
      drawnAt = Date.now();
    }
    if (pauseMs() > 0) await new Promise((resolve) => setTimeout(resolve, pauseMs()));
  }
  if (isWanted()) keep(playerId, read, "", played);
}

/** What has been read replaces all that was known from after `since`, so deleted games go. */
function keep(playerId: string, read: readonly GameResult[], since: string, played?: number): void {
  const held = history.peek();
  const known = new Map(
    held?.playerId === playerId ? held.results.map((result) => [result.gameId, result]) : [],
  );
  const latest = read.toReversed().map((result) => known.get(result.gameId) ?? result);
  for (const { gameId } of read) known.delete(gameId);
  const earlier = [...known.values()].filter(({ createdAt }) => createdAt <= since);
  history.value = { playerId, results: [...earlier, ...latest].slice(-MOST_RESULTS), played };
}

function playedOf({ stats, importedStats }: Profile): number {
  return [stats, importedStats]
    .flatMap((byPreset) => Object.values(byPreset))
    .reduce((sum, { played }) => sum + played, 0);
}

function resultOf(game: ListedGame): GameResult | undefined {
  const { gameId, createdAt, kind, status, elapsedMs, stats, unrankedReason } = game;
  const preset = presetOf(game.gameConfig);
  if (!preset || !countsInStatistics(game)) return undefined;
  const won = status === "won";
  const result = { gameId, createdAt, preset, won, imported: kind === "imported" || undefined };
  if (!won || unrankedReason === "paused") return result;
  const speed = stats?.threeBVPerSecond;
  const threeBVPerSecond = speed ? Number(speed.toFixed(2)) : undefined;
  return { ...result, seconds: elapsedMs / 1000, threeBVPerSecond };
}

function countsInStatistics({ kind, assisted, gameConfig, unrankedReason }: ListedGame): boolean {
  if (assisted || hasSpareLives(gameConfig)) return false;
  if (kind !== "solo") return kind === "daily" || kind === "imported";
  // A guest's game gives no other reason than that, but one on a layout has no safe first click.
  if (unrankedReason === "guest") return gameConfig.firstClick !== "unprotected";
  return !["practice", "seed", "layout"].includes(unrankedReason ?? "");
}

/** A loss whose board is still hidden stays without a verdict. */
export async function judge(losses: readonly GameResult[], wanted: AbortSignal): Promise<void> {
  for (const { gameId } of losses.filter(({ verdict }) => !verdict)) {
    if (wanted.aborted) return;
    try {
      const game = await server.openGame(gameId);
      if (game.state.concealedUntil) continue;
      const { verdict } = await game.analysis();
      changeResults((results) =>
        results.map((result) => (result.gameId === gameId ? { ...result, verdict } : result)),
      );
    } catch (error) {
      if (!hasCode(error, "not_found")) throw error;
      forgetResult(gameId);
    }
  }
}
