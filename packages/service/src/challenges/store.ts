// How a challenge is stored. Its boards share its partition. Each player in it has two items: a
// membership, which leads to their games, and an entry in the standings, which never goes.
import type { GameConfig } from "@minesweeper/engine";
import type { HiddenBoard } from "../games/hidden-board.ts";
import { ApiError } from "../platform/errors.ts";
import { sortable } from "../platform/keys.ts";
import { type List, positionOf } from "../platform/pagination.ts";
import {
  type Key,
  LIST_INDEX,
  listedIn,
  OWNER_INDEX,
  ownedBy,
  ownerPartition,
  UNOWNED,
} from "../platform/schema.ts";
import type { Range, Table } from "../platform/table.ts";
import type { BoardSet } from "./board-set.ts";

export interface Challenge {
  readonly id: string;
  readonly title?: string;
  readonly organiser: string;
  readonly config: GameConfig;
  readonly boards: number;
  /** The ids of the only players who may enter. */
  readonly players?: readonly string[];
  readonly seats?: Seats;
  readonly createdAt: number;
  /** Closing early moves it. */
  readonly closesAt: number;
  readonly deletedAt?: number;
  readonly revision?: string;
}

export interface Seats {
  readonly count: number;
  /** The ids of those who have entered. */
  readonly taken: readonly string[];
  /** Those of them whom nobody need wait for. */
  readonly finished: readonly string[];
}

export function challengeKey(id: string): Key {
  return { pk: `challenge#${id}`, sk: "challenge" };
}

export async function loadChallenge(
  table: Table,
  id: string,
): Promise<(Challenge & Key) | undefined> {
  const challenge = await table.get<Challenge>(challengeKey(id));
  return challenge?.deletedAt === undefined ? challenge : undefined;
}

export async function findChallenge(table: Table, id: string): Promise<Challenge & Key> {
  const challenge = await loadChallenge(table, id);
  if (!challenge) throw new ApiError("not_found", "No challenge has this id.");
  return challenge;
}

export function isClosed({ closesAt }: Challenge, at: number): boolean {
  return at >= closesAt;
}

export function boardOf({ id, config }: Challenge, board: number): HiddenBoard {
  const key = { pk: challengeKey(id).pk, sk: `board#${sortable(board)}` };
  return { name: `challenge ${id} ${board}`, key, config };
}

export function dealtBoards({ id }: Challenge): Range {
  return { partition: challengeKey(id).pk, between: ["board#", "board#~"] };
}

// Memberships

/** The organiser has one too, so that the challenge is in their list. */
export interface Membership {
  readonly challengeId: string;
  readonly playerId: string;
  readonly begun?: BoardSet;
  readonly revision?: string;
}

export function membershipKey(challengeId: string, playerId: string): Key {
  return { pk: `entrant#${challengeId}#${playerId}`, sk: "entrant" };
}

export function newMembership({ id, createdAt }: Challenge, playerId: string): Membership & Key {
  return {
    challengeId: id,
    playerId,
    ...membershipKey(id, playerId),
    ...ownedBy(playerId, `challenge#${positionOf(createdAt, id)}`),
    ...listedIn(`entrants#${id}`, playerId),
  };
}

export function membershipsIn({ id }: Challenge): Range {
  return { index: LIST_INDEX, partition: `entrants#${id}` };
}

/** Newest challenge first. */
export function membershipsOf(playerId: string): List {
  const partitions = [ownerPartition(playerId)];
  return { index: OWNER_INDEX, partitions, prefix: "challenge#", descending: true };
}

// Entries

export interface Entry {
  readonly challengeId: string;
  readonly playerId: string;
  readonly enteredAt: number;
  readonly played: number;
  readonly won: number;
  readonly totalMs: number;
  /** The boards whose results are in the totals, so that none is added twice. */
  readonly counted?: BoardSet;
  /** Its player has been deleted or banned. It stays, so that nobody can look at a board unseen. */
  readonly nameless?: true;
  readonly revision?: string;
}

/** Wins are counted down from here in a key, so that more of them sort first. */
const MOST_WINS = 1_000_000;

export function entryKey(challengeId: string, playerId: string): Key {
  return { pk: `entry#${challengeId}#${playerId}`, sk: "entry" };
}

/** Gives the entry its places in the indexes. */
export function listedEntry(entry: Entry): Entry {
  const { challengeId, playerId, won, totalMs, enteredAt, nameless } = entry;
  const tier = (nameless ? 2 : 1) * MOST_WINS - won;
  const order = `${sortable(tier)}#${sortable(totalMs)}#${positionOf(enteredAt, playerId)}`;
  return {
    ...entry,
    ...(nameless ? UNOWNED : ownedBy(playerId, `standing#challenge#${challengeId}`)),
    ...listedIn(`standings#${challengeId}`, order),
  };
}

/** Most wins first, then least time over them, then whoever entered first. The nameless follow. */
export function entriesIn(challenge: Challenge): List {
  return { index: LIST_INDEX, partitions: [entriesOf(challenge).partition], descending: false };
}

export function entriesOf({ id }: Challenge): Range {
  return { index: LIST_INDEX, partition: `standings#${id}` };
}
