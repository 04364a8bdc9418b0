import * as v from "valibot";
import { LeaderboardEntry } from "./competing.ts";
import {
  anyCase,
  cursor,
  fields,
  integer,
  looseFields,
  optional,
  playerId,
  username,
} from "./fields.ts";
import { EXPORT, newUsername, Profile, playerParams } from "./players.ts";
import { DONE, type Infer, named, noted, share, subject, timestamp, whole } from "./route.ts";

const PlayerRecord = named(
  "PlayerRecord",
  v.object({ ...Profile.entries, banned: v.boolean(), createdAt: timestamp }),
);
export type PlayerRecord = Infer<typeof PlayerRecord>;

const ReviewedWin = v.object({
  ...LeaderboardEntry.entries,
  openingMoves: noted(whole, "The moves that opened cells."),
  sharedTimes: noted(whole, "How many of them share their time with the one before."),
  paceVariation: noted(
    v.number(),
    "The standard deviation of the gaps between them, over their mean.",
  ),
  luck: noted(share, "The chance of surviving all the risks that were taken."),
  accountDays: noted(whole, "The account's age at the win."),
  concerns: noted(v.array(v.string()), "Those figures that stand out, in words."),
});
export type ReviewedWin = Infer<typeof ReviewedWin>;

const DayStats = v.object({
  day: noted(v.string(), "In UTC, as YYYY-MM-DD."),
  players: noted(whole, "How many finished a game."),
  newPlayers: noted(whole, "Guests too."),
  games: noted(whole, "Finished games that have an owner, imports aside."),
  wins: whole,
});
export type DayStats = Infer<typeof DayStats>;

const RECORD = { 200: { description: "The player.", schema: PlayerRecord } };
const ABOUT_PLAYER = {
  path: "/admin/players/{playerId}",
  token: "operator",
  params: playerParams,
  errors: ["not_found"],
} as const;

export const routes = subject(
  {
    name: "Operating",
    description: "These take the operator's key. `minesweeper admin` calls them for you.",
  },
  {
    getStats: {
      method: "GET",
      path: "/admin/stats",
      summary: "Count players and games by day",
      token: "operator",
      query: looseFields({ days: v.optional(integer({ min: 1, max: 366 }), 30) }),
      answers: {
        200: {
          description: "Oldest first, up to today.",
          schema: v.object({ days: v.array(DayStats) }),
        },
      },
    },
    findPlayer: {
      method: "GET",
      path: "/admin/players",
      summary: "Find a player by name",
      token: "operator",
      query: looseFields({ username }),
      answers: RECORD,
      errors: ["not_found"],
    },
    getPlayer: { ...ABOUT_PLAYER, method: "GET", summary: "Show a player", answers: RECORD },
    changePlayer: {
      ...ABOUT_PLAYER,
      method: "PATCH",
      summary: "Rename, ban, or lift a ban",
      description: "A ban takes the player's standings and public replays for good.",
      body: fields({
        username: optional(newUsername),
        banned: optional(v.boolean("true or false")),
      }),
      answers: RECORD,
      errors: ["not_found", "username_taken"],
    },
    removePlayer: { ...ABOUT_PLAYER, method: "DELETE", summary: "Delete a player", answers: DONE },
    exportPlayer: {
      ...ABOUT_PLAYER,
      method: "GET",
      path: "/admin/players/{playerId}/export",
      summary: "Export all that is kept about a player",
      query: looseFields({ cursor }),
      answers: EXPORT,
    },
    resetPassword: {
      ...ABOUT_PLAYER,
      method: "POST",
      path: "/admin/players/{playerId}/password",
      summary: "Give a player a new password",
      description: "All their sessions end.",
      answers: {
        200: { description: "A random one.", schema: v.object({ password: v.string() }) },
      },
      errors: ["not_found", "forbidden"],
    },
    strikeStandings: {
      ...ABOUT_PLAYER,
      method: "DELETE",
      path: "/admin/leaderboard/{board}/{playerId}",
      summary: "Strike a player's standings on one board",
      description: "Their replays go too, and so does a `bestMs` that was set there.",
      params: looseFields({ board: anyCase, playerId }),
      answers: DONE,
    },
    moveToBots: {
      ...ABOUT_PLAYER,
      method: "POST",
      path: "/admin/leaderboard/{board}/{playerId}/bot",
      summary: "Move a player's win to the board for bots",
      description: "Its replay stays. Their next best listed win, if any, takes its place.",
      params: looseFields({ board: anyCase, playerId }),
      answers: DONE,
    },
    reviewWins: {
      ...ABOUT_PLAYER,
      method: "GET",
      path: "/admin/leaderboard/{board}",
      summary: "Review the top wins of a board",
      params: looseFields({ board: anyCase }),
      query: looseFields({ limit: v.optional(integer({ min: 1, max: 20 }), 10) }),
      answers: {
        200: {
          description: "With what speaks against each.",
          schema: v.object({ wins: v.array(ReviewedWin) }),
        },
      },
      errors: ["not_found", "rate_limited"],
    },
    removeChallenge: {
      ...ABOUT_PLAYER,
      method: "DELETE",
      path: "/admin/challenges/{challengeId}",
      summary: "Delete a challenge",
      description: "As its organiser could.",
      params: looseFields({ challengeId: anyCase }),
      answers: DONE,
    },
  },
);
