// Tells a room's connections what has changed. The change is saved by then, and a client fetches what
// it misses, so nothing here may fail a request or keep it waiting for long. What is left unfinished
// may go on later: a late message does no harm, and a late write is conditional.
import { MAX_MESSAGE_BYTES } from "@minesweeper/contract";
import type { RoomAnswer, ServerMessage } from "@minesweeper/contract/rooms";
import { ApiError } from "../platform/errors.ts";
import { log, withoutMessage } from "../platform/log.ts";
import { waitAtMost } from "../platform/time.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { publicAnswer, type RoomState, roomAnswer, watchAnswer } from "./answers.ts";
import { situationOf } from "./rounds.ts";
import { changeRoom, type Listener, listenersOf, type Room } from "./store.ts";

/** Lambda freezes a function once it has answered, so posts must be waited for, but only this long. */
const POSTING_MS = 250;
/** The same for all that follows a change, which can take calls to the store. */
const ANNOUNCING_MS = 1500;

/** Reads how a room stands. If it is newer than the version that its listeners know, it tells them. */
export async function readAndAnnounce(
  services: Services,
  loaded: Room,
  knownVersion = loaded.version,
): Promise<RoomState> {
  const state = await readState(services, loaded);
  if (state.room.version > knownVersion) await quietly(announceRoom(services, state));
  return state;
}

export async function readState(services: Services, loaded: Room): Promise<RoomState> {
  const { room, games } = await situationOf(services, loaded);
  const ids = [
    ...room.members.map(({ id }) => id),
    ...(room.round?.race?.racers ?? []),
    ...games.flatMap(({ players = [] }) => players.map(({ id }) => id)),
  ];
  return { room, games, names: await namesOf(services, ids), now: services.clock() };
}

export async function announceRoom(
  services: Services,
  state: RoomState,
  listeners = listenersOf(state.room),
): Promise<void> {
  const { room, names } = state;
  const banned = listeners.filter(({ playerId }) => playerId && !names.has(playerId));
  if (banned.length > 0) return dropListeners(services, room, banned, NOT_A_MEMBER);

  const textOf = (answer: RoomAnswer): string => JSON.stringify({ type: "room", room: answer });
  const hasWatchers = listeners.some(({ playerId }) => !playerId);
  const watched = hasWatchers && ifItFits(textOf(await watchAnswer(services, state, "rows")));
  const forWatchers = watched || textOf(publicAnswer(state));
  await post(services, room, listeners, ({ playerId }) =>
    playerId ? textOf(roomAnswer(state, playerId)) : forWatchers,
  );
}

export function ifItFits(text: string): string | undefined {
  return Buffer.byteLength(text) < MAX_MESSAGE_BYTES ? text : undefined;
}

/** Posts to all at once, players first, and then drops the connections that turn out to be gone. */
export async function post(
  services: Services,
  room: Room,
  listeners: readonly Listener[],
  textFor: (listener: Listener) => string,
): Promise<void> {
  if (listeners.length === 0) return;
  const { sockets } = services;
  const gone: Listener[] = [];
  const postTo = (some: readonly Listener[]) =>
    some.map(async (listener) => {
      if ((await sockets.post(listener, textFor(listener))) === "gone") gone.push(listener);
    });

  const toPlayers = postTo(listeners.filter(({ playerId }) => playerId));
  // Preparing a post takes processor time, so the players' leave before the watchers' are begun.
  const toWatchers = new Promise(setImmediate).then(() =>
    Promise.all(postTo(listeners.filter(({ playerId }) => !playerId))),
  );
  await waitAtMost(POSTING_MS, Promise.all([...toPlayers, toWatchers]));
  if (gone.length > 0) await dropListeners(services, room, gone);
}

export const NOT_A_MEMBER = new ApiError("forbidden", "You are not in this room.");

/** Takes connections out of a room, and tells the rest if a player has gone offline with them. */
export async function dropListeners(
  services: Services,
  loaded: Room,
  dropped: readonly Pick<Listener, "id">[],
  reason?: ApiError,
): Promise<void> {
  const ids = new Set(dropped.map(({ id }) => id));
  const isDropped = ({ id }: Listener): boolean => ids.has(id);
  const room = await changeRoom(services, loaded, (room) => {
    if (!listenersOf(room).some(isDropped)) return undefined;
    return {
      ...room,
      connections: room.connections.filter((connection) => !isDropped(connection)),
      watchers: Object.fromEntries(Object.entries(room.watchers).filter(([id]) => !ids.has(id))),
    };
  });
  if (reason) await sendAway(services, listenersOf(loaded).filter(isDropped), reason);
  if (room.version > loaded.version) await readAndAnnounce(services, room, loaded.version);
}

/** The last message to connections that are no longer in their room. */
export async function sendAway(
  { sockets }: Services,
  listeners: readonly Listener[],
  { code, message: detail }: ApiError,
): Promise<void> {
  const text = JSON.stringify({ type: "error", code, detail } satisfies ServerMessage);
  await waitAtMost(POSTING_MS, Promise.all(listeners.map((one) => sockets.post(one, text))));
}

/** Waits a while for an announcement, and only logs its failure. */
export function quietly(announcing: Promise<unknown>): Promise<void> {
  const logged = announcing.catch((error) => {
    log.warn("not announced", { failure: withoutMessage(error) });
  });
  return waitAtMost(ANNOUNCING_MS, logged);
}
