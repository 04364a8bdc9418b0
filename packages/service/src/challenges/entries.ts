// A player's entry in a challenge's standings, and their wins in the standings of single boards.
import { cellCount, type Game, safeCellsOpen } from "@minesweeper/engine";
import { sortable } from "../platform/keys.ts";
import { type List, positionOf } from "../platform/pagination.ts";
import { type Key, LIST_INDEX, listedIn } from "../platform/schema.ts";
import type { Range, Table } from "../platform/table.ts";
import {
  type BoardNumbers,
  type BoardSet,
  hasBoard,
  numberOn,
  withBoard,
  withNumber,
} from "./board-set.ts";
import type { Challenge } from "./store.ts";

export interface Entry {
  readonly challengeId: string;
  readonly playerId: string;
  readonly enteredAt: number;
  readonly played: number;
  readonly won: number;
  readonly totalMs: number;
  /** In millionths of a board, over those that were lost and not won. */
  readonly progress?: number;
  /** The boards whose results are final, so that none is added twice. */
  readonly counted?: BoardSet;
  /** Those of them that count as lost because a merged guest had seen them. */
  readonly forfeited?: BoardSet;
  /** With several tries: the first win or else the furthest loss, and how many safe cells it opened. */
  readonly bestTry?: BoardNumbers;
  readonly bestOpened?: BoardNumbers;
  /** Its player has been deleted or banned. It stays, so that nobody can look at a board unseen. */
  readonly nameless?: true;
  /** It is being copied to the account that its guest was merged into, and takes no more results. */
  readonly moving?: true;
  readonly revision?: string;
}

export const WHOLE_BOARD = 1_000_000;

export function newEntry(challengeId: string, playerId: string, enteredAt: number): Entry {
  return { challengeId, playerId, enteredAt, played: 0, won: 0, totalMs: 0 };
}

/** Gives nothing if the entry holds this result already, or has no use for it. */
export function withResult(
  { tries = 1 }: Challenge,
  entry: Entry,
  board: number,
  attempt: number,
  game: Game,
): Entry | undefined {
  if (hasBoard(entry.counted, board)) return undefined;
  const isWon = game.status === "won";
  const isFinal = isWon || attempt === tries;
  const [opened, before] = [safeCellsOpen(game), numberOn(entry.bestOpened, board)];
  const isBest = opened > before || numberOn(entry.bestTry, board) === 0;
  if (!isBest && !isFinal) return undefined;

  const shareOf = (cells: number): number => Math.round((cells * WHOLE_BOARD) / safeCellsOf(game));
  const share = isWon ? 0 : shareOf(Math.max(opened, before));
  return {
    ...entry,
    progress: (entry.progress ?? 0) + share - shareOf(before),
    ...(isWon && { won: entry.won + 1, totalMs: entry.totalMs + game.elapsedMs }),
    ...(isFinal && { counted: withBoard(entry.counted, board) }),
    ...(isBest &&
      tries > 1 && {
        bestTry: withNumber(entry.bestTry, board, attempt),
        bestOpened: withNumber(entry.bestOpened, board, opened),
      }),
  };
}

/** For a challenge with several tries. `game` is any game on that board. */
export function hasWon(entry: Entry | undefined, board: number, game: Game): boolean {
  return numberOn(entry?.bestOpened, board) === safeCellsOf(game);
}

function safeCellsOf({ config }: Game): number {
  return cellCount(config) - config.mines;
}

export function entryKey(challengeId: string, playerId: string): Key {
  return { pk: `entry#${challengeId}#${playerId}`, sk: "entry" };
}

// A key counts down from these, so that more sorts first.
const MOST_WINS = 1_000_000;
const MOST_PROGRESS = 10_000 * WHOLE_BOARD;

/** Gives the entry its place in the standings. */
export function listedEntry(entry: Entry): Entry {
  const { challengeId, playerId, won, totalMs, progress, enteredAt, nameless } = entry;
  const wins = (nameless ? 2 : 1) * MOST_WINS - won;
  // An entry without progress leaves that part out. Its time of entry is larger than any such part, so it sorts last.
  const numbers = [wins, totalMs, ...(progress ? [MOST_PROGRESS - progress] : [])];
  const order = [...numbers.map(sortable), positionOf(enteredAt, playerId)].join("#");
  return { ...entry, ...listedIn(`standings#${challengeId}`, order) };
}

export function entriesOf({ id }: Challenge): Range {
  return { index: LIST_INDEX, partition: `standings#${id}` };
}

/** The whole standings, or the winners of one board. */
export function standingsOf(challenge: Challenge, board?: number): List {
  const partition =
    board === undefined ? entriesOf(challenge).partition : winnersOf(challenge.id, board);
  return { index: LIST_INDEX, partitions: [partition], descending: false };
}

// Wins. They share the partition of their entry.

export interface Win {
  readonly challengeId: string;
  readonly playerId: string;
  readonly board: number;
  readonly try: number;
  readonly elapsedMs: number;
  readonly wonAt: number;
}

function winnersOf(challengeId: string, board: number): string {
  return `winners#${challengeId}#${board}`;
}

export function winKey(challengeId: string, playerId: string, board: number): Key {
  return { pk: entryKey(challengeId, playerId).pk, sk: `win#${sortable(board)}` };
}

export async function saveWin(table: Table, win: Win): Promise<void> {
  const { challengeId, playerId, board, elapsedMs, wonAt } = win;
  const order = `${sortable(win.try)}#${sortable(elapsedMs)}#${positionOf(wonAt, playerId)}`;
  await table.put({
    ...win,
    ...winKey(challengeId, playerId, board),
    ...listedIn(winnersOf(challengeId, board), order),
  });
}

export function winsOf(table: Table, { pk }: Key): AsyncGenerator<(Win & Key)[]> {
  return table.pages<Win>({ partition: pk, between: ["win#", "win#~"], pageSize: 25 });
}

export async function removeWins(table: Table, entry: Key): Promise<void> {
  for await (const wins of winsOf(table, entry)) await table.deleteAll(wins);
}
