import { checkNotOver, countMoves, type Game, OPEN } from "./game.ts";

/** The clock runs from the first reveal, or a race's start, to the end, except during a pause. */
export function elapsedAt(game: Game, now: number): number {
  const hasBegun = game.startsAt !== undefined || game.cells.includes(OPEN);
  const running = game.status === "playing" && hasBegun;
  return game.elapsedMs + (running ? Math.max(0, now - game.updatedAt) : 0);
}

/** Brings the clock up to `now`. It never runs backwards, even if two servers disagree. */
export function tick(game: Game, now: number): Game {
  return { ...game, elapsedMs: elapsedAt(game, now), updatedAt: Math.max(now, game.updatedAt) };
}

/** Returns the same object if the game is paused already. */
export function pause(game: Game, now: number): Game {
  checkNotOver(game);
  return game.status === "paused" ? game : { ...tick(game, now), status: "paused" };
}

/** Returns the same object if the game is not paused. */
export function resume(game: Game, now: number): Game {
  checkNotOver(game);
  if (game.status !== "paused") return game;
  return { ...tick(game, now), status: countMoves(game) === 0 ? "new" : "playing" };
}
