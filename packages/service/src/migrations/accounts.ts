// Version 1.0 kept an account under its name, and put that name in its tokens. When such an account
// is first read, it moves to an item under its id, and the item under the name becomes a pointer.
import { jobDue } from "../platform/jobs.ts";
import { foldName } from "../platform/keys.ts";
import { type Key, kindOf, ownedBy, type StoredItem, toStore } from "../platform/schema.ts";
import { equals, IS_ABSENT, type Store, type Table } from "../platform/table.ts";

type OldAccount = StoredItem & { readonly id: string; readonly revision: string };

const OLD_TOKEN = /^([\w-]{2,171})\.[\w-]{43}$/;
/** Version 1.0 refuses an item of this format, so a function of it that still runs can no longer change one. */
const LOCKED = 2;

export function isOldAccount(item: object): item is OldAccount {
  return "passwordHash" in item;
}

/** The player whom a token of version 1.0 names. The caller must still check that they hold it. */
export async function playerOfOldToken<Player>(
  table: Table,
  token: string,
): Promise<Player | undefined> {
  const name = Buffer.from(OLD_TOKEN.exec(token)?.[1] ?? "", "base64url").toString();
  const item = name ? await table.get<{ id: string }>(accountKey(name)) : undefined;
  if (!item) return undefined;
  const moved = await table.get<Player>(playerKey(item.id));
  return moved ?? (isOldAccount(item) ? (playerItem(item) as Player) : undefined);
}

/** Version 1.0 copied the name into standings and games. Others see the standings and the replays. */
export function accountNamedIn(item: StoredItem): Key | undefined {
  const { pk, username, player, uncounted } = item;
  if (kindOf(item) === "standing" && !pk.endsWith(`#${username}`))
    return accountKey(String(username));
  const isShown = uncounted || pk.startsWith("game#replay#");
  return player && isShown ? accountKey(String(player)) : undefined;
}

/** Gives what is under the name afterwards. Any request can finish what another began. */
export async function moveAccount(
  store: Store,
  old: OldAccount,
  signal?: AbortSignal,
): Promise<StoredItem> {
  const { pk, sk, id, revision } = old;
  const condition = equals("revision", revision);
  const pointer = toStore({
    pk,
    sk,
    id,
    revision: `${revision}-moved`,
    ...ownedBy(id, "account"),
  } as Key);
  if (old.format === LOCKED) {
    // This is refused if the player's item is there already, which may have changed since.
    await store.write({ put: playerItem(old), condition: IS_ABSENT }, signal);
    await store.write({ put: pointer, condition }, signal);
  } else {
    await store.write(
      { put: { ...old, format: LOCKED, revision: `${revision}-locked` }, condition },
      signal,
    );
  }
  const item = (await store.get({ pk, sk }, signal)) ?? pointer;
  return isOldAccount(item) ? moveAccount(store, item, signal) : item;
}

/** While it removed a deleted account's things, version 1.0 kept an `estate` item. A deleted player does that now. */
export async function takeOverEstate(table: Table, estate: StoredItem): Promise<void> {
  await table.put(deletedPlayer(String(estate.owner)), IS_ABSENT);
  await table.delete(estate);
}

function playerItem({
  id,
  username,
  passwordHash,
  tokens,
  created,
  revision,
  deleted,
}: OldAccount): StoredItem {
  if (deleted) return deletedPlayer(id);
  const player = { id, username, kind: "password", passwordHash, tokens, created, revision };
  return toStore({ ...player, ...playerKey(id) });
}

function deletedPlayer(id: string): StoredItem {
  const player = {
    id,
    username: "",
    kind: "guest",
    tokens: [],
    created: 0,
    deletedAt: 0,
    revision: id,
  };
  return toStore({ ...player, ...playerKey(id), ...jobDue("remove-player", 0) });
}

function accountKey(username: string): Key {
  return { pk: `account#${foldName(username)}`, sk: "account" };
}

function playerKey(id: string): Key {
  return { pk: `player#${id}`, sk: "player" };
}
