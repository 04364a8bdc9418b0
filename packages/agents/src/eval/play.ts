// Has an agent play one board, and scores each move by what could be seen before it.
import {
  cellCount,
  cellId,
  type Difficulty,
  type Game,
  isOver,
  layoutOf,
  type Minefield,
  type Move,
  OPEN,
  type Point,
  play,
  progressOf,
  rowsOf,
  viewOf,
} from "@minesweeper/engine";
import {
  analyseMove,
  type PositionText,
  provenBy,
  type Solution,
  solve,
} from "@minesweeper/solver";
import { isNeedlessRisk, type Result, type ScoredMove } from "../run-file.ts";
import { whyUseless } from "../words.ts";
import type { Player, Turn } from "./agent.ts";
import type { Board } from "./boards.ts";

const MOST_INVALID_IN_A_ROW = 3;
const MOST_MOVES_PER_CELL = 3;
const UNREAD = { kind: null, x: null, y: null };

export async function playBoard({ board, title, deal }: Board, player: Player): Promise<Result> {
  let game = deal();
  const { config } = game;
  const { start } = config;
  if (start) game = after(game, { kind: "reveal", ...start });

  const solved: Solved = {};
  const moves: ScoredMove[] = [];
  let turn: Turn | undefined;
  let tokens: Result["tokens"];
  let error: string | undefined;
  let invalidInARow = 0;
  const mostMoves = MOST_MOVES_PER_CELL * cellCount(config);
  while (!isOver(game) && invalidInARow < MOST_INVALID_IN_A_ROW && moves.length < mostMoves) {
    turn = new GameTurn(board, game, error, solved);
    const answer = await player(turn);
    const { reply } = answer;
    if (answer.tokens) {
      const { prompt = 0, completion = 0 } = tokens ?? {};
      tokens = {
        prompt: prompt + answer.tokens.prompt,
        completion: completion + answer.tokens.completion,
      };
    }

    const next = "move" in answer ? after(game, answer.move) : game;
    if ("move" in answer && next !== game) {
      const { kind, x, y } = answer.move;
      moves.push({ kind, x, y, ...scoreOf(turn, answer.move, solved), reply });
      [game, error, invalidInARow] = [next, undefined, 0];
    } else {
      error = "move" in answer ? whyUseless(turn.rows, answer.move) : answer.error;
      moves.push({ ...("move" in answer ? answer.move : UNREAD), invalid: true, error, reply });
      invalidInARow++;
    }
  }

  const isWon = game.status === "won";
  const limit = invalidInARow === MOST_INVALID_IN_A_ROW ? "invalid_moves" : "too_many_moves";
  return {
    board,
    title,
    status: isWon ? "won" : "lost",
    progress: progressOf(game),
    ...(!isWon && { lostBy: isOver(game) ? "mine" : limit, rows: turn && [...turn.rows] }),
    tokens,
    layout: layoutOf(config, game.minefield as Minefield),
    start,
    moves,
  };
}

/** The same game if the move is off the board or changes nothing. */
function after(game: Game, move: Move): Game {
  const { width, height } = game.config;
  if (move.x < 0 || move.y < 0 || move.x >= width || move.y >= height) return game;
  return play(game, [move], 0, () => game.minefield as Minefield).game;
}

/** The last solution that the agent asked for. What was safe then is safe still. */
interface Solved {
  latest?: Solution;
}

/** Its rows are drawn only if they are asked for, which saves the solver most of a move's time. */
class GameTurn implements Turn {
  readonly board: number;
  readonly mines: number;
  readonly error: string | undefined;
  readonly #game: Game;
  readonly #solved: Solved;
  #rows: readonly string[] | undefined;

  constructor(board: number, game: Game, error: string | undefined, solved: Solved) {
    this.board = board;
    this.mines = game.config.mines;
    this.error = error;
    this.#game = game;
    this.#solved = solved;
  }

  get rows(): readonly string[] {
    this.#rows ??= rowsOf(viewOf(this.#game, 0));
    return this.#rows;
  }

  isCovered(cell: Point): boolean {
    return this.#game.cells[cellId(this.#game.config, cell)] !== OPEN;
  }

  solve(): Solution {
    this.#solved.latest = solve(this);
    return this.#solved.latest;
  }
}

function scoreOf(position: PositionText, move: Move, { latest }: Solved): ScoredMove {
  if (move.kind !== "reveal" && move.kind !== "chord") return {};
  if (move.kind === "reveal" && latest?.probabilities[move.y]?.[move.x] === 0) {
    return { mineProbability: 0, safestProbability: 0 };
  }
  const { mineProbability, safestProbability, exact } = analyseMove(position, move);
  const score = { mineProbability, safestProbability, estimated: !exact || undefined };
  return isNeedlessRisk(score) ? { ...score, logic: logicNeeded(position) } : score;
}

/** For a position that has a safe cell. */
function logicNeeded(position: PositionText): Difficulty {
  const grades = ["easy", "medium"] as const;
  return grades.find((grade) => provenBy(position, grade).safe.length > 0) ?? "hard";
}
