// The JSON for a room, as a member, a visitor or a watcher may see it.
import type { View } from "@minesweeper/contract/games";
import type { RoomAnswer, Round as RoundAnswer, RoundStanding } from "@minesweeper/contract/rooms";
import { cellCount, summaryOf } from "@minesweeper/engine";
import { gameState } from "../games/answers.ts";
import type { SavedGame } from "../games/game.ts";
import { snapshotOf } from "../games/snapshot.ts";
import type { Services } from "../services.ts";
import { gameIdOf } from "./games.ts";
import { racerProgress, type Situation } from "./rounds.ts";
import { isMember, isOnline, type Race, type Room, type Round, watchIdFor } from "./store.ts";

export interface RoomState extends Situation {
  /** A deleted or banned player has none, and is shown nowhere. */
  readonly names: ReadonlyMap<string, string>;
  readonly now: number;
}

/** For a caller who knows the room's id. Only a member is told of its games. */
export function roomAnswer(state: RoomState, playerId: string | undefined): RoomAnswer<never> {
  const { room, games } = state;
  const { roomId, round } = room;
  const answer = { roomId, ...publicAnswer(state) };
  if (!round || !answer.round || !playerId || !isMember(room, playerId)) return answer;

  const plays = round.race ? round.race.racers.includes(playerId) : games.length > 0;
  const standings = answer.round.standings.map((standing) =>
    round.race?.results
      ? { ...standing, gameId: gameIdOf(room, round, standing.playerId) }
      : standing,
  );
  const gameId = plays ? gameIdOf(room, round, playerId) : undefined;
  return { ...answer, round: { ...answer.round, gameId, standings } };
}

/** A watcher cannot ask for the game by its id, so a co-op game comes with the room. */
export async function watchAnswer(
  services: Services,
  state: RoomState,
  view: View,
): Promise<RoomAnswer> {
  const answer = publicAnswer(state);
  const [saved] = state.games;
  if (!answer.round || answer.mode !== "coop" || !saved) return answer;
  const round = {
    ...answer.round,
    gameState: gameState(await snapshotOf(services, saved, state.now), view),
  };
  return { ...answer, round };
}

/** It holds no cell, and no id that lets anybody play. */
export function publicAnswer(state: RoomState): RoomAnswer<never> {
  const { room, games, names } = state;
  const { version, mode, config, round } = room;
  const members = room.members.flatMap(({ id, wins }) => {
    const username = names.get(id);
    return username ? { playerId: id, username, online: isOnline(room, id), wins } : [];
  });
  return {
    watchId: watchIdFor(room.roomId),
    version,
    mode,
    gameConfig: round?.race
      ? { ...config, start: round.race.start }
      : (games[0]?.game.config ?? config),
    limitSeconds: mode === "race" ? room.limitSeconds : undefined,
    host: members[0]?.playerId ?? null,
    members,
    round: round ? roundAnswer(state, round) : null,
  };
}

function roundAnswer(state: RoomState, round: Round): RoundAnswer<never> {
  const { room, games, names, now } = state;
  const { number, isOver, startsAt, race } = round;
  const standings = race ? raceStandings(state, race) : coopStandings(room, games[0], now);
  return {
    number,
    status: isOver ? "over" : "playing",
    startsAt: new Date(startsAt).toISOString(),
    sinceStartMs: race && !isOver ? now - startsAt : undefined,
    gameVersion: race ? undefined : games[0]?.version,
    standings: standings.flatMap(({ playerId, ...standing }) => {
      const username = names.get(playerId);
      return username ? { playerId, username, ...standing } : [];
    }),
  };
}

type Unnamed = Omit<RoundStanding, "username">;

function raceStandings({ room, games, now }: RoomState, { results }: Race): Unnamed[] {
  const isPlaced = results && !room.round?.cutShort;
  const racers = results ?? games.map((saved) => racerProgress(saved, now));
  return racers.map((racer, index) => ({ ...racer, place: isPlaced ? index + 1 : null }));
}

/** The members, and then those who opened cells and have left. */
function coopStandings({ members }: Room, saved: SavedGame | undefined, now: number): Unnamed[] {
  if (!saved) return [];
  const { status, elapsedMs, livesLeft } = summaryOf(saved.game, now);
  const shares = sharesOf(saved);
  const ids = new Set([...members.map(({ id }) => id), ...Object.keys(shares)]);
  return [...ids].map((playerId) => ({
    playerId,
    version: saved.version,
    status,
    progress: shares[playerId] ?? 0,
    elapsedMs,
    livesLeft,
    place: null,
  }));
}

export function sharesOf({ game: { config }, players = [] }: SavedGame): Record<string, number> {
  const safeCells = cellCount(config) - config.mines;
  const openers = players.filter(({ opened }) => opened > 0);
  return Object.fromEntries(openers.map(({ id, opened }) => [id, opened / safeCells]));
}
