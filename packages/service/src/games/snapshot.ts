// What a player may see of a game. Every answer about one is made from these.
import type { ListedGame } from "@minesweeper/contract/players";
import {
  type Game,
  isOver,
  type PlayerView,
  progressOf,
  statsOf,
  summaryOf,
  viewOf,
} from "@minesweeper/engine";
import type { Services } from "../services.ts";
import { timestampOf } from "./answers.ts";
import type { SavedGame, Snapshot } from "./game.ts";
import { kindOfGame, unrankedReasonOf } from "./kind.ts";

export async function snapshotOf(
  services: Services,
  saved: SavedGame,
  now: number,
): Promise<Snapshot> {
  const { id, version, firstVersion, nonce, label, game, hinted: assisted } = saved;
  const concealedUntil = await concealmentOfLoss(services, saved);
  const view = concealedUntil ? viewAsIfPlaying(game) : viewOf(game, now);
  const details = kindOfGame(services, saved).details?.(saved.setting);
  const unrankedReason = unrankedReasonOf(services, saved, view.stats, now);
  return {
    id,
    version,
    firstVersion,
    nonce,
    label,
    details,
    view,
    unrankedReason,
    assisted,
    concealedUntil,
  };
}

/** A list shows no cells, so this spares the work of a whole view. */
export async function listedGame(
  services: Services,
  saved: SavedGame,
  now: number,
): Promise<ListedGame> {
  const { game } = saved;
  const { config, status, minesLeft, elapsedMs } = summaryOf(game, now);
  const concealedUntil = await concealmentOfLoss(services, saved);
  const stats =
    isOver(game) && !concealedUntil && game.minefield ? statsOf(game, game.minefield) : null;
  const unrankedReason = unrankedReasonOf(services, saved, stats, now);
  return {
    gameId: saved.id,
    label: saved.label,
    ...kindOfGame(services, saved).details?.(saved.setting),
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

/** A winner has seen the whole board, so there is nothing to keep from them. */
async function concealmentOfLoss(
  services: Services,
  saved: SavedGame,
): Promise<number | undefined> {
  if (saved.game.status !== "lost") return undefined;
  return kindOfGame(services, saved).concealedUntil?.(services, saved);
}

function viewAsIfPlaying(game: Game): PlayerView {
  return { ...viewOf({ ...game, status: "playing" }, game.updatedAt), status: game.status };
}
