// A player's rooms, in their list and in their export.
import type { RoomPage } from "@minesweeper/contract/rooms";
import { MAIN_API, type SavedGame } from "../games/game.ts";
import { descriptionOf, exportedGame } from "../games/snapshot.ts";
import { loadGame } from "../games/store.ts";
import { type List, type PageRequest, readPage } from "../platform/pagination.ts";
import { OWNER_INDEX, ownerPartition } from "../platform/schema.ts";
import { within } from "../platform/time.ts";
import type { ExportPart, Services } from "../services.ts";
import { type RoomState, readState, roomAnswer } from "./answers.ts";
import type { Seat, Share } from "./seats.ts";
import { type InRoom, isMember, loadRoom } from "./store.ts";

/** After this long, a page that is short of rooms is given as it is. */
const FILLING_MS = 2000;

/** The one joined last comes first. */
export async function listRooms(
  services: Services,
  playerId: string,
  { limit, cursor }: PageRequest,
): Promise<RoomPage> {
  const partitions = [ownerPartition(playerId)];
  const list: List = { index: OWNER_INDEX, partitions, prefix: "seat#", descending: true };
  const hasTime = within(FILLING_MS);
  const rooms: RoomPage["rooms"][number][] = [];
  // Some seats lead to rooms that the player has left, so one page of them may not be enough.
  for (let from = cursor; ; ) {
    const page = { limit: limit - rooms.length, cursor: from };
    const { entries, nextCursor } = await readPage<Seat, Seat>(
      services.table,
      list,
      page,
      (seat) => seat,
    );
    const states = await Promise.all(entries.map((seat) => stateAt(services, seat)));
    rooms.push(...states.flatMap((state) => (state ? roomAnswer(state, playerId) : [])));
    if (!nextCursor || rooms.length === limit || !hasTime()) return { rooms, nextCursor };
    from = nextCursor;
  }
}

async function stateAt(services: Services, seat: Seat): Promise<RoomState | undefined> {
  const room = await loadRoom(services, seat.watchId);
  return room && isMember(room, seat.playerId) ? readState(services, room) : undefined;
}

/** A co-op game gets its shares when its round ends, so until then it comes with the room. */
export async function exportSeat(services: Services, seat: Seat): Promise<ExportPart> {
  const state = await stateAt(services, seat);
  if (!state) return {};
  const inPlay = state.stored.round?.isOver ? undefined : state.games[0];
  const games = await sharedGames(services, inPlay, seat);
  return { rooms: [roomAnswer(state, seat.playerId)], games };
}

export async function exportShare(services: Services, share: Share): Promise<ExportPart> {
  const saved = await loadGame(services, { api: MAIN_API, id: share.gameId });
  return { games: await sharedGames(services, saved, share) };
}

/** A player's own games are in the export anyway, as a race's are. */
async function sharedGames(
  services: Services,
  saved: SavedGame | undefined,
  { playerId, watchId }: Seat | Share,
): Promise<ExportPart["games"]> {
  if (!saved?.players?.some(({ id }) => id === playerId)) return [];
  if (saved.deleted || saved.owner === playerId || (saved.setting as InRoom).watchId !== watchId)
    return [];
  const description = await descriptionOf(services, saved, playerId);
  return [{ ...(await exportedGame(services, saved)), ...description }];
}
