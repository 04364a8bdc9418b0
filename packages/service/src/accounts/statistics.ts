// A player's games played and won. Adding a game and taking off its `uncounted` mark are two writes,
// so the statistics name each game until its mark is gone. That is how none is ever added twice.
import { isDeepStrictEqual } from "node:util";
import type { PresetStats, Profile } from "@minesweeper/contract/players";
import { isOver, PRESET_NAMES, type Preset, presetOf } from "@minesweeper/engine";
import { type Edit, resultIdOf, type SavedGame, type UnsavedGame } from "../games/game.ts";
import { countsInStatistics } from "../games/kind.ts";
import { recordResultsOf } from "../games/results.ts";
import { loadGame } from "../games/store.ts";
import { changeItem } from "../platform/retry.ts";
import { type Key, ownedBy } from "../platform/schema.ts";
import type { Player } from "../players/store.ts";
import type { Services } from "../services.ts";

interface Statistics {
  readonly stats: Partial<Record<Preset, PresetStats>>;
  /** Games that are in the statistics, but may still be marked as uncounted. */
  readonly counted: readonly string[];
  /** The game that was begun last on each preset, and the one before it. */
  readonly begun?: Partial<
    Record<Preset, { readonly id: string; readonly previous: string | null }>
  >;
  /** What the latest merged guests have added, so that a second look at one adds only what is new. */
  readonly merged?: readonly { readonly id: string; readonly stats: Statistics["stats"] }[];
  readonly revision?: string;
}

const REMEMBERED_MERGES = 3;

const EMPTY: Statistics = { stats: {}, counted: [] };
const NONE: PresetStats = { played: 0, won: 0, bestMs: null, streak: 0, bestStreak: 0 };

export async function profileOf(services: Services, player: Player): Promise<Profile> {
  const { id: owner, username, kind } = player;
  const { table } = services;
  // A result whose recording was interrupted need not wait for the sweeper.
  await recordResultsOf(services, owner);
  const statistics = (await table.get<Statistics>(keyOf(owner))) ?? EMPTY;
  const on = (preset: Preset): PresetStats => statsOn(statistics, preset);
  return {
    playerId: owner,
    username,
    kind,
    stats: { beginner: on("beginner"), intermediate: on("intermediate"), expert: on("expert") },
  };
}

export async function addToStatistics(services: Services, finished: SavedGame): Promise<void> {
  const { api, owner, game } = finished;
  const id = resultIdOf(finished);
  const preset = presetOf(game.config);
  if (!owner || !preset || !countsInStatistics(services, finished)) return;

  const hasLeftOne = game.status === "won" && (await hasLeftPrevious(services, finished));

  await change(services, owner, async (statistics) => {
    if (statistics.counted.includes(id)) return undefined;
    // The marks are read after the statistics. If another adds this game in between, our write fails.
    const games = await Promise.all(
      [id, ...statistics.counted].map((result) =>
        loadGame(services, { api, id: result.replace(/#.*/, "") }),
      ),
    );
    const marked = games.flatMap((game) => (game?.uncounted ? resultIdOf(game) : []));
    const counted = [id, ...statistics.counted].filter((result) => marked.includes(result));
    if (!counted.includes(id)) return undefined;

    const before = statsOn(statistics, preset);
    const stats = withResult(hasLeftOne ? { ...before, streak: 0 } : before, finished);
    return { ...withStats(statistics, preset, stats), counted };
  });
}

/** Whether the game begun before this one was left unfinished, or given to a room, where it no longer counts. */
async function hasLeftPrevious(services: Services, { api, previous }: SavedGame): Promise<boolean> {
  const saved = previous ? await loadGame(services, { api, id: previous }) : undefined;
  // A hint or a deletion has ended the streak already.
  if (!saved || saved.previous === undefined || saved.hinted || saved.deleted) return false;
  return !isOver(saved.game) || !countsInStatistics(services, saved);
}

/** For the first reveal of a game that counts. It links that game to the one begun before. */
export async function noteBeginning(
  services: Services,
  { id, owner = "", game }: UnsavedGame,
): Promise<Edit> {
  const preset = presetOf(game.config) as Preset;
  const { begun } = await change(services, owner, (statistics) => {
    const last = statistics.begun?.[preset];
    if (last?.id === id) return undefined;
    return {
      ...statistics,
      begun: { ...statistics.begun, [preset]: { id, previous: last?.id ?? null } },
    };
  });
  return { previous: begun?.[preset]?.previous ?? null };
}

/** For a game that is about to be deleted or given a hint, which would otherwise avoid a loss. */
export async function endStreak(services: Services, saved: SavedGame): Promise<void> {
  const { owner, game, previous } = saved;
  const preset = presetOf(game.config);
  // A game without `previous` has not been begun.
  if (!owner || !preset || previous === undefined) return;
  await change(services, owner, (statistics) => {
    const stats = statsOn(statistics, preset);
    return stats.streak > 0 ? withStats(statistics, preset, { ...stats, streak: 0 }) : undefined;
  });
}

/** Counts add up, bests take the better, and the account's streak stays. */
export async function mergeStatistics(
  services: Services,
  guestId: string,
  accountId: string,
): Promise<void> {
  await recordResultsOf(services, guestId);
  const guest = await services.table.get<Statistics>(keyOf(guestId));
  if (!guest) return;
  await change(services, accountId, (statistics) => {
    const { merged = [], counted } = statistics;
    const added = merged.find(({ id }) => id === guestId)?.stats ?? {};
    if (isDeepStrictEqual(added, guest.stats)) return undefined;
    const stats = PRESET_NAMES.filter((preset) => guest.stats[preset]).map((preset) => {
      const [own, theirs, before] = [
        statsOn(statistics, preset),
        statsOn(guest, preset),
        added[preset] ?? NONE,
      ];
      const times = [own.bestMs, theirs.bestMs].filter((ms) => ms !== null);
      const sum = {
        ...own,
        played: own.played + theirs.played - before.played,
        won: own.won + theirs.won - before.won,
        bestMs: times.length > 0 ? Math.min(...times) : null,
        bestStreak: Math.max(own.bestStreak, theirs.bestStreak),
      };
      return [preset, sum];
    });
    const others = merged.filter(({ id }) => id !== guestId);
    return {
      ...statistics,
      stats: { ...statistics.stats, ...Object.fromEntries(stats) },
      counted: [...new Set([...counted, ...guest.counted])],
      merged: [...others, { id: guestId, stats: guest.stats }].slice(-REMEMBERED_MERGES),
    };
  });
}

/** A best time that an operator has struck gives way to the best of those that stand. */
export async function strikeBestTime(
  services: Services,
  owner: string,
  preset: Preset,
  struck: readonly number[],
  standing: readonly number[],
): Promise<void> {
  await change(services, owner, (statistics) => {
    const stats = statsOn(statistics, preset);
    if (stats.bestMs === null || !struck.includes(stats.bestMs)) return undefined;
    const bestMs = standing.length > 0 ? Math.min(...standing) : null;
    return bestMs === stats.bestMs
      ? undefined
      : withStats(statistics, preset, { ...stats, bestMs });
  });
}

function statsOn({ stats }: Statistics, preset: Preset): PresetStats {
  return stats[preset] ?? NONE;
}

function withStats(statistics: Statistics, preset: Preset, stats: PresetStats): Statistics {
  return { ...statistics, stats: { ...statistics.stats, [preset]: stats } };
}

async function change(
  services: Services,
  owner: string,
  edit: (statistics: Statistics) => Statistics | undefined | Promise<Statistics | undefined>,
): Promise<Statistics> {
  const saved = await changeItem<Statistics>(services, keyOf(owner), async (stored = EMPTY) => {
    const edited = await edit(stored);
    return edited && { ...edited, ...ownedBy(owner, "tally") };
  });
  return saved ?? EMPTY;
}

function withResult(before: PresetStats, { game, wasPaused }: SavedGame): PresetStats {
  const { played, won, bestMs, streak, bestStreak } = before;
  if (game.status !== "won") return { ...before, played: played + 1, streak: 0 };
  // A pause lets a player think off the clock, so that time is no record.
  const best = wasPaused ? bestMs : Math.min(bestMs ?? Infinity, game.elapsedMs);
  return {
    played: played + 1,
    won: won + 1,
    bestMs: best,
    streak: streak + 1,
    bestStreak: Math.max(bestStreak, streak + 1),
  };
}

function keyOf(owner: string): Key {
  return { pk: `tally#${owner}`, sk: "tally" };
}
