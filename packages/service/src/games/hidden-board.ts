// A board that several players each get one try at, such as the daily board.
// It is dealt when it is first asked for, and stored once. A player's game on it has an id that
// follows from the board and the player, so there cannot be a second.
import { randomInt } from "node:crypto";
import {
  type Game,
  type GameConfig,
  type Layout,
  layoutOf,
  newGame,
  type Point,
  parseLayout,
  type Size,
} from "@minesweeper/engine";
import { uuidFor } from "../platform/keys.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import type { Key } from "../platform/schema.ts";
import { IS_ABSENT } from "../platform/table.ts";
import type { Services } from "../services.ts";
import { saveFirstVersion } from "./commit.ts";
import { deal } from "./deal.ts";
import { type GameKey, MAIN_API, type SavedGame, type UnsavedGame } from "./game.ts";
import { loadGame } from "./store.ts";

export interface HiddenBoard {
  /** No other board has it. The ids of the games follow from it. */
  readonly name: string;
  /** Where it is stored. */
  readonly key: Key;
  /** Without a `start`, one is drawn with the board. */
  readonly config: GameConfig;
  /** Without one, it is dealt from the secure random source. */
  readonly seed?: Uint8Array;
  /** For a board with rules beyond its config. */
  readonly deal?: () => DealtBoard;
}

/** A layout rather than a seed, so that a new release of the generator cannot change it. */
export interface DealtBoard {
  readonly layout: Layout;
  readonly start: Point;
}

/** What a game has beside its board, such as its setting. */
type Beginning = Omit<UnsavedGame, "api" | "id" | "tail">;

export function gameKeyOn({ name }: Pick<HiddenBoard, "name">, player: string): GameKey {
  return { api: MAIN_API, id: uuidFor(`${name} ${player}`) };
}

/**
 * Gives the player's game on this board, and makes it if there is none. `begin` gets that game
 * before it is saved, and may refuse it by throwing. It runs again if another request saves first.
 */
export function gameOn(
  services: Services,
  board: HiddenBoard,
  player: string,
  begin: (game: Game) => Beginning | Promise<Beginning>,
  now = services.clock(),
): Promise<{ readonly saved: SavedGame; readonly isNew: boolean }> {
  const key = gameKeyOn(board, player);
  return retryOnConflict(services, async () => {
    const existing = await loadGame(services, key);
    if (existing) return { saved: existing, isNew: false };

    const { layout, start } = await dealOnce(services, board);
    const { minefield, ...size } = parseLayout(layout);
    const details = await begin({
      ...newGame({ ...board.config, ...size, start }, now),
      minefield,
    });
    const saved = await saveFirstVersion(services, { owner: player, ...details, ...key, tail: [] });
    return saved ? { saved, isNew: true } : CONFLICT;
  });
}

/** The first request deals the board. Of several, the first to write wins. */
export function dealOnce(services: Services, board: HiddenBoard): Promise<DealtBoard> {
  const { table } = services;
  return retryOnConflict<DealtBoard>(services, async () => {
    const stored = await table.get<DealtBoard>(board.key);
    if (stored) return stored;
    const dealt = board.deal?.() ?? (await dealFromConfig(services, board));
    if ((await table.put({ ...dealt, ...board.key }, IS_ABSENT)) === "written") return dealt;
    // Dealing may have used up the time for retries, so the winner's board is read at once.
    return (await table.get<DealtBoard>(board.key)) ?? CONFLICT;
  });
}

async function dealFromConfig(
  services: Services,
  { config, seed }: HiddenBoard,
): Promise<DealtBoard> {
  const first = config.start ?? anyCell(config);
  const minefield = await deal(services, { config, first, seed });
  return { layout: layoutOf(config, minefield), start: first };
}

export function anyCell({ width, height }: Size): Point {
  return { x: randomInt(width), y: randomInt(height) };
}
