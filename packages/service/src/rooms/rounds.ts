// How a round stands, and how it ends. No timer ends one: whoever reads a room and finds the round
// due works out what came of it, be it the last move, a poll, a ping or the sweeper. So an answer never
// depends on a write. One of them then stores that outcome, in steps that are safe to repeat.
import type { RacerProgress } from "@minesweeper/contract/rooms";
import { isOver, progressOf, summaryOf } from "@minesweeper/engine";
import type { SavedGame } from "../games/game.ts";
import { RetryableError } from "../platform/errors.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { asEnded, endRaceGame, gamesOf, racerGames, recordRound, storedGames } from "./games.ts";
import { lastActiveOf } from "./host.ts";
import { recordShares } from "./seats.ts";
import {
  type Changed,
  changeRoom,
  closingOf,
  isMember,
  type Race,
  type Room,
  type Round,
} from "./store.ts";

export interface Situation {
  /** What to show. It may be ahead of the store, so changes start from `stored`. */
  readonly room: Room;
  readonly stored: Room;
  readonly games: readonly SavedGame[];
  /** When the round ended, if the stored room does not have its outcome yet. */
  readonly endedAt?: number;
  /** Some of the round's games are missing, and the store would not take them. */
  readonly lacksGames?: true;
}

export async function situationOf(services: Services, stored: Room): Promise<Situation> {
  const { round } = stored;
  const asStored = { room: stored, stored };
  if (!round || round.race?.results) return { ...asStored, games: [] };
  const games = await gamesOf(services, stored, round).catch((error) => {
    if (!(error instanceof RetryableError)) throw error;
  });
  if (!games)
    return { ...asStored, games: await storedGames(services, stored, round), lacksGames: true };

  const endedAt = round.isOver ? undefined : await endOf(services, stored, round, games);
  if (endedAt === undefined) return { ...asStored, games };
  const closed = asClosed(stored, round, games, endedAt);
  const final = round.race ? games.map((saved) => asEnded(saved, endedAt)) : games;
  const room = await withOutcome(services, closed, closed.round, final);
  return { room: { ...room, version: stored.version + 1 }, stored, games, endedAt };
}

async function endOf(
  services: Services,
  room: Room,
  round: Round,
  games: readonly SavedGame[],
): Promise<number | undefined> {
  const now = services.clock();
  if (round.closedAt !== undefined) return round.closedAt;
  if (!round.race) return games.every(({ game }) => isOver(game)) ? now : undefined;
  const racers = racerGames(room, round, games);
  const endsAt = endsAtOf(round.race, [...racers.values()]);
  if (now >= endsAt) return endsAt;

  // Nobody waits for a racer who has left or been banned.
  const awaited = [...racers].flatMap(([id, { game }]) =>
    !isOver(game) && isMember(room, id) ? id : [],
  );
  // Checking for bans costs a read, so it waits until a racer has finished or left.
  const count =
    awaited.length === racers.size ? awaited.length : (await namesOf(services, awaited)).size;
  return count > 0 ? undefined : now;
}

/** When a race will end if nobody moves again. */
export function endsAtOf(race: Race, games: readonly SavedGame[]): number {
  if (!games.some(({ game }) => isOver(game))) return race.endsAt;
  return idleEndAfter(race, Math.max(...games.map(({ game }) => game.updatedAt)));
}

export function idleEndAfter({ endsAt, idleMs }: Race, movedAt: number): number {
  return Math.min(endsAt, movedAt + idleMs);
}

/** The first of two steps: the round takes no more moves. One that has not ended is cut short. */
export function closeRound(
  services: Services,
  { stored, games, endedAt }: Situation,
): Promise<Changed> {
  return changeRoom(services, stored, (room) => {
    const { round } = room;
    if (!round || round.number !== stored.round?.number || round.closedAt !== undefined)
      return undefined;
    const now = services.clock();
    const closedAt = endedAt ?? closingOf(round, now);
    const cutShort = closedAt === undefined || undefined;
    return asClosed(room, { ...round, cutShort }, games, closedAt ?? now);
  });
}

function asClosed(
  room: Room,
  round: Round,
  games: readonly SavedGame[],
  closedAt: number,
): Room & { readonly round: Round } {
  const members = room.members.map((one) => ({ ...one, activeAt: lastActiveOf(one, room, games) }));
  return { ...room, members, round: { ...round, closedAt } };
}

/** The second step: it makes the games of a closed round final, and records what came of it. */
export async function finishRound(services: Services, closed: Room): Promise<Changed> {
  const { round } = closed;
  const closedAt = round?.closedAt;
  if (!round || closedAt === undefined || round.isOver) return { room: closed, isMine: false };

  let games = await gamesOf(services, closed, round);
  if (round.race) {
    const ended = await Promise.all(games.map((saved) => endRaceGame(services, saved, closedAt)));
    games = ended.flatMap((saved) => saved ?? []);
  }
  await Promise.all([
    recordRound(services, closed, round),
    ...games.map((saved) => recordShares(services, closed, saved)),
  ]);
  return changeRoom(services, closed, (room) =>
    room.round?.number === round.number && !room.round.isOver
      ? withOutcome(services, room, room.round, games)
      : undefined,
  );
}

async function withOutcome(
  services: Services,
  room: Room,
  round: Round,
  games: readonly SavedGame[],
): Promise<Room> {
  const results = round.race && (await resultsOf(services, racerGames(room, round, games), round));
  const isWinner = (playerId: string): boolean => {
    if (!results) return !round.cutShort && games[0]?.game.status === "won";
    return results[0]?.playerId === playerId && results[0].status === "won";
  };
  return {
    ...room,
    members: room.members.map((one) => (isWinner(one.id) ? { ...one, wins: one.wins + 1 } : one)),
    round: { ...round, race: round.race && { ...round.race, results }, isOver: true },
  };
}

/** Whether a round has a result. One that was cut short has only if a racer had cleared the board. */
export function isDecided({ isOver, cutShort, race }: Round): boolean {
  return !!isOver && (!cutShort || race?.results?.[0]?.status === "won");
}

async function resultsOf(
  services: Services,
  racers: ReadonlyMap<string, SavedGame>,
  { closedAt = 0 }: Round,
): Promise<RacerProgress[]> {
  const names = await namesOf(services, [...racers.keys()]);
  // A banned racer has no name, and takes no place. The sort is stable, so a tie goes to the earlier member.
  return [...racers]
    .flatMap(([playerId, saved]) =>
      names.has(playerId) ? racerProgress(playerId, saved, closedAt) : [],
    )
    .sort(byPlace);
}

/** Winners come first, by lives lost and then by time. The rest follow by how far they got. */
function byPlace(a: RacerProgress, b: RacerProgress): number {
  const [aWon, bWon] = [a.status === "won", b.status === "won"];
  if (aWon !== bWon) return aWon ? -1 : 1;
  if (!aWon) return b.progress - a.progress;
  return (b.livesLeft ?? 0) - (a.livesLeft ?? 0) || a.elapsedMs - b.elapsedMs;
}

/** Has the sweeper look at a race again at the earliest time that it could run out. */
export async function checkLater(services: Services, { stored, games }: Situation): Promise<void> {
  await changeRoom(services, stored, (room) => {
    const { round } = room;
    if (!round?.race || round.number !== stored.round?.number || round.isOver) return undefined;
    const endsAt = endsAtOf(round.race, [...racerGames(room, round, games).values()]);
    const checkAt = Math.min(endsAt, idleEndAfter(round.race, services.clock()));
    return { ...room, round: { ...round, race: { ...round.race, checkAt } } };
  });
}

/** How a race stands, and while it is on, when it will end. */
export function raceProgress(
  { room, games }: Situation,
  now: number,
): { readonly racers: readonly RacerProgress[]; readonly endsAt?: string } {
  const { round } = room;
  if (!round?.race || round.race.results) return { racers: round?.race?.results ?? [] };
  const racers = racerGames(room, round, games);
  return {
    racers: [...racers].map(([playerId, saved]) => racerProgress(playerId, saved, now)),
    endsAt: new Date(endsAtOf(round.race, [...racers.values()])).toISOString(),
  };
}

/** All that others may know of a racer's game while the race is on. */
export function racerProgress(
  playerId: string,
  { version, game }: SavedGame,
  now: number,
): RacerProgress {
  const { status, elapsedMs, livesLeft } = summaryOf(game, now);
  return { playerId, version, status, progress: progressOf(game), elapsedMs, livesLeft };
}
