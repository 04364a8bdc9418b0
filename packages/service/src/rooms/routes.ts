import { routes } from "@minesweeper/contract/rooms";
import { endpoints } from "../handler.ts";
import { type Lambda, type Request, unlessCached } from "../platform/endpoint.ts";
import { digest } from "../platform/keys.ts";
import { OWNER_INDEX } from "../platform/schema.ts";
import type { Services } from "../services.ts";
import { readAndAnnounce } from "./announce.ts";
import { publicAnswer, roomAnswer, watchAnswer } from "./answers.ts";
import { listRooms } from "./listing.ts";
import { checkNotRemoved, join, leave, removeMember } from "./members.ts";
import { createRoom, startRound } from "./start.ts";
import { findRoom, type Room, watchIdFor } from "./store.ts";

export const rooms: Lambda = {
  actions: ["GetItem", "BatchGetItem", "PutItem"],
  indexes: [OWNER_INDEX],
  // A race's board is dealt when its round is started.
  needsWholeCore: true,
  postsToSockets: true,
  endpoints: endpoints(routes, {
    async createRoom({ body, session: { player } }, services) {
      const room = await createRoom(services, player.id, body);
      const headers = { location: `${services.settings.publicUrl}/room/${room.roomId}` };
      const state = await readAndAnnounce(services, room);
      return { status: 201, body: roomAnswer(state, player.id), headers };
    },

    async getRoom(request, services) {
      const caller = request.session?.player.id;
      const room = await roomIn(request, services);
      checkNotRemoved(room, caller);
      const body = roomAnswer(await readAndAnnounce(services, room), caller);
      return unlessCached(request, tagOf(body), () => ({ status: 200, body }));
    },

    async listRooms({ session, query }, services) {
      return { status: 200, body: await listRooms(services, session.player.id, query) };
    },

    async watchRoom(request, services) {
      const state = await readAndAnnounce(
        services,
        await findRoom(services, request.params.watchId),
      );
      const body = await watchAnswer(services, state, request.query.view);
      return unlessCached(request, tagOf(publicAnswer(state)), () => ({ status: 200, body }));
    },

    async joinRoom(request, services) {
      const { id } = request.session.player;
      const state = await join(services, await roomIn(request, services), id);
      return { status: 200, body: roomAnswer(state, id) };
    },

    async leaveRoom(request, services) {
      await leave(services, await roomIn(request, services), request.session.player.id);
      return { status: 204 };
    },

    async startRound(request, services) {
      const { id } = request.session.player;
      const state = await startRound(services, await roomIn(request, services), id, request.body);
      return { status: 200, body: roomAnswer(state, id) };
    },

    async removeMember(request, services) {
      const room = await roomIn(request, services);
      await removeMember(services, room, request.session.player.id, request.params.playerId);
      return { status: 204 };
    },

    live: async (request, services) => ({
      status: 200,
      body: { url: socketUrl(request, services) },
    }),
  }),
};

function roomIn({ params }: { params: { roomId: string } }, services: Services): Promise<Room> {
  return findRoom(services, watchIdFor(params.roomId));
}

/** The clocks are left out, as they move on while nothing happens. */
function tagOf(answer: object): string {
  const isClock = (name: string): boolean => name === "elapsedMs" || name === "sinceStartMs";
  return digest(JSON.stringify(answer, (name, value) => (isClock(name) ? undefined : value)));
}

/** The local server has its socket beside the API, wherever the caller reaches that. */
function socketUrl({ headers }: Request, { sockets, settings }: Services): string | null {
  const url = sockets.api?.url;
  if (!url?.startsWith("/")) return url ?? null;
  const scheme = headers["x-forwarded-proto"]?.startsWith("https") ? "https" : "http";
  return `${settings.publicUrl || `${scheme}://${headers.host}`}${url}`.replace(/^http/, "ws");
}
