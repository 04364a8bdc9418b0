// What an operator does on a leaderboard: looking at its top wins, and taking some off it.
import type { ReviewedWin } from "@minesweeper/contract/admin";
import { type Preset, presetOf } from "@minesweeper/engine";
import { analyse } from "@minesweeper/solver";
import type { SavedGame } from "../games/game.ts";
import { removeWithLog } from "../games/remove.ts";
import { saveGame } from "../games/store.ts";
import { ApiError } from "../platform/errors.ts";
import { DAY_MS } from "../platform/keys.ts";
import { forEachOwned } from "../platform/owned.ts";
import { equals } from "../platform/table.ts";
import { loadPlayer } from "../players/store.ts";
import type { Services } from "../services.ts";
import { boardsOf, gapsIn, type Judged, listsOf } from "./boards.ts";
import { getLeaderboard } from "./leaderboards.ts";
import { loadReplay, replaysOf } from "./replays.ts";
import { type Standing, saveIfBetter, standingKey, standingOf } from "./standings.ts";

type Wins = readonly SavedGame<Judged>[];

/** The times of the listed wins that no longer count for a preset, and of those that still do. */
export type OnStrike = (preset: Preset, struck: number[], standing: number[]) => Promise<void>;

/** Takes a player's wins on a board off every list, with their replays. */
export async function strikeWins(
  services: Services,
  board: string,
  playerId: string,
  onStrike: OnStrike,
): Promise<void> {
  const wins = await replaysOf(services, playerId);
  const struck = wins.filter((win) => boardsOf(win).includes(board));
  const preset = struck[0] && presetOf(struck[0].game.config);
  const others = wins.filter(
    (win) => !struck.includes(win) && presetOf(win.game.config) === preset,
  );
  const timeOf = ({ game }: SavedGame): number => game.elapsedMs;
  if (preset) await onStrike(preset, struck.map(timeOf), others.map(timeOf));
  await unlist(services, playerId, struck, others);
  // The replays say which wins were on this board, so they go last.
  for (const replay of struck) await removeWithLog(services, replay);
}

/** Moves a player's best win on a board to that board's `-bot`. */
export async function moveToBots(
  services: Services,
  board: string,
  playerId: string,
): Promise<void> {
  const { table } = services;
  if (board.endsWith("-bot"))
    throw new ApiError("invalid_request", `${board} is for bots already.`);
  const standing = await table.get<Standing>(standingKey(board, playerId));
  const wins: Wins = await replaysOf(services, playerId);
  const win = wins.find(({ id }) => id === standing?.replayId);
  if (!win) throw new ApiError("not_found", `This player has no win on ${board}.`);

  const moved = { ...win, setting: { ...win.setting, byBot: true } } as const;
  await saveGame(services, moved, win);
  await unlist(
    services,
    playerId,
    [win],
    wins.filter((other) => other !== win),
  );
  for (const list of listsOf(moved)) await saveIfBetter(table, list, playerId, standingOf(moved));
}

/** Where a list loses its standing, the best of the player's other wins there takes its place. */
async function unlist({ table }: Services, owner: string, gone: Wins, others: Wins): Promise<void> {
  const emptied = new Set<string>();
  await forEachOwned<Standing>(table, { owner, kind: "standing" }, async (standing) => {
    if (!gone.some(({ id }) => id === standing.replayId)) return;
    await table.delete(standing, equals("replayId", standing.replayId));
    emptied.add(standing.pk);
  });
  for (const win of others) {
    const lists = listsOf(win).filter((list) => emptied.has(standingKey(list, owner).pk));
    for (const list of lists) await saveIfBetter(table, list, owner, standingOf(win));
  }
}

/** None of these figures proves anything, so they only ever go to a person. */
export async function reviewWins(
  services: Services,
  board: string,
  limit: number,
): Promise<ReviewedWin[]> {
  const reviewed: ReviewedWin[] = [];
  for (const entry of (await getLeaderboard(services, board, { limit })).entries) {
    const replay = await loadReplay(services, entry.replayId);
    const player = await loadPlayer(services.table, entry.playerId);
    if (!replay || !player) continue;
    const { moves } = await services.compute(analyse, replay, services.deadline);
    const gaps = gapsIn(replay.moves);
    const figures = {
      openingMoves: gaps.length + 1,
      sharedTimes: gaps.filter((gap) => gap === 0).length,
      paceVariation: variationOf(gaps),
      // The first reveal of a ranked game is always safe.
      luck: moves
        .slice(1)
        .reduce((chance, { mineProbability }) => chance * (1 - mineProbability), 1),
      accountDays: Math.floor((Date.parse(entry.wonAt) - player.created) / DAY_MS),
    };
    reviewed.push({ ...entry, ...figures, concerns: concernsOf(figures) });
  }
  return reviewed;
}

/** The standard deviation over the mean. */
function variationOf(gaps: readonly number[]): number {
  const meanOf = (values: readonly number[]): number =>
    values.reduce((a, b) => a + b, 0) / values.length;
  const mean = meanOf(gaps);
  return mean > 0 ? Math.sqrt(meanOf(gaps.map((gap) => (gap - mean) ** 2))) / mean : 0;
}

function concernsOf(
  win: Pick<ReviewedWin, "openingMoves" | "sharedTimes" | "paceVariation" | "luck" | "accountDays">,
): string[] {
  const { openingMoves, sharedTimes, paceVariation, luck, accountDays } = win;
  return [
    sharedTimes * 4 > openingMoves &&
      `${sharedTimes} of ${openingMoves} moves share their time with the one before.`,
    openingMoves >= 5 &&
      paceVariation < 0.25 &&
      `The pace is even: its gaps vary by ${Math.round(paceVariation * 100)}%.`,
    luck < 0.05 && `It survived odds of 1 in ${Math.round(1 / luck).toLocaleString("en")}.`,
    accountDays < 1 && "The account was under a day old.",
  ].filter((concern) => concern !== false);
}
