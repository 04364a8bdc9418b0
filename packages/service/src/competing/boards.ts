// The names of the leaderboards, and which of them a win is listed on.
import { isDay, MOST_HUMAN_THREE_BV_PER_SECOND, quote } from "@minesweeper/contract";
import {
  type LoggedMove,
  type Minefield,
  PRESET_NAMES,
  presetOf,
  threeBV,
} from "@minesweeper/engine";
import type { SavedGame, Setting } from "../games/game.ts";
import { ApiError } from "../platform/errors.ts";
import { dayOf } from "../platform/keys.ts";
import { isDaily } from "./kind.ts";
import { weekOf } from "./weeks.ts";

/** The setting of a ranked replay, with what its log or an operator has said of it. */
export interface Judged extends Setting {
  readonly noFlag?: true;
  readonly byBot?: true;
}

const BOARD_NAME = new RegExp(
  `^(?:(?:${PRESET_NAMES.join("|")})(?:-no-guess)?|daily-(.{10}))(?:-no-flag)?(?:-bot)?$`,
);
const BOARD_RULE =
  'a preset, a preset with "-no-guess", or daily-YYYY-MM-DD, and may go on with "-no-flag" and "-bot"';
/** A person on a slow line may have a few clicks arrive together. */
const LEAST_SHARED_TIMES = 10;

export function checkBoard(board: string): void {
  const [matched, day] = BOARD_NAME.exec(board) ?? [];
  if (matched !== undefined && (day === undefined || isDay(day))) return;
  throw new ApiError("not_found", `board must be ${BOARD_RULE}; received ${quote(board)}.`);
}

/** The name of a board's list of all time, or of a week. A daily board's wins are all in one week. */
export function listOf(board: string, week?: string): string {
  const day = BOARD_NAME.exec(board)?.[1];
  const isWhole = week === undefined || (day !== undefined && weekOf(Date.parse(day)) === week);
  return isWhole ? board : `${board}#${week}`;
}

/** The time between each move that opened cells and the one before it. */
export function gapsIn(log: readonly LoggedMove[]): number[] {
  const times = log
    .filter(({ kind }) => kind === "reveal" || kind === "chord")
    .map(({ atMs }) => atMs);
  return times.slice(1).map((atMs, index) => atMs - (times[index] as number));
}

export function judged(win: SavedGame, log: readonly LoggedMove[]): SavedGame<Judged> {
  const gaps = gapsIn(log);
  const shared = gaps.filter((gap) => gap === 0).length;
  const byBot = shared >= LEAST_SHARED_TIMES && shared * 2 > gaps.length + 1;
  const noFlag = log.every(({ kind }) => kind !== "flag");
  return {
    ...win,
    setting: { ...win.setting, byBot: byBot || undefined, noFlag: noFlag || undefined },
  };
}

export function threeBVOf({ game }: SavedGame): number {
  return threeBV(game.config, game.minefield as Minefield);
}

export function boardsOf(win: SavedGame<Judged>): string[] {
  const { game, setting } = win;
  const preset = `${presetOf(game.config)}${game.config.noGuess ? "-no-guess" : ""}`;
  const name = isDaily(win) ? `daily-${dayOf(game.createdAt)}` : preset;
  const isTooFast = threeBVOf(win) * 1000 > MOST_HUMAN_THREE_BV_PER_SECOND * game.elapsedMs;
  const names = setting.noFlag ? [name, `${name}-no-flag`] : [name];
  return setting.byBot || isTooFast ? names.map((one) => `${one}-bot`) : names;
}

/** Each board's list of all time, and that of the win's week. */
export function listsOf(win: SavedGame<Judged>): string[] {
  const week = weekOf(win.game.updatedAt);
  return [...new Set(boardsOf(win).flatMap((board) => [board, listOf(board, week)]))];
}
