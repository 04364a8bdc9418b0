// The items that lead from a player to their rooms, and to the co-op games that they had a share in,
// which have no owner. They only point: the room and the game say what is true. They go with the room.
import type { SavedGame } from "../games/game.ts";
import { forEachOwned } from "../platform/owned.ts";
import { positionOf } from "../platform/pagination.ts";
import { type Key, ownedBy } from "../platform/schema.ts";
import type { HasTime } from "../platform/time.ts";
import type { Services } from "../services.ts";
import { loadRoom, type Room, watchIdFor } from "./store.ts";

/** It stays when its player leaves or is removed, so that a merge still finds the room. */
export interface Seat extends Key {
  readonly playerId: string;
  readonly watchId: string;
  readonly joinedAt: number;
}

export interface Share extends Key {
  readonly playerId: string;
  readonly watchId: string;
  readonly gameId: string;
}

export async function saveSeat(
  { table, clock }: Services,
  { pk, roomId }: Room,
  playerId: string,
  joinedAt = clock(),
): Promise<void> {
  const watchId = watchIdFor(roomId);
  const seat: Seat = { pk, sk: `seat#${playerId}`, playerId, watchId, joinedAt };
  await table.put({ ...seat, ...ownedBy(playerId, `seat#${positionOf(joinedAt, watchId)}`) });
}

export async function recordShares(
  { table }: Services,
  { pk, roomId }: Room,
  { id: gameId, game, players = [] }: SavedGame,
): Promise<void> {
  const order = `share#${positionOf(game.createdAt, gameId)}`;
  const shares = players.map(({ id: playerId }): Share => {
    const sk = `share#${gameId}#${playerId}`;
    return { pk, sk, playerId, watchId: watchIdFor(roomId), gameId, ...ownedBy(playerId, order) };
  });
  await Promise.all(shares.map((share) => table.put(share)));
}

/** Visits every room that the player has ever had a seat in, and that is still there. */
export function forEachRoomOf(
  services: Services,
  owner: string,
  visit: (room: Room, seat: Seat) => Promise<unknown>,
  hasTime?: HasTime,
): Promise<void> {
  const visitRoom = async (seat: Seat): Promise<void> => {
    const room = await loadRoom(services, seat.watchId);
    if (room) await visit(room, seat);
  };
  return forEachOwned(services.table, { owner, kind: "seat" }, visitRoom, hasTime);
}
