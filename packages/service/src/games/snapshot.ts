// What a player may see of a game. Every answer about one is made from these.
import { type Description, GAME_ACTIONS, type GameKind } from "@minesweeper/contract/games";
import type { Export, ListedGame } from "@minesweeper/contract/players";
import {
  type Game,
  isOver,
  type PlayerView,
  progressOf,
  rowsOf,
  statsOf,
  summaryOf,
  viewOf,
} from "@minesweeper/engine";
import type { Kind, Services } from "../services.ts";
import { timestampOf } from "./answers.ts";
import type { Described, SavedGame, Snapshot } from "./game.ts";
import { kindOfGame, unrankedReasonOf } from "./kind.ts";
import { loadLog } from "./store.ts";

export async function snapshotOf(
  services: Services,
  saved: SavedGame,
  now: number,
): Promise<Snapshot> {
  const { id, version, firstVersion, nonce, label, game, hinted: assisted } = saved;
  const kind = await kindOfGame(services, saved);
  const concealedUntil = await concealmentOfLoss(services, kind, saved);
  const view = concealedUntil ? viewAsIfPlaying(game) : viewOf(game, now);
  const unrankedReason = unrankedReasonOf(kind, saved, view.stats, now);
  return {
    id,
    version,
    firstVersion,
    nonce,
    label,
    view,
    unrankedReason,
    assisted,
    concealedUntil,
  };
}

export async function describedGame(
  services: Services,
  saved: SavedGame,
  caller: string | undefined,
  now = services.clock(),
): Promise<Described> {
  return {
    ...(await snapshotOf(services, saved, now)),
    description: await descriptionOf(services, saved, caller),
  };
}

export async function descriptionOf(
  services: Services,
  saved: SavedGame,
  caller: string | undefined,
): Promise<Description> {
  const kind = await kindOfGame(services, saved);
  const { forbids = [], ...details } = (await kind.describe?.(services, saved, caller)) ?? {};
  const forbidden: readonly string[] = [...(kind.forbids ?? []), ...forbids];
  const allows = GAME_ACTIONS.filter((action) => !forbidden.includes(action));
  return { kind: saved.setting.kind as GameKind, allows, ...details };
}

/** A list shows no cells, so this spares the work of a whole view. */
export async function listedGame(
  services: Services,
  saved: SavedGame,
  now: number,
): Promise<ListedGame> {
  const { game } = saved;
  const { config, status, minesLeft, elapsedMs } = summaryOf(game, now);
  const kind = await kindOfGame(services, saved);
  const concealedUntil = await concealmentOfLoss(services, kind, saved);
  const stats =
    isOver(game) && !concealedUntil && game.minefield ? statsOf(game, game.minefield) : null;
  const unrankedReason = unrankedReasonOf(kind, saved, stats, now);
  return {
    gameId: saved.id,
    label: saved.label,
    ...(await descriptionOf(services, saved, saved.owner)),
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

/** A game is shown as its player sees it, so an export tells no mine early. */
export async function exportedGame(
  services: Services,
  saved: SavedGame,
): Promise<Export["games"][number]> {
  const now = services.clock();
  const rows = rowsOf((await snapshotOf(services, saved, now)).view);
  const moves = (await loadLog(services.table, saved)) ?? [];
  return { ...(await listedGame(services, saved, now)), api: saved.api, rows, moves };
}

/** A winner has seen the whole board, so there is nothing to keep from them. */
async function concealmentOfLoss(
  services: Services,
  kind: Kind,
  saved: SavedGame,
): Promise<number | undefined> {
  return saved.game.status === "lost" ? kind.concealedUntil?.(services, saved) : undefined;
}

function viewAsIfPlaying(game: Game): PlayerView {
  return { ...viewOf({ ...game, status: "playing" }, game.updatedAt), status: game.status };
}
