// A leaderboard holds one standing for each player: their best win. So a page reads only what it
// shows. Each week of a leaderboard is another list of the same kind.
import { isDay, MOST_HUMAN_THREE_BV_PER_SECOND, quote } from "@minesweeper/contract";
import type {
  Leaderboard,
  LeaderboardEntry,
  LeaderboardQuery,
} from "@minesweeper/contract/competing";
import { PRESET_NAMES, type Preset, presetOf, type Stats, viewOf } from "@minesweeper/engine";
import { resultIdOf, type SavedGame } from "../games/game.ts";
import { unrankedReasonOf } from "../games/kind.ts";
import { removeDeletedGame } from "../games/remove.ts";
import { loadLog } from "../games/store.ts";
import { ApiError } from "../platform/errors.ts";
import { dayOf, sortable, uuidFor } from "../platform/keys.ts";
import { type Page, positionOf } from "../platform/pagination.ts";
import {
  type Key,
  LIST_INDEX,
  listedIn,
  OWNER_INDEX,
  ownedBy,
  ownerPartition,
} from "../platform/schema.ts";
import { anyOf, IS_ABSENT, isAbove, type Table } from "../platform/table.ts";
import { idsOf } from "../players/names.ts";
import { type Ranked, rankAmong, readRanking } from "../players/ranking.ts";
import type { Player } from "../players/store.ts";
import type { ExportPart, Services } from "../services.ts";
import { isDaily } from "./kind.ts";
import { replaysOf, saveReplay } from "./replays.ts";
import { isWeek, weekOf } from "./weeks.ts";

interface Win {
  readonly elapsedMs: number;
  readonly threeBV: number;
  readonly replayId: string;
  readonly wonAt: number;
}

interface Row extends Win {
  readonly playerId: string;
}

const BOARD_NAME = new RegExp(
  `^(?:(?:${PRESET_NAMES.join("|")})(?:-no-guess)?|daily-(.{10}))(?:-bot)?$`,
);
const BOARD_RULE =
  'a preset, a preset with "-no-guess", or daily-YYYY-MM-DD, and may end in "-bot"';

// Reading

export async function getLeaderboard(
  services: Services,
  board: string,
  query: LeaderboardQuery,
  caller?: Player,
): Promise<Leaderboard> {
  checkBoard(board);
  const week = query.week === undefined ? undefined : chosenWeek(query.week, services.clock());
  const list = listOf(board, week);
  const [page, best] = await Promise.all([
    readStandings(services, list, query),
    caller && services.table.get<Win>(keyOf(list, caller.id)),
  ]);

  const entries = page.entries.map(entryOf);
  const answer = { week, entries, nextCursor: page.nextCursor };
  if (!caller) return answer;
  // Off the page a rank is unknown, as counting it would read every faster entry.
  const mine =
    entries.find(({ playerId }) => playerId === caller.id) ??
    (best ? entryOf({ ...rowOf(best), username: caller.username, rank: null }) : null);
  return { ...answer, mine };
}

async function readStandings(
  services: Services,
  list: string,
  { players, ...page }: LeaderboardQuery,
): Promise<Page<Ranked<Row>>> {
  if (!players) {
    const all = { index: LIST_INDEX, partitions: [`leaderboard#${list}`], descending: false };
    return readRanking(services, all, page, rowOf);
  }
  const ids = [...(await idsOf(services, players)).values()];
  const standings = await services.table.getAll<Win>(ids.map((id) => keyOf(list, id)));
  standings.sort((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1));
  return rankAmong(services, standings.map(rowOf), page);
}

export function checkBoard(board: string): void {
  const [matched, day] = BOARD_NAME.exec(board) ?? [];
  if (matched !== undefined && (day === undefined || isDay(day))) return;
  throw new ApiError("not_found", `board must be ${BOARD_RULE}; received ${quote(board)}.`);
}

function chosenWeek(sent: string, now: number): string {
  const week = sent.trim().toUpperCase();
  if (week === "CURRENT") return weekOf(now);
  if (isWeek(week)) return week;
  const sentence = `week must be "current" or an ISO week such as 2026-W52; received ${quote(sent)}.`;
  throw new ApiError("invalid_request", sentence);
}

function rowOf(win: Win & Key): Row {
  return { ...win, playerId: win.pk.slice(win.pk.lastIndexOf("#") + 1) };
}

function entryOf(row: Row & Pick<LeaderboardEntry, "rank" | "username">): LeaderboardEntry {
  const { rank, playerId, username, elapsedMs, threeBV, replayId } = row;
  const wonAt = new Date(row.wonAt).toISOString();
  return { rank, playerId, username, elapsedMs, threeBV, replayId, wonAt };
}

export async function exportStanding(
  _: Services,
  standing: Win & { sk1: string },
): Promise<ExportPart> {
  const { sk1, elapsedMs, threeBV, replayId } = standing;
  const [, board = "", week] = sk1.split("#");
  const wonAt = new Date(standing.wonAt).toISOString();
  return { standings: [{ board, week, elapsedMs, threeBV, replayId, wonAt }] };
}

// Writing

/** Lists a finished game, if it ranks and is its owner's best ever or of its week. It is safe to repeat. */
export async function rankWin(services: Services, finished: SavedGame): Promise<void> {
  const { table } = services;
  const { owner, game } = finished;
  const { stats, elapsedMs, updatedAt: wonAt } = viewOf(game, game.updatedAt);
  if (!owner || !stats || unrankedReasonOf(services, finished, stats, wonAt)) return;

  const board = leaderboardOf(finished, stats);
  const replayId = uuidFor(`replay ${resultIdOf(finished)}`);
  const win = { elapsedMs, threeBV: stats.threeBV, replayId, wonAt };
  const lists = [...new Set([board, listOf(board, weekOf(wonAt))])];
  const bests = await Promise.all(lists.map((list) => table.get<Win>(keyOf(list, owner))));
  const bettered = lists.filter((_, at) => !bests[at] || orderOf(win) < orderOf(bests[at]));
  if (bettered.length === 0) return;

  // A game is deleted only after it has been ranked, so without its log there is nothing left to do.
  const log = await loadLog(table, finished);
  if (!log) return;
  // The replay goes first, so that no entry ever points at nothing.
  await saveReplay(services, replayId, finished, log);
  for (const list of bettered) await saveIfBetter(table, list, owner, win);
}

function leaderboardOf(saved: SavedGame, { threeBV }: Stats): string {
  const { game } = saved;
  const preset = `${presetOf(game.config)}${game.config.noGuess ? "-no-guess" : ""}`;
  const name = isDaily(saved) ? `daily-${dayOf(game.createdAt)}` : preset;
  const byBot = threeBV * 1000 > MOST_HUMAN_THREE_BV_PER_SECOND * game.elapsedMs;
  return byBot ? `${name}-bot` : name;
}

/** Of simultaneous wins the best stays, whichever is written last. */
async function saveIfBetter(table: Table, list: string, owner: string, win: Win): Promise<void> {
  const order = orderOf(win);
  const keys = {
    ...keyOf(list, owner),
    ...ownedBy(owner, `standing#${list}`),
    ...listedIn(`leaderboard#${list}`, order),
  };
  await table.put<Win & Key>(
    { ...win, ...keys },
    anyOf(IS_ABSENT, isAbove(LIST_INDEX.sortKey, order)),
  );
}

/** The times of a player's listed wins on a board, and on the other boards of its preset. */
export async function timesOn(
  { table }: Services,
  board: string,
  playerId: string,
): Promise<{ preset?: Preset; here: number[]; elsewhere: number[] }> {
  const wins: SavedGame[] = [];
  for await (const replay of replaysOf(table, playerId)) wins.push(replay);
  const here = wins.filter((win) => isOn(board, win));
  const preset = here[0] && presetOf(here[0].game.config);
  const elsewhere = wins.filter(
    (win) => presetOf(win.game.config) === preset && !here.includes(win),
  );
  const timeOf = ({ game }: SavedGame): number => game.elapsedMs;
  return { preset, here: here.map(timeOf), elsewhere: elsewhere.map(timeOf) };
}

function isOn(board: string, win: SavedGame): boolean {
  const { stats } = viewOf(win.game, win.game.updatedAt);
  return !!stats && leaderboardOf(win, stats) === board;
}

/** Removes a player's standings on a board, those of its weeks too, and the replays of their wins there. */
export async function strikeStandings(
  services: Services,
  board: string,
  playerId: string,
): Promise<void> {
  const { table } = services;
  await table.delete(keyOf(board, playerId));
  const between = [`standing#${board}#`, `standing#${board}#~`] as const;
  const weeks = { index: OWNER_INDEX, partition: ownerPartition(playerId), between };
  for await (const keys of table.pages(weeks)) await table.deleteAll(keys);

  for await (const replay of replaysOf(table, playerId)) {
    if (isOn(board, replay)) await removeDeletedGame(services, replay);
  }
}

// Keys

/** The name of a board's list of all time, or of a week. A daily board's wins are all in one week. */
function listOf(board: string, week?: string): string {
  const day = BOARD_NAME.exec(board)?.[1];
  const isWhole = week === undefined || (day !== undefined && weekOf(Date.parse(day)) === week);
  return isWhole ? board : `${board}#${week}`;
}

/** The faster first, and of equal times the earlier. */
function orderOf({ elapsedMs, wonAt, replayId }: Win): string {
  return `${sortable(elapsedMs)}#${positionOf(wonAt, replayId)}`;
}

function keyOf(list: string, owner: string): Key {
  return { pk: `standing#${list}#${owner}`, sk: "standing" };
}
