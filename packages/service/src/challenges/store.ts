// How a challenge is stored. Its boards share its partition. Each player in it has a membership,
// which leads to their games, and an entry in the standings.
import { digestSeed, type GameConfig } from "@minesweeper/engine";
import type { GameKey } from "../games/game.ts";
import { gameKeyOn, type HiddenBoard } from "../games/hidden-board.ts";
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
} from "../platform/schema.ts";
import type { Range, Table } from "../platform/table.ts";
import { type BoardNumbers, type BoardSet, hasBoard, numberOn } from "./board-set.ts";

export interface Challenge {
  readonly id: string;
  readonly title?: string;
  readonly organiser: string;
  /** Its organiser has been deleted or banned, which takes the titles of its levels for good. */
  readonly untitled?: true;
  /** With levels, that of the first. */
  readonly config: GameConfig;
  readonly boards: number;
  /** Its organiser has designed the boards, so all are stored from the start. */
  readonly hasLevels?: true;
  /** The digest of the organiser's seed. */
  readonly seed?: Uint8Array;
  /** At each board, if there are several. */
  readonly tries?: number;
  /** The ids of the only players who may enter. */
  readonly players?: readonly string[];
  readonly seats?: Seats;
  readonly createdAt: number;
  /** Closing early moves it. Without one, it stays open. */
  readonly closesAt?: number;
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

export function isClosed({ closesAt = Infinity }: Challenge, at: number): boolean {
  return at >= closesAt;
}

export function isDealtByOrganiser({ hasLevels, seed }: Challenge): boolean {
  return Boolean(hasLevels || seed);
}

// Boards

export function checkBoard(
  { boards }: Challenge,
  board: number,
  code: "invalid_request" | "not_found",
): void {
  if (board < boards) return;
  throw new ApiError(
    code,
    `board must be from 0 to ${boards - 1} in this challenge; received ${board}.`,
  );
}

/** Each try has a name of its own, and so a game of its own. */
export function boardOf({ id, config, seed }: Challenge, board: number, attempt = 1): HiddenBoard {
  return {
    name: attempt === 1 ? `challenge ${id} ${board}` : `challenge ${id} ${board} try ${attempt}`,
    key: { pk: challengeKey(id).pk, sk: `board#${sortable(board)}` },
    config,
    seed: seed && digestSeed(`${Buffer.from(seed).toString("hex")} ${board}`),
  };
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
  /** How many tries were begun after the first. */
  readonly retries?: BoardNumbers;
  readonly guests?: readonly MergedGuest[];
  readonly revision?: string;
}

/** A guest who had entered, and was then merged into this player. Their games have kept their ids. */
export interface MergedGuest extends Pick<Membership, "playerId" | "retries"> {
  /** The boards that only the guest had begun. The player's games there are the guest's. */
  readonly boards?: BoardSet;
  /** The player had not entered, so the guest's entry is theirs now. */
  readonly isEntrant?: true;
}

export function triesBegun(
  membership: Pick<Membership, "begun" | "retries"> | undefined,
  board: number,
): number {
  return hasBoard(membership?.begun, board) ? numberOn(membership?.retries, board) + 1 : 0;
}

/** The player from whose id the ids of a member's games on this board follow. */
export function holderOf(
  { playerId, guests }: Pick<Membership, "playerId" | "guests">,
  board: number,
): string {
  return guests?.find(({ boards }) => hasBoard(boards, board))?.playerId ?? playerId;
}

export function gameKeyIn(
  challenge: Challenge,
  membership: Pick<Membership, "playerId" | "guests">,
  board: number,
  attempt: number,
): GameKey {
  return gameKeyOn(boardOf(challenge, board, attempt), holderOf(membership, board));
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
