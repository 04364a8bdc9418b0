// Accounts with a password: signing up, signing in, and changing it.
import type { SessionAnswer } from "@minesweeper/contract/players";
import type { Request } from "../platform/endpoint.ts";
import { ApiError } from "../platform/errors.ts";
import { foldName } from "../platform/keys.ts";
import {
  checkPassword,
  hashPassword,
  type PasswordAttempt,
  wrongCredentials,
} from "../platform/passwords.ts";
import type { Platform } from "../platform/platform.ts";
import { playerNamed, withName } from "./names.ts";
import { checkOffered, checkToken, type Session, startSession, withOnlyToken } from "./sessions.ts";
import { changePlayer, createPlayer, type Player } from "./store.ts";

type Credentials = Request<{ readonly username: string; readonly password: string }>;

/** If the caller is a guest, that guest becomes the account. */
export async function signUp(
  services: Platform,
  { body }: Credentials,
  guest?: Session,
): Promise<SessionAnswer> {
  checkOffered(services, "password");
  const passwordHash = await hashPassword(services, body.password);
  const register = async (player: Player): Promise<Player> => {
    if (guest) checkToken(services, player, guest.token);
    const named = await withName(services, player, body.username);
    return { ...named, kind: "password", passwordHash, tokens: [] };
  };
  const player = guest?.player ?? (await createPlayer(services));
  return startSession(services, player, register, { continues: guest });
}

export async function signIn(services: Platform, request: Credentials): Promise<SessionAnswer> {
  const { username } = request.body;
  checkOffered(services, "password");
  const verified = await verify(services, await playerNamed(services, username), request, username);
  return startSession(services, verified, (player) => stillVerified(player, verified));
}

/** Ends every session but the caller's. */
export async function changePassword(
  services: Platform,
  { player: loaded, token }: Session,
  attempt: PasswordAttempt,
  newPassword: string,
): Promise<void> {
  checkHasPassword(loaded);
  await verify(services, loaded, attempt);
  const passwordHash = await hashPassword(services, newPassword);
  await changePlayer(services, loaded, (player) => {
    if (player.passwordHash === passwordHash) return undefined;
    return { ...withOnlyToken(stillVerified(player, loaded), token), passwordHash };
  });
}

export function checkHasPassword({ kind }: Player): void {
  if (kind === "password") return;
  throw new ApiError("forbidden", `This player has no password: their kind is ${kind}.`);
}

/** Gives the player if the password is theirs. */
export function verify(
  services: Platform,
  player: Player | undefined,
  attempt: PasswordAttempt,
  username = player?.username ?? "",
): Promise<Player> {
  const holder = player?.passwordHash
    ? { ...player, passwordHash: player.passwordHash }
    : undefined;
  return checkPassword(services, `account ${foldName(username)}`, holder, attempt);
}

/** Hashing takes a while, and a password that was changed meanwhile must open nothing. */
export function stillVerified(player: Player, verified: Player): Player {
  if (player.passwordHash !== verified.passwordHash) throw wrongCredentials();
  return player;
}
