// Who is playing: a visitor becomes a guest, and a guest becomes an account or is merged into one.
import { hasCode, type Profile, type SessionAnswer } from "@minesweeper/client";
import { signal } from "@preact/signals";
import { DAY_MS } from "./daily.ts";
import { server, serverAs, session } from "./server.ts";

/** It is true until the server has said otherwise. */
export const takesGuests = signal(true);

let becomingGuest: Promise<void> | undefined;

/** Makes a visitor a guest. On a server that takes no guests it rejects with `forbidden`. */
export async function ensurePlayer(): Promise<void> {
  if (session.peek()) return;
  becomingGuest ??= becomeGuest().finally(() => {
    becomingGuest = undefined;
  });
  await becomingGuest;
}

async function becomeGuest(): Promise<void> {
  try {
    const guest = await serverAs(undefined).playAsGuest();
    // Another tab, or signing in, may have been quicker.
    session.value ??= guest;
  } catch (error) {
    if (hasCode(error, "forbidden")) takesGuests.value = false;
    if (!session.peek()) throw error;
  }
}

/** A guest becomes the account, and so keeps all that it has. */
export async function signUp(username: string, password: string): Promise<void> {
  await enter(await server.signUp(username, password));
}

export async function signIn(username: string, password: string): Promise<void> {
  await enter(await serverAs(undefined).signIn(username, password));
}

/** The page goes on as the guest until the account has all that the guest had. */
async function enter(account: SessionAnswer): Promise<void> {
  const guest = session.peek();
  if (guest?.kind === "guest" && guest.playerId !== account.playerId) {
    try {
      await serverAs(account.token).mergeGuest(guest.token);
    } catch (error) {
      // A guest who has expired or is banned has nothing to bring.
      if (!hasCode(error, "forbidden")) throw error;
    }
  }
  session.value = account;
}

/** The name may have been changed, here, on another device or by an operator. */
export async function withCurrentName(asking: Promise<Profile>): Promise<Profile> {
  const { token } = session.value ?? {};
  const profile = await asking;
  const { playerId, username, kind } = profile;
  const held = session.value;
  if (held && held.token === token && (held.username !== username || !held.playerId)) {
    session.value = { ...held, playerId, username, kind };
  }
  return profile;
}

export async function signOut(): Promise<void> {
  // Even if the server cannot be told, this browser forgets the token.
  await server.signOut().catch(() => {});
  session.value = null;
}

export async function deleteAccount(password?: string): Promise<void> {
  await server.deleteAccount(password);
  session.value = null;
}

/** Renews an ageing token, so that a regular player never has to sign in again. */
export function keepSignedIn(): void {
  renewIfAgeing();
  // An installed app can stay open for months.
  document.addEventListener("visibilitychange", () => document.hidden || renewIfAgeing());
}

let isRenewing = false;

async function renewIfAgeing(): Promise<void> {
  const held = session.peek();
  if (!held || isRenewing) return;
  const renewWithinMs = (held.kind === "guest" ? 335 : 15) * DAY_MS;
  isRenewing = true;
  try {
    if (Date.parse(held.expiresAt) - Date.now() < renewWithinMs) {
      const renewed = await serverAs(held.token).renewToken();
      if (session.peek()?.token === held.token) session.value = renewed;
    }
    // Version 1.0 kept a session without the player's id.
    else if (!held.playerId) await withCurrentName(server.me());
  } catch {
    // The next visit tries again.
  }
  isRenewing = false;
}
