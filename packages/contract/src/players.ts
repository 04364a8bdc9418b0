import { MOVE_KINDS } from "@minesweeper/engine";
import * as v from "valibot";
import { ListedChallenge } from "./challenges.ts";
import {
  cursor,
  fields,
  looseFields,
  oneOf,
  optional,
  pageFields,
  playerId,
  text,
  username,
} from "./fields.ts";
import {
  assisted,
  concealedUntil,
  Description,
  Game,
  GameConfig,
  gameParams,
  point,
  Stats,
  status,
  UNRANKED_REASONS,
  viewQuery,
} from "./games.ts";
import { PLAYER_KINDS } from "./limits.ts";
import { Room } from "./rooms.ts";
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

const USERNAME = /^[\p{L}\p{M}\p{Nd}_.-]{1,32}$/u;
/** An accent needs something to stand on, so the first character that shows must be no mark. */
const VISIBLE_START = /^\p{Default_Ignorable_Code_Point}*[^\p{M}\p{Default_Ignorable_Code_Point}]/u;
const USERNAME_RULE = '1 to 32 letters, digits, "_", "-" or "."';

// Phone keyboards add a space after a word. No name holds one, so names are trimmed.
export const newUsername = v.pipe(
  v.string(USERNAME_RULE),
  // Normalising a long run of accents takes quadratic time.
  v.maxLength(256, USERNAME_RULE),
  v.transform((name) => name.normalize("NFKC").trim()),
  v.regex(USERNAME, USERNAME_RULE),
  v.check((name) => VISIBLE_START.test(name), "a name that can be seen, with no accent first"),
);
const newPassword = text(8, 256);

// At sign-in, a password that could never have been chosen is just wrong, like any other.
const password = text(1, 256);

const idToken = noted(v.pipe(text(1, 16_384), v.trim()), "From the identity provider.");
const proof = fields({ password: optional(password), idToken: optional(idToken) });
export type Proof = Infer<typeof proof>;

export const playerParams = looseFields({ playerId });

export const GAME_FILTERS = ["unfinished", "finished", "won", "lost"] as const;
export type GameFilter = (typeof GAME_FILTERS)[number];

// Answers

const who = { playerId, username: v.string(), kind: v.picklist(PLAYER_KINDS) };

const Session = named("Session", v.object({ ...who, token: v.string(), expiresAt: timestamp }));
export type SessionAnswer = Infer<typeof Session>;
const NEW_SESSION = { description: "A token for 30 days.", schema: Session };

const PresetStats = named(
  "PresetStats",
  v.object({
    played: whole,
    won: whole,
    bestMs: v.nullable(whole),
    averageMs: noted(v.nullable(whole), "Over the wins that could set `bestMs`."),
    streak: noted(whole, "Wins since the last game that was lost, left, deleted or given a hint."),
    bestStreak: whole,
  }),
);
export type PresetStats = Infer<typeof PresetStats>;

const ByPreset = v.object({
  beginner: PresetStats,
  intermediate: PresetStats,
  expert: PresetStats,
});

export const Profile = named(
  "Profile",
  v.object({
    ...who,
    stats: ByPreset,
    importedStats: noted(ByPreset, "The same for games that were played elsewhere."),
  }),
);
export type Profile = Infer<typeof Profile>;

const ListedGame = v.object({
  gameId: uuid,
  label: v.optional(v.string()),
  ...Description.entries,
  gameConfig: GameConfig,
  status,
  minesLeft: whole,
  elapsedMs: whole,
  createdAt: timestamp,
  updatedAt: timestamp,
  ranked: v.boolean(),
  unrankedReason: v.optional(v.picklist(UNRANKED_REASONS)),
  assisted,
  progress: noted(share, "The share of the safe cells that are open."),
  stats: v.optional(Stats),
  concealedUntil,
});
export type ListedGame = Infer<typeof ListedGame>;

const GamePage = named("GamePage", v.object({ games: v.array(ListedGame), nextCursor }));
export type GamePage = Infer<typeof GamePage>;

const Export = named(
  "Export",
  v.object({
    profile: v.optional(
      noted(v.object({ ...Profile.entries, createdAt: timestamp }), "On the first page."),
    ),
    standings: v.array(
      v.object({
        board: noted(v.string(), "A leaderboard's name, or `challenge`."),
        week: v.optional(v.string()),
        elapsedMs: v.optional(whole),
        threeBV: v.optional(whole),
        replayId: v.optional(uuid),
        wonAt: v.optional(timestamp),
        challengeId: v.optional(uuid),
        played: v.optional(whole),
        won: v.optional(whole),
        totalMs: v.optional(whole),
      }),
    ),
    challenges: noted(v.array(ListedChallenge), "Those that the player made or entered."),
    rooms: noted(
      v.array(Room),
      "Those where the player has a seat. Their games are among `games`.",
    ),
    games: v.array(
      v.object({
        ...ListedGame.entries,
        gameId: v.string(),
        api: noted(v.string(), "`main`, or the compatibility API that made it."),
        rows: v.array(v.string()),
        moves: v.array(
          v.object({
            kind: v.picklist(MOVE_KINDS),
            ...point,
            atMs: whole,
            by: v.optional(playerId),
          }),
        ),
      }),
    ),
    nextCursor,
  }),
);
export type Export = Infer<typeof Export>;
export const EXPORT = { 200: { description: "One page of it.", schema: Export } };

// Routes

const CHECKS_CREDENTIALS = {
  heavy: "sign-in",
  limited: true,
  errors: ["wrong_credentials", "forbidden", "banned"],
} as const;

export const routes = subject(
  { name: "Accounts", description: "A game made with a token answers to that player alone." },
  {
    playAsGuest: {
      method: "POST",
      path: "/guest",
      summary: "Become a guest",
      description: "A guest owns games as an account does, and can become one later.",
      token: "ignored",
      limited: true,
      answers: { 201: { description: "A token for a year, and a made-up name.", schema: Session } },
      errors: ["forbidden"],
    },
    signUp: {
      method: "POST",
      path: "/account",
      summary: "Sign up",
      description: "With a guest's token, that guest becomes the account, and the token ends.",
      token: "guest",
      limited: true,
      heavy: "sign-in",
      body: fields({ username: newUsername, password: newPassword }),
      answers: { 201: NEW_SESSION },
      errors: ["username_taken", "forbidden"],
    },
    signIn: {
      method: "POST",
      path: "/session",
      summary: "Sign in",
      token: "ignored",
      body: fields({ username, password }),
      answers: { 201: NEW_SESSION },
      ...CHECKS_CREDENTIALS,
    },
    signInWithOidc: {
      method: "POST",
      path: "/session/oidc",
      summary: "Sign in through the identity provider",
      description: "A new subject that comes with a guest's token takes that guest over.",
      token: "guest",
      body: fields({ idToken }),
      answers: { 201: NEW_SESSION },
      ...CHECKS_CREDENTIALS,
    },
    renewToken: {
      method: "PUT",
      path: "/session",
      summary: "Trade the token for a fresh one",
      description: "The old one works for one minute more. A guest keeps theirs, for another year.",
      token: "required",
      answers: { 200: NEW_SESSION },
    },
    signOut: {
      method: "DELETE",
      path: "/session",
      summary: "Sign out",
      token: "required",
      answers: DONE,
    },
    signOutOthers: {
      method: "DELETE",
      path: "/me/sessions",
      summary: "End all other sessions",
      token: "required",
      answers: DONE,
    },
    getProfile: {
      method: "GET",
      path: "/me",
      summary: "Get statistics",
      token: "required",
      answers: {
        200: {
          description: "Over finished games that the server dealt and gave no hint in.",
          schema: Profile,
        },
      },
    },
    rename: {
      method: "PATCH",
      path: "/me",
      summary: "Change the name",
      description: "Tokens keep working. Nobody else can take the old name for 30 days.",
      token: "required",
      limited: true,
      body: fields({ username: newUsername }),
      answers: { 200: { description: "The player, under the new name.", schema: Profile } },
      errors: ["username_taken"],
    },
    listGames: {
      method: "GET",
      path: "/me/games",
      summary: "List saved games",
      token: "required",
      heavy: true,
      query: looseFields({ status: v.optional(oneOf(GAME_FILTERS)), ...pageFields }),
      answers: { 200: { description: "Newest first.", schema: GamePage } },
    },
    claimGame: {
      method: "POST",
      path: "/game/{gameId}/claim",
      summary: "Take a game into the caller's lists",
      description:
        "It stays out of rankings and statistics. A game that a guest owns takes `guestToken`.",
      token: "required",
      params: gameParams,
      query: viewQuery,
      body: fields({ guestToken: optional(text(1, 256)) }),
      answers: { 200: { description: "The game.", schema: Game } },
      errors: ["not_found", "forbidden", "not_allowed"],
    },
    mergeGuest: {
      method: "POST",
      path: "/me/merge",
      summary: "Take over all that a guest has",
      description: "For an account. The guest's token ends. Sending it again does no harm.",
      token: "required",
      limited: true,
      body: fields({ guestToken: v.pipe(text(1, 256), v.trim()) }),
      answers: { 200: { description: "The account afterwards.", schema: Profile } },
      errors: ["forbidden"],
    },
    exportMe: {
      method: "GET",
      path: "/me/export",
      summary: "Export all that is kept about the caller",
      token: "required",
      heavy: true,
      limited: true,
      query: looseFields({ cursor }),
      answers: EXPORT,
    },
    changePassword: {
      method: "PUT",
      path: "/me/password",
      summary: "Change the password",
      description: "All other tokens stop working.",
      token: "required",
      body: fields({ password, newPassword }),
      answers: DONE,
      ...CHECKS_CREDENTIALS,
    },
    deleteAccount: {
      method: "DELETE",
      path: "/me",
      summary: "Delete the account",
      description:
        "Its games and rankings go too. It takes the password, or an ID token under ten minutes old, or from a guest nothing.",
      token: "required",
      body: proof,
      answers: DONE,
      ...CHECKS_CREDENTIALS,
    },
  },
);
