import {
  type Layout,
  type LoggedMove,
  MAX_LIVES,
  MOVE_KINDS,
  type Point,
} from "@minesweeper/engine";
import * as v from "valibot";
import { fields, instant, integer, listOf, looseFields, oneOf, optional } from "./fields.ts";
import { cell, label, NEW_OR_SAME_GAME, requestKey, rows, viewQuery } from "./games.ts";
import { MAX_IMPORTED_MOVES } from "./limits.ts";
import { type Infer, noted, subject } from "./route.ts";

const TIME_RULE = "a number of milliseconds";
/** Some 34 years, which is what a stored move has room for. */
const MOST_MS = 2 ** 39;
// A browser's clock gives fractions, and some programs count from the first reveal, with flags before it.
const atMs = v.union(
  [integer(), v.pipe(v.number(), v.finite(), v.transform(Math.round))],
  TIME_RULE,
);
const boolean = optional(v.boolean("true or false"));
const ignored = noted(v.optional(v.unknown()), "Ignored, so that a replay can be sent as it is.");

const move = fields({
  kind: oneOf(MOVE_KINDS),
  ...cell,
  atMs: v.pipe(atMs, v.minValue(-MOST_MS, TIME_RULE), v.maxValue(MOST_MS - 1, TIME_RULE)),
  by: ignored,
});

const importedGame = fields({
  layout: noted(rows, "A string for each row: `*` is a mine and `.` is safe."),
  moves: noted(listOf(move, MAX_IMPORTED_MOVES, "moves"), "In order, useless ones too."),
  gameConfig: noted(
    optional(
      looseFields({
        lives: optional(integer({ min: 1, max: MAX_LIVES })),
        start: optional(fields(cell)),
      }),
    ),
    "Only `lives` and `start` are read.",
  ),
  resigned: noted(boolean, "The player gave up after the last move."),
  wasted: noted(
    optional(integer({ min: 0, max: 1_000_000 })),
    "Useless clicks that are not among `moves`.",
  ),
  assisted: boolean,
  playedAt: noted(optional(instant), "By default now. Lists go by it."),
  label,
  requestKey,
  status: ignored,
  stats: ignored,
  players: ignored,
  playerId: ignored,
  username: ignored,
  wonAt: ignored,
});
export type ImportRequest = Infer<typeof importedGame>;

/** `ImportRequest` for a client. */
export interface ImportedGame {
  readonly layout: Layout;
  readonly moves: readonly LoggedMove[];
  readonly gameConfig?: { readonly lives?: number; readonly start?: Point };
  readonly resigned?: boolean;
  readonly wasted?: number;
  readonly assisted?: boolean;
  readonly playedAt?: Date | string;
  readonly label?: string;
  readonly requestKey?: string;
}

export const routes = subject(
  { name: "Importing", description: "Games that a device or another program has timed." },
  {
    importGame: {
      method: "POST",
      path: "/game/import",
      summary: "Keep a game that was played elsewhere",
      description: "The server plays the moves to work out the result. The game never ranks.",
      token: "required",
      limited: true,
      heavy: true,
      query: viewQuery,
      body: importedGame,
      answers: NEW_OR_SAME_GAME,
      errors: ["out_of_bounds"],
    },
  },
);
