// Finding players by name, and names by id. Nothing else stores a name, so a rename shows everywhere
// at once.
import { randomInt } from "node:crypto";
import { quote, RESERVED_NAME_DAYS } from "@minesweeper/contract";
import { ApiError, onError } from "../platform/errors.ts";
import { DAY_MS, foldName } from "../platform/keys.ts";
import type { Platform } from "../platform/platform.ts";
import { changeItem } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import { type Pointer, takePointer } from "./pointers.ts";
import { changePlayer, loadPlayer, type Player, playerKey } from "./store.ts";

function nameKey(username: string): Key {
  return { pk: `account#${foldName(username)}`, sk: "account" };
}

function isNamed(player: Player | undefined, username: string): player is Player {
  return !!player?.username && foldName(player.username) === foldName(username);
}

/** The player who holds a name now. */
export async function playerNamed(
  { table }: Platform,
  username: string,
): Promise<Player | undefined> {
  const pointer = await table.get<Pointer>(nameKey(username));
  // It reads even if there is no such name, so that the time taken does not tell which names exist.
  const player = await loadPlayer(table, pointer?.id ?? "");
  return isNamed(player, username) ? player : undefined;
}

/** Others see neither the deleted nor the banned. */
export function isShown({ username, bannedAt }: Player): boolean {
  return username !== "" && bannedAt === undefined;
}

/** The names of those players who may be shown. */
export async function namesOf(
  { table }: Platform,
  ids: readonly string[],
): Promise<Map<string, string>> {
  const players = await table.getAll<Player>(ids.map(playerKey));
  return new Map(players.filter(isShown).map(({ id, username }) => [id, username]));
}

/** The ids of those who hold these names now. */
export async function idsOf(
  { table }: Platform,
  usernames: readonly string[],
): Promise<Map<string, string>> {
  const found = await table.getAll<Pointer>(usernames.map(nameKey));
  const pointers = new Map(found.map((pointer) => [pointer.pk, pointer]));
  const players = await table.getAll<Player>(found.map(({ id }) => playerKey(id)));
  const ids = new Map<string, string>();
  for (const username of usernames) {
    const pointer = pointers.get(nameKey(username).pk);
    const player = players.find(({ id }) => id === pointer?.id);
    if (isNamed(player, username)) ids.set(username, player.id);
  }
  return ids;
}

/** Gives the player under a new name. Call it inside `changePlayer`, whose write makes that true. */
export async function withName(
  services: Platform,
  player: Player,
  username: string,
): Promise<Player> {
  const isHeld = (pointer: Pointer, holder: Player | undefined): boolean => {
    const isReserved = !!holder?.username && (pointer.reservedUntil ?? 0) > services.clock();
    return isNamed(holder, username) || isReserved;
  };
  if (await takePointer(services, nameKey(username), player, isHeld))
    return { ...player, username };
  throw new ApiError("username_taken", `The username ${quote(username)} is taken.`);
}

export function withMadeUpName(services: Platform, player: Player): Promise<Player> {
  return withName(services, player, `player-${randomInt(10_000_000, 100_000_000)}`).catch(
    onError("username_taken", () => withMadeUpName(services, player)),
  );
}

/** `check` throws if the player may no longer be renamed. */
export function rename(
  services: Platform,
  loaded: Player,
  username: string,
  check: (player: Player) => void,
): Promise<Player> {
  return changePlayer(services, loaded, async (player) => {
    check(player);
    if (player.username === username) return undefined;
    const renamed = await withName(services, player, username);
    // This comes before the rename itself, so that no failure can free the old name early.
    await reserveName(services, player);
    return renamed;
  });
}

async function reserveName(services: Platform, { id, username }: Player): Promise<void> {
  const reservedUntil = services.clock() + RESERVED_NAME_DAYS * DAY_MS;
  await changeItem<Pointer>(services, nameKey(username), (pointer) =>
    pointer?.id === id && pointer.reservedUntil !== reservedUntil
      ? { ...pointer, reservedUntil }
      : undefined,
  );
}

/** The same players, with the account in place of each guest who has been merged into one. */
export async function currentIds({ table }: Platform, ids: readonly string[]): Promise<string[]> {
  const players = await table.getAll<Player>(ids.map(playerKey));
  const accounts = new Map(players.map(({ id, merged }) => [id, merged?.into]));
  return [...new Set(ids.map((id) => accounts.get(id) ?? id))];
}
