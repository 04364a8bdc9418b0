// A player's games played and won. Adding a game and taking off its `uncounted` mark are two writes,
// so the statistics name each game until its mark is gone. That is how none is ever added twice.
import { isDeepStrictEqual } from "node:util";
import type { Profile } from "@minesweeper/contract/players";
import { hasSpareLives, isOver, type Preset, presetOf } from "@minesweeper/engine";
import {
  type Edit,
  gameIdIn,
  resultIdOf,
  type SavedGame,
  type UnsavedGame,
} from "../games/game.ts";
import { countsInStatistics, kindOfGame } from "../games/kind.ts";
import { recordResultsOf } from "../games/results.ts";
import { loadGame } from "../games/store.ts";
import { changeItem } from "../platform/retry.ts";
import { type Key, ownedBy } from "../platform/schema.ts";
import { type Player, playerKey } from "../players/store.ts";
import type { Kind, Services } from "../services.ts";
import { bestOf, NO_GAMES, statsOf, type Tally, withGuest, withResult } from "./tally.ts";

type Column = Preset | `imported ${Preset}`;

interface Statistics {
  readonly stats: Partial<Record<Column, Tally>>;
  /** Games that are in the statistics, but may still be marked as uncounted. */
  readonly counted: readonly string[];
  /** The game that was begun last on each preset, and the one before it. */
  readonly begun?: Partial<
    Record<Preset, { readonly id: string; readonly previous: string | null }>
  >;
  /** What the guests who are being merged have added, so that a second look at one adds only what is new. */
  readonly merged?: readonly { readonly id: string; readonly stats: Statistics["stats"] }[];
  readonly revision?: string;
}

const EMPTY: Statistics = { stats: {}, counted: [] };

export async function profileOf(services: Services, player: Player): Promise<Profile> {
  const { id: owner, username, kind } = player;
  const { table } = services;
  // A result whose recording was interrupted need not wait for the sweeper.
  await recordResultsOf(services, owner);
  const { stats } = (await table.get<Statistics>(keyOf(owner))) ?? EMPTY;
  const byPreset = (prefix: "" | "imported "): Profile["stats"] => ({
    beginner: statsOf(stats[`${prefix}beginner`]),
    intermediate: statsOf(stats[`${prefix}intermediate`]),
    expert: statsOf(stats[`${prefix}expert`]),
  });
  return {
    playerId: owner,
    username,
    kind,
    stats: byPreset(""),
    importedStats: byPreset("imported "),
  };
}

function columnOf(kind: Kind, saved: SavedGame): Column | undefined {
  const { hinted, game } = saved;
  const preset = presetOf(game.config);
  if (!kind.isPlayedElsewhere) return countsInStatistics(kind, saved) ? preset : undefined;
  return preset && !hinted && !hasSpareLives(game.config) ? `imported ${preset}` : undefined;
}

export async function addToStatistics(services: Services, finished: SavedGame): Promise<void> {
  const { api, owner, game } = finished;
  const id = resultIdOf(finished);
  const column = columnOf(await kindOfGame(services, finished), finished);
  if (!owner || !column) return;

  const hasLeftOne = game.status === "won" && (await hasLeftPrevious(services, finished));

  await change(services, owner, async (statistics) => {
    if (statistics.counted.includes(id)) return undefined;
    // The marks are read after the statistics. If another adds this game in between, our write fails.
    const games = await Promise.all(
      [id, ...statistics.counted].map((result) =>
        loadGame(services, { api, id: gameIdIn(result) }),
      ),
    );
    const marked = games.flatMap((game) => (game?.uncounted ? resultIdOf(game) : []));
    const counted = [id, ...statistics.counted].filter((result) => marked.includes(result));
    if (!counted.includes(id)) return undefined;

    const before = statsOn(statistics, column);
    const stats = withResult(hasLeftOne ? { ...before, streak: 0 } : before, finished);
    return { ...withStats(statistics, column, stats), counted };
  });
}

/** Whether the game begun before this one was left unfinished, or given to a room, where it no longer counts. */
async function hasLeftPrevious(services: Services, { api, previous }: SavedGame): Promise<boolean> {
  const saved = previous ? await loadGame(services, { api, id: previous }) : undefined;
  // A hint or a deletion has ended the streak already.
  if (!saved || saved.previous === undefined || saved.hinted || saved.deleted) return false;
  return !isOver(saved.game) || !countsInStatistics(await kindOfGame(services, saved), saved);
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

export async function mergeStatistics(
  services: Services,
  guestId: string,
  accountId: string,
): Promise<void> {
  const guest = await services.table.get<Statistics>(keyOf(guestId));
  if (!guest) return;
  await change(services, accountId, async (statistics) => {
    const { merged = [], counted } = statistics;
    const added = merged.find(({ id }) => id === guestId)?.stats ?? {};
    if (isDeepStrictEqual(added, guest.stats)) return undefined;
    const stats = (Object.keys(guest.stats) as Column[]).map((column) => [
      column,
      withGuest(statsOn(statistics, column), statsOn(guest, column), added[column] ?? NO_GAMES),
    ]);
    const players = await services.table.getAll<Player>(merged.map(({ id }) => playerKey(id)));
    const underWay = players.filter((one) => one.merged && !one.merged.isDone).map(({ id }) => id);
    const others = merged.filter(({ id }) => id !== guestId && underWay.includes(id));
    return {
      ...statistics,
      stats: { ...statistics.stats, ...Object.fromEntries(stats) },
      counted: [...new Set([...counted, ...guest.counted])],
      merged: [...others, { id: guestId, stats: guest.stats }],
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
    const bestMs = bestOf(standing);
    return bestMs === stats.bestMs
      ? undefined
      : withStats(statistics, preset, { ...stats, bestMs });
  });
}

function statsOn({ stats }: Statistics, column: Column): Tally {
  return stats[column] ?? NO_GAMES;
}

function withStats(statistics: Statistics, column: Column, stats: Tally): Statistics {
  return { ...statistics, stats: { ...statistics.stats, [column]: stats } };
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

function keyOf(owner: string): Key {
  return { pk: `tally#${owner}`, sk: "tally" };
}
