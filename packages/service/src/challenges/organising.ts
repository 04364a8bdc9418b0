// Making a challenge and closing it.
import { randomUUID } from "node:crypto";
import { CHALLENGE_DAYS, MAX_CHALLENGE_DAYS, quote } from "@minesweeper/contract";
import type { ChallengeSettings } from "@minesweeper/contract/challenges";
import { configOf, refuseBeside, SIZE_FIELDS } from "@minesweeper/contract/settings";
import { digestSeed, type GameConfig } from "@minesweeper/engine";
import { bestStart } from "@minesweeper/solver";
import { deal } from "../games/deal.ts";
import { ApiError } from "../platform/errors.ts";
import { jobDue, STRAGGLERS_MS } from "../platform/jobs.ts";
import { DAY_MS } from "../platform/keys.ts";
import { changeItem } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import { IS_ABSENT, lacks } from "../platform/table.ts";
import { idsOf } from "../players/names.ts";
import type { Player } from "../players/store.ts";
import type { Services } from "../services.ts";
import { checkLevels, saveLevels } from "./levels.ts";
import { type Challenge, challengeKey, findChallenge, isClosed, newMembership } from "./store.ts";

const MOST_NAMES_IN_ERROR = 10;

const WAYS = "Send width, height and mines, or a preset, or levels.";

export async function createChallenge(
  services: Services,
  organiser: Player,
  settings: ChallengeSettings,
): Promise<Challenge> {
  const { table, clock } = services;
  const { levels, seed, tries = 1, seats, players } = settings;
  if (
    organiser.kind === "guest" &&
    (levels || seed !== undefined || settings.closesAt === "never")
  ) {
    throw new ApiError(
      "forbidden",
      'levels, seed and closesAt "never" need an account, so a guest must sign up.',
    );
  }
  const createdAt = clock();
  const challenge: Challenge = {
    id: randomUUID(),
    title: settings.title || undefined,
    organiser: organiser.id,
    boards: levels?.length ?? settings.boards ?? 1,
    hasLevels: levels && true,
    seed: seed === undefined ? undefined : digestSeed(seed),
    tries: tries > 1 ? tries : undefined,
    createdAt,
    closesAt: closingTime(settings.closesAt, createdAt),
    players: players && (await idsOfAll(services, players)),
    seats: seats ? { count: seats, taken: [], finished: [] } : undefined,
    config: await checkBoards(services, settings),
  };

  const key = challengeKey(challenge.id);
  if (levels) {
    // Until all its levels are stored it counts as deleted, so that a failure leaves nothing behind.
    const job = jobDue("remove-challenge", createdAt + STRAGGLERS_MS);
    await table.put({ ...challenge, deletedAt: createdAt, ...job, ...key }, IS_ABSENT);
    await saveLevels(services, challenge, levels);
  }
  // The membership goes first, so that no failure leaves a challenge that its organiser cannot find.
  // The id is new, so either write can be refused only by an earlier try of its own.
  await table.revise(newMembership(challenge, organiser.id));
  await table.put({ ...challenge, ...key, revision: "new" }, lacks("revision"));
  return challenge;
}

async function checkBoards(services: Services, settings: ChallengeSettings): Promise<GameConfig> {
  if (settings.levels) {
    refuseBeside(
      "levels",
      settings,
      [...SIZE_FIELDS, "preset", "boards", "seed", "difficulty"],
      WAYS,
    );
    return checkLevels(services, settings.levels, settings.noGuess ?? false);
  }
  const config = configOf(settings, WAYS);
  const start = bestStart(config);
  // A trial board is thrown away. If there is none to be had, the organiser hears it, not the entrants.
  if (config.noGuess) await deal(services, { config, first: start });
  return { ...config, start };
}

function closingTime(wanted: ChallengeSettings["closesAt"], now: number): number | undefined {
  if (wanted === "never") return undefined;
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
