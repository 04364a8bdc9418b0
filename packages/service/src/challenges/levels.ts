// The boards of a challenge: checking and storing those that an organiser has designed, and listing them.
import type { BoardPage, Level, ListedBoard } from "@minesweeper/contract/challenges";
import { cellCount, type GameConfig, gameFromLayout, RuleError } from "@minesweeper/engine";
import { firstNeedingGuess } from "@minesweeper/solver";
import { dealOnce } from "../games/hidden-board.ts";
import { ApiError } from "../platform/errors.ts";
import { firstNumberOf, type PageRequest } from "../platform/pagination.ts";
import { within } from "../platform/time.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { boardOf, type Challenge, isClosed, isDealtByOrganiser } from "./store.ts";

/** A page ends before it has more cells than this, or has dealt boards for longer than that. */
const MOST_CELLS = 1_000_000;
const DEALING_MS = 3000;

/** Throws for the first level that is bad, and otherwise gives the config of the first. */
export async function checkLevels(
  { compute, deadline }: Services,
  levels: readonly Level[],
  noGuess: boolean,
): Promise<GameConfig> {
  const [first] = levels.map((level, index) => {
    try {
      return configOfLevel(level, noGuess);
    } catch (error) {
      throw error instanceof RuleError ? badLevel(index, error.message) : error;
    }
  });
  if (!first) throw new ApiError("invalid_request", "levels is empty. Send at least one.");
  if (!noGuess) return first;

  const boards = levels.map(({ layout, start }, index) => {
    if (!start)
      throw badLevel(index, "start is missing, and noGuess needs to know where play begins.");
    return { layout, start };
  });
  const guess = await compute(firstNeedingGuess, boards, deadline);
  if (!guess) return first;
  const cause = guess.exact
    ? "logic cannot finish it from its start, so it needs a guess."
    : "the work allowed for checking noGuess ran out here. Send fewer or simpler levels, or leave noGuess out.";
  throw badLevel(guess.index, cause);
}

function badLevel(index: number, cause: string): ApiError {
  return new ApiError("invalid_request", `levels[${index}]: ${cause}`);
}

function configOfLevel({ layout, start }: Level, noGuess: boolean): GameConfig {
  return { ...gameFromLayout(layout, 0, start && { start }).config, noGuess };
}

export async function saveLevels(
  { table }: Services,
  challenge: Challenge,
  levels: readonly Level[],
): Promise<void> {
  const items = levels.map(({ layout, start, title }, board) => ({
    layout,
    start,
    title: title || undefined,
    ...boardOf(challenge, board).key,
  }));
  await table.putAll(items);
}

export async function listBoards(
  services: Services,
  challenge: Challenge,
  { limit, cursor, from = 0 }: PageRequest & { readonly from?: number },
  caller: string | undefined,
): Promise<BoardPage> {
  const { organiser, config, hasLevels } = challenge;
  const isDealer = caller === organiser && isDealtByOrganiser(challenge);
  const showsMines = isDealer || isClosed(challenge, services.clock());
  const first = Math.max(from, firstNumberOf(cursor));
  // All levels together fitted in one request, so only dealt boards can be too large for one answer.
  const fitting = showsMines && !hasLevels ? Math.floor(MOST_CELLS / cellCount(config)) : limit;
  const length = Math.min(limit, fitting, challenge.boards - first);
  const numbers = Array.from({ length }, (_, index) => first + index);
  const keys = hasLevels || showsMines ? numbers.map((board) => boardOf(challenge, board).key) : [];
  const stored = new Map(
    (await services.table.getAll<Level>(keys)).map((level) => [level.sk, level]),
  );
  // Titles are the organiser's words, and go with them as the challenge's own does.
  const showsTitles =
    hasLevels && !challenge.untitled && (await namesOf(services, [organiser])).size > 0;

  const boards: ListedBoard[] = [];
  const hasTime = within(DEALING_MS);
  for (const board of numbers) {
    const hidden = boardOf(challenge, board);
    let level: Level | undefined = stored.get(hidden.key.sk);
    if (!level && isDealer && !hasLevels) {
      if (boards.length > 0 && !hasTime()) break;
      level = await dealOnce(services, hidden);
    }
    boards.push({
      board,
      title: (showsTitles && level?.title) || null,
      gameConfig: hasLevels && level ? configOfLevel(level, config.noGuess) : config,
      ...(showsMines && level && { layout: level.layout, start: level.start }),
    });
  }
  const next = first + boards.length;
  return { boards, nextCursor: next < challenge.boards ? String(next) : null };
}
