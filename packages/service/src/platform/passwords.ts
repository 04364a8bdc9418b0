// Hashes and checks passwords, and limits how many wrong ones an address may try for a name.
import { randomBytes, randomUUID, type ScryptOptions, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import { MAX_WRONG_PASSWORDS, WRONG_PASSWORD_MINUTES } from "@minesweeper/contract";
import { addressOf } from "./address.ts";
import type { Request } from "./endpoint.ts";
import { ApiError, RetryableError } from "./errors.ts";
import { digest } from "./keys.ts";
import type { Platform } from "./platform.ts";
import { CONFLICT, retryOnConflict } from "./retry.ts";
import { FORMAT, type Key } from "./schema.ts";
import type { ScryptCost } from "./settings.ts";
import {
  allOf,
  anyOf,
  contains,
  hasFewer,
  IS_ABSENT,
  IS_READABLE,
  lacks,
  type Table,
} from "./table.ts";

/** A request that offers a password. Who sent it matters, since wrong ones are counted by address. */
export type PasswordAttempt = Request<{ readonly password: string }>;

const SALT_BYTES = 16;
const KEY_BYTES = 32;
const WINDOW_MS = WRONG_PASSWORD_MINUTES * 60_000;

const scryptAsync = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);

/** `scrypt$N$r$p$salt$key`. The cost is in it, so that raising the cost locks nobody out. */
export async function hashPassword(services: Platform, password: string): Promise<string> {
  const { N, r, p } = services.settings.passwordCost;
  const salt = randomBytes(SALT_BYTES);
  const key = await derive(services, password, salt, { N, r, p });
  return ["scrypt", N, r, p, salt.toString("base64"), key.toString("base64")].join("$");
}

/** Returns the holder if the password is theirs. `name` says whose it is, whether or not they exist. */
export async function checkPassword<Holder extends { readonly passwordHash: string }>(
  services: Platform,
  name: string,
  holder: Holder | undefined,
  attempt: PasswordAttempt,
): Promise<Holder> {
  // An attempt counts as wrong until it has been hashed, so parallel attempts get no extra tries.
  const key = {
    pk: `guesses#${digest(`${addressOf(attempt, services.settings)} ${name}`)}`,
    sk: "guesses",
  };
  const counted = await countAttempt(services, key);
  const isRight = await matches(services, attempt.body.password, holder?.passwordHash).catch(
    async (error) => {
      // The server was too busy to check it, so it was no wrong password.
      await removeAttempts(services.table, key, [counted]);
      throw error;
    },
  );
  if (!isRight || !holder) throw wrongCredentials();
  await removeAttempts(services.table, key, [counted]);
  return holder;
}

export function wrongCredentials(): ApiError {
  return new ApiError("wrong_credentials", "The username or the password is wrong.");
}

/** Without a hash it does the same work, so that the time taken does not tell which names exist. */
async function matches(
  services: Platform,
  password: string,
  hash: string | undefined,
): Promise<boolean> {
  if (hash === undefined) {
    await hashPassword(services, password);
    return false;
  }
  const [, N, r, p, salt = "", key = ""] = hash.split("$");
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  const derived = await derive(services, password, Buffer.from(salt, "base64"), cost);
  return timingSafeEqual(derived, Buffer.from(key, "base64"));
}

function derive(
  { hashing, deadline }: Platform,
  password: string,
  salt: Buffer,
  cost: ScryptCost,
): Promise<Buffer> {
  // Keyboards differ in how they spell an accented letter.
  const spelling = password.normalize("NFC");
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return hashing.run(deadline, () => scryptAsync(spelling, salt, KEY_BYTES, options));
}

// The recent attempts at one name from one address are stored as a set of `<time>#<random>`.

function countAttempt(services: Platform, key: Key): Promise<string> {
  const { table, clock } = services;
  const now = clock();
  const attempt = `${now}#${randomUUID()}`;

  return retryOnConflict<string>(services, async () => {
    if (await addAttempt(table, key, attempt)) return attempt;
    const attempts = [...((await table.get<{ guesses?: Set<string> }>(key))?.guesses ?? [])];
    const lapsed = attempts.filter((made) => lapsesAt(made) <= now);
    if (lapsed.length > 0) await removeAttempts(table, key, lapsed);
    if (attempts.length - lapsed.length < MAX_WRONG_PASSWORDS) return CONFLICT;

    const waitMs = Math.min(WINDOW_MS, ...attempts.map((made) => lapsesAt(made) - now));
    const retryAfterSeconds = Math.ceil(waitMs / 1000);
    const message = `Too many wrong passwords. Try again in ${retryAfterSeconds} seconds.`;
    throw new RetryableError("rate_limited", message, { retryAfterSeconds });
  });
}

function lapsesAt(attempt: string): number {
  return Number.parseInt(attempt, 10) + WINDOW_MS;
}

/** Checks for room and adds in one write, so that parallel attempts cannot slip by. */
async function addAttempt(table: Table, key: Key, attempt: string): Promise<boolean> {
  const hasRoom = anyOf(lacks("guesses"), hasFewer("guesses", MAX_WRONG_PASSWORDS));
  const isResent = contains("guesses", attempt);
  const outcome = await table.update(
    key,
    [
      { add: new Set([attempt]), to: "guesses" },
      { set: "format", to: FORMAT },
      { set: "ttl", to: Math.ceil(lapsesAt(attempt) / 1000) },
    ],
    anyOf(IS_ABSENT, allOf(IS_READABLE, anyOf(hasRoom, isResent))),
  );
  return outcome === "written";
}

async function removeAttempts(table: Table, key: Key, attempts: readonly string[]): Promise<void> {
  await table.update(key, [{ remove: new Set(attempts), from: "guesses" }], IS_READABLE);
}
