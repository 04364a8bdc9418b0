// The figures of a run, and of two runs on the same boards.
import { differenceInterval } from "@minesweeper/client/examples/interval.js";
import { DIFFICULTIES, type Difficulty } from "@minesweeper/engine";
import { isNeedlessRisk, type Result, type Run } from "../run-file.ts";

const Z_95 = 1.96;

export type Interval = readonly [low: number, high: number];

export interface Summary {
  readonly file: string;
  readonly settings: Run["settings"];
  readonly boards: number;
  readonly won: number;
  readonly winRate: number;
  readonly interval: Interval;
  readonly meanProgress: number;
  readonly moves: number;
  readonly invalidMoves: number;
  /** The moves that opened cells, which are those that can be a risk. */
  readonly openingMoves: number;
  readonly needlessRisks: number;
  readonly needlessRisksByLogic: Readonly<Record<Difficulty, number>>;
  readonly tokens?: { readonly prompt: number; readonly completion: number };
}

export interface Pair {
  readonly first: string;
  readonly second: string;
  /** Those that both have finished. */
  readonly boards: number;
  readonly onlyFirstWon: number;
  readonly onlySecondWon: number;
  /** The first's win rate less the second's. */
  readonly difference: number;
  readonly interval: Interval;
}

export interface NamedRun extends Pick<Run, "settings" | "results"> {
  readonly file: string;
}

export function summaryOf(file: string, { settings, results }: Omit<NamedRun, "file">): Summary {
  const sum = (of: (result: Result) => number | undefined): number =>
    results.reduce((total, result) => total + (of(result) ?? 0), 0);
  const boards = results.length;
  const won = sum(({ status }) => Number(status === "won"));
  const moves = results.flatMap((result) => result.moves);
  const risks = moves.filter(isNeedlessRisk);
  const byLogic = DIFFICULTIES.map((grade) => [
    grade,
    risks.filter(({ logic }) => logic === grade).length,
  ]);
  const tokens = {
    prompt: sum(({ tokens }) => tokens?.prompt),
    completion: sum(({ tokens }) => tokens?.completion),
  };
  return {
    file,
    settings,
    boards,
    won,
    winRate: won / boards,
    interval: wilsonInterval(won, boards),
    meanProgress: sum(({ progress }) => progress) / boards,
    moves: moves.length,
    invalidMoves: moves.filter(({ invalid }) => invalid).length,
    openingMoves: moves.filter(({ mineProbability }) => mineProbability !== undefined).length,
    needlessRisks: risks.length,
    needlessRisksByLogic: Object.fromEntries(byLogic),
    tokens: results.some((result) => result.tokens) ? tokens : undefined,
  };
}

/** Unlike the plain normal interval, it holds for a run that wins nearly always or never. */
function wilsonInterval(won: number, boards: number): Interval {
  const square = Z_95 ** 2;
  const centre = (won + square / 2) / (boards + square);
  const margin =
    (Z_95 * Math.sqrt((won * (boards - won)) / boards + square / 4)) / (boards + square);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

/** Every two runs whose boards of the same number are the same boards. */
export function pairsOf(runs: readonly NamedRun[]): Pair[] {
  return runs.flatMap((first, index) =>
    runs.slice(index + 1).flatMap((second) => pairOf(first, second) ?? []),
  );
}

function pairOf(first: NamedRun, second: NamedRun): Pair | undefined {
  const theirs = new Map(second.results.map((result) => [result.board, result]));
  const identity = ({ layout, start }: Result): string => JSON.stringify([layout, start]);
  let [boards, onlyFirstWon, onlySecondWon] = [0, 0, 0];
  for (const mine of first.results) {
    const other = theirs.get(mine.board);
    if (!other) continue;
    if (identity(mine) !== identity(other)) return undefined;
    boards++;
    if (mine.status === "won" && other.status === "lost") onlyFirstWon++;
    if (mine.status === "lost" && other.status === "won") onlySecondWon++;
  }
  if (boards === 0) return undefined;
  return {
    first: first.file,
    second: second.file,
    boards,
    onlyFirstWon,
    onlySecondWon,
    difference: (onlyFirstWon - onlySecondWon) / boards,
    interval: differenceInterval(onlyFirstWon, onlySecondWon, boards),
  };
}
