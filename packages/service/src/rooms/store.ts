// How a room is stored. One item holds its members, its round and its connections, so one read both
// authorises a move and finds whom to tell. docs/storage.md describes the items.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { MAX_ROOM_WATCHERS } from "@minesweeper/contract";
import type { Mode, RacerProgress } from "@minesweeper/contract/rooms";
import type { GameConfig, Point } from "@minesweeper/engine";
import { ApiError } from "../platform/errors.ts";
import { jobDue } from "../platform/jobs.ts";
import { uuidFor } from "../platform/keys.ts";
import { changeItem } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import type { Connection } from "../platform/sockets.ts";
import { anyOf, has, hasFewer } from "../platform/table.ts";
import type { Services } from "../services.ts";

export interface Room extends Key {
  readonly roomId: string;
  readonly revision?: string;
  readonly version: number;
  /** These three are the settings of the latest round, or else of the first. */
  readonly mode: Mode;
  readonly config: GameConfig;
  readonly limitSeconds: number;
  /** In the order that they joined. The first is the host. */
  readonly members: readonly Member[];
  /** The ids of those who may not join again. */
  readonly removed: readonly string[];
  /** The members' connections. */
  readonly connections: readonly Listener[];
  /** The `callbackUrl` of each watcher's connection, by its id. */
  readonly watchers: Readonly<Record<string, string>>;
  readonly round?: Round;
  readonly expiresAt: number;
}

export interface Member {
  readonly id: string;
  readonly wins: number;
}

/** A connection that is told of changes. A watcher's has no player. */
export interface Listener extends Connection {
  readonly playerId?: string;
}

/** A round is played, then closed to moves, and then over. The next can start only after that. */
export interface Round {
  readonly number: number;
  readonly startsAt: number;
  /** The game that a co-op room was opened with. All other games' ids follow from the round. */
  readonly adopted?: string;
  readonly race?: Race;
  readonly closedAt?: number;
  readonly cutShort?: true;
  readonly isOver?: true;
}

export interface Race {
  /** The members when it began. */
  readonly racers: readonly string[];
  readonly start: Point;
  readonly endsAt: number;
  /** By place, once the round is over. */
  readonly results?: readonly RacerProgress[];
}

/** The setting of a game that is, or was last, played in a room. */
export interface InRoom {
  readonly kind: Mode;
  readonly watchId: string;
  readonly round: number;
  /** Others are still racing on its board. */
  readonly concealed?: true;
}

/** A room is filed under this, which cannot be traced back to the id that lets one join. */
export function watchIdFor(roomId: string): string {
  return uuidFor(`watch ${roomId}`);
}

export function roomKey(watchId: string): Key {
  return { pk: `room#${watchId}`, sk: "room" };
}

export async function loadRoom(services: Services, watchId: string): Promise<Room | undefined> {
  const room = await services.table.get<Room>(roomKey(watchId));
  return room && room.expiresAt > services.clock() ? room : undefined;
}

export async function findRoom(services: Services, watchId: string): Promise<Room> {
  const room = await loadRoom(services, watchId);
  if (!room) throw noSuchRoom();
  return room;
}

function noSuchRoom(): ApiError {
  return new ApiError("not_found", "No room has this id.");
}

export function isMember({ members }: Room, playerId: string | undefined): boolean {
  return members.some(({ id }) => id === playerId);
}

/** When the round stopped taking moves, if it has. A race stops at its limit without any write. */
export function closingOf({ closedAt, race }: Round, now: number): number | undefined {
  return closedAt ?? (race && now >= race.endsAt ? race.endsAt : undefined);
}

/** As `changeItem`. The room's version rises if anybody would see the change, which a watcher's coming is not. */
export async function changeRoom(
  services: Services,
  loaded: Room,
  rule: (room: Room) => Room | undefined | Promise<Room | undefined>,
): Promise<Room> {
  const edit = async (room?: Room): Promise<Room | undefined> => {
    if (!room || room.expiresAt <= services.clock()) throw noSuchRoom();
    const next = await rule(room);
    const isNews = next && !isDeepStrictEqual(shown(room), shown(next));
    return next && withJob({ ...next, version: room.version + (isNews ? 1 : 0) });
  };
  return (await changeItem(services, loaded, edit, loaded)) ?? loaded;
}

function shown(room: Room): unknown {
  const members = room.members.map((member) => ({ ...member, online: isOnline(room, member.id) }));
  return [members, room.round?.number, room.round?.isOver];
}

export function isOnline({ connections }: Room, playerId: string): boolean {
  return connections.some((connection) => connection.playerId === playerId);
}

export function watchersOf({ watchers }: Room): Listener[] {
  return Object.entries(watchers).map(([id, callbackUrl]) => ({ id, callbackUrl }));
}

export function listenersOf(room: Room): Listener[] {
  return [...room.connections, ...watchersOf(room)];
}

/** Tells whether there was a place. A crowd can arrive at once, so this is a write that cannot conflict. */
export async function addWatcher(
  { table }: Services,
  room: Room,
  { id, callbackUrl }: Connection,
): Promise<boolean> {
  const outcome = await table.update(
    room,
    [
      { set: ["watchers", id], to: callbackUrl },
      { set: "revision", to: randomUUID() },
    ],
    anyOf(hasFewer("watchers", MAX_ROOM_WATCHERS), has(["watchers", id])),
  );
  return outcome === "written";
}

/** The sweeper gets to a room when its round is due to end, in case no request does, or else when it expires. */
export function withJob(room: Room): Room {
  const { round, expiresAt } = room;
  const roundEnd = round?.isOver ? undefined : (round?.closedAt ?? round?.race?.endsAt);
  return { ...room, ...jobDue("check-room", roundEnd ?? expiresAt) };
}
