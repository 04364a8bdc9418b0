// Finds out from the Authorization header who is calling, as far as the route asks for that.
import { createHash, timingSafeEqual } from "node:crypto";
import { GUEST_TOKEN_PREFIX, type Route } from "@minesweeper/contract";
import { ApiError } from "./errors.ts";
import type { Caller, Platform } from "./platform.ts";
import type { Settings } from "./settings.ts";

/** A proxy that asks for a password of its own passes the header on, though it is not meant for us. */
const PROXY_LOGIN = /^(basic|digest|negotiate|ntlm) .*/i;

/** A bad token is refused even where none is needed, or a game meant as private would be public. */
export async function sessionOf(
  services: Platform,
  { token: need }: Route,
  authorization = "",
): Promise<Caller | undefined> {
  const header = authorization.trim().replace(PROXY_LOGIN, "");
  const token = bearerOf(header);
  if (need === "ignored" || (need === undefined && !header)) return undefined;
  if (need === "guest" && !token?.startsWith(GUEST_TOKEN_PREFIX)) return undefined;

  if (need === "operator") {
    if (isOperator(services.settings, header)) return undefined;
    throw new ApiError("unauthorized", 'The Authorization header must be "Bearer <operator key>".');
  }
  if (!token)
    throw new ApiError("unauthorized", 'The Authorization header must be "Bearer <token>".');
  return services.authenticate(services, token);
}

export function hashOfKey(key: string): string {
  return createHash("sha256").update(key).digest("hex");
}

export function isOperator({ adminKeyHash }: Settings, authorization = ""): boolean {
  const key = bearerOf(authorization);
  return (
    !!adminKeyHash &&
    !!key &&
    timingSafeEqual(Buffer.from(hashOfKey(key)), Buffer.from(adminKeyHash))
  );
}

function bearerOf(authorization: string): string | undefined {
  return /^bearer +(\S+)$/i.exec(authorization.trim())?.[1];
}
