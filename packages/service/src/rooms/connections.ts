// A connection's own item. Its events carry nothing but its id, so this leads from the id to its room.
// It also has the sweeper ask after the connection now and then, since `$disconnect` may never come.
import { MAX_CONNECTIONS_PER_PLAYER, MAX_ROOM_WATCHERS } from "@minesweeper/contract";
import { ApiError } from "../platform/errors.ts";
import { type Job, jobDue } from "../platform/jobs.ts";
import { forEachOwned } from "../platform/owned.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import { type Key, ownedBy } from "../platform/schema.ts";
import { equals, IS_ABSENT } from "../platform/table.ts";
import { isShown } from "../players/names.ts";
import { hasSession } from "../players/sessions.ts";
import { loadPlayer } from "../players/store.ts";
import type { PlayerHook, Services } from "../services.ts";
import { among, announceRoom, dropListeners, endIfDue, NOT_A_MEMBER } from "./announce.ts";
import { readState } from "./answers.ts";
import {
  addWatcher,
  changeRoom,
  findRoom,
  isMember,
  type Listener,
  loadRoom,
  type Room,
  watchersOf,
  watchIdFor,
} from "./store.ts";

export interface ConnectionItem extends Key, Listener {
  readonly watchId: string;
  readonly since: number;
  /** A member's connection ends with the session that it was opened in. */
  readonly session?: string;
}

const BETWEEN_CHECKS_MS = 120_000;
/** API Gateway ends every connection by this age. */
const LIFETIME_MS = 7_200_000;

function keyOf({ id }: Pick<Listener, "id">): Key {
  return { pk: `connection#${id}`, sk: "connection" };
}

export function loadConnection({ table }: Services, connection: Pick<Listener, "id">) {
  return table.get<ConnectionItem>(keyOf(connection));
}

function nextCheck({ clock }: Services): Job {
  return jobDue("check-connection", clock() + BETWEEN_CHECKS_MS);
}

/** Subscribes a connection to this room only, and sends it the room. */
export async function listen(
  services: Services,
  loaded: Room,
  listener: Listener,
  session?: string,
): Promise<void> {
  const { playerId } = listener;
  const watchId = watchIdFor(loaded.roomId);
  const wanted = { ...listener, watchId, session };
  await point(services, wanted);
  const room = await (playerId ? seatPlayer : seatWatcher)(services, loaded, listener);
  // Another `watch` may have come meanwhile, and found nothing here to undo. The item says which stands.
  const item = await loadConnection(services, listener);
  if (!item || !isSameSubscription(item, wanted)) return unsubscribe(services, wanted);

  const state = await readState(services, room);
  if (await endIfDue(services, state)) return;
  // All hear of a player's new connection.
  await announceRoom(services, state, playerId ? undefined : [listener]);
}

type Subscription = Omit<ConnectionItem, keyof Key | "since">;

function isSameSubscription(one: Subscription, other: Subscription): boolean {
  return one.watchId === other.watchId && one.playerId === other.playerId;
}

/** Points a connection's item at its new room, and takes it out of the one that it had. */
function point(services: Services, wanted: Subscription): Promise<void> {
  const { playerId } = wanted;
  return retryOnConflict<void>(services, async () => {
    const earlier = await loadConnection(services, wanted);
    const leave = async () =>
      earlier && !isSameSubscription(earlier, wanted) && unsubscribe(services, earlier);
    // It leaves before the write, so that after a failure the item still leads to the old room. It
    // leaves again afterwards, in case a `watch` that was under way has put it back.
    await leave();
    const since = Math.max(services.clock(), (earlier?.since ?? 0) + 1);
    const owned = playerId && ownedBy(playerId, keyOf(wanted).pk);
    const item = { ...keyOf(wanted), ...wanted, since, ...owned, ...nextCheck(services) };
    const outcome = await services.table.put(
      item,
      earlier ? equals("since", earlier.since) : IS_ABSENT,
    );
    await leave();
    return outcome === "written" ? undefined : CONFLICT;
  });
}

/** The connection may be in the same room in another role, which stays. */
async function unsubscribe(
  services: Services,
  { id, playerId, watchId }: Subscription,
): Promise<void> {
  const room = await loadRoom(services, watchId);
  const isThere = (other: Listener): boolean => other.id === id && !other.playerId === !playerId;
  if (room) await dropListeners(services, room, isThere);
}

async function seatPlayer(services: Services, loaded: Room, listener: Listener): Promise<Room> {
  const { id, playerId } = listener;
  const isOtherTab = (other: Listener): boolean => other.id !== id && other.playerId === playerId;
  const most = MAX_CONNECTIONS_PER_PLAYER;
  await dropGoneIfFull(services, loaded, loaded.connections.filter(isOtherTab), most);
  const latest = await findRoom(services, watchIdFor(loaded.roomId));
  const { room } = await changeRoom(services, latest, (room) => {
    if (!isMember(room, playerId)) throw NOT_A_MEMBER;
    if (room.connections.some((other) => other.id === id)) return undefined;
    if (room.connections.filter(isOtherTab).length >= most) {
      throw new ApiError("room_full", `A player may have ${most} sockets to a room.`);
    }
    return { ...room, connections: [...room.connections, listener] };
  });
  return room;
}

async function seatWatcher(services: Services, loaded: Room, listener: Listener): Promise<Room> {
  await dropGoneIfFull(services, loaded, watchersOf(loaded), MAX_ROOM_WATCHERS);
  const isSeated = await addWatcher(services, loaded, listener);
  // It is read again, since what changed before that write was not announced to this connection.
  const room = await findRoom(services, watchIdFor(loaded.roomId));
  if (isSeated) return room;
  throw new ApiError("room_full", `A room takes ${MAX_ROOM_WATCHERS} watchers, and has as many.`);
}

async function dropGoneIfFull(
  services: Services,
  room: Room,
  listeners: readonly Listener[],
  most: number,
): Promise<void> {
  if (listeners.length < most) return;
  const outcomes = await Promise.all(listeners.map((listener) => services.sockets.probe(listener)));
  await dropListeners(
    services,
    room,
    among(listeners.filter((_, index) => outcomes[index] === "gone")),
  );
}

/** The item goes last, so that the sweeper finishes this if it is cut short. */
export async function disconnect(
  services: Services,
  item: ConnectionItem,
  reason?: ApiError,
): Promise<void> {
  const room = await loadRoom(services, item.watchId);
  if (room) await dropListeners(services, room, among([item]), reason);
  await services.table.delete(item, equals("since", item.since));
}

const SIGNED_OUT = new ApiError(
  "unauthorized",
  "You have been signed out. Sign in and watch again.",
);

/** Why a member's connection may no longer hear its room, if it may not. */
async function refusalOf(
  { table }: Services,
  { playerId, session }: ConnectionItem,
): Promise<ApiError | undefined> {
  if (!playerId) return undefined;
  const player = await loadPlayer(table, playerId);
  if (!player || !isShown(player)) return NOT_A_MEMBER;
  return session && !hasSession(player, session) ? SIGNED_OUT : undefined;
}

/** For a ban, a deletion or a sign-out. */
export const disconnectRefused: PlayerHook = (services, owner, hasTime) => {
  const check = async (item: ConnectionItem): Promise<void> => {
    const refusal = await refusalOf(services, item);
    if (refusal) await disconnect(services, item, refusal);
  };
  return forEachOwned(services.table, { owner, kind: "connection" }, check, hasTime);
};

/** For a merge. The rooms' own lists have been changed by then. */
export async function moveConnections(
  { table }: Services,
  owner: string,
  playerId: string,
): Promise<void> {
  const session = (await loadPlayer(table, owner))?.merged?.session;
  await forEachOwned<ConnectionItem>(table, { owner, kind: "connection" }, (item) =>
    table.put(
      { ...item, playerId, session, ...ownedBy(playerId, item.pk) },
      equals("since", item.since),
    ),
  );
}

/** The sweeper's job. It also catches a ban or a sign-out that came before the index showed the connection. */
export async function checkConnection(services: Services, item: ConnectionItem): Promise<void> {
  const { table, sockets, clock } = services;
  const { since } = item;
  if (clock() - since > LIFETIME_MS || (await sockets.probe(item)) === "gone") {
    return disconnect(services, item);
  }
  const refusal = await refusalOf(services, item);
  if (refusal) return disconnect(services, item, refusal);
  await table.put({ ...item, ...nextCheck(services) }, equals("since", since));
}
