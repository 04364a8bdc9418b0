// Tells a room's connections what has changed. The change is saved by then, and a client fetches what
// it misses, so nothing here may fail a request or keep it waiting for long. What is left unfinished
// may go on later: a late message does no harm, and a late write is conditional.
import { MAX_MESSAGE_BYTES } from "@minesweeper/contract";
import type { RoomAnswer, ServerMessage } from "@minesweeper/contract/rooms";
import { ApiError } from "../platform/errors.ts";
import { log, withoutMessage } from "../platform/log.ts";
import { waitAtMost } from "../platform/time.ts";
import type { Services } from "../services.ts";
import { publicAnswer, type RoomState, readState, roomAnswer, watchAnswer } from "./answers.ts";
import { closeRound, finishRound, isDecided, type Situation } from "./rounds.ts";
import {
  type Changed,
  changeRoom,
  type Listener,
  listenersOf,
  type Room,
  watchersOf,
  withActive,
} from "./store.ts";

/** Where work goes on after the answer, there is little to gain by waiting for it. */
const BRIEFLY = { playersMs: 100, postsMs: 250, allMs: 1500 };
/** Lambda freezes whatever is unfinished, and a small function takes over a second to post to a full room. */
const UNTIL_OUT = { playersMs: 750, postsMs: 3000, allMs: 6000 };
/** How much of a request's time is kept back for its answer. */
const ANSWERING_MS = 500;

function patienceOf({ sockets }: Services): typeof BRIEFLY {
  return sockets.mayFreeze ? UNTIL_OUT : BRIEFLY;
}

/** Reads how a room stands, and tells its listeners if this request has changed it. */
export async function readAndAnnounce(
  services: Services,
  from: Room | Changed,
): Promise<RoomState> {
  const { room, isMine } = "isMine" in from ? from : { room: from, isMine: false };
  const state = await readState(services, room);
  const ended = await endIfDue(services, state);
  if (isMine && !ended) await quietly(services, announceRoom(services, state));
  return ended ?? state;
}

/**
 * Stores and announces the end of a round that is due. Of many readers, only the one whose write closes
 * the round goes on, and gets the new state. If it fails halfway, the sweeper finishes.
 */
export async function endIfDue(
  services: Services,
  situation: Situation,
): Promise<RoomState | undefined> {
  const { stored, endedAt } = situation;
  const turn = `end ${stored.pk} ${stored.round?.number}`;
  const isOpen = stored.round?.closedAt === undefined;
  if (endedAt === undefined || !isOpen || services.turns.isTaken(turn)) return undefined;
  let ended: RoomState | undefined;
  const end = async (): Promise<void> => {
    const { room, isMine } = await closeRound(services, situation);
    if (isMine) ended = await finishAndAnnounce(services, room);
  };
  await quietly(services, services.turns.take(turn, end));
  return ended;
}

export async function finishAndAnnounce(services: Services, closed: Room): Promise<RoomState> {
  const { room, isMine } = await finishRound(services, closed);
  const state = await readState(services, room);
  // The next round is about to be announced, so one that was cut short is news only if it was won.
  if (isMine && room.round && isDecided(room.round))
    await quietly(services, announceRoom(services, state));
  return state;
}

export async function announceRoom(
  services: Services,
  state: RoomState,
  listeners = listenersOf(state.room),
): Promise<void> {
  const { stored: room, names } = state;
  const banned = listeners.filter(({ playerId }) => playerId && !names.has(playerId));
  if (banned.length > 0) return dropListeners(services, room, among(banned), NOT_A_MEMBER);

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
  const { playersMs, postsMs } = patienceOf(services);
  const startedAt = performance.now();
  const gone: Listener[] = [];
  let unfinished = listeners.length;
  let failed = 0;
  const postTo = (some: readonly Listener[]) =>
    Promise.all(
      some.map(async (listener) => {
        const outcome = await sockets.post(listener, textFor(listener));
        if (outcome === "gone") gone.push(listener);
        if (outcome === "failed") failed++;
        unfinished--;
      }),
    );

  // Each post takes processor time, so the watchers' are begun only once the players' are out.
  const toPlayers = postTo(listeners.filter(({ playerId }) => playerId));
  const toWatchers = waitAtMost(playersMs, toPlayers).then(() =>
    postTo(listeners.filter(({ playerId }) => !playerId)),
  );
  await waitAtMost(postsMs, Promise.all([toPlayers, toWatchers]));
  if (sockets.mayFreeze) {
    const ms = Math.round(performance.now() - startedAt);
    log.info("posted", { posts: listeners.length, gone: gone.length, unfinished, ms });
  }
  const missed = failed + (sockets.mayFreeze ? unfinished : 0);
  if (missed > 0) services.count("SocketFailures", missed);
  if (gone.length > 0) await dropListeners(services, room, among(gone));
}

export const NOT_A_MEMBER = new ApiError("forbidden", "You are not in this room.");

export function among(some: readonly Pick<Listener, "id">[]): (listener: Listener) => boolean {
  return (listener) => some.some(({ id }) => id === listener.id);
}

/** Takes connections out of a room, and tells the rest if a player has gone offline with them. */
export async function dropListeners(
  services: Services,
  loaded: Room,
  isDropped: (listener: Listener) => boolean,
  reason?: ApiError,
): Promise<void> {
  const changed = await changeRoom(services, loaded, (room) => {
    const dropped = listenersOf(room).filter(isDropped);
    if (dropped.length === 0) return undefined;
    const watchers = watchersOf(room).filter((watcher) => !isDropped(watcher));
    return {
      ...withActive(
        room,
        dropped.map(({ playerId }) => playerId),
        services.clock(),
      ),
      connections: room.connections.filter((connection) => !isDropped(connection)),
      watchers: Object.fromEntries(watchers.map(({ id, callbackUrl }) => [id, callbackUrl])),
    };
  });
  if (reason) await sendAway(services, listenersOf(loaded).filter(isDropped), reason);
  if (changed.isMine && changed.room.version > loaded.version)
    await readAndAnnounce(services, changed);
}

/** The last message to connections that are no longer in their room. */
export async function sendAway(
  services: Services,
  listeners: readonly Listener[],
  { code, message: detail }: ApiError,
): Promise<void> {
  const text = JSON.stringify({ type: "error", code, detail } satisfies ServerMessage);
  const posts = listeners.map((one) => services.sockets.post(one, text));
  await waitAtMost(patienceOf(services).postsMs, Promise.all(posts));
}

/** Waits a while for an announcement, and only logs its failure. */
export function quietly(services: Services, announcing: Promise<unknown>): Promise<void> {
  const logged = announcing.catch((error) => {
    log.warn("not announced", { failure: withoutMessage(error) });
    services.count("SocketFailures");
  });
  const leftMs = (services.deadline?.remainingMs() ?? Infinity) - ANSWERING_MS;
  return waitAtMost(Math.max(0, Math.min(patienceOf(services).allMs, leftMs)), logged);
}
