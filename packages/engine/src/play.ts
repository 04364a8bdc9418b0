import { Board } from "./board.ts";
import { tick } from "./clock.ts";
import { checkCoordinate, MAX_MOVES_PER_GAME } from "./config.ts";
import type { Deal } from "./deal.ts";
import { RuleError } from "./errors.ts";
import {
  checkNotOver,
  checkPlayable,
  countMoves,
  type Game,
  hasSpareLives,
  isOver,
} from "./game.ts";
import type { Size } from "./grid.ts";
import { type LoggedMove, MOVE_KINDS, type Move } from "./move.ts";

export interface Played {
  /** The same object as before if no move changed anything. */
  readonly game: Game;
  /** How many moves were played: all of them, or those up to the one that ended the game. */
  readonly applied: number;
  /** Those of them that changed the board. */
  readonly logged: readonly LoggedMove[];
  /** The indexes of those whose condition did not hold. */
  readonly skipped: readonly number[];
}

/**
 * Plays moves in order. It refuses them whole or not at all, and never alters `game`. If one of them
 * changes the board, all count as clicks, and so do `wasted` earlier clicks that changed nothing.
 */
export function play(
  game: Game,
  moves: readonly Move[],
  now: number,
  deal: Deal,
  wasted = 0,
): Played {
  checkPlayable(game);
  checkStarted(game, now);
  checkMoveLimit(game, moves.length);
  for (const [index, move] of moves.entries()) {
    checkMove(game.config, move, moves.length > 1 ? `moves[${index}].` : "");
  }

  const timed = tick(game, now);
  const board = new Board(game, deal);
  const logged: LoggedMove[] = [];
  const skipped: number[] = [];
  let applied = 0;
  for (const move of moves) {
    const { kind, x, y } = move;
    if (!board.meetsConditions(move)) skipped.push(applied);
    else if (board.apply(move)) logged.push({ kind, x, y, atMs: timed.elapsedMs });
    applied++;
    if (isOver(board)) break;
  }
  if (logged.length === 0) return { game, applied, logged, skipped };

  const clicked = withClicks(timed, logged.length, wasted + applied - logged.length);
  const { cells, minefield, status, livesLost } = board;
  const startedAt = game.startedAt ?? timed.updatedAt;
  const next = { ...clicked, cells, minefield, status, startedAt };
  const counted = hasSpareLives(game.config) ? { ...next, livesLost } : next;
  return { game: counted, applied, logged, skipped };
}

/** Gives the game up as lost, also from a pause. */
export function resign(game: Game, now: number, wasted = 0): Game {
  checkNotOver(game);
  checkStarted(game, now);
  if (!game.minefield) {
    throw new RuleError("not_started", "The game has no mines yet, so there is nothing to resign.");
  }
  return { ...withClicks(tick(game, now), 0, wasted), status: "lost" };
}

/** Counts clicks that changed nothing. */
export function withWasted(game: Game, wasted: number): Game {
  return withClicks(game, 0, wasted);
}

function withClicks(game: Game, useful: number, wasted: number): Game {
  const clicked = { ...game, clicks: game.clicks + useful + wasted };
  return wasted > 0 ? { ...clicked, wasted: (game.wasted ?? 0) + wasted } : clicked;
}

function checkStarted({ startsAt }: Game, now: number): void {
  if (startsAt === undefined || now >= startsAt) return;
  throw new RuleError("not_started", `The race starts in ${startsAt - now} ms.`);
}

/** It counts the moves sent. How many get played depends on the mines, which a refusal must not tell. */
function checkMoveLimit(game: Game, sent: number): void {
  const held = countMoves(game);
  if (held + sent <= MAX_MOVES_PER_GAME) return;
  throw new RuleError(
    "too_large",
    `A game holds at most ${MAX_MOVES_PER_GAME} moves; this one has ${held}, and received ${sent} more.`,
  );
}

function checkMove({ width, height }: Size, move: Move, prefix: string): void {
  const { kind, x, y, ifFlags, ifFirst } = move;
  const refuse = (field: string, rule: string): never => {
    const sentence = `${prefix}${field} ${rule}; received the kind ${JSON.stringify(kind)}.`;
    throw new RuleError("invalid_request", sentence);
  };
  if (!MOVE_KINDS.includes(kind)) refuse("kind", `must be one of ${MOVE_KINDS.join(", ")}`);
  if (ifFlags && kind !== "chord") refuse("ifFlags", "is only for a chord");
  if (ifFirst && kind !== "reveal") refuse("ifFirst", "is only for a reveal");
  checkCoordinate(`${prefix}x`, x, width);
  checkCoordinate(`${prefix}y`, y, height);
}
