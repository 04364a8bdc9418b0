// A leaderboard holds one standing for each player: their best win. So a page reads only what it
// shows. Each week of a leaderboard is another list of the same kind.

import { viewOf } from "@minesweeper/engine";
import { REPLAYS, resultIdOf, type SavedGame } from "../games/game.ts";
import { kindOfGame, unrankedReasonOf } from "../games/kind.ts";
import { loadLog, saveWithLog } from "../games/store.ts";
import { sortable, uuidFor } from "../platform/keys.ts";
import { positionOf } from "../platform/pagination.ts";
import { type Key, LIST_INDEX, listedIn, ownedBy } from "../platform/schema.ts";
import { anyOf, IS_ABSENT, isAbove, type Table } from "../platform/table.ts";
import type { ExportPart, Services } from "../services.ts";
import { judged, listsOf, threeBVOf } from "./boards.ts";

export interface Standing {
  readonly elapsedMs: number;
  readonly threeBV: number;
  readonly replayId: string;
  readonly wonAt: number;
}

/** Lists a finished game, if it ranks and is its owner's best ever or of its week. It is safe to repeat. */
export async function rankWin(services: Services, finished: SavedGame): Promise<void> {
  const { table } = services;
  const { owner, game } = finished;
  const { stats } = viewOf(game, game.updatedAt);
  const kind = await kindOfGame(services, finished);
  if (!owner || unrankedReasonOf(kind, finished, stats, game.updatedAt)) return;
  // A game is deleted only after it has been ranked, so without its log there is nothing left to do.
  const log = await loadLog(table, finished);
  if (!log) return;

  const replay = { ...judged(finished, log), id: uuidFor(`replay ${resultIdOf(finished)}`) };
  const standing = standingOf(replay);
  const lists = listsOf(replay);
  const bests = await Promise.all(
    lists.map((list) => table.get<Standing>(standingKey(list, owner))),
  );
  const bettered = lists.filter((_, at) => !bests[at] || orderOf(standing) < orderOf(bests[at]));
  if (bettered.length === 0) return;
  // The replay goes first, so that no entry ever points at nothing.
  await saveWithLog(services, { ...replay, api: REPLAYS, uncounted: undefined }, log);
  for (const list of bettered) await saveIfBetter(table, list, owner, standing);
}

export function standingOf(replay: SavedGame): Standing {
  const { elapsedMs, updatedAt: wonAt } = replay.game;
  return { elapsedMs, threeBV: threeBVOf(replay), replayId: replay.id, wonAt };
}

/** Of simultaneous wins the best stays, whichever is written last. */
export async function saveIfBetter(
  table: Table,
  list: string,
  owner: string,
  standing: Standing,
): Promise<void> {
  const order = orderOf(standing);
  const keys = {
    ...standingKey(list, owner),
    ...ownedBy(owner, `standing#${list}`),
    ...listedIn(partitionOf(list), order),
  };
  await table.put({ ...standing, ...keys }, anyOf(IS_ABSENT, isAbove(LIST_INDEX.sortKey, order)));
}

export async function exportStanding(
  _: Services,
  standing: Standing & { sk1: string },
): Promise<ExportPart> {
  const { sk1, elapsedMs, threeBV, replayId } = standing;
  const [, board = "", week] = sk1.split("#");
  const wonAt = new Date(standing.wonAt).toISOString();
  return { standings: [{ board, week, elapsedMs, threeBV, replayId, wonAt }] };
}

/** The faster first, and of equal times the earlier. */
export function orderOf({ elapsedMs, wonAt, replayId }: Standing): string {
  return `${sortable(elapsedMs)}#${positionOf(wonAt, replayId)}`;
}

export function partitionOf(list: string): string {
  return `leaderboard#${list}`;
}

export function standingKey(list: string, owner: string): Key {
  return { pk: `standing#${list}#${owner}`, sk: "standing" };
}
