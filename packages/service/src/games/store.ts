// How a game is stored. docs/internals/storage.md describes the items, and every later release must
// read them.
import {
  cellCount,
  cellId,
  countMoves,
  type Difficulty,
  type FirstClick,
  isOver,
  type LoggedMove,
  pointOf,
  type Status,
} from "@minesweeper/engine";
import { type Job, jobDue, jobNow } from "../platform/jobs.ts";
import { sortable, startOfDay } from "../platform/keys.ts";
import { forEachOwned } from "../platform/owned.ts";
import { type List, positionOf } from "../platform/pagination.ts";
import {
  type Key,
  LIST_INDEX,
  listedIn,
  OWNER_INDEX,
  ownedBy,
  ownerPartition,
  withoutIndexKeys,
} from "../platform/schema.ts";
import {
  allOf,
  type Condition,
  equals,
  IS_ABSENT,
  lacks,
  type Range,
  type Table,
  type WriteOutcome,
} from "../platform/table.ts";
import type { HasTime } from "../platform/time.ts";
import type { Kind, Services } from "../services.ts";
import { type GameKey, PUBLIC, type SavedGame } from "./game.ts";
import { kindOfGame } from "./kind.ts";
import {
  packBits,
  packMoves,
  packWriteIds,
  packWriters,
  unpackBits,
  unpackMoves,
  unpackWriteIds,
  unpackWriters,
} from "./packing.ts";
import { withPlayers } from "./shared.ts";

/** Anything else was never an id, and may not even be a legal key. */
const ID_SHAPE = /^[\w-]{1,64}$/;

export async function loadGame({ table }: Services, key: GameKey): Promise<SavedGame | undefined> {
  const item = ID_SHAPE.test(key.id) ? await table.get<GameItem>(keyOf(key)) : undefined;
  return item && fromItem(item);
}

/** Gives those that exist, in any order. */
export async function loadGames(
  { table }: Services,
  keys: readonly GameKey[],
): Promise<SavedGame[]> {
  return (await table.getAll<GameItem>(keys.map(keyOf))).map(fromItem);
}

/** The optimistic check: it writes only if the stored game is still `loaded`, or there is none. */
export async function saveGame(
  services: Services,
  next: SavedGame,
  loaded?: SavedGame,
): Promise<WriteOutcome> {
  const item = toItem(next, await jobOf(services, next));
  return services.table.put(item, loaded ? isStill(loaded) : IS_ABSENT);
}

/**
 * The version alone would not do. A game that was restored from a backup, or deleted and made again,
 * can reach the same version by other moves. Its write ids and its time then differ. And a useless
 * move changes only `writers` or `noOps`.
 */
function isStill({ version, writeIds, noOpIds, writers, game }: SavedGame): Condition {
  return allOf(
    equals("version", version),
    equals("writes", packWriteIds(writeIds)),
    equals("updated", game.updatedAt),
    writers ? equals("writers", packWriters(writers)) : lacks("writers"),
    noOpIds ? equals("noOps", packWriteIds(noOpIds)) : lacks("noOps"),
  );
}

export async function removeGame({ table }: Services, loaded: SavedGame): Promise<void> {
  await table.delete(keyOf(loaded), isStill(loaded));
}

// The game's item

/** A game's fields are stored as they are, except for these, which are packed or are in the key. */
type Repacked =
  "api" | "id" | "game" | "firstVersion" | "writeIds" | "noOpIds" | "writers" | "tail";

export interface GameItem extends Key, Omit<SavedGame, Repacked> {
  readonly since?: number;
  readonly writes: Uint8Array;
  readonly noOps?: Uint8Array;
  readonly writers?: Uint8Array;
  readonly tail?: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly mines: number;
  readonly first: FirstClick;
  readonly noGuess?: true;
  readonly difficulty?: Difficulty;
  readonly start?: number;
  readonly lives?: number;
  readonly livesLost?: number;
  readonly field?: Uint8Array;
  readonly cells: Uint8Array;
  readonly status: Status;
  readonly clicks: number;
  readonly wasted?: number;
  readonly created: number;
  readonly started?: number;
  readonly starts?: number;
  readonly updated: number;
  readonly elapsed: number;
}

function keyOf({ api, id }: GameKey): Key {
  return { pk: `game#${api}#${id}`, sk: "game" };
}

function toItem(saved: SavedGame, job: Job | undefined): GameItem {
  const { api: _api, id: _id, game, firstVersion, tail, ...rest } = saved;
  const { writeIds, noOpIds, writers, ...plain } = rest;
  const { config } = game;
  return {
    since: firstVersion === 1 ? undefined : firstVersion,
    writes: packWriteIds(writeIds),
    noOps: noOpIds && packWriteIds(noOpIds),
    writers: writers && packWriters(writers),
    tail: tail.length > 0 ? packMoves(tail) : undefined,
    width: config.width,
    height: config.height,
    mines: config.mines,
    first: config.firstClick,
    noGuess: config.noGuess || undefined,
    difficulty: config.difficulty,
    start: config.start && cellId(config, config.start),
    lives: config.lives,
    livesLost: game.livesLost,
    field: game.minefield ? packBits(game.minefield, 1) : undefined,
    cells: packBits(game.cells, 2),
    status: game.status,
    clicks: game.clicks,
    wasted: game.wasted,
    created: game.createdAt,
    started: game.startedAt ?? undefined,
    starts: game.startsAt,
    updated: game.updatedAt,
    elapsed: game.elapsedMs,
    // Last, because V8 builds an object that starts with a spread far more slowly.
    ...plain,
    ...keyOf(saved),
    ...listKeysOf(saved),
    ...job,
  };
}

export function fromItem(item: GameItem): SavedGame {
  const { pk, since, writes, noOps, writers, tail, ...rest } = withoutIndexKeys(item);
  const { width, height, mines, first, noGuess = false, difficulty, start, lives, ...state } = rest;
  const { field, cells, status, clicks, wasted, livesLost, ...others } = state;
  const { created, started, starts, updated, elapsed, ...plain } = others;
  const [, api, id] = pk.split("#") as [string, string, string];
  const count = cellCount(item);
  return {
    api,
    id,
    firstVersion: since ?? 1,
    writeIds: unpackWriteIds(writes),
    noOpIds: noOps && unpackWriteIds(noOps),
    writers: writers && unpackWriters(writers),
    tail: tail ? unpackMoves(tail) : [],
    game: {
      config: {
        width,
        height,
        mines,
        firstClick: first,
        noGuess,
        difficulty,
        start: start === undefined ? undefined : pointOf(item, start),
        lives,
      },
      minefield: field ? unpackBits(field, 1, count) : null,
      cells: unpackBits(cells, 2, count),
      status,
      clicks,
      wasted,
      createdAt: created,
      startedAt: started ?? null,
      startsAt: starts,
      updatedAt: updated,
      elapsedMs: elapsed,
      livesLost,
    },
    ...plain,
  };
}

// Its places in the indexes

/** The lists by status. A game moves from one to another only when it ends. */
export type ListStatus = "unfinished" | "won" | "lost";

function listKeysOf({ owner, api, id, game, deleted }: SavedGame): object | undefined {
  if (!owner || deleted) return undefined;
  const position = positionOf(game.createdAt, id);
  const list = `${owner}#${api}#${isOver(game) ? game.status : "unfinished"}`;
  return { ...ownedBy(owner, `${api}#${position}`), ...listedIn(list, position) };
}

async function jobOf(services: Services, saved: SavedGame): Promise<Job | undefined> {
  if (saved.deleted) return jobNow("remove-game");
  if (saved.uncounted) return jobNow("record-result", saved.owner);
  if (saved.replacing) return jobNow("remove-replaced-log");
  if (services.settings.guestGameDays === undefined) return undefined;
  const expires = mayExpire(await kindOfGame(services, saved), saved);
  // Filing it by the day means that playing moves it in the index at most once a day.
  return expires ? jobDue("expire-game", startOfDay(saved.game.updatedAt)) : undefined;
}

function mayExpire(kind: Kind, saved: SavedGame): boolean {
  const { owner = PUBLIC, guest, claimed, kept } = saved;
  if (kept || !kind.mayExpire?.(saved)) return false;
  return owner === PUBLIC || guest === true || claimed === true;
}

/** An owner's games, newest first: all of them, or only those with some statuses. */
export function gameList(owner: string, api: string, statuses?: readonly ListStatus[]): List {
  return statuses
    ? {
        index: LIST_INDEX,
        partitions: statuses.map((status) => `${owner}#${api}#${status}`),
        descending: true,
      }
    : {
        index: OWNER_INDEX,
        partitions: [ownerPartition(owner)],
        prefix: `${api}#`,
        descending: true,
      };
}

/** In one API, or with "" in all. */
export function forEachGameOf(
  { table }: Services,
  owner: string,
  api: string,
  visit: (saved: SavedGame) => Promise<unknown>,
  hasTime?: HasTime,
): Promise<void> {
  const owned = { owner, kind: "game", prefix: api };
  return forEachOwned<GameItem>(table, owned, (item) => visit(fromItem(item)), hasTime);
}

// Its move log. The game's item holds only the latest moves, so that move 10,000 costs what move 10
// does. Earlier ones are in pages that never change, each named for the version whose tail it was.

const FULL_TAIL = 20;

export function hasFullTail(saved: SavedGame): boolean {
  return saved.tail.length >= FULL_TAIL;
}

/** These moves are committed already, so racing writers all store the same bytes. */
export async function savePage(table: Table, saved: SavedGame): Promise<void> {
  await table.put({ ...pageKey(saved), moves: packMoves(saved.tail) });
}

/** 160 KB, well inside DynamoDB's limit for an item. */
const MOVES_PER_ITEM = 20_000;

/** Stores a copy of a finished game in as few items as it fits in. Doing so twice stores the same bytes. */
export async function saveWithLog(
  services: Services,
  copy: SavedGame,
  log: readonly LoggedMove[],
): Promise<void> {
  const lastPart = Math.ceil(log.length / MOVES_PER_ITEM);
  const part = (version: number): SavedGame => ({
    ...copy,
    version,
    tail: log.slice((version - 1) * MOVES_PER_ITEM, version * MOVES_PER_ITEM),
  });
  for (let version = 1; version < lastPart; version++)
    await savePage(services.table, part(version));
  await saveGame(services, part(lastPart));
}

/** Has the sweeper remove the page, so that a function that plays moves needs no right to delete. */
export async function discardPage(table: Table, saved: SavedGame): Promise<void> {
  await table.put({ ...pageKey(saved), ...jobNow("remove-page") });
}

/** Gives nothing if pages are missing, as they are once the game is being deleted. */
export async function loadLog(table: Table, saved: SavedGame): Promise<LoggedMove[] | undefined> {
  if (saved.tail.length === countMoves(saved.game)) return withPlayers(saved, [...saved.tail]);
  const pages: LoggedMove[][] = [];
  const range = pagesBetween(saved, saved.firstVersion, saved.version);
  for await (const { moves } of table.query<{ moves: Uint8Array }>(range))
    pages.push(unpackMoves(moves));
  const log = [...pages.flat(), ...saved.tail];
  return log.length === countMoves(saved.game) ? withPlayers(saved, log) : undefined;
}

export async function removePagesBefore(
  table: Table,
  key: SavedGame,
  version: number,
): Promise<void> {
  for await (const pages of table.pages(pagesBetween(key, 0, version)))
    await table.deleteAll(pages);
}

/** From the first version up to, but not including, the last. */
function pagesBetween(key: SavedGame, first: number, last: number): Range {
  return { partition: keyOf(key).pk, between: [pageName(key, first), pageName(key, last - 1)] };
}

function pageKey(saved: SavedGame): Key {
  return { pk: keyOf(saved).pk, sk: pageName(saved, saved.version) };
}

function pageName({ nonce }: SavedGame, version: number): string {
  return nonce ? `moves#${nonce}#${sortable(version)}` : `moves#${sortable(version)}`;
}
