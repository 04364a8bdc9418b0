// Who runs a room: its host, and while the host is away a member who stands in. Both follow from the
// members and the clock, so neither is stored.
import type { SavedGame } from "../games/game.ts";
import { isShown } from "../players/names.ts";
import { loadPlayer } from "../players/store.ts";
import type { Services } from "../services.ts";
import { racerGames } from "./games.ts";
import { isOnline, type Member, type Room, timesOf } from "./store.ts";

/** The longest-standing member who is neither deleted nor banned. It is nearly always the first. */
export async function findHost({ table }: Services, room: Room): Promise<Member | undefined> {
  for (const member of room.members) {
    const player = await loadPlayer(table, member.id);
    if (player && isShown(player)) return member;
  }
  return undefined;
}

export function standInFor(
  host: Member | undefined,
  room: Room,
  games: readonly SavedGame[],
  now: number,
): string | null {
  if (!host || isOnline(room, host.id)) return null;
  if (now < lastActiveOf(host, room, games) + timesOf(room).idleSeconds * 1000) return null;
  return room.members.find(({ id }) => isOnline(room, id))?.id ?? null;
}

/** Moves count, since a host may be a program that plays without a socket. */
export function lastActiveOf(member: Member, room: Room, games: readonly SavedGame[]): number {
  const { round } = room;
  if (!round || round.closedAt !== undefined) return member.activeAt;
  const shares = games[0]?.players?.filter(({ id }) => id === member.id) ?? [];
  // A racer's game is made with the time of the start, which is no move of theirs.
  const racedAt = racerGames(room, round, games).get(member.id)?.game.updatedAt ?? 0;
  const moves = [
    racedAt > round.startsAt ? racedAt : 0,
    ...shares.map(({ movedAt = 0 }) => movedAt),
  ];
  return Math.max(member.activeAt, ...moves);
}
