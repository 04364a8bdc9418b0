// The games of a room's round. A round begins with one write, to the room, and its games are made
// afterwards. Their ids follow from the round, so whoever finds one missing can make it.
import { isDeepStrictEqual } from "node:util";
import {
  type Game,
  type GameConfig,
  isOver,
  type Layout,
  newGame,
  parseLayout,
  tick,
} from "@minesweeper/engine";
import { editGame, saveFirstVersion } from "../games/commit.ts";
import { type Edit, type GameKey, MAIN_API, type SavedGame } from "../games/game.ts";
import { gameKeyOn, type HiddenBoard } from "../games/hidden-board.ts";
import { editOf } from "../games/play.ts";
import { discardGame } from "../games/remove.ts";
import { loadGame, loadGames } from "../games/store.ts";
import { digest, sortable } from "../platform/keys.ts";
import { equals } from "../platform/table.ts";
import type { HasTime } from "../platform/time.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { type InRoom, type Race, type Room, type Round, watchIdFor } from "./store.ts";

/** Stands for the player in the id of a co-op game. No player has so short an id. */
export const EVERYONE = "everyone";

/** Two requests may ask for one round with different settings, so these are part of the board's key. */
export function boardOf(room: Room, number: number, config: GameConfig = room.config): HiddenBoard {
  const { width, height, mines, noGuess, difficulty } = config;
  const settings = digest([width, height, mines, noGuess, difficulty].join());
  const key = { pk: room.pk, sk: `board#${sortable(number)}#${settings}` };
  return { name: `room ${room.roomId} ${number}`, key, config };
}

/** A race's games are named for its `racers`, who may since have been merged into accounts. */
function gameKeyOf(room: Room, round: Round, racer = EVERYONE): GameKey {
  const { adopted: id, number } = round;
  return id ? { api: MAIN_API, id } : gameKeyOn(boardOf(room, number), racer);
}

/** The key of each player's game in a race. Of two racers who have become one player, the earlier counts. */
export function racerKeys(room: Room, round: Round): Map<string, GameKey> {
  const { racers = [], merged } = round.race ?? {};
  const keys = new Map<string, GameKey>();
  for (const racer of racers) {
    const playerId = merged?.[racer] ?? racer;
    if (!keys.has(playerId)) keys.set(playerId, gameKeyOf(room, round, racer));
  }
  return keys;
}

/** Those of a race's games that count, by their players' ids. */
export function racerGames(
  room: Room,
  round: Round,
  games: readonly SavedGame[],
): Map<string, SavedGame> {
  const found = [...racerKeys(room, round)].flatMap(([playerId, key]) =>
    games.filter(({ id }) => id === key.id).map((saved) => [playerId, saved] as const),
  );
  return new Map(found);
}

/** As many of the round's games as have been made. */
export async function storedGames(
  services: Services,
  room: Room,
  round: Round,
): Promise<SavedGame[]> {
  const keys = (round.race?.racers ?? [EVERYONE]).map((racer) => gameKeyOf(room, round, racer));
  // Not a batch, which the functions that only read a game may not send.
  const games = await Promise.all(keys.map((key) => loadGame(services, key)));
  return games.flatMap((saved) => (saved && isIn(room, round, saved) ? saved : []));
}

/** A game that was brought may have been deleted since, or taken to another room. */
function isIn(room: Room, round: Round, saved: SavedGame): boolean {
  return (
    !round.adopted || (!saved.deleted && isDeepStrictEqual(saved.setting, settingOf(room, round)))
  );
}

/** The co-op game, or the racers' in their order. The game of a deleted player is not among them. */
export async function gamesOf(services: Services, room: Room, round: Round): Promise<SavedGame[]> {
  if (round.race) return raceGames(services, room, round, round.race);
  const stored = await storedGames(services, room, round);
  if (stored.length > 0 || round.adopted) return stored;

  const setting = settingOf(room, round);
  const game = newGame(room.config, round.startsAt);
  const fresh = { ...gameKeyOf(room, round), game, setting, players: [], tail: [] } as const;
  const made = await saveFirstVersion(services, fresh);
  return made ? [made] : gamesOf(services, room, round);
}

export function settingOf({ roomId }: Room, { number, race }: Round): InRoom {
  const place = { watchId: watchIdFor(roomId), round: number };
  return race ? { kind: "race", ...place, concealed: true } : { kind: "coop", ...place };
}

async function raceGames(
  services: Services,
  room: Room,
  round: Round,
  { racers, merged, start }: Race,
): Promise<SavedGame[]> {
  const keyOf = (racer: string) => gameKeyOf(room, round, racer);
  const stored = await loadGames(services, racers.map(keyOf));
  const gameOf = (racer: string) => stored.find(({ id }) => id === keyOf(racer).id);
  const unmade = racers.filter((id) => !gameOf(id));
  const ownerOf = (racer: string): string => merged?.[racer] ?? racer;
  const names = await namesOf(services, unmade.map(ownerOf));
  const missing = unmade.filter((racer) => names.has(ownerOf(racer)));
  // The board was dealt before the round began.
  const { key } = boardOf(room, round.number);
  const board = missing.length > 0 && (await services.table.get<{ layout: Layout }>(key));
  if (!board) return racers.flatMap((racer) => gameOf(racer) ?? []);

  const { startsAt } = round;
  const game: Game = {
    ...newGame({ ...room.config, start }, services.clock()),
    minefield: parseLayout(board.layout).minefield,
    status: "playing",
    startsAt,
    startedAt: startsAt,
    updatedAt: startsAt,
  };
  const fresh = { game, setting: settingOf(room, round), tail: [] };
  await Promise.all(
    missing.map((racer) =>
      saveFirstVersion(services, { ...fresh, ...keyOf(racer), owner: ownerOf(racer) }),
    ),
  );
  return gamesOf(services, room, round);
}

/** What the close of a race does to a game: it is lost if it is unfinished, and its mines may be seen. */
function endOfRace(saved: SavedGame, closedAt: number): Edit {
  const setting = { ...saved.setting, concealed: undefined };
  if (isOver(saved.game)) return { setting };
  return { ...editOf(saved, { ...tick(saved.game, closedAt), status: "lost" }), setting };
}

/** The game as `endRaceGame` will write it. */
export function asEnded(saved: SavedGame, closedAt: number): SavedGame {
  if (!(saved.setting as InRoom).concealed) return saved;
  return { ...saved, ...endOfRace(saved, closedAt), version: saved.version + 1 };
}

/** Once this is written, no move that was under way can land, so the game's result is final. */
export function endRaceGame(
  services: Services,
  loaded: SavedGame,
  closedAt: number,
): Promise<SavedGame | undefined> {
  return editGame(
    services,
    loaded,
    (saved) => (saved.setting as InRoom).concealed && endOfRace(saved, closedAt),
  );
}

// A room forgets its earlier rounds, so each leaves an item that leads to its games.

export interface PastRound {
  readonly number: number;
  readonly players: readonly string[];
}

export async function recordRound({ table }: Services, { pk }: Room, round: Round): Promise<void> {
  const { number, adopted, race } = round;
  const past: PastRound = { number, players: race?.racers ?? (adopted ? [] : [EVERYONE]) };
  await table.put({ ...past, pk, sk: `round#${sortable(number)}` });
}

/** The room's own item goes last, since it carries the job that brings the sweeper back. */
export async function removeRoom(services: Services, room: Room, hasTime: HasTime): Promise<void> {
  const { table } = services;
  if (room.round && !room.round.isOver) await recordRound(services, room, room.round);
  for await (const item of table.query<Partial<PastRound>>({ partition: room.pk })) {
    if (item.sk === room.sk) continue;
    if (!hasTime()) return;
    const { number = 0, players = [] } = item;
    const board = boardOf(room, number);
    await Promise.all(players.map((id) => discardGame(services, gameKeyOn(board, id))));
    await table.delete(item);
  }
  await table.delete(room, equals("version", room.version));
}
