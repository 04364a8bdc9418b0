// The rules that `changeGame` applies for a player: moves, pausing, resuming and resigning.
import {
  checkPlayable,
  type Game,
  isOver,
  type Minefield,
  type Move,
  OPEN,
  type PlayerView,
  type Point,
  pause,
  play,
  resign,
  resume,
  withWasted,
} from "@minesweeper/engine";
import type { Services } from "../services.ts";
import { changeGame, type Rule } from "./change.ts";
import { deal } from "./deal.ts";
import { type Change, type Edit, type GameRequest, MAIN_API, type UnsavedGame } from "./game.ts";
import { recordBeginning } from "./results.ts";
import { doneBefore, withProgress } from "./writers.ts";

export interface MovesPlayed {
  /** How many moves were played: all of them, or those up to the one that ended the game. */
  readonly applied: number;
  /** The indexes of those whose condition did not hold, if there are any. */
  readonly skipped?: readonly number[];
}

type Click = Move & Pick<GameRequest, "wasted">;

/** `moves` can be a function of what the player sees, which is how a flag is toggled without a version. */
export async function playMoves(
  services: Services,
  request: GameRequest,
  moves: readonly Click[] | ((view: PlayerView) => readonly Move[]),
): Promise<Change & MovesPlayed> {
  const boards: DealtBoards = new Map();
  let played: MovesPlayed = { applied: 0 };

  const change = await changeGame(services, request, async (saved, before) => {
    const { writer } = request;
    const done = doneBefore(saved, before, writer);
    if (done.count > 0 && (done.count >= moves.length || isOver(saved.game))) {
      played = countsOf(
        0,
        done.skipped.filter((index) => index < moves.length),
      );
      return undefined;
    }
    checkPlayable(saved.game);
    const rest: readonly Click[] =
      typeof moves === "function" ? moves(before.view) : moves.slice(done.count);
    const {
      edit,
      applied,
      skipped: skippedNow = [],
    } = await applyMoves(services, saved, rest, 0, boards);
    const skipped = [...done.skipped, ...skippedNow.map((index) => done.count + index)];
    played = countsOf(applied, skipped);

    let wasted = done.count === 0 ? (request.wasted ?? 0) : 0;
    for (const click of rest.slice(0, applied)) wasted += click.wasted ?? 0;
    const counted: Edit = edit?.game
      ? { ...edit, game: withWasted(edit.game, wasted) }
      : { game: withWasted(saved.game, wasted + applied), keepsVersion: true };
    if (!writer || applied === 0) return edit && counted;
    return withProgress(saved, writer, { count: done.count + applied, skipped }, counted);
  });
  return change.repeated ? { ...change, applied: 0 } : { ...change, ...played };
}

function countsOf(applied: number, skipped: readonly number[]): MovesPlayed {
  return { applied, skipped: skipped.length > 0 ? skipped : undefined };
}

/** Runs the engine. There is no edit if no move changed anything. */
export async function applyMoves(
  services: Services,
  saved: UnsavedGame,
  moves: readonly Move[],
  wasted?: number,
  boards: DealtBoards = new Map(),
): Promise<MovesPlayed & { readonly edit?: Edit }> {
  const minefield = saved.game.minefield ?? (await dealFor(services, saved, moves, boards));
  // The clock is read after dealing, so that a wait for the board is not the player's time.
  const { game, logged, applied, skipped } = play(
    saved.game,
    moves,
    services.clock(),
    () => minefield as Minefield,
    wasted,
  );
  const counts = countsOf(applied, skipped);
  if (logged.length === 0) return counts;
  const edit = { ...editOf(saved, game), logged };
  return { ...counts, edit: { ...edit, ...(await recordBeginning(services, saved, edit)) } };
}

/** The write that ends a game also says that its result is still to record, so a crash loses nothing. */
export function editOf({ api, owner }: UnsavedGame, game: Game): Edit {
  const hasResult = isOver(game) && owner !== undefined && api === MAIN_API;
  return { game, uncounted: hasResult || undefined };
}

/** The boards that one request has dealt, so that it need not deal again after a conflict. */
type DealtBoards = Map<string, Minefield>;

/** Deals the board around the first cell that these moves open. If they open none, it gives nothing. */
async function dealFor(
  services: Services,
  { game, seed }: Pick<UnsavedGame, "game" | "seed">,
  moves: readonly Move[],
  boards: DealtBoards,
): Promise<Minefield | undefined> {
  // A flag may block a reveal, so the moves are tried on a dummy board to see which cell opens first.
  let first: Point | undefined;
  play(game, moves, 0, (_, cell) => {
    first = cell;
    return new Uint8Array(game.cells.length).fill(1);
  });
  if (!first) return undefined;

  const request = { config: game.config, first, seed };
  const key = JSON.stringify(request);
  const minefield = boards.get(key) ?? (await deal(services, request));
  boards.set(key, minefield);
  return minefield;
}

export function pauseGame(services: Services, request: GameRequest): Promise<Change> {
  return changeOnce(services, { ...request, intent: "pause" }, (saved, _, now) => {
    const game = pause(saved.game, now);
    if (game === saved.game) return undefined;
    // Before the first reveal there is nothing to think about, so the game can still rank.
    return game.cells.includes(OPEN) ? { game, wasPaused: true } : { game };
  });
}

export function resumeGame(services: Services, request: GameRequest): Promise<Change> {
  return changeOnce(services, request, (saved, _, now) => {
    const game = resume(saved.game, now);
    return game === saved.game ? undefined : { game };
  });
}

export function resignGame(services: Services, request: GameRequest): Promise<Change> {
  return changeOnce(services, { ...request, intent: "resign" }, (saved, _, now) => {
    return editOf(saved, resign(saved.game, now, request.wasted));
  });
}

/** For a change that is no move, and takes one of its writer's numbers. */
function changeOnce(services: Services, request: GameRequest, rule: Rule): Promise<Change> {
  const { writer } = request;
  return changeGame(services, request, async (saved, before, now) => {
    if (doneBefore(saved, before, writer).count > 0) return undefined;
    const edit = await rule(saved, before, now);
    return writer ? withProgress(saved, writer, { count: 1, skipped: [] }, edit) : edit;
  });
}
