// Who is in a room: joining, leaving, and being removed by the host.
import { MAX_ROOM_PLAYERS } from "@minesweeper/contract";
import { ApiError } from "../platform/errors.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { NOT_A_MEMBER, readAndAnnounce, sendAway } from "./announce.ts";
import type { RoomState } from "./answers.ts";
import { changeRoom, isMember, type Member, type Room } from "./store.ts";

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
  const room = await changeRoom(services, loaded, async (room) => {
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
    return withMembers(room, [...members, { id, wins: 0 }]);
  });
  return readAndAnnounce(services, room, loaded.version);
}

export async function leave(services: Services, loaded: Room, id: string): Promise<void> {
  const room = await changeRoom(services, loaded, (room) =>
    isMember(room, id) ? without(room, id) : undefined,
  );
  await seeOff(services, loaded, room, id);
}

export async function removeMember(
  services: Services,
  loaded: Room,
  caller: string,
  id: string,
): Promise<void> {
  const room = await changeRoom(services, loaded, async (room) => {
    const [host] = await presentMembers(services, room);
    if (host?.id !== caller) throw new ApiError("forbidden", "Only the host may remove a player.");
    if (id === caller) {
      throw new ApiError("invalid_request", "playerId is your own. Leave the room instead.");
    }
    if (room.removed.includes(id)) return undefined;
    if (!isMember(room, id)) throw new ApiError("not_found", "No member has this playerId.");
    return { ...without(room, id), removed: [...room.removed, id].slice(-MOST_REMOVED) };
  });
  await seeOff(services, loaded, room, id);
}

function without(room: Room, playerId: string): Room {
  return withMembers(
    room,
    room.members.filter(({ id }) => id !== playerId),
  );
}

/** The write that takes a seat away also takes that player's connections, so no later move reaches them. */
function withMembers(room: Room, members: readonly Member[]): Room {
  const next = { ...room, members };
  return {
    ...next,
    connections: room.connections.filter(({ playerId }) => isMember(next, playerId)),
  };
}

async function seeOff(services: Services, before: Room, after: Room, id: string): Promise<void> {
  const theirs = before.connections.filter(({ playerId }) => playerId === id);
  await Promise.all([
    sendAway(services, theirs, NOT_A_MEMBER),
    readAndAnnounce(services, after, before.version),
  ]);
}
