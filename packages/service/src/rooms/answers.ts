// The JSON for a room, as a member, a visitor or a watcher may see it.
import type { View } from "@minesweeper/contract/games";
import type {
  RacerProgress,
  RoomAnswer,
  Round as RoundAnswer,
  RoundStanding,
} from "@minesweeper/contract/rooms";
import { cellCount, summaryOf, wasResigned } from "@minesweeper/engine";
import { gameState } from "../games/answers.ts";
import type { SavedGame } from "../games/game.ts";
import { snapshotOf } from "../games/snapshot.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { racerKeys } from "./games.ts";
import { standInFor } from "./host.ts";
import { isDecided, raceProgress, type Situation, situationOf } from "./rounds.ts";
import { isMember, isOnline, type Room, type Round, timesOf, watchIdFor } from "./store.ts";

export interface RoomState extends Situation {
  /** A deleted or banned player has none, and is shown nowhere. */
  readonly names: ReadonlyMap<string, string>;
  readonly now: number;
}

export async function readState(services: Services, stored: Room): Promise<RoomState> {
  const situation = await situationOf(services, stored);
  const { room, games } = situation;
  const ids = [
    ...room.members.map(({ id }) => id),
    ...(room.round ? racerKeys(room, room.round).keys() : []),
    ...games.flatMap(({ players = [] }) => players.map(({ id }) => id)),
  ];
  return { ...situation, names: await namesOf(services, ids), now: services.clock() };
}

/** For a caller who knows the room's id. Only a member is told of its games. */
export function roomAnswer(state: RoomState, playerId: string | undefined): RoomAnswer<never> {
  const { room, games } = state;
  const { roomId, round } = room;
  const answer = { roomId, ...publicAnswer(state) };
  if (!playerId || !isMember(room, playerId)) return answer;
  if (!round || !answer.round) return { ...answer, you: playerId };

  const keys = racerKeys(room, round);
  const hasResults = !!round.race?.results;
  const standings = answer.round.standings.map((standing) =>
    hasResults ? { ...standing, gameId: keys.get(standing.playerId)?.id } : standing,
  );
  const own = round.race ? keys.get(playerId)?.id : games[0]?.id;
  const gameId = hasResults || games.some(({ id }) => id === own) ? own : undefined;
  return { ...answer, you: playerId, round: { ...answer.round, gameId, standings } };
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
  const { room, games, names, now } = state;
  const { limitSeconds, idleSeconds } = timesOf(room);
  const host = room.members.find(({ id }) => names.has(id));
  const { version, mode, config, round } = room;
  const members = room.members.flatMap(({ id, wins, seat }) => {
    const username = names.get(id);
    return username ? { playerId: id, username, seat, online: isOnline(room, id), wins } : [];
  });
  return {
    watchId: watchIdFor(room.roomId),
    version,
    mode,
    gameConfig: round?.race
      ? { ...config, start: round.race.start }
      : (games[0]?.game.config ?? config),
    limitSeconds: mode === "race" ? limitSeconds : undefined,
    idleSeconds,
    host: host?.id ?? null,
    standIn: standInFor(host, room, games, now),
    members,
    round: round ? roundAnswer(state, round) : null,
  };
}

function roundAnswer(state: RoomState, round: Round): RoundAnswer<never> {
  const { room, games, names, now } = state;
  const { number, isOver, startsAt, race } = round;
  const shared = race ? undefined : games[0];
  const { racers, endsAt } = raceProgress(state, now);
  const standings = race ? placed(round, racers) : coopStandings(room, shared, now);
  return {
    number,
    status: isOver ? "over" : "playing",
    startsAt: new Date(startsAt).toISOString(),
    sinceStartMs: race && !isOver ? now - startsAt : undefined,
    endsAt,
    gameVersion: shared?.version,
    endedBy: shared?.players?.find(({ id, ended }) => ended && names.has(id))?.id,
    resigned: (shared && wasResigned(shared.game)) || undefined,
    standings: standings.flatMap(({ playerId, ...standing }) => {
      const username = names.get(playerId);
      return username ? { playerId, username, ...standing } : [];
    }),
  };
}

type Unnamed = Omit<RoundStanding, "username">;

function placed(round: Round, racers: readonly RacerProgress[]): Unnamed[] {
  const isPlaced = isDecided(round);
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
  const opened = new Map<string, number>();
  // After a merge, one player can be in the list twice.
  for (const player of players.filter(({ opened }) => opened > 0))
    opened.set(player.id, (opened.get(player.id) ?? 0) + player.opened);
  return Object.fromEntries([...opened].map(([id, cells]) => [id, cells / safeCells]));
}
