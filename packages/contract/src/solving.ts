import * as v from "valibot";
import { fields, integer } from "./fields.ts";
import {
  ACTION_ERRORS,
  gameAction,
  gameParams,
  point,
  rows,
  versionOnly,
  WholeState,
} from "./games.ts";
import { type Infer, named, noted, share, subject, whole } from "./route.ts";

const position = fields({ mines: integer(), rows });
export type Position = Infer<typeof position>;

const BestMove = v.object({ ...point, mineProbability: share, reason: v.string() });
export type BestMove = Infer<typeof BestMove>;

const Solution = named(
  "Solution",
  v.object({
    probabilities: noted(v.array(v.array(v.nullable(share))), "By row and column; null if open."),
    exact: noted(v.boolean(), "False if the work budget ran out. A 0 or a 1 is proven even then."),
    best: v.nullable(BestMove),
  }),
);
export type Solution = Infer<typeof Solution>;

const Hint = named("Hint", v.object({ ...Solution.entries, gameState: WholeState }));

const MoveAnalysis = v.object({
  index: whole,
  mineProbability: share,
  safestProbability: noted(share, "The least risk that any cell had."),
  safeCellExisted: v.boolean(),
});
export type MoveAnalysis = Infer<typeof MoveAnalysis>;

const BoardStats = v.object({
  threeBV: noted(whole, "The fewest reveals that clear the board."),
  openings: whole,
  islands: noted(whole, "Groups of touching numbers that no opening uncovers."),
  zini: noted(
    whole,
    "The clicks that a greedy player needs with flags and chords, knowing the mines.",
  ),
  humanZini: noted(whole, "The same if the openings come first, and only open cells are chorded."),
});

const Analysis = named(
  "Analysis",
  v.object({
    moves: v.array(MoveAnalysis),
    verdict: v.picklist(["won", "mistake", "forced_guess", "resigned"]),
    omitted: noted(
      v.array(v.object({ from: whole, to: whole })),
      "Indexes that the budget left out.",
    ),
    exact: noted(v.boolean(), "False if the verdict is an estimate."),
    board: BoardStats,
  }),
);
export type Analysis = Infer<typeof Analysis>;

export const routes = subject(
  {
    name: "Solving",
    description: "Exact chances of a mine, given the numbers and the total. Flags are not trusted.",
  },
  {
    solve: {
      method: "POST",
      path: "/solve",
      summary: "Solve a position",
      heavy: "solving",
      limited: true,
      body: position,
      answers: {
        200: { description: "The chances, and the cell to reveal next.", schema: Solution },
      },
      errors: ["impossible_position", "rate_limited"],
    },
    hint: {
      ...gameAction("hint", versionOnly, Hint),
      summary: "Get a hint",
      description:
        "The first raises the version, and takes the game out of statistics and rankings.",
      heavy: "solving",
      limited: true,
      errors: [
        ...ACTION_ERRORS,
        "game_paused",
        "not_allowed",

        "rate_limited",
      ],
    },
    analyse: {
      method: "GET",
      path: "/game/{gameId}/analysis",
      summary: "Analyse a finished game",
      heavy: "solving",
      limited: true,
      params: gameParams,
      answers: { 200: { description: "The risk of each reveal and chord.", schema: Analysis } },
      errors: ["not_found", "game_not_over", "rate_limited"],
    },
  },
);
