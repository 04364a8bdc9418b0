import {
  boardStats,
  DIFFICULTIES,
  type Difficulty,
  type Dimensions,
  dealUniformly,
  type GameConfig,
  gameFromLayout,
  inRows,
  layoutOf,
  MAX_SIDE,
  type Minefield,
  type Move,
  numbersOf,
  type Point,
  play,
  pointOf,
  type Random,
  RuleError,
  seededRandom,
  threeBV,
} from "../../packages/engine/src/index.ts";
import { analyse, solve } from "../../packages/solver/src/index.ts";
import { dealNoGuess } from "../../packages/solver/src/no-guess/index.ts";
import { figure, outcome, printTable } from "../report.ts";
import { cpuMs, type Sample } from "./measure.ts";

const SIZE = { width: MAX_SIDE, height: MAX_SIDE };
const TARGET_MS = 2000;
const BOARD_STATS_TARGET_MS = 1000;
const DENSITIES = [0.1, 0.2, 0.35, 0.5];

/** Which safe cells are open. Scattered numbers are far harder than any that play leaves. */
const PATTERNS: Record<string, (point: Point, random: Random) => boolean> = {
  "one number": ({ x, y }) => x < 3 && y === 0,
  "3% scattered": (_, random) => random(100) < 3,
  "15% scattered": (_, random) => random(100) < 15,
  "35% scattered": (_, random) => random(100) < 35,
  "60% scattered": (_, random) => random(100) < 60,
  lattice: ({ x, y }) => x % 2 === 1 && y % 2 === 1,
  "lone numbers": ({ x, y }) => x % 3 === 1 && y % 3 === 1,
  stripes: ({ y }) => y % 3 === 1,
  "pairs of numbers": ({ x, y }) => x % 5 > 2 && y % 3 === 1,
  "a lattice in one corner": ({ x, y }) => x % 2 === 1 && y % 2 === 1 && x < 40 && y < 24,
};

export function benchLimits({ seed }: Sample): void {
  const random = seededRandom(seed);
  const slowest = (
    input: string,
    prepare: (density: number) => () => void,
  ): Record<string, string> => {
    const ms = Math.max(...DENSITIES.map((density) => cpuMs(prepare(density))));
    return { input, "slowest ms": figure(ms), target: `${TARGET_MS}: ${outcome(ms <= TARGET_MS)}` };
  };
  printTable("Hard inputs, each at several densities", [
    ...Object.entries(PATTERNS).map(([name, isOpen]) =>
      slowest(`solve 256×256, ${name}`, (density) => solving(density, isOpen, random)),
    ),
    slowest("analyse 256×256, cleared in reading order", (density) =>
      analysing(density, false, random),
    ),
    slowest("analyse 256×256, cleared in random order", (density) =>
      analysing(density, true, random),
    ),
    slowest("no-guess 100×100", (density) => dealing(100, density, random)),
    slowest("no-guess 5×100", (density) => dealing(5, density, random)),
    ...DIFFICULTIES.map((difficulty) =>
      slowest(`${difficulty} 100×100`, (density) => dealing(100, density, random, difficulty)),
    ),
  ]);
  benchBoardStats(random);
  console.log(`\nPeak memory of the process: ${figure(process.resourceUsage().maxRSS / 1024)} MB`);
}

/** The baseline is 3BV, which visits each cell once. */
function benchBoardStats(random: Random): void {
  const rows = [0.01, ...DENSITIES].map((density) => {
    const { minefield } = largestBoard(density, random);
    const baseline = cpuMs(() => threeBV(SIZE, minefield));
    const ms = cpuMs(() => boardStats(SIZE, minefield));
    return {
      mines: `${density * 100}%`,
      ms: figure(ms),
      "ratio to threeBV": figure(ms / baseline),
      target: `${BOARD_STATS_TARGET_MS}: ${outcome(ms <= BOARD_STATS_TARGET_MS)}`,
    };
  });
  printTable("boardStats on 256×256", rows);
}

function largestBoard(density: number, random: Random): Dimensions & { minefield: Minefield } {
  const mines = Math.round(MAX_SIDE ** 2 * density);
  const config: GameConfig = { ...SIZE, mines, firstClick: "unprotected", noGuess: false };
  return { ...config, minefield: dealUniformly(config, { x: 0, y: 0 }, random) };
}

function solving(
  density: number,
  isOpen: (point: Point, random: Random) => boolean,
  random: Random,
): () => void {
  const { mines, minefield } = largestBoard(density, random);
  const cells = Array.from(numbersOf(SIZE, minefield), (number, id) =>
    !minefield[id] && isOpen(pointOf(SIZE, id), random) ? number : ".",
  );
  const rows = inRows(SIZE, cells).map((row) => row.join(""));
  return () => solve({ mines, rows });
}

/** A player who knows the board opens much of it, then hits a mine. */
function analysing(density: number, shuffled: boolean, random: Random): () => void {
  const { minefield } = largestBoard(density, random);
  const safe = [...minefield.keys()]
    .filter((id) => !minefield[id])
    .map((id) => ({ id, turn: shuffled ? random(2 ** 30) : id }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ id }) => id);
  const ids = [...safe.slice(0, safe.length * (shuffled ? 0.4 : 0.9)), minefield.lastIndexOf(1)];
  const reveals = ids.map((id): Move => ({ kind: "reveal", ...pointOf(SIZE, id) }));
  const layout = layoutOf(SIZE, minefield);
  const { logged } = play(gameFromLayout(layout, 0), reveals, 0, () => minefield);
  return () => analyse({ layout, moves: logged });
}

function dealing(
  width: number,
  density: number,
  random: Random,
  difficulty?: Difficulty,
): () => void {
  // The densest of the usual densities is stretched to the most that a no-guess board may have.
  const mines = Math.floor(width * 100 * (density < 0.5 ? density : 0.6));
  const config: GameConfig = { width, height: 100, mines, firstClick: "opening", noGuess: true };
  return () => {
    try {
      dealNoGuess({ ...config, difficulty }, { x: 0, y: 0 }, random);
    } catch (error) {
      // A grade may not be found, and giving up is then the slowest case.
      if (!difficulty || !(error instanceof RuleError)) throw error;
    }
  };
}
