// Signing in with an ID token from the OpenID Connect provider that the settings name.
import type { SessionAnswer } from "@minesweeper/contract/players";
import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from "jose";
import { ApiError, RetryableError } from "../platform/errors.ts";
import { digest } from "../platform/keys.ts";
import type { Platform } from "../platform/platform.ts";
import type { Key } from "../platform/schema.ts";
import type { Settings } from "../platform/settings.ts";
import { withMadeUpName } from "./names.ts";
import { type Pointer, takePointer } from "./pointers.ts";
import { checkOffered, checkToken, type Session, startSession } from "./sessions.ts";
import { createPlayer, loadPlayer, type Player } from "./store.ts";

const CLOCK_TOLERANCE_SECONDS = 30;
/** A token with an unknown key makes us fetch the keys again, but no more often than this. */
const BETWEEN_FETCHES_MS = 1000;

/** Another request has just linked the identity to a player. */
class AlreadyLinked extends Error {}

/** A subject that is new takes over the caller's guest, if there is one. */
export async function signInWithOidc(
  services: Platform,
  idToken: string,
  guest: Session | undefined,
): Promise<SessionAnswer> {
  checkOffered(services, "oidc");
  const identity = await identityOf(services, idToken);
  while (true) {
    const known = await playerWith(services, identity);
    if (known) return startSession(services, known, (player) => player);
    try {
      return await link(services, identity, guest);
    } catch (error) {
      // A second copy of this request may also have got there first, which ends the guest's token.
      const isLinked = error instanceof ApiError && (await playerWith(services, identity));
      if (!(error instanceof AlreadyLinked || isLinked)) throw error;
    }
  }
}

async function link(services: Platform, identity: string, guest?: Session): Promise<SessionAnswer> {
  return startSession(services, guest?.player ?? (await createPlayer(services)), async (player) => {
    if (guest) checkToken(services, player, guest.token);
    const named = guest ? player : await withMadeUpName(services, player);
    const isHeld = (_: Pointer, holder?: Player): boolean => holder?.identity === identity;
    if (!(await takePointer(services, keyOf(identity), player, isHeld))) throw new AlreadyLinked();
    return { ...named, kind: "oidc", identity, tokens: [] };
  });
}

async function playerWith({ table }: Platform, identity: string): Promise<Player | undefined> {
  const pointer = await table.get<Pointer>(keyOf(identity));
  const player = pointer && (await loadPlayer(table, pointer.id));
  return player?.identity === identity ? player : undefined;
}

function keyOf(identity: string): Key {
  return { pk: `identity#${identity}`, sk: "identity" };
}

/** Checks an ID token, and gives the digest of whom it names. */
export async function identityOf(
  { settings, clock }: Platform,
  idToken: string,
  maxTokenAge?: number,
): Promise<string> {
  if (!settings.oidc) throw new ApiError("forbidden", "This server has no identity provider.");
  const { issuer, audiences } = settings.oidc;
  try {
    const { payload } = await jwtVerify(idToken, keysOf(settings, issuer), {
      issuer,
      audience: [...audiences],
      requiredClaims: ["sub", "exp"],
      maxTokenAge,
      currentDate: new Date(clock()),
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
    });
    // All whose tokens named nobody would share one account.
    if (typeof payload.sub !== "string" || !payload.sub.trim()) {
      throw new ApiError("wrong_credentials", 'idToken is refused: its "sub" claim names nobody.');
    }
    return digest(JSON.stringify([issuer, payload.sub]));
  } catch (error) {
    if (!(error instanceof errors.JOSEError)) throw error;
    throw new ApiError("wrong_credentials", `idToken is refused: ${error.message}.`);
  }
}

/** jose keeps a key set for ten minutes, so there is one of these for each issuer. */
const keySets = new Map<string, JWTVerifyGetKey>();
const FAULTS_OF_THE_TOKEN = [
  errors.JWKSNoMatchingKey,
  errors.JWKSMultipleMatchingKeys,
  errors.JOSENotSupported,
];

function keysOf({ outsideCallMs }: Settings, issuer: string): JWTVerifyGetKey {
  return async (header, token) => {
    try {
      const keys = keySets.get(issuer) ?? (await discoverKeys(issuer, outsideCallMs));
      keySets.set(issuer, keys);
      return await keys(header, token);
    } catch (cause) {
      if (FAULTS_OF_THE_TOKEN.some((fault) => cause instanceof fault)) throw cause;
      keySets.delete(issuer);
      const message = "The identity provider did not give its keys, so idToken cannot be checked.";
      throw new RetryableError("unavailable", message, { cause });
    }
  };
}

async function discoverKeys(issuer: string, timeoutDuration: number): Promise<JWTVerifyGetKey> {
  const url = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const answer = await fetch(url, { signal: AbortSignal.timeout(timeoutDuration) });
  const { jwks_uri } = (await answer.json()) as { jwks_uri: string };
  return createRemoteJWKSet(new URL(jwks_uri), {
    timeoutDuration,
    cooldownDuration: BETWEEN_FETCHES_MS,
  });
}
