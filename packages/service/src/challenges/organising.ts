// Making a challenge and closing it.
import { randomUUID } from "node:crypto";
import { CHALLENGE_DAYS, MAX_CHALLENGE_DAYS, quote } from "@minesweeper/contract";
import type { ChallengeSettings } from "@minesweeper/contract/challenges";
import { configOf } from "@minesweeper/contract/settings";
import { bestStart } from "@minesweeper/solver";
import { dealBoard } from "../games/deal.ts";
import { ApiError } from "../platform/errors.ts";
import { DAY_MS } from "../platform/keys.ts";
import { changeItem } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import { idsOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { type Challenge, challengeKey, findChallenge, isClosed, newMembership } from "./store.ts";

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
  const ids = await idsOf(services, names);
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

export async function closeChallenge(
  services: Services,
  found: Challenge & Key,
): Promise<Challenge> {
  const close = (challenge?: Challenge): Challenge | undefined => {
    const now = services.clock();
    return challenge && !isClosed(challenge, now) ? { ...challenge, closesAt: now } : undefined;
  };
  return (await changeItem<Challenge>(services, found, close, found)) ?? found;
}
