// How a game is stored. docs/storage.md describes the items, and every later release must read them.
import type { ChallengeBoard } from "@minesweeper/contract/games";
import {
  cellCount,
  cellId,
  countMoves,
  type Difficulty,
  type FirstClick,
  hasSpareLives,
  isOver,
  type LoggedMove,
  pointOf,
  type Status,
} from "@minesweeper/engine";
import { dayOf, sortable } from "../platform/keys.ts";
import { type List, positionOf } from "../platform/pagination.ts";
import {
  type Key,
  LIST_INDEX,
  listedIn,
  OWNER_INDEX,
  ownedBy,
  ownerPartition,
  SWEEPER_INDEX,
  unsettled,
} from "../platform/schema.ts";
import type { Settings } from "../platform/settings.ts";
import {
  allOf,
  type Condition,
  equals,
  IS_ABSENT,
  type Range,
  type Table,
  type WriteOutcome,
} from "../platform/table.ts";
import type { Services } from "../services.ts";
import { withPlayers } from "./coop.ts";
import {
  countsInRecords,
  type GameKey,
  isPractice,
  KINDS,
  type Origin,
  PUBLIC,
  type SavedGame,
} from "./game.ts";
import { packBits, packMoves, unpackBits, unpackMoves } from "./packing.ts";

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
export function saveGame(
  { table, settings }: Services,
  next: SavedGame,
  loaded?: SavedGame,
): Promise<WriteOutcome> {
  return table.put(toItem(next, settings), loaded ? isStill(loaded) : IS_ABSENT);
}

/**
 * The version alone would not do. A game that was restored from a backup, or deleted and made again,
 * can reach the same version by other moves. Its write ids and its time then differ.
 */
function isStill({ version, writeIds, game }: SavedGame): Condition {
  return allOf(
    equals("version", version),
    equals("writes", packWriteIds(writeIds)),
    equals("updated", game.updatedAt),
  );
}

function packWriteIds(writeIds: readonly string[]): Uint8Array {
  return Buffer.from(writeIds.join(""), "hex");
}

export async function removeGame({ table }: Services, loaded: SavedGame): Promise<void> {
  await table.delete(keyOf(loaded), isStill(loaded));
}

// The game's item

export interface GameItem extends Key {
  readonly format: number;
  readonly version: number;
  readonly since?: number;
  readonly owner?: string;
  readonly player?: string;
  readonly guest?: true;
  readonly claimed?: true;
  readonly kept?: true;
  readonly label?: string;
  readonly nonce?: string;
  readonly asked?: string;
  readonly width: number;
  readonly height: number;
  readonly mines: number;
  readonly first: FirstClick;
  readonly noGuess?: true;
  readonly difficulty?: Difficulty;
  readonly start?: number;
  readonly lives?: number;
  readonly livesLost?: number;
  readonly origin: Origin;
  readonly challenge?: ChallengeBoard;
  readonly seed?: Uint8Array;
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
  readonly tail?: Uint8Array;
  readonly writes: Uint8Array;
  readonly room?: SavedGame["room"];
  readonly players?: SavedGame["players"];
  readonly concealed?: true;
  readonly previous?: string | null;
  readonly hinted?: true;
  readonly paused?: true;
  readonly uncounted?: true;
  readonly replacing?: true;
  readonly deleted?: true;
}

function keyOf({ api, id }: GameKey): Key {
  return { pk: `game#${api}#${id}`, sk: "game" };
}

const FIRST_FORMAT_ORIGINS: readonly Origin[] = ["server", "daily", "seed", "layout"];

/** Format 2 is for a game that a reader of format 1 would drop a part of, or wrongly count or rank. */
function formatOf(saved: SavedGame): number {
  const { origin, game } = saved;
  const parts = [game.config.difficulty, saved.guest, saved.claimed, saved.label, saved.nonce];
  const wouldDrop =
    saved.room || hasSpareLives(game.config) || parts.some((part) => part !== undefined);
  const wouldRank = origin === "server" && isPractice(saved);
  const wouldCount = saved.uncounted && !countsInRecords(saved);
  return wouldDrop || wouldCount || wouldRank || !FIRST_FORMAT_ORIGINS.includes(origin) ? 2 : 1;
}

function toItem(saved: SavedGame, settings: Settings): GameItem {
  const { game } = saved;
  return {
    format: formatOf(saved),
    version: saved.version,
    since: saved.firstVersion === 1 ? undefined : saved.firstVersion,
    owner: saved.owner,
    player: saved.player,
    guest: saved.guest,
    claimed: saved.claimed,
    kept: saved.kept,
    label: saved.label,
    nonce: saved.nonce,
    asked: saved.asked,
    width: game.config.width,
    height: game.config.height,
    mines: game.config.mines,
    first: game.config.firstClick,
    noGuess: game.config.noGuess || undefined,
    difficulty: game.config.difficulty,
    start: game.config.start && cellId(game.config, game.config.start),
    lives: game.config.lives,
    livesLost: game.livesLost,
    origin: saved.origin,
    challenge: saved.challenge,
    seed: saved.seed,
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
    tail: saved.tail.length > 0 ? packMoves(saved.tail) : undefined,
    writes: packWriteIds(saved.writeIds),
    room: saved.room,
    players: saved.players,
    concealed: saved.concealed,
    previous: saved.previous,
    hinted: saved.hinted,
    paused: saved.wasPaused,
    uncounted: saved.uncounted,
    replacing: saved.replacing,
    deleted: saved.deleted,
    // Last, because V8 builds an object that starts with a spread far more slowly.
    ...keyOf(saved),
    ...indexKeysOf(saved, settings),
  };
}

export function fromItem(item: GameItem): SavedGame {
  const [, api, id] = item.pk.split("#") as [string, string, string];
  const { width, height, mines } = item;
  const start = item.start === undefined ? undefined : pointOf(item, item.start);
  const count = cellCount(item);
  return {
    api,
    id,
    game: {
      config: {
        width,
        height,
        mines,
        firstClick: item.first,
        noGuess: item.noGuess ?? false,
        difficulty: item.difficulty,
        start,
        lives: item.lives,
      },
      minefield: item.field ? unpackBits(item.field, 1, count) : null,
      cells: unpackBits(item.cells, 2, count),
      status: item.status,
      clicks: item.clicks,
      wasted: item.wasted,
      createdAt: item.created,
      startedAt: item.started ?? null,
      startsAt: item.starts,
      updatedAt: item.updated,
      elapsedMs: item.elapsed,
      livesLost: item.livesLost,
    },
    // Version 1.1 left a game without an owner when it was brought to a room.
    owner: item.owner ?? (item.room && item.origin !== "coop" ? item.players?.[0]?.id : undefined),
    player: item.player,
    guest: item.guest,
    claimed: item.claimed,
    kept: item.kept,
    label: item.label,
    nonce: item.nonce,
    asked: item.asked,
    origin: item.origin,
    challenge: item.challenge,
    seed: item.seed,
    version: item.version,
    firstVersion: item.since ?? 1,
    writeIds: Buffer.from(item.writes).toString("hex").match(/.{16}/g) ?? [],
    tail: item.tail ? unpackMoves(item.tail) : [],
    room: item.room,
    players: item.players,
    concealed: item.concealed,
    previous: item.previous,
    hinted: item.hinted,
    wasPaused: item.paused,
    uncounted: item.uncounted,
    replacing: item.replacing,
    deleted: item.deleted,
  };
}

// Its places in the indexes

const EXPIRING = "expiring";

/** The lists by status. A game moves from one to another only when it ends. */
export type ListStatus = "unfinished" | "won" | "lost";

function indexKeysOf(saved: SavedGame, { guestGameDays }: Settings): object {
  const { owner, api, id, game, deleted, uncounted, replacing } = saved;
  const expires = guestGameDays !== undefined && mayExpire(saved);
  // Filing it by the day means that playing moves it in the index at most once a day.
  const expiry = expires
    ? { pk3: EXPIRING, sk3: `${dayOf(game.updatedAt)}#${id.slice(0, 8)}` }
    : {};
  const forSweeper = deleted || uncounted || replacing ? unsettled(owner ?? id) : expiry;
  if (!owner || deleted) return forSweeper;
  const position = positionOf(game.createdAt, id);
  const list = `${owner}#${api}#${isOver(game) ? game.status : "unfinished"}`;
  return { ...forSweeper, ...ownedBy(owner, `${api}#${position}`), ...listedIn(list, position) };
}

/** A game with one try does not, since its player would get another. */
export function mayExpire({ owner, guest, claimed, kept, origin }: SavedGame): boolean {
  if (kept || KINDS[origin].forbids?.includes("delete")) return false;
  return !owner || owner === PUBLIC || guest === true || claimed === true;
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

/** Guests' games that were last played before this day. */
export async function* gamesIdleBefore(table: Table, day: string): AsyncGenerator<SavedGame> {
  for await (const key of table.query({
    index: SWEEPER_INDEX,
    partition: EXPIRING,
    between: ["0", day],
  })) {
    const item = await table.get<GameItem>(key);
    if (item && dayOf(item.updated) < day) yield fromItem(item);
  }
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

/** Has the sweeper remove the page, so that a function that plays moves needs no right to delete. */
export async function discardPage(table: Table, saved: SavedGame): Promise<void> {
  await table.put({ ...pageKey(saved), ...unsettled(saved.id) });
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
