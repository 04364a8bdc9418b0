// The function behind the WebSocket API. A client can only ask to be told of a room, and ping.
import { clientAction, type Pong, watchMessage } from "@minesweeper/contract/rooms";
import { ApiError } from "../platform/errors.ts";
import { validate } from "../platform/pipeline.ts";
import type { SocketLambda } from "../platform/socket-events.ts";
import type { Connection } from "../platform/sockets.ts";
import { authenticate, sessionIdOf } from "../players/sessions.ts";
import type { Services } from "../services.ts";
import { endIfDue, NOT_A_MEMBER } from "./announce.ts";
import { disconnect, listen, loadConnection } from "./connections.ts";
import { findHost, standInFor } from "./host.ts";
import { checkNotRemoved } from "./members.ts";
import { raceProgress, situationOf } from "./rounds.ts";
import { findRoom, isMember, isOnline, listenersOf, watchIdFor } from "./store.ts";

export const live: SocketLambda<Services> = {
  actions: ["GetItem", "BatchGetItem", "PutItem", "UpdateItem", "DeleteItem"],
  postsToSockets: true,

  async onMessage(services, from, message) {
    if (validate(clientAction, message).action === "watch") return watch(services, from, message);
    await services.sockets.post(from, JSON.stringify(await pongFor(services, from)));
  },

  async onDisconnect(services, connection) {
    const item = await loadConnection(services, connection);
    if (item) await disconnect(services, item);
  },
};

async function watch(services: Services, from: Connection, message: unknown): Promise<void> {
  const { roomId, token, watchId } = validate(watchMessage, message);
  if (watchId !== undefined && roomId === undefined) {
    return listen(services, await findRoom(services, watchId), from);
  }
  if (roomId === undefined || watchId !== undefined) {
    throw new ApiError("invalid_request", "Send a roomId and a token, or else a watchId.");
  }
  if (!token) throw new ApiError("unauthorized", "Send a member's token with the roomId.");

  const session = await authenticate(services, token);
  const playerId = session.player.id;
  const room = await findRoom(services, watchIdFor(roomId));
  checkNotRemoved(room, playerId);
  if (!isMember(room, playerId)) throw NOT_A_MEMBER;
  await listen(services, room, { ...from, playerId }, sessionIdOf(session));
}

async function pongFor(services: Services, from: Connection): Promise<Pong> {
  const item = await loadConnection(services, from);
  const loaded = item && (await findRoom(services, item.watchId));
  if (!loaded || !listenersOf(loaded).some(({ id }) => id === from.id)) return { type: "pong" };

  const found = await situationOf(services, loaded);
  const situation = (await endIfDue(services, found)) ?? found;
  const { room, games } = situation;
  const now = services.clock();
  const [first] = room.members;
  const host = first && isOnline(room, first.id) ? first : await findHost(services, room);
  const standIn = standInFor(host, room, games, now) ?? undefined;
  const pong = { type: "pong", version: room.version, round: room.round?.number, standIn } as const;
  if (!room.round?.race) return { ...pong, gameVersion: games[0]?.version };
  return { ...pong, ...raceProgress(situation, now) };
}
