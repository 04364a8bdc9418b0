// Signing in with an ID token from an OpenID Connect provider.
import type { SessionAnswer } from "@minesweeper/contract/players";
import { ApiError } from "../platform/errors.ts";
import type { Platform } from "../platform/platform.ts";
import type { Key } from "../platform/schema.ts";
import { identitiesOf } from "./id-tokens.ts";
import { withMadeUpName } from "./names.ts";
import { type Pointer, takePointer } from "./pointers.ts";
import { checkOffered, checkToken, type Session, startSession } from "./sessions.ts";
import { createPlayer, loadPlayer, type Player } from "./store.ts";

/** Another request has just linked the identity to a player. */
class AlreadyLinked extends Error {}

/** A subject that is new takes over the caller's guest, if there is one. */
export async function signInWithOidc(
  services: Platform,
  idToken: string,
  guest: Session | undefined,
): Promise<SessionAnswer> {
  checkOffered(services, "oidc");
  const identities = await identitiesOf(services, idToken);
  while (true) {
    const known = await playerWith(services, identities);
    if (known) return startSession(services, known, (player) => player);
    try {
      return await link(services, identities[0], guest);
    } catch (error) {
      // A second copy of this request may also have got there first, which ends the guest's token.
      const isLinked = error instanceof ApiError && (await playerWith(services, identities));
      if (!(error instanceof AlreadyLinked || isLinked)) throw error;
    }
  }
}

async function link(services: Platform, identity: string, guest?: Session): Promise<SessionAnswer> {
  const register = async (player: Player): Promise<Player> => {
    if (guest) checkToken(services, player, guest.token);
    const named = guest ? player : await withMadeUpName(services, player);
    const isHeld = (_: Pointer, holder?: Player): boolean => holder?.identity === identity;
    if (!(await takePointer(services, keyOf(identity), player, isHeld))) throw new AlreadyLinked();
    return { ...named, kind: "oidc", identity, tokens: [] };
  };
  const player = guest?.player ?? (await createPlayer(services));
  return startSession(services, player, register, { continues: guest });
}

async function playerWith(
  { table }: Platform,
  identities: readonly string[],
): Promise<Player | undefined> {
  for (const identity of identities) {
    const pointer = await table.get<Pointer>(keyOf(identity));
    const player = pointer && (await loadPlayer(table, pointer.id));
    if (player?.identity === identity) return player;
  }
  return undefined;
}

function keyOf(identity: string): Key {
  return { pk: `identity#${identity}`, sk: "identity" };
}
