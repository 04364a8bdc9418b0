// Lays the mines.
import { randomInt } from "node:crypto";
import { dealUniformly, type Minefield, seededRandom } from "@minesweeper/engine";
import type { Services } from "../services.ts";
import type { DealRequest } from "./no-guess.ts";

export async function deal(services: Services, request: DealRequest): Promise<Minefield> {
  const { config, first, seed } = request;
  if (!config.noGuess) return dealUniformly(config, first, seed ? seededRandom(seed) : randomInt);
  // The generator is large and slow, so it is loaded only now, and may run on another thread.
  const { dealNoGuessBoard } = await import("./no-guess.ts");
  return services.compute(dealNoGuessBoard, request, services.deadline);
}
