// The boards of a run: dealt from a seed, or read from a file of levels.
import { createHash } from "node:crypto";
import { integer, isObject, looseFields, optional } from "@minesweeper/contract";
import { cell, rows } from "@minesweeper/contract/games";
import { configOf } from "@minesweeper/contract/settings";
import {
  dealUniformly,
  type Game,
  gameFromLayout,
  newGame,
  type Point,
  RuleError,
  seededRandom,
} from "@minesweeper/engine";
import { dealNoGuess } from "@minesweeper/solver/no-guess";
import * as v from "valibot";
import { checked, parseJson, readText } from "../input.ts";
import { seedOf } from "../seeds.ts";
import { Stop } from "../stop.ts";

export interface Board {
  readonly board: number;
  readonly title?: string;
  /** The game with its mines laid and nothing open. */
  deal(): Game;
}

export interface Boards {
  /** What the run's file records of them. */
  readonly settings: object;
  readonly list: readonly Board[];
}

export function seededBoards(
  choice: Parameters<typeof configOf>[0],
  seed: string,
  count: number,
  release: string,
): Boards {
  const ways = "Give --width, --height and --mines, or a --preset, or --levels.";
  const { width, height } = configOf(choice, ways);
  // The solver's best start may get better, but a seed must give the same boards in every release.
  const start: Point = choice.start ?? { x: Math.floor(width / 2), y: Math.floor(height / 2) };
  const config = configOf({ ...choice, start }, ways);
  const lay = config.noGuess ? dealNoGuess : dealUniformly;
  return {
    settings: { boards: count, seed, gameConfig: config, ...(config.noGuess && { release }) },
    list: Array.from({ length: count }, (_, board) => ({
      board,
      deal: () => ({
        ...newGame(config, 0),
        minefield: lay(config, start, seededRandom(seedOf(seed, board))),
      }),
    })),
  };
}

const start = optional(looseFields(cell));
const Level = looseFields({
  board: optional(integer({ min: 0 })),
  title: optional(v.string("a string")),
  layout: rows,
  start,
  gameConfig: optional(looseFields({ start, lives: optional(integer()) })),
});

export function levelBoards(path: string, most = Infinity, lives?: number | null): Boards {
  const pages = [parseJson(readText(path), path)].flat();
  const entries = pages.flatMap(
    (page) => (isObject(page) && (page.boards ?? page.levels)) || [page],
  );
  if (entries.length === 0) throw new Stop(`${path} holds no levels.`);
  const last = pages.at(-1);
  if (isObject(last) && last.nextCursor && entries.length < most) {
    console.error(`${path} ends with a nextCursor, so its challenge has more boards than these.`);
  }

  const numbers = new Set<number>();
  const hash = createHash("sha256");
  const list = entries.slice(0, most).map((entry, index): Board => {
    const where = `${path}, level ${index}`;
    if (!isObject(entry) || !entry.layout) {
      const who =
        "A challenge gives layouts to the organiser who dealt them, and to all after its close.";
      throw new Stop(`${where} is not an object with a layout. ${who}`);
    }
    const { board = index, title, layout, start, gameConfig } = checked(Level, entry, `${where}: `);
    if (numbers.has(board)) throw new Stop(`${where} is board ${board} a second time.`);
    numbers.add(board);
    const rules = { start: start ?? gameConfig?.start, lives: lives ?? gameConfig?.lives ?? 1 };
    hash.update(JSON.stringify([board, layout, rules]));
    try {
      const game = gameFromLayout(layout, 0, rules);
      return { board, title, deal: () => game };
    } catch (error) {
      throw error instanceof RuleError ? new Stop(`${where}: ${error.message}`) : error;
    }
  });
  return { settings: { boards: list.length, levels: hash.digest("hex").slice(0, 16) }, list };
}
