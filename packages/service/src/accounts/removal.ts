// Deleting a player, or at a ban removing what others can see of them. One write to the player's item
// takes effect at once and sets a job. The request then has the subjects do what they can, and the
// sweeper the rest. The job ends only after a late pass, which catches what requests under way added.
import { orLeaveToSweeper, STRAGGLERS_MS } from "../platform/jobs.ts";
import { ownsAnything } from "../platform/owned.ts";
import type { Key } from "../platform/schema.ts";
import { type HasTime, within } from "../platform/time.ts";
import { asDeleted, changePlayer, type Player, savePlayer } from "../players/store.ts";
import type { Services } from "../services.ts";
import { tellSubjects } from "./hooks.ts";

/** How long the caller waits for a player's things to go. */
const CLEANUP_MS = 3000;

/** `check` throws if the player may no longer be deleted. */
export async function deletePlayer(
  services: Services,
  loaded: Player,
  check: (player: Player) => void = () => {},
): Promise<void> {
  await changePlayer(services, loaded, (player) => {
    if (player.deletedAt !== undefined) return undefined;
    check(player);
    return asDeleted(player, services.clock());
  });
  await orLeaveToSweeper(tellSubjects(services, "onDeletion", loaded.id, within(CLEANUP_MS)));
}

/** The job of a deleted player, and of a guest whose token has ended. */
export async function finishDeletion(
  services: Services,
  loaded: Player & Key,
  hasTime: HasTime,
): Promise<void> {
  const { table, clock } = services;
  const player =
    loaded.deletedAt === undefined ? await savePlayer(table, asDeleted(loaded, clock())) : loaded;
  if (player?.deletedAt === undefined) return;
  const isLate = clock() - player.deletedAt > STRAGGLERS_MS;
  await tellSubjects(services, "onDeletion", player.id, hasTime);
  if (isLate && hasTime() && !(await ownsAnything(table, player.id))) await table.delete(loaded);
}

export async function setBanned(
  services: Services,
  loaded: Player,
  banned: boolean,
): Promise<Player> {
  // Lifting a ban ends its job, so that work is done first.
  if (!banned && loaded.striking) await tellSubjects(services, "onBan", loaded.id);
  const saved = await changePlayer(services, loaded, (player) => {
    if (player.deletedAt !== undefined || banned === (player.bannedAt !== undefined))
      return undefined;
    return banned
      ? { ...player, bannedAt: services.clock(), striking: true }
      : { ...player, bannedAt: undefined, striking: undefined };
  });
  if (saved.striking)
    await orLeaveToSweeper(tellSubjects(services, "onBan", saved.id, within(CLEANUP_MS)));
  return saved;
}

/** The job of a player who has just been banned. */
export async function finishBan(
  services: Services,
  player: Player & Key,
  hasTime: HasTime,
): Promise<void> {
  const isLate = services.clock() - (player.bannedAt ?? 0) > STRAGGLERS_MS;
  await tellSubjects(services, "onBan", player.id, hasTime);
  if (isLate && hasTime()) await savePlayer(services.table, { ...player, striking: undefined });
}
