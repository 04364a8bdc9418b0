// An account takes a guest's place in their rooms. The ids of the games stay, so play goes on.
import { isDeepStrictEqual } from "node:util";
import { editGame } from "../games/commit.ts";
import { type GameKey, MAIN_API, type SavedGame } from "../games/game.ts";
import { forEachOwned } from "../platform/owned.ts";
import type { HasTime } from "../platform/time.ts";
import type { Services } from "../services.ts";
import { NOT_A_MEMBER, readAndAnnounce, sendAway } from "./announce.ts";
import { moveConnections } from "./connections.ts";
import { storedGames } from "./games.ts";
import { findHost } from "./host.ts";
import { forEachRoomOf, recordShares, type Share, saveSeat } from "./seats.ts";
import { changeRoom, loadRoom, type Member, type Race, type Room, withMembers } from "./store.ts";

interface Merge {
  readonly guestId: string;
  readonly accountId: string;
}

/** The guest keeps their `Seat` items, so that a later pass finds what requests under way have added. */
export async function mergeRooms(
  services: Services,
  guestId: string,
  accountId: string,
  hasTime: HasTime,
): Promise<void> {
  const { table } = services;
  const merge = { guestId, accountId };
  await forEachRoomOf(services, guestId, async (room, { joinedAt }) => {
    await saveSeat(services, room, accountId, joinedAt);
    await mergeIn(services, room, merge);
  });
  await moveConnections(services, guestId, accountId);

  const moveShare = async (share: Share): Promise<void> => {
    const room = await loadRoom(services, share.watchId);
    if (!room) return;
    const saved = await moveCredit(services, { api: MAIN_API, id: share.gameId }, merge);
    const players = saved?.players?.filter(({ id }) => id === accountId);
    if (saved && !saved.deleted) await recordShares(services, room, { ...saved, players });
    await table.delete(share);
  };
  await forEachOwned(table, { owner: guestId, kind: "share" }, moveShare, hasTime);
}

async function mergeIn(services: Services, loaded: Room, merge: Merge): Promise<void> {
  const changed = await changeRoom(services, loaded, async (room) => {
    const merged = withMerge(room, (await findHost(services, room))?.id, merge);
    return isDeepStrictEqual(merged, room) ? undefined : { ...merged, version: room.version + 1 };
  });
  const { room, isMine } = changed;
  const { round } = room;
  const [shared] = round && !round.race ? await storedGames(services, room, round) : [];
  if (shared) await moveCredit(services, shared, merge);
  if (!isMine) return;
  const isRemoved = room.removed.includes(merge.accountId);
  const theirs = loaded.connections.filter(
    ({ playerId }) => playerId === merge.guestId || playerId === merge.accountId,
  );
  await Promise.all([
    isRemoved && sendAway(services, theirs, NOT_A_MEMBER),
    readAndAnnounce(services, changed),
  ]);
}

function withMerge(room: Room, host: string | undefined, merge: Merge): Room {
  const { guestId, accountId } = merge;
  const renamed = <Id extends string | undefined>(id: Id) => (id === guestId ? accountId : id);
  // A removal of either holds for both, but a host is not shut out for having removed their other self.
  const isHost = renamed(host) === accountId;
  const removed = [...new Set(room.removed.map(renamed))].filter(
    (id) => !isHost || id !== accountId,
  );
  const members = oneSeatEach(room.members.map((one) => ({ ...one, id: renamed(one.id) })));
  const connections = room.connections.map((one) => ({ ...one, playerId: renamed(one.playerId) }));
  const { round } = room;
  const raced = round?.race && { round: { ...round, race: withRacer(round.race, merge) } };
  return withMembers(
    { ...room, ...raced, removed, connections },
    members.filter(({ id }) => !removed.includes(id)),
  );
}

/** The earlier seat stands, with the wins of both. */
function oneSeatEach(members: readonly Member[]): Member[] {
  const seats = new Map<string, Member>();
  for (const member of members) {
    const { id, wins, activeAt } = member;
    const first = seats.get(id);
    const both = first && {
      ...first,
      wins: first.wins + wins,
      activeAt: Math.max(first.activeAt, activeAt),
    };
    seats.set(id, both ?? member);
  }
  return [...seats.values()];
}

function withRacer(race: Race, { guestId, accountId }: Merge): Race {
  if (!race.racers.includes(guestId) || race.merged?.[guestId]) return race;
  const merged = { ...race.merged, [guestId]: accountId };
  // As in `racerKeys`, the earlier racer's game is the one that counts.
  const first = race.racers.find((racer) => (merged[racer] ?? racer) === accountId);
  const dropped = first === guestId ? accountId : guestId;
  const results = race.results
    ?.filter(({ playerId }) => playerId !== dropped)
    .map((result) => (result.playerId === guestId ? { ...result, playerId: accountId } : result));
  return { ...race, merged, results };
}

/** The log names players by their place in the list, so an account that has played too is then in it twice. */
function moveCredit(
  services: Services,
  key: GameKey,
  { guestId, accountId }: Merge,
): Promise<SavedGame | undefined> {
  return editGame(services, key, ({ deleted, players }) => {
    if (deleted || !players?.some(({ id }) => id === guestId)) return undefined;
    return {
      players: players.map((one) => (one.id === guestId ? { ...one, id: accountId } : one)),
    };
  });
}
