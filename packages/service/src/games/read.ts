// The ways from a request to a game: by its id, in its owner's list, or as a replay.
import type { Replay } from "@minesweeper/contract/competing";
import type { GameFilter, ListedGame } from "@minesweeper/contract/players";
import {
  type GameSummary,
  isOver,
  layoutOf,
  type PlayerView,
  progressOf,
  statsOf,
  summaryOf,
  viewOf,
  wasResigned,
} from "@minesweeper/engine";
import type { Request } from "../platform/endpoint.ts";
import { ApiError } from "../platform/errors.ts";
import { type Page, type PageRequest, readPage } from "../platform/pagination.ts";
import type { Services } from "../services.ts";
import { timestampOf } from "./answers.ts";
import type { Written } from "./change.ts";
import {
  concealmentOfLoss,
  type GameKey,
  MAIN_API,
  PUBLIC,
  type SavedGame,
  type Snapshot,
  snapshotOf,
  unrankedReasonOf,
} from "./game.ts";
import { fromItem, type GameItem, gameList, type ListStatus, loadGame, loadLog } from "./store.ts";

/** Which game a request is about, and who is asking. */
export interface GameRequest extends GameKey {
  /** A game that has an owner answers only to that owner. */
  readonly caller?: string;
  /** The version that a change applies to. Without one, it applies to the latest. */
  readonly version?: number | null;
  readonly idempotencyKey?: string;
  /** How many of the caller's earlier clicks changed nothing. */
  readonly wasted?: number;
  /** What the caller is about to do, if more than read. A room has rules for each. */
  readonly intent?: "change" | "hint" | "resign" | "delete";
}

export function gameRequest(api: string, id: string, { session, headers }: Request): GameRequest {
  return { api, id, caller: session?.account.id, idempotencyKey: headers["idempotency-key"] };
}

/** The same, for a route under `/game/{gameId}`. */
export function gameRequestOf(request: Request<unknown, unknown, { gameId: string }>): GameRequest {
  const { version, wasted } = request.body as Pick<GameRequest, "version" | "wasted">;
  return { ...gameRequest(MAIN_API, request.params.gameId, request), version, wasted };
}

export async function getGame(services: Services, request: GameRequest): Promise<Snapshot> {
  return snapshotOf(services, await findGame(services, request), services.clock());
}

export async function findGame(services: Services, request: GameRequest): Promise<SavedGame> {
  return (await admit(services, await loadGame(services, request), request)).saved;
}

export interface Admission {
  readonly saved: SavedGame;
  /** Tells the game's room of a change. It never fails. */
  readonly announce?: (change: Written) => Promise<void>;
}

/** Throws unless the caller may have the game. Another player's looks just like one that is not there. */
export async function admit(
  services: Services,
  saved: SavedGame | undefined,
  request: GameRequest,
): Promise<Admission> {
  if (saved?.room && !saved.deleted) return services.admitToRoom(services, saved, request);
  if (!saved || !isOpenTo(request.caller, saved)) throw noSuchGame();
  return { saved };
}

/** Whether the caller may have the game, whatever room they are in. */
export function isOpenTo(
  caller: string | undefined,
  { owner, origin, deleted }: SavedGame,
): boolean {
  if (deleted || origin === "coop") return false;
  return owner === undefined || owner === PUBLIC || owner === caller;
}

export function noSuchGame(): ApiError {
  return new ApiError("not_found", "No game has this id.");
}

/** The replay of the caller's own game, which must wait while its mines are concealed. */
export async function getReplay(services: Services, request: GameRequest): Promise<Replay> {
  const saved = await findGame(services, request);
  await checkNotConcealed(services, saved);
  return replayOf(services, saved);
}

export async function checkNotConcealed(services: Services, saved: SavedGame): Promise<void> {
  if (saved.concealed) throw new ApiError("game_not_over", "The race must be over first.");
  const until = await concealmentOfLoss(services, saved);
  if (!until) return;
  const end = timestampOf(until) ?? "they have finished";
  throw new ApiError(
    "game_not_over",
    `Others may still play this board, so it is hidden until ${end}.`,
  );
}

export async function replayOf({ table }: Services, saved: SavedGame): Promise<Replay> {
  const { game, hinted: assisted } = saved;
  const { config, minefield, status, wasted = 0 } = game;
  if (!isOver(game) || !minefield) {
    throw new ApiError("game_not_over", `The game must be won or lost first; it is ${status}.`);
  }
  const moves = await loadLog(table, saved);
  if (!moves) throw noSuchGame();
  const layout = layoutOf(config, minefield);
  const resigned = wasResigned(game) || undefined;
  const stats = statsOf(game, minefield);
  return { gameConfig: config, layout, moves, wasted, status, resigned, stats, assisted };
}

export interface ListRequest extends PageRequest {
  readonly api: string;
  readonly owner: string;
  readonly status?: GameFilter;
}

/** A game in a list. The parts that take work for every cell are made only if they are asked for. */
export interface Listed {
  readonly id: string;
  readonly summary: GameSummary;
  view(): PlayerView;
  entry(): Promise<ListedGame>;
}

const STATUSES: Readonly<Record<GameFilter, readonly ListStatus[]>> = {
  unfinished: ["unfinished"],
  finished: ["won", "lost"],
  won: ["won"],
  lost: ["lost"],
};

/** Newest first. */
export function listGames<Entry>(
  services: Services,
  request: ListRequest,
  entryOf: (game: Listed) => Entry | undefined,
): Promise<Page<Entry>> {
  const { table, clock } = services;
  const now = clock();
  const list = gameList(request.owner, request.api, request.status && STATUSES[request.status]);
  return readPage<GameItem, Entry>(table, list, request, (item) => {
    const saved = fromItem(item);
    const { id, game } = saved;
    return entryOf({
      id,
      summary: summaryOf(game, now),
      view: () => viewOf(game, now),
      entry: () => listedGame(services, saved, now),
    });
  });
}

export async function listedGame(
  services: Services,
  saved: SavedGame,
  now: number,
): Promise<ListedGame> {
  const { game } = saved;
  const { config, status, minesLeft, elapsedMs } = summaryOf(game, now);
  const concealedUntil = await concealmentOfLoss(services, saved);
  const hasStats = isOver(game) && !concealedUntil;
  const stats = hasStats && game.minefield ? statsOf(game, game.minefield) : null;
  const unrankedReason = unrankedReasonOf(saved, stats, now);
  return {
    gameId: saved.id,
    label: saved.label,
    challenge: saved.challenge,
    gameConfig: config,
    status,
    minesLeft,
    elapsedMs,
    createdAt: new Date(game.createdAt).toISOString(),
    updatedAt: new Date(game.updatedAt).toISOString(),
    ranked: !unrankedReason,
    unrankedReason,
    assisted: saved.hinted,
    progress: progressOf(game),
    stats: stats ?? undefined,
    concealedUntil: timestampOf(concealedUntil),
  };
}
