// Removing a player, or at a ban what others can see of them. One write to the player's item takes
// effect at once and sets a job. The request then removes what it can, and the sweeper the rest.
// biome-ignore-all lint/style/noRestrictedImports: until subjects declare what happens to their items.
import { leaveChallenge } from "../challenges/leaving.ts";
import type { Membership } from "../challenges/store.ts";
import { type JobHandler, STRAGGLERS_MS } from "../platform/jobs.ts";
import { type HasTime, orLeaveToSweeper, within } from "../platform/retry.ts";
import { type Key, kindOf, OWNER_INDEX, ownerPartition } from "../platform/schema.ts";
import { equals } from "../platform/table.ts";
import type { Services } from "../services.ts";
import { asDeleted, changePlayer, type Player, playerKey, savePlayer } from "./store.ts";

/** How long the caller waits for a player's things to go. */
const CLEANUP_MS = 3000;
const REMOVED_AT_ONCE = 20;
/** What the sort keys of a player's standings and public replays begin with. */
const PUBLIC_THINGS = ["standing#", "replay#"];

/** `check` throws if the player may no longer be deleted. */
export async function deletePlayer(
  services: Services,
  loaded: Player,
  check: (player: Player) => void = () => {},
): Promise<void> {
  const { clock } = services;
  await changePlayer(services, loaded, (player) => {
    if (player.deletedAt !== undefined) return undefined;
    check(player);
    return asDeleted(player, clock());
  });
  await orLeaveToSweeper(services.disconnectPlayer(services, loaded.id));
  await orLeaveToSweeper(removeOwned(services, loaded.id, within(CLEANUP_MS)));
}

/** The job of a deleted player, and of a guest whose token has ended. */
export const removePlayer: JobHandler = async (services, item, hasTime) => {
  const { table, clock } = services;
  const loaded = item as unknown as Player;
  const player =
    loaded.deletedAt === undefined ? await savePlayer(table, asDeleted(loaded, clock())) : loaded;
  if (player?.deletedAt === undefined) return;
  // The item stays until a late enough pass finds nothing, which catches what requests under way added.
  const isLate = clock() - player.deletedAt > STRAGGLERS_MS;
  if (!(await removeOwned(services, player.id, hasTime)) && isLate)
    await table.delete(playerKey(player.id));
};

/** Version 1.0 marked a deleted account's item, and then left an `estate` item until all was gone. */
export async function takeOverCleanup(
  services: Services,
  item: Key & { readonly id?: string; readonly owner?: string },
): Promise<void> {
  const { table, clock } = services;
  const id = item.id ?? item.owner ?? "";
  await savePlayer(table, asDeleted({ id, created: clock() }, clock()));
  await table.delete(item, equals("sk3", id));
}

export async function setBanned(
  services: Services,
  loaded: Player,
  banned: boolean,
): Promise<Player> {
  const { clock } = services;
  // Lifting a ban ends its job, so that is done first.
  if (!banned && loaded.striking) await removePublicThings(services, loaded, () => true);
  const saved = await changePlayer(services, loaded, (player) => {
    if (player.deletedAt !== undefined || banned === (player.bannedAt !== undefined))
      return undefined;
    return banned
      ? { ...player, bannedAt: clock(), striking: true }
      : { ...player, bannedAt: undefined, striking: undefined };
  });
  if (banned) await orLeaveToSweeper(services.disconnectPlayer(services, saved.id));
  if (saved.striking)
    await orLeaveToSweeper(removePublicThings(services, saved, within(CLEANUP_MS)));
  return saved;
}

/** The job of a player who has just been banned. */
export const strikePlayer: JobHandler = async (services, item, hasTime) => {
  const { table, clock } = services;
  const player = item as unknown as Player;
  const isLate = clock() - (player.bannedAt ?? 0) > STRAGGLERS_MS;
  if (!(await removePublicThings(services, player, hasTime)) && isLate) {
    await savePlayer(table, { ...player, striking: undefined });
  }
};

async function removePublicThings(
  services: Services,
  { id }: Player,
  hasTime: HasTime,
): Promise<boolean> {
  const between = ["challenge#", "challenge#~"] as const;
  const memberships = { index: OWNER_INDEX, partition: ownerPartition(id), between };
  for await (const key of services.table.query(memberships)) await leave(services, key);
  let foundAny = false;
  for (const prefix of PUBLIC_THINGS) {
    if (await removeOwned(services, id, hasTime, prefix)) foundAny = true;
  }
  return foundAny;
}

/** Tells whether it found anything. */
async function removeOwned(
  services: Services,
  owner: string,
  hasTime: HasTime,
  prefix?: string,
): Promise<boolean> {
  const partition = ownerPartition(owner);
  const between = prefix ? ([prefix, `${prefix}~`] as const) : undefined;
  // Going backwards takes the standings and replays, which others can see, before the games.
  const owned = {
    index: OWNER_INDEX,
    partition,
    between,
    descending: true,
    pageSize: REMOVED_AT_ONCE,
  };
  let foundAny = false;
  for await (const keys of services.table.pages(owned)) {
    foundAny ||= keys.length > 0;
    await Promise.all(keys.map((key) => removeItem(services, key, partition)));
    if (!hasTime()) break;
  }
  return foundAny;
}

async function leave(services: Services, key: Key): Promise<void> {
  const membership = await services.table.get<Membership>(key);
  if (membership) await leaveChallenge(services, membership);
}

/** The index lags, and a name or a game may have passed to another player, so the owner is checked. */
async function removeItem(services: Services, key: Key, partition: string): Promise<void> {
  const { table } = services;
  if (kindOf(key) === "entry" || kindOf(key) === "entrant") await leave(services, key);
  if (kindOf(key) !== "game") {
    await table.delete(key, equals(OWNER_INDEX.partitionKey, partition));
    return;
  }
  const game = await table.get<{ version: number; pk1?: string }>(key);
  if (game?.pk1 !== partition) return;
  // The game goes after the pages of its log, since it is the only way to find them.
  for await (const pages of table.pages({ partition: key.pk, between: ["moves", "moves~"] })) {
    await table.deleteAll(pages);
  }
  // A move that was under way may have added a page. The game then waits for the next pass.
  await table.delete(key, equals("version", game.version));
}
