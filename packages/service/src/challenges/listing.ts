// Showing a challenge: by itself, in a player's list, and in their export.
import type {
  ChallengeAnswer,
  ChallengePage,
  ListedChallenge,
} from "@minesweeper/contract/challenges";
import { type PageRequest, readPage } from "../platform/pagination.ts";
import { currentIds, namesOf } from "../players/names.ts";
import type { ExportPart, Services } from "../services.ts";
import { type Entry, entryKey } from "./entries.ts";
import {
  type Challenge,
  challengeKey,
  isClosed,
  isDealtByOrganiser,
  loadChallenge,
  type Membership,
  membershipsOf,
} from "./store.ts";

export async function challengeAnswer(
  services: Services,
  challenge: Challenge,
): Promise<ChallengeAnswer> {
  const { organiser } = challenge;
  const players = challenge.players && (await currentIds(services, challenge.players));
  const names = await namesOf(services, [organiser, ...(players ?? [])]);
  return {
    ...listed(challenge, names, services.clock()),
    players: players?.flatMap((id) => namedPlayer(id, names) ?? []),
  };
}

export async function listChallenges(
  services: Services,
  playerId: string,
  page: PageRequest,
): Promise<ChallengePage> {
  const { table, clock } = services;
  const { entries: ids, nextCursor } = await readPage<Membership, string>(
    table,
    membershipsOf(playerId),
    page,
    ({ challengeId }) => challengeId,
  );
  const found = (await table.getAll<Challenge>(ids.map(challengeKey)))
    .filter(({ deletedAt }) => deletedAt === undefined)
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  const organisers = found.map(({ organiser }) => organiser);
  const names = await namesOf(services, organisers);
  return { challenges: found.map((challenge) => listed(challenge, names, clock())), nextCursor };
}

export async function exportMembership(
  services: Services,
  { challengeId, playerId }: Membership,
): Promise<ExportPart> {
  const challenge = await loadChallenge(services.table, challengeId);
  if (!challenge) return {};
  const entry = await services.table.get<Entry>(entryKey(challengeId, playerId));
  const names = await namesOf(services, [challenge.organiser]);
  const totals = entry && { played: entry.played, won: entry.won, totalMs: entry.totalMs };
  return {
    challenges: [listed(challenge, names, services.clock())],
    standings: totals && [{ board: "challenge", challengeId, ...totals }],
  };
}

type Names = ReadonlyMap<string, string>;

function listed(challenge: Challenge, names: Names, now: number): ListedChallenge {
  const organiser = namedPlayer(challenge.organiser, names);
  return {
    challengeId: challenge.id,
    title: organiser && (challenge.title ?? null),
    organiser,
    dealtBy: isDealtByOrganiser(challenge) ? "organiser" : "server",
    gameConfig: challenge.config,
    boards: challenge.boards,
    tries: challenge.tries ?? 1,
    seats: challenge.seats?.count,
    seatsTaken: challenge.seats?.taken.length,
    createdAt: new Date(challenge.createdAt).toISOString(),
    closesAt: challenge.closesAt === undefined ? null : new Date(challenge.closesAt).toISOString(),
    closed: isClosed(challenge, now),
  };
}

function namedPlayer(playerId: string, names: Names): ListedChallenge["organiser"] {
  const username = names.get(playerId);
  return username === undefined ? null : { playerId, username };
}
