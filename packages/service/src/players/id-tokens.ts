// Checks the ID tokens of the OpenID Connect providers that the settings name.
import { createRemoteJWKSet, decodeJwt, errors, type JWTVerifyGetKey, jwtVerify } from "jose";
import { ApiError, RetryableError } from "../platform/errors.ts";
import { digest } from "../platform/keys.ts";
import type { Platform } from "../platform/platform.ts";
import type { Settings } from "../platform/settings.ts";

const CLOCK_TOLERANCE_SECONDS = 30;
/** A token with an unknown key makes us fetch the keys again, but no more often than this. */
const BETWEEN_FETCHES_MS = 1000;

const COGNITO = /^https:\/\/(?:issuer-)?(cognito-idp\.[\w-]+\.amazonaws\.com\/[\w-]+)$/;
const GOOGLE = ["https://accounts.google.com", "accounts.google.com"];

/** Cognito and Google each have two ways to write one issuer. The given one comes first. */
function formsOf(issuer: string): string[] {
  const pool = COGNITO.exec(issuer)?.[1];
  const forms = pool ? [`https://${pool}`, `https://issuer-${pool}`] : GOOGLE;
  return forms.includes(issuer) ? [issuer, ...forms.filter((form) => form !== issuer)] : [issuer];
}

/**
 * Checks an ID token, and gives the digests of whom it names: one for each form of its issuer, since a
 * player is stored under the form that the settings had when they first signed in.
 */
export async function identitiesOf(
  { settings, clock }: Platform,
  idToken: string,
  maxTokenAge?: number,
): Promise<[string, ...string[]]> {
  if (!settings.oidc) throw new ApiError("forbidden", "This server has no identity provider.");
  const { issuers, audiences } = settings.oidc;
  try {
    const { iss = "" } = decodeJwt(idToken);
    const forms = issuers.map(formsOf).find((forms) => forms.includes(iss));
    if (!forms) throw refusal('its "iss" claim is no provider of this server');
    const { payload } = await jwtVerify(idToken, keysOf(settings, iss), {
      issuer: iss,
      audience: [...audiences],
      requiredClaims: ["sub", "exp"],
      maxTokenAge,
      currentDate: new Date(clock()),
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
    });
    // All whose tokens named nobody would share one account.
    if (typeof payload.sub !== "string" || !payload.sub.trim())
      throw refusal('its "sub" claim names nobody');
    return forms.map((form) => digest(JSON.stringify([form, payload.sub]))) as [
      string,
      ...string[],
    ];
  } catch (error) {
    throw error instanceof errors.JOSEError ? refusal(error.message) : error;
  }
}

function refusal(reason: string): ApiError {
  return new ApiError("wrong_credentials", `idToken is refused: ${reason}.`);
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
  const base = URL.canParse(issuer) ? issuer : `https://${issuer}`;
  const url = `${base.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const answer = await fetch(url, { signal: AbortSignal.timeout(timeoutDuration) });
  const { jwks_uri } = (await answer.json()) as { jwks_uri: string };
  return createRemoteJWKSet(new URL(jwks_uri), {
    timeoutDuration,
    cooldownDuration: BETWEEN_FETCHES_MS,
  });
}
