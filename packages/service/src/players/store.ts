// A player's item. It is keyed by an id that never changes, and holds the hashes of the player's
// tokens, so one read checks a token.
import { randomBytes } from "node:crypto";
import type { PlayerKind } from "@minesweeper/contract";
import { jobDue, NO_JOB, STRAGGLERS_MS } from "../platform/jobs.ts";
import type { Platform } from "../platform/platform.ts";
import { CONFLICT, changeItem, retryOnConflict } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import type { Table } from "../platform/table.ts";

export interface StoredToken {
  readonly hash: string;
  readonly expires: number;
  /** The hash of the first token of its session, if it came of a renewal or of a guest's signing up. */
  readonly session?: string;
  /** The hashes of the tokens that this one was traded for. */
  readonly successors?: readonly string[];
}

export interface Player {
  /** Random. All that a player has belongs to this, since a name can change or pass to another. */
  readonly id: string;
  /** Empty while the player is being made, and once they are deleted. */
  readonly username: string;
  readonly kind: PlayerKind;
  readonly passwordHash?: string;
  /** The digest of an identity provider's issuer and subject. */
  readonly identity?: string;
  readonly tokens: readonly StoredToken[];
  readonly created: number;
  readonly bannedAt?: number;
  /** Set from a ban until the player's standings and replays are surely gone. */
  readonly striking?: true;
  readonly deletedAt?: number;
  /** The guests whose things this account is still taking over. */
  readonly merging?: readonly string[];
  /** The latest guests to be merged into it, whose request keys it may send again. */
  readonly guests?: readonly string[];
  /** Set on a guest who has been merged into an account. Their token now only shows that. */
  readonly merged?: {
    readonly into: string;
    readonly at: number;
    /** The session of the account that asked for it. */
    readonly session?: string;
    readonly tokens: readonly StoredToken[];
    readonly isDone?: true;
  };
  /** Changes with every write. */
  readonly revision?: string;
}

export function playerKey(id: string): Key {
  return { pk: `player#${id}`, sk: "player" };
}

/** It gives a player who is being deleted too. */
export function loadPlayer(table: Table, id: string): Promise<Player | undefined> {
  return table.get<Player>(playerKey(id));
}

/** Gives the player as saved, or nothing if another write came first or the reply was lost. */
export function savePlayer(table: Table, player: Player): Promise<Player | undefined> {
  return table.revise({ ...player, ...playerKey(player.id), ...jobOf(player) });
}

function jobOf({ kind, tokens, created, bannedAt, striking, deletedAt, merged }: Player): object {
  if (deletedAt !== undefined) return jobDue("remove-player", deletedAt);
  if (merged && !merged.isDone) return jobDue("merge-player", merged.at);
  if (striking) return jobDue("strike-player", bannedAt ?? 0);
  if (kind !== "guest" || bannedAt !== undefined) return NO_JOB;
  // A guest has no way in but the token, and goes with it.
  const lastChance = Math.max(
    created + STRAGGLERS_MS,
    ...(merged?.tokens ?? tokens).map(({ expires }) => expires),
  );
  return jobDue("remove-player", lastChance);
}

/**
 * Every player starts as a guest with no name and no token. If the request gets no further than that,
 * the sweeper removes them.
 */
export function createPlayer(services: Platform): Promise<Player> {
  const id = randomBytes(12).toString("base64url");
  const player: Player = { id, username: "", kind: "guest", tokens: [], created: services.clock() };
  return retryOnConflict<Player>(
    services,
    async () =>
      (await savePlayer(services.table, player)) ??
      (await loadPlayer(services.table, id)) ??
      CONFLICT,
  );
}

/** As `changeItem`. If the player has been removed meanwhile, `edit` gets to see that they are deleted. */
export async function changePlayer(
  services: Platform,
  loaded: Player,
  edit: (player: Player) => Player | undefined | Promise<Player | undefined>,
): Promise<Player> {
  const removed = asDeleted(loaded, services.clock());
  const withJob = async (player = removed): Promise<Player | undefined> => {
    const edited = await edit(player);
    return edited && { ...edited, ...jobOf(edited) };
  };
  return (await changeItem(services, playerKey(loaded.id), withJob, loaded)) ?? removed;
}

/** Only the id stays, until all that belongs to it has been removed. */
export function asDeleted({ id, created, revision }: Player, now: number): Player {
  return { id, username: "", kind: "guest", tokens: [], created, deletedAt: now, revision };
}
