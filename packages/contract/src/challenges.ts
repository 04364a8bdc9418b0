import type { Difficulty, Dimensions, Layout, Point, Preset } from "@minesweeper/engine";
import * as v from "valibot";
import { boardFields } from "./board.ts";
import { REPLAY } from "./competing.ts";
import {
  anyCase,
  fields,
  INSTANT_RULE,
  instant,
  integer,
  listOf,
  looseFields,
  optional,
  pageFields,
  playerId,
  text,
  username,
} from "./fields.ts";
import { cell, Game, GameConfig, NEW_GAME, point, rows, status, viewQuery } from "./games.ts";
import {
  CHALLENGE_DAYS,
  MAX_CHALLENGE_BOARDS,
  MAX_CHALLENGE_DAYS,
  MAX_CHALLENGE_PLAYERS,
  MAX_LEVELS,
  MAX_TITLE_LENGTH,
  MAX_TRIES,
} from "./limits.ts";
import {
  DONE,
  type Infer,
  named,
  nextCursor,
  noted,
  share,
  subject,
  timestamp,
  uuid,
  whole,
} from "./route.ts";

// Requests

// The standings go by wins, which spare lives would make a matter of course.
const { lives: _, ...sizeAndDeal } = boardFields;

const title = optional(v.pipe(text(0, MAX_TITLE_LENGTH), v.trim()));
const level = fields({ layout: rows, start: optional(fields(cell)), title });
const closingTime = v.union(
  [v.pipe(v.string(), v.trim(), v.toLowerCase(), v.literal("never")), instant],
  `${INSTANT_RULE}, or "never"`,
);

const challengeSettings = fields({
  ...sizeAndDeal,
  boards: noted(
    optional(integer({ min: 1, max: MAX_CHALLENGE_BOARDS })),
    "How many boards each player gets. By default 1.",
  ),
  levels: noted(
    optional(listOf(level, MAX_LEVELS, "levels")),
    "Your own boards, in place of a size. With `noGuess`, logic must finish each from its `start`.",
  ),
  seed: noted(optional(v.string("a string")), "The same seed and settings give the same boards."),
  tries: noted(optional(integer({ min: 1, max: MAX_TRIES })), "At each board. By default 1."),
  title,
  closesAt: noted(
    optional(closingTime),
    `By default in ${CHALLENGE_DAYS} days, and at most in ${MAX_CHALLENGE_DAYS}; or \`never\`.`,
  ),
  players: noted(
    optional(listOf(username, MAX_CHALLENGE_PLAYERS, "names")),
    "Only those who hold these names now may play. Without it, anyone may.",
  ),
  seats: noted(
    optional(integer({ min: 2, max: MAX_CHALLENGE_PLAYERS })),
    "The most players who can ever enter. It closes when that many have finished every board.",
  ),
});
export type ChallengeSettings = Infer<typeof challengeSettings>;

export interface Level {
  readonly layout: Layout;
  readonly start?: Point;
  readonly title?: string | null;
}

/** `ChallengeSettings` for a client, with only the fields that go together. */
export type NewChallenge = (
  | Dimensions
  | { readonly preset: Preset }
  | { readonly levels: readonly Level[] }
) & {
  readonly seed?: string;
  readonly tries?: number;
  readonly noGuess?: boolean;
  readonly difficulty?: Difficulty;
  readonly boards?: number;
  readonly title?: string;
  readonly closesAt?: Date | string;
  readonly players?: readonly string[];
  readonly seats?: number;
};

const challengeId = anyCase;
const board = noted(integer({ min: 0 }), "The board's number, from 0.");
const params = looseFields({ challengeId });
const byBoard = looseFields({
  from: noted(v.optional(board), "Leaves out the boards before this one."),
  ...pageFields,
});

// Answers

const player = { playerId: v.string(), username: v.string() };

export const ListedChallenge = named(
  "ListedChallenge",
  v.object({
    challengeId: uuid,
    title: noted(v.nullable(v.string()), "It goes when the organiser is deleted or banned."),
    organiser: noted(v.nullable(v.object(player)), "Null once deleted or banned."),
    dealtBy: noted(
      v.picklist(["server", "organiser"]),
      "`organiser` if they could know the mines.",
    ),
    gameConfig: noted(GameConfig, "With `levels`, that of the first."),
    boards: whole,
    tries: whole,
    seats: v.optional(whole),
    seatsTaken: v.optional(noted(whole, "If it has `seats`.")),
    createdAt: timestamp,
    closesAt: noted(v.nullable(timestamp), "Null if it stays open."),
    closed: v.boolean(),
  }),
);
export type ListedChallenge = Infer<typeof ListedChallenge>;

const Challenge = named(
  "Challenge",
  v.object({
    ...ListedChallenge.entries,
    players: v.optional(noted(v.array(v.object(player)), "If only these may play.")),
  }),
);
export type ChallengeAnswer = Infer<typeof Challenge>;

const ChallengePage = v.object({ challenges: v.array(ListedChallenge), nextCursor });
export type ChallengePage = Infer<typeof ChallengePage>;

const ChallengeEntry = named(
  "ChallengeEntry",
  v.object({
    rank: noted(
      v.nullable(whole),
      "Null in a nameless row, and for `mine` when it is not on the page.",
    ),
    playerId: noted(v.nullable(v.string()), "Null once the player has been deleted or banned."),
    username: v.nullable(v.string()),
    played: noted(whole, "Boards begun."),
    finished: noted(whole, "Boards won, or lost with no try left."),
    won: whole,
    totalMs: noted(whole, "The time over the wins."),
    progress: noted(v.number(), "The shares opened of the boards that were only lost, added up."),
    try: v.optional(noted(whole, "In a board's standings, the try that won it.")),
    elapsedMs: v.optional(noted(whole, "In a board's standings, the time of that try.")),
  }),
);
export type ChallengeEntry = Infer<typeof ChallengeEntry>;

const ChallengeStandings = v.object({
  entries: v.array(ChallengeEntry),
  nextCursor,
  mine: v.optional(v.nullable(ChallengeEntry)),
});
export type ChallengeStandings = Infer<typeof ChallengeStandings>;

const ListedBoard = v.object({
  board: whole,
  title: v.nullable(v.string()),
  gameConfig: GameConfig,
  layout: v.optional(
    noted(v.array(v.string()), "For the organiser who dealt it, and for anyone after the close."),
  ),
  start: v.optional(noted(v.object(point), "With `layout`, if the board has one.")),
});
export type ListedBoard = Infer<typeof ListedBoard>;

const BoardPage = v.object({ boards: v.array(ListedBoard), nextCursor });
export type BoardPage = Infer<typeof BoardPage>;

const ChallengeResult = v.object({
  board: whole,
  tries: noted(whole, "How many have been begun."),
  status: noted(status, "That of the first win, or else of the try that got furthest."),
  elapsedMs: whole,
  progress: share,
  finished: noted(v.boolean(), "It is won, or no further try can count."),
});
export type ChallengeResult = Infer<typeof ChallengeResult>;

const ChallengeResults = v.object({ results: v.array(ChallengeResult), nextCursor });
export type ChallengeResults = Infer<typeof ChallengeResults>;

// Routes

export const routes = subject(
  {
    name: "Challenges",
    description:
      "The same hidden boards for several players. Whoever knows a challenge's id may see it.",
  },
  {
    createChallenge: {
      method: "POST",
      path: "/challenge",
      summary: "Make a challenge",
      description:
        "Send `width`, `height` and `mines`, or a `preset`, or `levels`. `levels`, `seed` and `never` need an account.",
      token: "required",
      limited: true,
      body: challengeSettings,
      answers: {
        201: {
          description: "The new challenge.",
          schema: Challenge,
          headers: { Location: "The challenge's address." },
        },
      },
      errors: ["forbidden", "no_guess_unavailable", "rate_limited"],
    },
    getChallenge: {
      method: "GET",
      path: "/challenge/{challengeId}",
      summary: "Get a challenge",
      params,
      answers: { 200: { description: "The challenge.", schema: Challenge } },
      errors: ["not_found"],
    },
    playChallenge: {
      method: "POST",
      path: "/challenge/{challengeId}/games",
      summary: "Play a board of a challenge",
      description:
        "The game is played through the ordinary routes, from `gameConfig.start`. It has no hints, and cannot be paused or deleted.",
      token: "required",
      limited: "tenth",
      params,
      query: viewQuery,
      body: fields({
        board: noted(optional(board), "From 0, which is the default."),
        try: noted(
          optional(integer({ min: 1 })),
          "From 1, which is the default. The one before must be over.",
        ),
      }),
      answers: {
        200: { description: "The game that the caller already has on it.", schema: Game },
        ...NEW_GAME,
      },
      errors: [
        "not_found",
        "forbidden",
        "closed",
        "challenge_full",
        "game_not_over",
        "no_guess_unavailable",
        "rate_limited",
      ],
    },
    listBoards: {
      method: "GET",
      path: "/challenge/{challengeId}/boards",
      summary: "List a challenge's boards",
      heavy: true,
      params,
      query: byBoard,
      answers: { 200: { description: "In order.", schema: BoardPage } },
      errors: ["not_found", "no_guess_unavailable", "rate_limited"],
    },
    getChallengeStandings: {
      method: "GET",
      path: "/challenge/{challengeId}/standings",
      summary: "Get the standings",
      params,
      query: looseFields({
        board: noted(
          v.optional(board),
          "Lists that board's winners, by fewest tries and then time.",
        ),
        ...pageFields,
      }),
      answers: {
        200: {
          description:
            "Most wins first, then least time over them, then most progress. With a token, also `mine`.",
          schema: ChallengeStandings,
        },
      },
      errors: ["not_found"],
    },
    getChallengeResults: {
      method: "GET",
      path: "/challenge/{challengeId}/results/{playerId}",
      summary: "Get a player's results",
      params: looseFields({ challengeId, playerId }),
      query: byBoard,
      answers: {
        200: {
          description: "The boards begun, in order. A game unfinished at the close stays so here.",
          schema: ChallengeResults,
        },
      },
      errors: ["not_found"],
    },
    getChallengeReplay: {
      method: "GET",
      path: "/challenge/{challengeId}/results/{playerId}/{board}",
      summary: "Replay a player's board",
      description: "For a caller who has won that board, and for anyone after the close.",
      heavy: true,
      params: looseFields({ challengeId, playerId, board }),
      answers: REPLAY,
      errors: ["not_found", "forbidden", "game_not_over"],
    },
    closeChallenge: {
      method: "POST",
      path: "/challenge/{challengeId}/close",
      summary: "Close a challenge",
      description: "For its organiser. Nothing counts afterwards.",
      token: "required",
      params,
      answers: { 200: { description: "The closed challenge.", schema: Challenge } },
      errors: ["not_found", "forbidden"],
    },
    deleteChallenge: {
      method: "DELETE",
      path: "/challenge/{challengeId}",
      summary: "Delete a challenge",
      description: "For its organiser. Its boards, its standings and everyone's games go with it.",
      token: "required",
      params,
      answers: DONE,
      errors: ["not_found", "forbidden"],
    },
    listChallenges: {
      method: "GET",
      path: "/me/challenges",
      summary: "List your challenges",
      token: "required",
      query: looseFields(pageFields),
      answers: {
        200: {
          description: "Those that the caller made or plays in, newest first.",
          schema: ChallengePage,
        },
      },
    },
  },
);
