// Apart from the dealer, so that a page can check a size without loading the solver.
import { cellCount, DIFFICULTIES, type GameConfig, RuleError } from "@minesweeper/engine";

const MIN_SIDE = 5;
const MAX_SIDE = 100;
const MAX_MINES_PERCENT = 60;

export function checkNoGuess(config: GameConfig): void {
  const { difficulty } = config;
  if (difficulty !== undefined && !DIFFICULTIES.includes(difficulty)) {
    refuse(`difficulty must be one of ${DIFFICULTIES.join(", ")}; received "${difficulty}".`);
  }
  if (config.firstClick !== "opening") {
    refuse(`noGuess needs firstClick "opening"; received "${config.firstClick}".`);
  }
  for (const side of ["width", "height"] as const) {
    if (config[side] >= MIN_SIDE && config[side] <= MAX_SIDE) continue;
    refuse(`noGuess needs a ${side} from ${MIN_SIDE} to ${MAX_SIDE}; received ${config[side]}.`);
  }
  const most = Math.floor((cellCount(config) * MAX_MINES_PERCENT) / 100);
  if (config.mines > most) {
    const allowed = `${most} mines on a ${config.width}×${config.height} board`;
    refuse(`noGuess allows at most ${allowed} (${MAX_MINES_PERCENT}%); received ${config.mines}.`);
  }
}

function refuse(reason: string): never {
  throw new RuleError("no_guess_unavailable", reason);
}
