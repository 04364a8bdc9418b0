// The local server runs this in a worker thread, so it imports only the engine and the solver.
import { randomInt } from "node:crypto";
import { type GameConfig, type Minefield, type Point, seededRandom } from "@minesweeper/engine";
import { dealNoGuess } from "@minesweeper/solver/no-guess";

export interface DealRequest {
  readonly config: GameConfig;
  readonly first: Point;
  /** Without one, the board comes from the system's secure random source. */
  readonly seed?: Uint8Array;
}

export function dealNoGuessBoard({ config, first, seed }: DealRequest): Minefield {
  return dealNoGuess(config, first, seed ? seededRandom(seed) : randomInt);
}
