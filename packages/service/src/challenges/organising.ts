// Making a challenge, showing it and closing it.
import { randomUUID } from "node:crypto";
import { CHALLENGE_DAYS, MAX_CHALLENGE_DAYS, quote } from "@minesweeper/contract";
import type {
  ChallengeAnswer,
  ChallengePage,
  ChallengeSettings,
  ListedChallenge,
} from "@minesweeper/contract/challenges";
import type { Export } from "@minesweeper/contract/players";
import { bestStart } from "@minesweeper/solver";
import { configOf } from "../games/config.ts";
import { dealBoard } from "../games/deal.ts";
import { ApiError } from "../platform/errors.ts";
import { DAY_MS } from "../platform/keys.ts";
import { type PageRequest, readPage } from "../platform/pagination.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import type { Services } from "../services.ts";
import {
  type Challenge,
  challengeKey,
  type Entry,
  entryKey,
  findChallenge,
  isClosed,
  loadChallenge,
  type Membership,
  membershipsOf,
  newMembership,
} from "./store.ts";

const MOST_NAMES_IN_ERROR = 10;

export async function createChallenge(
  services: Services,
  organiser: string,
  settings: ChallengeSettings,
): Promise<Challenge> {
  const { table, clock, compute, deadline } = services;
  const createdAt = clock();
  const config = configOf(settings);
  const start = bestStart(config);
  const challenge: Challenge = {
    id: randomUUID(),
    title: settings.title || undefined,
    organiser,
    config: { ...config, start },
    boards: settings.boards ?? 1,
    createdAt,
    closesAt: closingTime(settings.closesAt, createdAt),
    players: settings.players && (await idsOfAll(services, settings.players)),
    seats: settings.seats ? { count: settings.seats, taken: [], finished: [] } : undefined,
  };
  // A trial board is thrown away. If there is none to be had, the organiser hears it, not the entrants.
  if (config.noGuess) await compute(dealBoard, { config, first: start }, deadline);

  // The membership goes first, so that no failure leaves a challenge that its organiser cannot find.
  // The id is new, so either write can be refused only by an earlier try of its own.
  await table.revise(newMembership(challenge, organiser));
  await table.revise({ ...challenge, ...challengeKey(challenge.id) });
  return challenge;
}

function closingTime(wanted: number | undefined, now: number): number {
  if (wanted === undefined) return now + CHALLENGE_DAYS * DAY_MS;
  if (wanted > now && wanted <= now + MAX_CHALLENGE_DAYS * DAY_MS) return wanted;
  throw new ApiError(
    "invalid_request",
    `closesAt must be within the next ${MAX_CHALLENGE_DAYS} days; received ${new Date(wanted).toISOString()}.`,
  );
}

async function idsOfAll(services: Services, names: readonly string[]): Promise<string[]> {
  if (names.length === 0) {
    throw new ApiError("invalid_request", "players is empty. Leave it out to let anyone play.");
  }
  const ids = await services.idsOf(services, names);
  const unknown = [...new Set(names)].filter((name) => !ids.has(name));
  if (unknown.length === 0) return [...new Set(ids.values())];
  const listed = unknown.slice(0, MOST_NAMES_IN_ERROR).map(quote).join(", ");
  const more = unknown.length - MOST_NAMES_IN_ERROR;
  throw new ApiError(
    "invalid_request",
    `players must all exist, and nobody is called ${listed}${more > 0 ? ` or ${more} more` : ""}.`,
  );
}

export async function findOwnChallenge(
  { table }: Services,
  id: string,
  caller: string,
): Promise<Challenge & Key> {
  const challenge = await findChallenge(table, id);
  if (challenge.organiser === caller) return challenge;
  throw new ApiError("forbidden", "Only its organiser may close or delete a challenge.");
}

export function closeChallenge(services: Services, id: string, caller: string): Promise<Challenge> {
  return retryOnConflict<Challenge>(services, async () => {
    const challenge = await findOwnChallenge(services, id, caller);
    const now = services.clock();
    if (isClosed(challenge, now)) return challenge;
    const closed = { ...challenge, closesAt: now };
    return (await services.table.revise(closed)) ? closed : CONFLICT;
  });
}

export async function challengeAnswer(
  services: Services,
  challenge: Challenge,
): Promise<ChallengeAnswer> {
  const { organiser, players } = challenge;
  const names = await services.namesOf(services, [organiser, ...(players ?? [])]);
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
  const names = await services.namesOf(services, organisers);
  return { challenges: found.map((challenge) => listed(challenge, names, clock())), nextCursor };
}

export async function exportMembership(
  services: Services,
  { challengeId, playerId }: Membership,
): Promise<Partial<Pick<Export, "challenges" | "standings">>> {
  const challenge = await loadChallenge(services.table, challengeId);
  if (!challenge) return {};
  const entry = await services.table.get<Entry>(entryKey(challengeId, playerId));
  const names = await services.namesOf(services, [challenge.organiser]);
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
    gameConfig: challenge.config,
    boards: challenge.boards,
    seats: challenge.seats?.count,
    seatsTaken: challenge.seats?.taken.length,
    createdAt: new Date(challenge.createdAt).toISOString(),
    closesAt: new Date(challenge.closesAt).toISOString(),
    closed: isClosed(challenge, now),
  };
}

function namedPlayer(playerId: string, names: Names): ListedChallenge["organiser"] {
  const username = names.get(playerId);
  return username === undefined ? null : { playerId, username };
}
