import * as v from "valibot";
import { anyCase, cursor, fields, looseFields, optional, playerId, username } from "./fields.ts";
import { EXPORT, newUsername, Profile, playerParams } from "./players.ts";
import { DONE, type Infer, named, subject, timestamp } from "./route.ts";

const PlayerRecord = named(
  "PlayerRecord",
  v.object({ ...Profile.entries, banned: v.boolean(), createdAt: timestamp }),
);
export type PlayerRecord = Infer<typeof PlayerRecord>;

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
