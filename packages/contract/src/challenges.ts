import type { Difficulty, Dimensions, Preset } from "@minesweeper/engine";
import * as v from "valibot";
import { boardFields } from "./board.ts";
import { REPLAY } from "./competing.ts";
import {
  anyCase,
  fields,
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
import { Game, GameConfig, NEW_GAME, status, viewQuery } from "./games.ts";
import {
  CHALLENGE_DAYS,
  MAX_CHALLENGE_BOARDS,
  MAX_CHALLENGE_DAYS,
  MAX_CHALLENGE_PLAYERS,
  MAX_TITLE_LENGTH,
} from "./limits.ts";
import {
  DONE,
  type Infer,
  named,
  nextCursor,
  noted,
  subject,
  timestamp,
  uuid,
  whole,
} from "./route.ts";

// Requests

// The standings go by wins, which spare lives would make a matter of course.
const { lives: _, ...sizeAndDeal } = boardFields;

const challengeSettings = fields({
  ...sizeAndDeal,
  boards: noted(
    optional(integer({ min: 1, max: MAX_CHALLENGE_BOARDS })),
    "How many boards each player gets. By default 1.",
  ),
  title: optional(v.pipe(text(0, MAX_TITLE_LENGTH), v.trim())),
  closesAt: noted(
    optional(instant),
    `By default in ${CHALLENGE_DAYS} days, and at most in ${MAX_CHALLENGE_DAYS}.`,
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

/** `ChallengeSettings` for a client, with only the fields that go together. */
export type NewChallenge = (Dimensions | { readonly preset: Preset }) & {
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

// Answers

const player = { playerId: v.string(), username: v.string() };

export const ListedChallenge = named(
  "ListedChallenge",
  v.object({
    challengeId: uuid,
    title: noted(v.nullable(v.string()), "It goes when the organiser is deleted or banned."),
    organiser: noted(v.nullable(v.object(player)), "Null once deleted or banned."),
    gameConfig: GameConfig,
    boards: whole,
    seats: v.optional(whole),
    seatsTaken: v.optional(noted(whole, "If it has `seats`.")),
    createdAt: timestamp,
    closesAt: timestamp,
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
    played: noted(whole, "Games begun."),
    finished: noted(whole, "Games won or lost."),
    won: whole,
    totalMs: noted(whole, "The time over the wins."),
  }),
);
export type ChallengeEntry = Infer<typeof ChallengeEntry>;

const ChallengeStandings = v.object({
  entries: v.array(ChallengeEntry),
  nextCursor,
  mine: v.optional(v.nullable(ChallengeEntry)),
});
export type ChallengeStandings = Infer<typeof ChallengeStandings>;

const ChallengeResult = v.object({ board: whole, status, elapsedMs: whole });
export type ChallengeResult = Infer<typeof ChallengeResult>;

const ChallengeResults = v.object({ results: v.array(ChallengeResult), nextCursor });
export type ChallengeResults = Infer<typeof ChallengeResults>;

// Routes

export const routes = subject(
  {
    name: "Challenges",
    description:
      "The same hidden boards for several players, with one try at each. Whoever knows a challenge's id may see it.",
  },
  {
    createChallenge: {
      method: "POST",
      path: "/challenge",
      summary: "Make a challenge",
      description: "Send `width`, `height` and `mines`, or a `preset`.",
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
      errors: ["no_guess_unavailable", "rate_limited"],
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
      limited: true,
      params,
      query: viewQuery,
      body: fields({ board: noted(optional(board), "From 0, which is the default.") }),
      answers: {
        200: { description: "The game that the caller already has on it.", schema: Game },
        ...NEW_GAME,
      },
      errors: [
        "not_found",
        "forbidden",
        "closed",
        "challenge_full",
        "no_guess_unavailable",
        "rate_limited",
      ],
    },
    getChallengeStandings: {
      method: "GET",
      path: "/challenge/{challengeId}/standings",
      summary: "Get the standings",
      params,
      query: looseFields(pageFields),
      answers: {
        200: {
          description: "Most wins first, then least time over them. With a token, also `mine`.",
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
      query: looseFields(pageFields),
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
