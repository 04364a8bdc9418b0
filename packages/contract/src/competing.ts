import { MOVE_KINDS } from "@minesweeper/engine";
import * as v from "valibot";
import { anyCase, looseFields, pageFields } from "./fields.ts";
import {
  assisted,
  Game,
  GameConfig,
  gameParams,
  NEW_GAME,
  point,
  Stats,
  status,
  viewQuery,
} from "./games.ts";
import { MAX_COMPARED_PLAYERS } from "./limits.ts";
import { type Infer, named, nextCursor, noted, subject, timestamp, uuid, whole } from "./route.ts";

const board = noted(
  anyCase,
  "A preset, a preset with `-no-guess`, or `daily-YYYY-MM-DD`; then perhaps `-no-flag`, and `-bot` for wins that no person could click.",
);

const NAMES_RULE = `up to ${MAX_COMPARED_PLAYERS} names or ids, parted by commas`;
const names = v.pipe(
  v.string(NAMES_RULE),
  v.transform((sent) => sent.split(",").flatMap((name) => name.trim() || [])),
  v.check((names) => names.length <= MAX_COMPARED_PLAYERS, NAMES_RULE),
  v.check((names) => names.every((name) => name.length <= 256), NAMES_RULE),
);

const leaderboardQuery = looseFields({
  week: noted(
    v.optional(v.string()),
    "`current`, or an ISO week such as `2026-W52`, in UTC. Without it, all time.",
  ),
  players: noted(
    v.optional(names),
    `Up to ${MAX_COMPARED_PLAYERS} names or ids, parted by commas, to rank among themselves.`,
  ),
  ...pageFields,
});
export type LeaderboardQuery = Infer<typeof leaderboardQuery>;

const Replay = named(
  "Replay",
  v.object({
    gameConfig: GameConfig,
    layout: noted(v.array(v.string()), "`*` is a mine."),
    moves: v.array(
      v.object({
        kind: v.picklist(MOVE_KINDS),
        ...point,
        atMs: whole,
        by: v.optional(noted(v.string(), "In a co-op game, the `playerId` of who made it.")),
      }),
    ),
    wasted: noted(whole, "How many more clicks there were, which changed nothing."),
    status,
    resigned: v.optional(
      noted(
        v.literal(true),
        "If no mine ended the game: the player gave up, or its race was over.",
      ),
    ),
    stats: Stats,
    assisted,
    players: v.optional(
      noted(
        v.array(v.object({ playerId: v.string(), username: v.string() })),
        "In a co-op game, the names for `by`.",
      ),
    ),
    playerId: v.optional(
      noted(v.string(), "In a ranked replay, a challenge's, and another racer's."),
    ),
    username: v.optional(v.string()),
    wonAt: v.optional(noted(timestamp, "In a ranked replay.")),
  }),
);
export type Replay = Infer<typeof Replay>;
export const REPLAY = { 200: { description: "The layout and every move.", schema: Replay } };

export const LeaderboardEntry = named(
  "LeaderboardEntry",
  v.object({
    rank: noted(v.nullable(whole), "Null only for `mine`: past 10,000, or not among `players`."),
    playerId: v.string(),
    username: v.string(),
    elapsedMs: whole,
    threeBV: whole,
    replayId: uuid,
    wonAt: timestamp,
  }),
);
export type LeaderboardEntry = Infer<typeof LeaderboardEntry>;

const Leaderboard = named(
  "Leaderboard",
  v.object({
    week: v.optional(noted(v.string(), "The ISO week, if one was asked for.")),
    entries: v.array(LeaderboardEntry),
    nextCursor,
    mine: v.optional(v.nullable(LeaderboardEntry)),
  }),
);
export type Leaderboard = Infer<typeof Leaderboard>;

export const routes = subject(
  {
    name: "Competing",
    description: "The server deals the board, keeps the clock and sees every move.",
  },
  {
    getReplay: {
      method: "GET",
      path: "/game/{gameId}/replay",
      summary: "Replay a finished game",
      heavy: true,
      params: gameParams,
      answers: REPLAY,
      errors: ["not_found", "game_not_over"],
    },
    getLeaderboard: {
      method: "GET",
      path: "/leaderboard/{board}",
      summary: "Get a leaderboard",
      params: looseFields({ board }),
      query: leaderboardQuery,
      answers: {
        200: {
          description: "Each account's best win, fastest first. With a token, also `mine`.",
          schema: Leaderboard,
        },
      },
      errors: ["not_found"],
    },
    getRankedReplay: {
      method: "GET",
      path: "/replay/{replayId}",
      summary: "Replay a ranked win",
      description: "That of a daily game appears when its day ends.",
      heavy: true,
      params: looseFields({ replayId: anyCase }),
      answers: REPLAY,
      errors: ["not_found"],
    },
    playDaily: {
      method: "POST",
      path: "/daily",
      summary: "Play today's board",
      limited: true,
      errors: ["forbidden"],
      token: "required",
      query: viewQuery,
      answers: {
        200: { description: "The game that the account already has.", schema: Game },
        ...NEW_GAME,
      },
    },
  },
);
