// The ways from a request to a game: by its id, in its owner's list, or as a replay.
import type { Replay } from "@minesweeper/contract/competing";
import type { GameFilter } from "@minesweeper/contract/players";
import { isOver, layoutOf, statsOf, wasResigned } from "@minesweeper/engine";
import type { Request } from "../platform/endpoint.ts";
import { ApiError } from "../platform/errors.ts";
import { type Page, type PageRequest, readPage } from "../platform/pagination.ts";
import type { Admission, Services } from "../services.ts";
import { timestampOf } from "./answers.ts";
import { type Described, type GameRequest, MAIN_API, PUBLIC, type SavedGame } from "./game.ts";
import { checkAllowed, kindOfGame } from "./kind.ts";
import { describedGame } from "./snapshot.ts";
import { fromItem, type GameItem, gameList, type ListStatus, loadGame, loadLog } from "./store.ts";

export function gameRequest(api: string, id: string, { session, headers }: Request): GameRequest {
  const { id: caller, merging } = session?.player ?? {};
  return { api, id, caller, merging, idempotencyKey: headers["idempotency-key"] };
}

/** The same, for a route under `/game/{gameId}`. */
export function gameRequestOf(request: Request<unknown, unknown, { gameId: string }>): GameRequest {
  const { version, wasted, writer } = request.body as Partial<GameRequest>;
  return { ...gameRequest(MAIN_API, request.params.gameId, request), version, wasted, writer };
}

export async function getGame(services: Services, request: GameRequest): Promise<Described> {
  return describedGame(services, await findGame(services, request), request.caller);
}

export async function findGame(services: Services, request: GameRequest): Promise<SavedGame> {
  return (await admit(services, await loadGame(services, request), request)).saved;
}

/** Throws unless the caller may do as they intend. Another player's game looks just like one that is not there. */
export async function admit(
  services: Services,
  stored: SavedGame | undefined,
  request: GameRequest,
): Promise<Admission> {
  if (!stored || stored.deleted) throw noSuchGame();
  const isInherited = stored.owner !== undefined && request.merging?.includes(stored.owner);
  const saved = isInherited ? { ...stored, owner: request.caller } : stored;
  const kind = await kindOfGame(services, saved);
  const admission = (await kind.admit?.(services, saved, request)) ?? admitOwner(saved, request);
  checkAllowed(kind, request);
  return admission;
}

function admitOwner(saved: SavedGame, { caller }: GameRequest): Admission {
  const { owner } = saved;
  if (owner !== undefined && owner !== PUBLIC && owner !== caller) throw noSuchGame();
  return { saved };
}

export function noSuchGame(): ApiError {
  return new ApiError("not_found", "No game has this id.");
}

/** The replay of a game that the caller may open, which must wait while its mines are concealed. */
export async function getReplay(services: Services, request: GameRequest): Promise<Replay> {
  const saved = await findGame(services, request);
  await checkNotConcealed(services, saved);
  const { owner, players } = saved;
  const isAnothers = !players && owner !== PUBLIC && owner !== request.caller;
  return { ...(await replayOf(services, saved)), playerId: isAnothers ? owner : undefined };
}

export async function checkNotConcealed(services: Services, saved: SavedGame): Promise<void> {
  const kind = await kindOfGame(services, saved);
  const until = isOver(saved.game) && (await kind.concealedUntil?.(services, saved));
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

const STATUSES: Readonly<Record<GameFilter, readonly ListStatus[]>> = {
  unfinished: ["unfinished"],
  finished: ["won", "lost"],
  won: ["won"],
  lost: ["lost"],
};

/** Newest first. */
export function listGames<Entry>(
  { table }: Services,
  request: ListRequest,
  entryOf: (saved: SavedGame) => Entry | undefined | Promise<Entry | undefined>,
): Promise<Page<Entry>> {
  const list = gameList(request.owner, request.api, request.status && STATUSES[request.status]);
  return readPage<GameItem, Entry>(table, list, request, (item) => entryOf(fromItem(item)));
}
