import {
  type BoardStats,
  boardStats,
  type FirstClick,
  type GameConfig,
  gameFromLayout,
  isOver,
  type Layout,
  type Minefield,
  type Move,
  play,
  RuleError,
} from "@minesweeper/engine";
import { Budget } from "../budget.ts";
import { Replay } from "./replay.ts";
import { NO_RISK, type Risk, riskOf, verdictOn } from "./risk.ts";

const GAME_STEPS = 60_000_000;
const MOVE_STEPS = 10_000_000;
/** Apart from the game's budget, so that the move that matters most is never left out. */
const FATAL_MOVE_STEPS = 30_000_000;
/** Keeps the answer near 2.5 MB of JSON at most. */
const MAX_LISTED_MOVES = 20_000;

export interface FinishedGame {
  readonly layout: Layout;
  /** As the engine logged them: each one changed the board. */
  readonly moves: readonly Move[];
  /** As in a replay. The first reveal had no risk if it was protected, or was the given `start`. */
  readonly gameConfig?: Pick<GameConfig, "firstClick" | "start" | "lives">;
  /** The player gave up after these moves. */
  readonly resigned?: boolean;
  /** Stands in for `gameConfig.firstClick`. With neither, the first reveal was `unprotected`. */
  readonly firstClick?: FirstClick;
}

export interface MoveAnalysis extends Omit<Risk, "exact"> {
  readonly index: number;
}

export interface Analysis {
  /** The reveals and chords, by index in the replay. */
  readonly moves: MoveAnalysis[];
  /** The last life is lost by `mistake` if a cell was provably safe, or the move was sure to hit. */
  readonly verdict: "won" | "mistake" | "forced_guess" | "resigned";
  /** Spans of indexes, ends included, whose reveals and chords are missing from `moves`. */
  readonly omitted: { from: number; to: number }[];
  /** `false` if the fatal move was too hard to count, and its entry and the verdict are estimates. */
  readonly exact: boolean;
  readonly board: BoardStats;
}

export function analyse({
  layout,
  moves,
  gameConfig,
  resigned = false,
  firstClick = gameConfig?.firstClick ?? "unprotected",
}: FinishedGame): Analysis {
  const start = gameFromLayout(layout, 0, { lives: gameConfig?.lives });
  const minefield = start.minefield as Minefield;
  const { game, logged } = play(start, moves, 0, () => minefield);
  if (!resigned && !isOver(game)) refuse("do not end the game");
  if (resigned && isOver(game)) refuse("end a game that is said to be resigned");
  if (logged.length < moves.length) refuse("include one that changes nothing");

  const board = boardStats(game.config, minefield);
  const replay = new Replay(game.config, minefield);
  const budget = new Budget(GAME_STEPS);
  const listed: MoveAnalysis[] = [];
  const omitted: Analysis["omitted"] = [];
  let spared = firstClick !== "unprotected" || gameConfig?.start !== undefined;

  for (const [index, move] of moves.entries()) {
    const stakes = replay.stakes(move);
    if (game.status === "lost" && index === moves.length - 1) {
      const reserve = new Budget(FATAL_MOVE_STEPS);
      const { exact, ...risk } = riskOf(stakes, replay.position, reserve) as Risk;
      const verdict = verdictOn(risk);
      return { moves: [...listed, { index, ...risk }], verdict, omitted, exact, board };
    }
    if (stakes.length > 0) {
      const risk = spared ? NO_RISK : riskOf(stakes, replay.position, budget.share(MOVE_STEPS));
      if (risk?.exact && listed.length < MAX_LISTED_MOVES) {
        const { mineProbability, safestProbability, safeCellExisted } = risk;
        listed.push({ index, mineProbability, safestProbability, safeCellExisted });
      } else {
        omit(index, omitted, listed);
      }
      spared = false;
    }
    replay.play(move);
  }
  return { moves: listed, verdict: resigned ? "resigned" : "won", omitted, exact: true, board };
}

/** Extends the last span, unless a listed move lies between. */
function omit(index: number, omitted: Analysis["omitted"], listed: readonly MoveAnalysis[]): void {
  const span = omitted.at(-1);
  if (span && span.to > (listed.at(-1)?.index ?? -1)) span.to = index;
  else omitted.push({ from: index, to: index });
}

function refuse(fault: string): never {
  throw new RuleError(
    "invalid_request",
    `moves must be the log of a finished game; these ${fault}.`,
  );
}
