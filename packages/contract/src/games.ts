import {
  DIFFICULTIES,
  type Difficulty,
  type Dimensions,
  FIRST_CLICK_RULES,
  type FirstClick,
  type Layout,
  MAX_SIDE,
  MOVE_KINDS,
  type Move,
  type Point,
  type Preset,
  STATUSES,
} from "@minesweeper/engine";
import * as v from "valibot";
import { boardFields } from "./board.ts";
import {
  anyCase,
  type Field,
  fields,
  integer,
  listOf,
  looseFields,
  oneOf,
  optional,
  text,
} from "./fields.ts";
import { MAX_MOVES_PER_REQUEST, MAX_WASTED_PER_REQUEST } from "./limits.ts";
import { DONE, type Infer, named, noted, subject, timestamp, uuid, whole } from "./route.ts";

// Requests

const VIEWS = ["board", "rows", "changes"] as const;
export type View = (typeof VIEWS)[number];

export const viewQuery = looseFields({
  view: noted(
    v.optional(oneOf(VIEWS), "board"),
    "How `gameState` shows its cells. `changes` gives `rows` wherever changes would not be enough.",
  ),
});
export const gameParams = looseFields({ gameId: anyCase });

// Splitting a Windows file at "\n" leaves a "\r" on each row.
const row = v.pipe(
  v.string("a string, with a character for each cell"),
  v.transform((row) => row.replace(/\r$/, "")),
);
export const rows = listOf(row, MAX_SIDE, "rows");

const version = noted(
  v.nullish(integer({ min: 0 })),
  "The version that this applies to. Without it, the latest.",
);
export const versionOnly = fields({ version });

const wasted = noted(
  optional(integer({ min: 0, max: MAX_WASTED_PER_REQUEST })),
  "How many earlier clicks changed nothing. They count if this request changes the game.",
);

// Any integer passes, since only the game knows its bounds.
export const cell = {
  x: noted(integer(), "The column, from 0."),
  y: noted(integer(), "The row, from 0."),
};
const ifFirst = noted(
  optional(v.boolean("true or false")),
  "Skips the reveal if some cell is open already, since nothing protects it then.",
);
const ifFlags = noted(
  optional(listOf(integer({ min: 0 }), 8, "cell ids")),
  "Skips the chord unless the flags around it are just those with these ids.",
);
const move = { kind: oneOf(MOVE_KINDS), ...cell, ifFlags, ifFirst };
const moves = listOf(fields(move), MAX_MOVES_PER_REQUEST, "moves");
const movesWithWasted = listOf(fields({ ...move, wasted }), MAX_MOVES_PER_REQUEST, "moves");

const writerFields = fields({
  id: noted(text(16, 128), "Choose it at random, each time that you open the game."),
  first: noted(
    integer({ min: 0, max: 1_000_000_000 }),
    "The number of this request's first change. Each move, pause, resume and resign has the next.",
  ),
  version: noted(integer({ min: 0 }), "The version that you held before you first sent that one."),
});
export type Writer = Infer<typeof writerFields>;
const writer = noted(
  optional(writerFields),
  "Has each numbered change played once and in order, even if requests overlap or are repeated.",
);

export const requestKey = noted(
  optional(text(16, 128)),
  "Choose it at random. Sending it again gives the same game, so a retry makes no second one.",
);
export const label = noted(
  optional(text(0, 64)),
  "For your own use. It comes back with the game and in lists.",
);

export const gameFields = {
  ...boardFields,
  layout: noted(
    v.nullish(rows),
    "The exact board, a string for each row: `*` is a mine and `.` is safe.",
  ),
  firstClick: noted(
    v.nullish(oneOf(FIRST_CLICK_RULES)),
    "What the first reveal is spared: its neighbours too (the default), just itself, or nothing.",
  ),
  seed: noted(
    v.nullish(v.string("a string")),
    "The same seed, settings and first reveal give the same board.",
  ),
  start: noted(
    v.nullish(fields(cell)),
    "The cell that must be revealed first. With a `seed`, everyone then gets one board.",
  ),
  moves: noted(v.nullish(moves), "Played at once, which saves a round trip."),
  wasted,
  requestKey,
  label,
};
const gameSettings = fields(gameFields);
export type GameSettings = Infer<typeof gameSettings>;

export interface DealOptions {
  readonly firstClick?: FirstClick;
  readonly seed?: string;
  readonly noGuess?: boolean;
  readonly difficulty?: Difficulty;
}

/** `GameSettings` for a client, with only the fields that go together. */
export type NewGame = (
  | (Dimensions & DealOptions)
  | ({ readonly preset: Preset } & DealOptions)
  | { readonly layout: Layout }
) & {
  readonly lives?: number;
  readonly start?: Point;
  readonly moves?: readonly Move[];
  readonly wasted?: number;
  readonly requestKey?: string;
  readonly label?: string;
};

// Answers

/** When several hold, the first is given. */
export const UNRANKED_REASONS = [
  "imported",
  "room",
  "challenge",
  "practice",
  "guest",
  "custom",
  "seed",
  "layout",
  "first_click",
  "hint",
  "paused",
  "lost",
  "three_bv",
  "late",
] as const;
export type UnrankedReason = (typeof UNRANKED_REASONS)[number];

export const point = { x: whole, y: whole };
export const status = v.picklist(STATUSES);
export const assisted = v.optional(noted(v.literal(true), "Once there has been a hint."));

export const concealedUntil = v.optional(
  noted(timestamp, "A loss on a board that others still play shows its mines by this time."),
);

const challengeBoard = v.optional(
  noted(
    v.object({
      challengeId: uuid,
      board: whole,
      try: v.optional(noted(whole, "If the challenge gives several.")),
      practice: v.optional(noted(v.literal(true), "The player had won this board already.")),
    }),
    "If the game is on a challenge's board.",
  ),
);
export type ChallengeBoard = NonNullable<Infer<typeof challengeBoard>>;

/** The kinds that the client knows by name. The OpenAPI document lists those that the subjects declare. */
export type GameKind = "solo" | "daily" | "challenge" | "coop" | "race" | "imported";
export const GAME_ACTIONS = ["hint", "pause", "resign", "delete"] as const;
export type GameAction = (typeof GAME_ACTIONS)[number];

/** What a game is, in its own answer and in a list. */
export const Description = v.object({
  kind: named("GameKind", v.string() as v.GenericSchema<GameKind>),
  allows: noted(
    v.array(v.picklist(GAME_ACTIONS)),
    "What the caller may do besides moving, when the game's state permits.",
  ),
  challenge: challengeBoard,
  roomId: v.optional(noted(uuid, "In a room's game, for a member.")),
});
export type Description = Infer<typeof Description>;

export const GameConfig = named(
  "GameConfig",
  v.object({
    width: whole,
    height: whole,
    mines: whole,
    firstClick: v.picklist(FIRST_CLICK_RULES),
    noGuess: v.boolean(),
    difficulty: v.optional(v.picklist(DIFFICULTIES)),
    start: v.optional(noted(v.object(point), "The cell that must be revealed first.")),
    lives: v.optional(noted(whole, "Only if there are several.")),
  }),
);

export const Stats = named(
  "Stats",
  v.object({
    threeBV: noted(whole, "The fewest reveals that clear the board."),
    solvedThreeBV: whole,
    threeBVPerSecond: v.nullable(v.number()),
    clicks: noted(whole, "All clicks, useless ones too."),
    efficiency: noted(v.nullable(v.number()), "`solvedThreeBV` over `clicks`, known as IOE."),
  }),
);

const Progress = v.object({
  version: whole,
  status,
  minesLeft: noted(whole, "Mines minus flags, and minus those that cost a spare life; 0 once won."),
  livesLeft: v.optional(noted(whole, "Only in a game with several lives.")),
  elapsedMs: whole,
  ranked: v.boolean(),
  unrankedReason: v.optional(v.picklist(UNRANKED_REASONS)),
  assisted,
  exploded: v.optional(
    noted(v.array(whole), "The ids of the mines that were hit, once one was or the game is over."),
  ),
  stats: v.optional(Stats),
  concealedUntil,
});
export type Progress = Infer<typeof Progress>;

const SYMBOLS =
  "`.` covered, `0` to `8` open, `F` flag, `?` question, `X` mine that was hit. Once over, also `*` mine and `W` wrong flag.";

const BoardCells = v.object({
  board: noted(
    v.array(v.object({ id: whole, ...point, value: whole })),
    "The open cells, and once over each mine. A mine has the value -1.",
  ),
  flagged: v.array(whole),
  questioned: v.array(whole),
});
const RowCells = v.object({ rows: noted(v.array(v.string()), SYMBOLS) });
const ChangedCells = v.object({
  changes: v.array(v.object({ ...point, cell: noted(v.string(), SYMBOLS) })),
});
export type BoardCells = Infer<typeof BoardCells>;
export type ShownCell = BoardCells["board"][number];
export type RowCells = Infer<typeof RowCells>;
export type ChangedCells = Infer<typeof ChangedCells>;

const BoardState = named("BoardState", v.object({ ...BoardCells.entries, ...Progress.entries }));
const RowsState = named("RowsState", v.object({ ...RowCells.entries, ...Progress.entries }));
const ChangesState = named(
  "ChangesState",
  v.object({ ...ChangedCells.entries, ...Progress.entries }),
);
export const WholeState = named("WholeState", v.union([BoardState, RowsState]));
const GameState = named("GameState", v.union([BoardState, RowsState, ChangesState]));
export type GameState<Cells = BoardCells | RowCells | ChangedCells> = Cells & Progress;

const skipped = v.optional(
  noted(v.array(whole), "The indexes of the moves whose condition did not hold, if any."),
);

export const Game = named(
  "Game",
  v.object({
    gameId: uuid,
    label: v.optional(v.string()),
    ...Description.entries,
    gameConfig: GameConfig,
    gameState: WholeState,
    applied: v.optional(noted(whole, "If it was created with `moves`, how many were played.")),
    skipped,
  }),
);
export type GameAnswer<Cells = BoardCells | RowCells> = InView<typeof Game, Cells>;

const Played = v.object({
  gameState: GameState,
  applied: noted(whole, "How many were played."),
  skipped,
});
export type MovesAnswer<Cells = BoardCells | RowCells | ChangedCells> = InView<
  typeof Played,
  Cells
>;

/** An answer whose cells are known to be in one view. */
type InView<Schema, Cells> = Omit<Infer<Schema>, "gameState"> & {
  readonly gameState: GameState<Cells>;
};

export const NEW_GAME = {
  201: { description: "The new game.", schema: Game, headers: { Location: "The game's address." } },
} as const;
export const NEW_OR_SAME_GAME = {
  200: { description: "The game that this `requestKey` has made already.", schema: Game },
  ...NEW_GAME,
} as const;
const ETAG = { ETag: "Changes with the game's version." };

// Routes

/** The last two come of a game's room: the caller has left it, or it has gone on to another round. */
export const ACTION_ERRORS = [
  "not_found",
  "version_conflict",
  "game_over",
  "forbidden",
  "closed",
] as const;

/** What every `POST /game/{gameId}/<action>` has in common. */
export function gameAction<Body, Schema extends v.GenericSchema>(
  action: string,
  body: Field<Body>,
  schema: Schema,
) {
  return {
    method: "POST",
    path: `/game/{gameId}/${action}`,
    headers: {
      "Idempotency-Key":
        "A retry with the key of one of the game's last 16 writes is not applied again.",
    },
    params: gameParams,
    query: viewQuery,
    body,
    answers: { 200: { description: "The state afterwards.", schema } },
    errors: ACTION_ERRORS,
  } as const;
}

const Changed = v.object({ gameState: GameState });
const Opened = v.object({ gameState: GameState, skipped });
const MOVE_ERRORS = [...ACTION_ERRORS, "not_started", "game_paused", "out_of_bounds"] as const;
const mark = (kind: string) => ({
  ...gameAction(kind, fields({ version, ...cell, wasted }), Changed),
  errors: MOVE_ERRORS,
});

export const routes = subject(
  { name: "Playing", description: "A game made without a token belongs to whoever knows its id." },
  {
    createGame: {
      method: "POST",
      path: "/game",
      summary: "Create a game",
      description: "Send `width`, `height` and `mines`, or a `preset`, or a `layout`.",
      query: viewQuery,
      body: gameSettings,
      limited: true,
      answers: NEW_OR_SAME_GAME,
      errors: ["out_of_bounds", "no_guess_unavailable", "rate_limited"],
    },
    getGame: {
      method: "GET",
      path: "/game/{gameId}",
      summary: "Get a game",
      headers: { "If-None-Match": "The `ETag` that the caller holds." },
      params: gameParams,
      query: viewQuery,
      answers: {
        200: { description: "The game.", schema: Game, headers: ETAG },
        304: { description: "It has not changed.", headers: ETAG },
      },
      errors: ["not_found"],
    },
    reveal: {
      ...gameAction("reveal", fields({ version, ...cell, ifFirst, wasted }), Opened),
      summary: "Reveal a cell",
      description: "A 0 opens its neighbours. A flagged cell stays covered.",
      errors: [...MOVE_ERRORS, "no_guess_unavailable", "rate_limited"],
    },
    flag: { ...mark("flag"), summary: "Flag a cell", description: "It replaces a question mark." },
    question: {
      ...mark("question"),
      summary: "Question a cell",
      description: "It replaces a flag.",
    },
    unmark: {
      ...mark("unmark"),
      summary: "Clear a mark",
      description: "A flag or a question mark.",
    },
    chord: {
      ...gameAction("chord", fields({ version, ...cell, ifFlags, wasted }), Opened),
      summary: "Reveal around a number",
      description: "Only if it has exactly that many flags around it.",
      errors: MOVE_ERRORS,
    },
    playMoves: {
      ...gameAction("moves", fields({ version, moves: movesWithWasted, wasted, writer }), Played),
      summary: "Play several moves",
      description: "They are checked whole, raise the version by 1, and stop where the game ends.",
      errors: [...MOVE_ERRORS, "no_guess_unavailable", "rate_limited"],
    },
    pause: {
      ...gameAction("pause", fields({ version, writer }), Changed),
      summary: "Pause",
      description: "It stops the clock and hides the board.",
      errors: [...ACTION_ERRORS, "not_allowed"],
    },
    resume: {
      ...gameAction("resume", fields({ version, writer }), Changed),
      summary: "Resume",
      description: "It changes nothing unless the game is paused.",
    },
    resign: {
      ...gameAction("resign", fields({ version, wasted, writer }), Changed),
      summary: "Resign",
      description: "The game is lost, also from a pause.",
      errors: [...ACTION_ERRORS, "not_started"],
    },
    deleteGame: {
      method: "DELETE",
      path: "/game/{gameId}",
      summary: "Delete a game",
      params: gameParams,
      answers: DONE,
      errors: ["not_found", "not_allowed", "daily_game"],
    },
    health: {
      method: "GET",
      path: "/health",
      summary: "Check the server",
      answers: {
        200: {
          description: "The table answers.",
          schema: v.object({ status: v.literal("ok"), version: v.string() }),
        },
      },
    },
  },
);
