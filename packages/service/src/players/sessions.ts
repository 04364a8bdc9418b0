// A token is a prefix, the player's id and a random secret, so one read can check it. The player's
// item holds only the hashes of their tokens.
import { randomBytes } from "node:crypto";
import {
  GUEST_TOKEN_DAYS,
  GUEST_TOKEN_PREFIX,
  MAX_SESSIONS,
  type PlayerKind,
  TOKEN_DAYS,
} from "@minesweeper/contract";
import type { SessionAnswer } from "@minesweeper/contract/players";
import { playerOfOldToken } from "../migrations/accounts.ts";
import { ApiError } from "../platform/errors.ts";
import { DAY_MS, digest } from "../platform/keys.ts";
import { log, withoutMessage } from "../platform/log.ts";
import type { Platform } from "../platform/platform.ts";
import { noteActivity } from "./activity.ts";
import { withMadeUpName } from "./names.ts";
import { changePlayer, createPlayer, loadPlayer, type Player, type StoredToken } from "./store.ts";

/** A caller who has shown a live token. */
export interface Session {
  readonly player: Player;
  readonly token: string;
}

const TOKEN = /^[gp]_([\w-]{16})_[\w-]{43}$/;
/** A traded token works this much longer, for requests under way and for a caller who misses the answer. */
const GRACE_MS = 60_000;

export async function authenticate(services: Platform, token: string): Promise<Session> {
  const { table } = services;
  const id = playerIdIn(token);
  const player = await (id ? loadPlayer(table, id) : playerOfOldToken<Player>(table, token));
  if (!player) throw badToken();
  checkToken(services, player, token);
  return { player, token };
}

/** The player that a token names, whether or not it is theirs. */
export function playerIdIn(token: string): string | undefined {
  return TOKEN.exec(token)?.[1];
}

/** An edit calls this too, since the token may have ended while its request was under way. */
export function checkToken(services: Platform, player: Player, token: string): void {
  if (!holdsToken(services, player, token)) throw badToken();
  checkNotBanned(player);
}

export function holdsToken(
  { clock }: Platform,
  { tokens }: Pick<Player, "tokens">,
  token: string,
): boolean {
  const hash = digest(token);
  return tokens.some((held) => held.hash === hash && held.expires > clock());
}

/** A session lasts from a sign-in to its sign-out, through all the tokens that it has meanwhile. */
export function sessionIdOf({ player, token }: Session): string {
  const hash = digest(token);
  return player.tokens.find((held) => held.hash === hash)?.session ?? hash;
}

export function hasSession({ tokens }: Player, id: string): boolean {
  return tokens.some(({ hash, session = hash }) => session === id);
}

function checkNotBanned({ bannedAt }: Player): void {
  if (bannedAt !== undefined) throw new ApiError("banned", "An operator has banned this player.");
}

export function checkOffered({ settings: { signIn } }: Platform, kind: PlayerKind): void {
  if (signIn.includes(kind)) return;
  const message = `This server does not offer ${kind} sign-in, only ${signIn.join(" and ")}.`;
  throw new ApiError("forbidden", message);
}

/** Gives the player a new token. `prepare` can refuse that, or change the player in the same write. */
export async function startSession(
  services: Platform,
  loaded: Player,
  prepare: (player: Player, successor: string) => Player | Promise<Player>,
  { isGuest, continues }: { readonly isGuest?: true; readonly continues?: Session } = {},
): Promise<SessionAnswer> {
  const now = services.clock();
  const [prefix, days] = isGuest ? [GUEST_TOKEN_PREFIX, GUEST_TOKEN_DAYS] : ["p_", TOKEN_DAYS];
  const token = `${prefix}${loaded.id}_${randomBytes(32).toString("base64url")}`;
  const session = continues && sessionIdOf(continues);
  const stored = { hash: digest(token), expires: now + days * DAY_MS, session };

  const saved = await changePlayer(services, loaded, async (player) => {
    if (player.tokens.some(({ hash }) => hash === stored.hash)) return undefined;
    const prepared = await prepare(player, stored.hash);
    if (player.deletedAt !== undefined) throw badToken();
    checkNotBanned(player);
    const live = prepared.tokens.filter(({ expires }) => expires > now);
    return { ...prepared, tokens: [...live, stored].slice(-MAX_SESSIONS) };
  });
  // Only a player who is being made has no name.
  if (!loaded.username) await noteNewPlayer(services, saved);
  return answerOf(saved, token, stored.expires);
}

/** The player is made by now, and must get their token even if they go uncounted. */
async function noteNewPlayer(services: Platform, { id, created }: Player): Promise<void> {
  services.count("NewPlayers");
  await noteActivity(services, { id, playerId: id, what: "joined", at: created }).catch((error) =>
    log.warn("player not counted", { failure: withoutMessage(error) }),
  );
}

function answerOf({ id, username, kind }: Player, token: string, expires: number): SessionAnswer {
  return { playerId: id, username, kind, token, expiresAt: new Date(expires).toISOString() };
}

export async function startGuest(services: Platform): Promise<SessionAnswer> {
  checkOffered(services, "guest");
  const name = (player: Player): Promise<Player> => withMadeUpName(services, player);
  return startSession(services, await createPlayer(services), name, { isGuest: true });
}

/** Trades a live token for a fresh one. */
export function renewSession(services: Platform, session: Session): Promise<SessionAnswer> {
  const { player: loaded, token } = session;
  if (loaded.kind === "guest") return extendToken(services, session);
  const trade = (player: Player, successor: string): Player => {
    checkToken(services, player, token);
    return withToken(player, token, (held) => ({
      ...held,
      expires: Math.min(held.expires, services.clock() + GRACE_MS),
      successors: [...(held.successors ?? []), successor],
    }));
  };
  return startSession(services, loaded, trade, { continues: session });
}

/** A guest keeps their token, because one who missed the answer to a trade could never get back in. */
async function extendToken(
  services: Platform,
  { player: loaded, token }: Session,
): Promise<SessionAnswer> {
  const expires = services.clock() + GUEST_TOKEN_DAYS * DAY_MS;
  const saved = await changePlayer(services, loaded, (player) => {
    checkToken(services, player, token);
    return withToken(player, token, (held) => ({ ...held, expires }));
  });
  return answerOf(saved, token, expires);
}

function withToken(
  player: Player,
  token: string,
  edit: (held: StoredToken) => StoredToken,
): Player {
  const hash = digest(token);
  return {
    ...player,
    tokens: player.tokens.map((held) => (held.hash === hash ? edit(held) : held)),
  };
}

/** The tokens that were traded for this one end too, or one of them could be traded again. */
export async function signOut(
  services: Platform,
  { player: loaded, token }: Session,
): Promise<void> {
  await changePlayer(services, loaded, (player) => {
    const ended = new Set([digest(token)]);
    // Tokens are kept oldest first, so going backwards meets each before its predecessor.
    for (const { hash, successors } of player.tokens.toReversed()) {
      if (successors?.some((successor) => ended.has(successor))) ended.add(hash);
    }
    const tokens = player.tokens.filter(({ hash }) => !ended.has(hash));
    return tokens.length < player.tokens.length ? { ...player, tokens } : undefined;
  });
}

export async function signOutOthers(
  services: Platform,
  { player: loaded, token }: Session,
): Promise<void> {
  await changePlayer(services, loaded, (player) => {
    checkToken(services, player, token);
    return withOnlyToken(player, token);
  });
}

export function withOnlyToken(player: Player, token: string): Player {
  const kept = digest(token);
  return { ...player, tokens: player.tokens.filter(({ hash }) => hash === kept) };
}

function badToken(): ApiError {
  return new ApiError("unauthorized", "The token is wrong, expired or revoked. Sign in again.");
}

/** For a `guestToken` in a body. This is no 401, which would tell a client that its own token had ended. */
export function notAGuest(): ApiError {
  return new ApiError("forbidden", "guestToken must be the live token of a guest.");
}
