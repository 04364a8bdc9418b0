// Who is in a room: joining, leaving, being removed by the host, and what befalls a player elsewhere.
import { MAX_ROOM_PLAYERS } from "@minesweeper/contract";
import { ApiError } from "../platform/errors.ts";
import { removeOwned } from "../platform/owned.ts";
import type { HasTime } from "../platform/time.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { finishAndAnnounce, NOT_A_MEMBER, readAndAnnounce, sendAway } from "./announce.ts";
import type { RoomState } from "./answers.ts";
import { disconnectRefused } from "./connections.ts";
import { findHost } from "./host.ts";
import { closeRound, situationOf } from "./rounds.ts";
import { forEachRoomOf, saveSeat } from "./seats.ts";
import {
  type Changed,
  changeRoom,
  isMember,
  listenersOf,
  type Member,
  type Room,
  withActive,
  withMembers,
} from "./store.ts";

/** Every move reads the room's item, so this list must not grow without end. */
const MOST_REMOVED = 200;

export function checkNotRemoved({ removed }: Room, playerId: string | undefined): void {
  if (playerId && removed.includes(playerId)) {
    throw new ApiError("forbidden", "The host has removed you from this room.");
  }
}

/** A deleted or banned player keeps no seat, and cannot be the host. */
export async function presentMembers(services: Services, { members }: Room): Promise<Member[]> {
  const names = await namesOf(
    services,
    members.map(({ id }) => id),
  );
  return members.filter(({ id }) => names.has(id));
}

export async function join(services: Services, loaded: Room, id: string): Promise<RoomState> {
  const settled = isMember(loaded, id) ? loaded : await withEndStored(services, loaded);
  const changed = await changeRoom(services, settled, async (room) => {
    checkNotRemoved(room, id);
    if (isMember(room, id)) return undefined;
    const isFull = room.members.length >= MAX_ROOM_PLAYERS;
    const members = isFull ? await presentMembers(services, room) : room.members;
    if (members.length >= MAX_ROOM_PLAYERS) {
      throw new ApiError(
        "room_full",
        `A room holds ${MAX_ROOM_PLAYERS} players, and this one is full.`,
      );
    }
    await saveSeat(services, room, id);
    let seat = 0;
    while (members.some((member) => member.seat === seat)) seat++;
    return withMembers(room, [...members, { id, wins: 0, seat, activeAt: services.clock() }]);
  });
  return readAndAnnounce(services, changed);
}

/** A co-op win goes to every member, so it must be stored before a newcomer is one. */
async function withEndStored(services: Services, room: Room): Promise<Room> {
  if (!room.round || room.round.isOver) return room;
  const situation = await situationOf(services, room);
  if (situation.endedAt === undefined) return room;
  return (await finishAndAnnounce(services, (await closeRound(services, situation)).room)).stored;
}

export async function leave(services: Services, loaded: Room, id: string): Promise<void> {
  const changed = await changeRoom(services, loaded, (room) =>
    isMember(room, id) ? without(room, id) : undefined,
  );
  await seeOff(services, loaded, changed, id);
}

export async function removeMember(
  services: Services,
  loaded: Room,
  caller: string,
  id: string,
): Promise<void> {
  const changed = await changeRoom(services, loaded, async (room) => {
    const host = await findHost(services, room);
    if (host?.id !== caller) throw new ApiError("forbidden", "Only the host may remove a player.");
    if (id === caller) {
      throw new ApiError("invalid_request", "playerId is your own. Leave the room instead.");
    }
    if (room.removed.includes(id)) return undefined;
    if (!isMember(room, id)) throw new ApiError("not_found", "No member has this playerId.");
    const removed = [...room.removed, id].slice(-MOST_REMOVED);
    return withActive({ ...without(room, id), removed }, [caller], services.clock());
  });
  await seeOff(services, loaded, changed, id);
}

function without(room: Room, playerId: string): Room {
  return withMembers(
    room,
    room.members.filter(({ id }) => id !== playerId),
  );
}

async function seeOff(services: Services, before: Room, after: Changed, id: string): Promise<void> {
  const theirs = before.connections.filter(({ playerId }) => playerId === id);
  await Promise.all([sendAway(services, theirs, NOT_A_MEMBER), readAndAnnounce(services, after)]);
}

/** A room stores no names, so a new name or a ban changes nothing in it. Its listeners must still hear. */
export function announcePlayer(services: Services, id: string, hasTime: HasTime): Promise<void> {
  const raised = (room: Room): Room => ({ ...room, version: room.version + 1 });
  const tell = async (room: Room): Promise<void> => {
    if (listenersOf(room).length > 0)
      await readAndAnnounce(services, await changeRoom(services, room, raised));
  };
  return forEachRoomOf(services, id, tell, hasTime);
}

/** The seat stays, hidden, in case the ban is lifted. */
export async function hidePlayer(services: Services, id: string, hasTime: HasTime): Promise<void> {
  await disconnectRefused(services, id, hasTime);
  await announcePlayer(services, id, hasTime);
}

export async function forgetPlayer(
  services: Services,
  owner: string,
  hasTime: HasTime,
): Promise<void> {
  await disconnectRefused(services, owner, hasTime);
  await forEachRoomOf(services, owner, (room) => leave(services, room, owner), hasTime);
  for (const kind of ["seat", "share"]) await removeOwned(services.table, { owner, kind }, hasTime);
}
