// How a room is stored. One item holds its members, its round and its connections, so one read both
// authorises a move and finds whom to tell. docs/internals/storage.md describes the items.
import { randomBytes, randomUUID } from "node:crypto";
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
  /** Tells the last writer that its write landed, even if the reply was lost. */
  readonly changeId?: string;
  readonly version: number;
  /** These four are the settings of the latest round, or else of the first. */
  readonly mode: Mode;
  readonly config: GameConfig;
  /** These two are stored only if they were chosen. `timesOf` gives the defaults. */
  readonly limitSeconds?: number;
  readonly idleSeconds?: number;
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
  /** The items by which players find this room have yet to be written. */
  readonly unlisted?: true;
}

export interface Member {
  readonly id: string;
  readonly wins: number;
  /** The lowest number that was free when they joined. */
  readonly seat: number;
  /** When they last changed the room, lost a socket, or moved in an earlier round. */
  readonly activeAt: number;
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
  /** The members when it began. The ids of their games follow from these. */
  readonly racers: readonly string[];
  /** The accounts that some of them have been merged into since. */
  readonly merged?: Readonly<Record<string, string>>;
  readonly start: Point;
  /** Its limit. */
  readonly endsAt: number;
  /** How long it waits for a move, once somebody has finished. */
  readonly idleMs: number;
  /** When the sweeper looks next. The race cannot run out of time before that. */
  readonly checkAt: number;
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

const USUAL_LIMIT_SECONDS = 600;
const USUAL_IDLE_SECONDS = 30;

export type Times = Pick<Room, "limitSeconds" | "idleSeconds">;

export function timesOf(chosen: Times): Required<Times> {
  const { limitSeconds = USUAL_LIMIT_SECONDS } = chosen;
  const idleSeconds = chosen.idleSeconds ?? chosen.limitSeconds ?? USUAL_IDLE_SECONDS;
  return { limitSeconds, idleSeconds: Math.min(idleSeconds, limitSeconds) };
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

export interface Changed {
  readonly room: Room;
  /** This call wrote it, rather than finding nothing left to do. Only the writer tells the others. */
  readonly isMine: boolean;
}

/**
 * As `changeItem`. The room's version rises if anybody would see the change, which a watcher's coming
 * is not. A rule may also raise it itself.
 */
export async function changeRoom(
  services: Services,
  loaded: Room,
  rule: (room: Room) => Room | undefined | Promise<Room | undefined>,
): Promise<Changed> {
  const changeId = randomBytes(6).toString("base64url");
  const edit = async (room?: Room): Promise<Room | undefined> => {
    if (!room || room.expiresAt <= services.clock()) throw noSuchRoom();
    const next = room.changeId === changeId ? undefined : await rule(room);
    const isNews = next && !isDeepStrictEqual(shown(room), shown(next));
    return next && withJob({ ...next, changeId, version: room.version + (isNews ? 1 : 0) });
  };
  const room = (await changeItem(services, loaded, edit, loaded)) ?? loaded;
  return { room, isMine: room.changeId === changeId };
}

function shown(room: Room): unknown {
  const members = room.members.map(({ id, wins }) => [id, wins, isOnline(room, id)]);
  return [room.version, members, room.round?.number, room.round?.isOver];
}

/** The write that takes a seat away also takes that player's connections, so no later move reaches them. */
export function withMembers(room: Room, members: readonly Member[]): Room {
  const next = { ...room, members };
  return {
    ...next,
    connections: room.connections.filter(({ playerId }) => isMember(next, playerId)),
  };
}

export function withActive(room: Room, ids: readonly (string | undefined)[], now: number): Room {
  const members = room.members.map((one) =>
    ids.includes(one.id) ? { ...one, activeAt: now } : one,
  );
  return { ...room, members };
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
  const roundEnd = round?.isOver ? undefined : (round?.closedAt ?? round?.race?.checkAt);
  return { ...room, ...jobDue("check-room", room.unlisted ? 0 : (roundEnd ?? expiresAt)) };
}
