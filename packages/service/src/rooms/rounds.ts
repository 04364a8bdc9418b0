// How a round stands, and how it ends. No timer ends one: whoever reads a room and finds the round
// due does that, be it the last move, a poll, a ping or the sweeper. Every step is safe to repeat.
import type { RacerProgress } from "@minesweeper/contract/rooms";
import { isOver, progressOf, summaryOf } from "@minesweeper/engine";
import type { SavedGame } from "../games/game.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { endRaceGame, gamesOf, recordRound } from "./games.ts";
import { changeRoom, closingOf, isMember, type Room, type Round } from "./store.ts";

export interface Situation {
  readonly room: Room;
  /** There are none once a race has its results. */
  readonly games: readonly SavedGame[];
}

/** Reads the round's games, and ends the round first if that is due. */
export async function situationOf(services: Services, room: Room): Promise<Situation> {
  const { round } = room;
  if (!round || round.race?.results) return { room, games: [] };
  const games = await gamesOf(services, room, round);
  if (round.isOver) return { room, games };
  const isClosed = closingOf(round, services.clock()) !== undefined;
  if (!isClosed && (await isAnyonePlaying(services, room, games))) return { room, games };
  return situationOf(services, await endRound(services, room, round.number));
}

/** Nobody waits for a racer who has left or been banned. */
async function isAnyonePlaying(
  services: Services,
  room: Room,
  games: readonly SavedGame[],
): Promise<boolean> {
  const unfinished = games.filter(({ game }) => !isOver(game));
  if (room.mode === "coop") return unfinished.length > 0;
  const racers = unfinished.flatMap(({ owner }) => (owner && isMember(room, owner) ? owner : []));
  // Bans take a read, which can wait until somebody is being kept waiting.
  if (racers.length === games.length) return racers.length > 0;
  return (await namesOf(services, racers)).size > 0;
}

/** Closes the round to moves, makes its games final, and then records what came of it. */
export async function endRound(
  services: Services,
  loaded: Room,
  number: number,
  cutShort?: true,
): Promise<Room> {
  const now = services.clock();
  const closed = await changeRoom(services, loaded, (room) => {
    const { round } = room;
    if (round?.number !== number || round.closedAt !== undefined) return undefined;
    return { ...room, round: { ...round, closedAt: closingOf(round, now) ?? now, cutShort } };
  });
  const { round } = closed;
  if (round?.number !== number || round.isOver) return closed;

  const games = await gamesOf(services, closed, round);
  const results = round.race && (await resultsOf(services, games, round));
  await recordRound(services, closed, round);

  const isWinner = (playerId: string): boolean => {
    if (round.cutShort) return false;
    if (!results) return games[0]?.game.status === "won";
    return results[0]?.playerId === playerId && results[0].status === "won";
  };
  return changeRoom(services, closed, (room) => {
    if (room.round?.number !== number || room.round.isOver) return undefined;
    return {
      ...room,
      members: room.members.map(({ id, wins }) => ({ id, wins: isWinner(id) ? wins + 1 : wins })),
      round: { ...round, race: round.race && { ...round.race, results }, isOver: true },
    };
  });
}

async function resultsOf(
  services: Services,
  games: readonly SavedGame[],
  { closedAt = 0 }: Round,
): Promise<RacerProgress[]> {
  const ended = await Promise.all(games.map((saved) => endRaceGame(services, saved, closedAt)));
  const racers = ended.flatMap((saved) => (saved ? racerProgress(saved, closedAt) : []));
  const names = await namesOf(
    services,
    racers.map(({ playerId }) => playerId),
  );
  // A banned racer has no name, and takes no place. The sort is stable, so a tie goes to the earlier member.
  return racers.filter(({ playerId }) => names.has(playerId)).sort(byPlace);
}

/** Winners come first, by lives lost and then by time. The rest follow by how far they got. */
function byPlace(a: RacerProgress, b: RacerProgress): number {
  const [aWon, bWon] = [a.status === "won", b.status === "won"];
  if (aWon !== bWon) return aWon ? -1 : 1;
  if (!aWon) return b.progress - a.progress;
  return (b.livesLeft ?? 0) - (a.livesLeft ?? 0) || a.elapsedMs - b.elapsedMs;
}

/** All that others may know of a racer's game while the race is on. */
export function racerProgress(
  { owner = "", version, game }: SavedGame,
  now: number,
): RacerProgress {
  const { status, elapsedMs, livesLeft } = summaryOf(game, now);
  return { playerId: owner, version, status, progress: progressOf(game), elapsedMs, livesLeft };
}
