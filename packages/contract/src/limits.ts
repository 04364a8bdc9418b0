import type { Preset } from "@minesweeper/engine";

export const MAX_BODY_BYTES = 256 * 1024;
export const MAX_BODY_DEPTH = 8;
export const MAX_MOVES_PER_REQUEST = 1000;
export const MAX_IMPORTED_MOVES = 5000;
export const MAX_WASTED_PER_REQUEST = 1000;

/** How many of a game's latest writes are recognised by their `Idempotency-Key`. */
export const REMEMBERED_WRITES = 16;

/** How a player proves who they are. */
export const PLAYER_KINDS = ["password", "guest", "oidc"] as const;
export type PlayerKind = (typeof PLAYER_KINDS)[number];

export const TOKEN_DAYS = 30;
export const GUEST_TOKEN_DAYS = 365;
/** What a guest's token starts with, so that one is known for a guest's even after it has ended. */
export const GUEST_TOKEN_PREFIX = "g_";
/** How long nobody else may take a name that a player has given up. */
export const RESERVED_NAME_DAYS = 30;
/** Signing in once more ends the oldest session. */
export const MAX_SESSIONS = 50;

/** Wrong passwords allowed for one name from one address within the window. */
export const MAX_WRONG_PASSWORDS = 10;
export const WRONG_PASSWORD_MINUTES = 15;

/** A list of the compatibility APIs ends at this many items, or this many bytes. */
export const MAX_COMPAT_LIST = 1000;
export const MAX_COMPAT_LIST_BYTES = 1_000_000;

export const MAX_CHALLENGE_BOARDS = 10_000;
export const MAX_LEVELS = 1000;
export const MAX_TRIES = 1000;
export const MAX_CHALLENGE_PLAYERS = 200;
export const MAX_TITLE_LENGTH = 100;
/** How long a challenge is open by default, and at most. */
export const CHALLENGE_DAYS = 7;
export const MAX_CHALLENGE_DAYS = 90;

/** How many players a leaderboard will rank among themselves. */
export const MAX_COMPARED_PLAYERS = 50;

/** Easier boards are won by luck. */
export const LEAST_RANKED_THREE_BV: Readonly<Record<Preset, number>> = {
  beginner: 5,
  intermediate: 30,
  expert: 100,
};

/** A player's own rank is counted up to here. */
export const MAX_EXACT_RANK = 10_000;

/** No person is faster. A faster win goes to the board for bots. */
export const MOST_HUMAN_THREE_BV_PER_SECOND = 15;

export const MAX_ROOM_PLAYERS = 16;
export const MAX_ROOM_WATCHERS = 50;
/** Sockets to one room, as from several tabs. */
export const MAX_CONNECTIONS_PER_PLAYER = 4;
/** A room goes this long after its last round began. */
export const ROOM_DAYS = 7;
export const MAX_RACE_SECONDS = 86_400;
/** API Gateway's limit for a WebSocket frame. */
export const MAX_MESSAGE_BYTES = 32 * 1024;
