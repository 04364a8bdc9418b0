export {
  type Analysis,
  analyse,
  type FinishedGame,
  type MoveAnalysis,
} from "./analysis/analyse.ts";
export { analyseMove, type MoveRisk } from "./analysis/move.ts";
export { bestStart } from "./guessing/start.ts";
export { hintFor } from "./hint.ts";
export { firstNeedingGuess, type Guess } from "./levels.ts";
export { provenBy } from "./logic/proven.ts";
export type { PositionText } from "./read-position.ts";
export { type BestMove, type Solution, solve } from "./solve.ts";
