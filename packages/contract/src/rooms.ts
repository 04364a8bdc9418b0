import type { Difficulty, Dimensions, LoggedMove, Preset } from "@minesweeper/engine";
import * as v from "valibot";
import { boardFields } from "./board.ts";
import type { ErrorCode } from "./error-codes.ts";
import {
  anyCase,
  fields,
  integer,
  looseFields,
  oneOf,
  optional,
  pageFields,
  playerId,
} from "./fields.ts";
import {
  type BoardCells,
  type ChangedCells,
  GameConfig,
  type GameState,
  type Progress,
  type RowCells,
  status,
  viewQuery,
  WholeState,
} from "./games.ts";
import { MAX_RACE_SECONDS, MAX_ROOM_PLAYERS, MAX_ROOM_WATCHERS, ROOM_DAYS } from "./limits.ts";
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

const MODES = ["coop", "race"] as const;
export type Mode = (typeof MODES)[number];

const mode = noted(
  oneOf(MODES),
  "`coop` is one game for all. `race` is a game each, on one board.",
);
const choice = {
  ...boardFields,
  limitSeconds: noted(
    optional(integer({ min: 1, max: MAX_RACE_SECONDS })),
    "How long a race may last. By default, 600.",
  ),
  idleSeconds: noted(
    optional(integer({ min: 1, max: MAX_RACE_SECONDS })),
    "How long a race waits for a move once somebody has finished, and a room for its host. At most the limit. By default 30, or `limitSeconds` if that is given.",
  ),
};
const newRoom = fields({
  mode,
  ...choice,
  gameId: noted(
    optional(v.pipe(v.string("a game's id"), v.toLowerCase())),
    "In place of a board: the caller's game in progress, which becomes round 1 of a co-op room.",
  ),
});
const nextRound = fields({
  number: noted(integer({ min: 1 }), "One more than the last round's."),
  mode: optional(mode),
  ...choice,
});
export type RoomRequest = Infer<typeof newRoom>;
export type RoundRequest = Infer<typeof nextRound>;

type Board = (Dimensions | { readonly preset: Preset }) & {
  readonly noGuess?: boolean;
  readonly difficulty?: Difficulty;
  readonly lives?: number;
};
type Rules = { readonly mode: Mode; readonly limitSeconds?: number; readonly idleSeconds?: number };

/** The two requests for a client, with only the fields that go together. */
export type NewRoom =
  | (Rules & Board)
  | { readonly mode: "coop"; readonly gameId: string; readonly idleSeconds?: number };
export type NewRound = Partial<Rules> | (Partial<Rules> & Board);

const roomParams = looseFields({ roomId: anyCase });

// Answers

const Member = named(
  "Member",
  v.object({
    playerId,
    username: v.string(),
    seat: noted(
      whole,
      "From 0 to 15. It stays theirs while they are in the room, so it can choose a colour.",
    ),
    online: noted(v.boolean(), "Whether they have a socket open to the room."),
    wins: noted(whole, "Races that they came first in and cleared, and co-op games that were won."),
  }),
);
export type Member = Infer<typeof Member>;

const Standing = named(
  "RoundStanding",
  v.object({
    playerId,
    username: v.string(),
    status: noted(status, "That of their game."),
    progress: noted(share, "The share of the safe cells that they have opened."),
    elapsedMs: whole,
    place: noted(v.nullable(whole), "From 1, once a race is over."),
    livesLeft: v.optional(whole),
    version: noted(whole, "That of their game."),
    gameId: v.optional(noted(uuid, "For members, once a race is over: it leads to the replay.")),
  }),
);
export type RoundStanding = Infer<typeof Standing>;

const Round = named(
  "Round",
  v.object({
    number: whole,
    status: v.picklist(["playing", "over"]),
    startsAt: timestamp,
    sinceStartMs: v.optional(
      noted(whole, "While a race is on, its clock. It is negative during the countdown."),
    ),
    endsAt: v.optional(
      noted(timestamp, "While a race is on, when it will end if nobody moves again."),
    ),
    endedBy: v.optional(
      noted(playerId, "In co-op, who cleared the last cell, hit the last mine or resigned."),
    ),
    resigned: v.optional(noted(v.literal(true), "In co-op, if the game was given up.")),
    gameId: v.optional(noted(uuid, "The caller's game, if they play in this round.")),
    gameVersion: v.optional(noted(whole, "In co-op, the version of the game.")),
    gameState: v.optional(noted(WholeState, "In co-op, for a watcher.")),
    standings: v.array(Standing),
  }),
);
export type Round<Cells = BoardCells | RowCells> = Omit<Infer<typeof Round>, "gameState"> & {
  readonly gameState?: GameState<Cells>;
};

export const Room = named(
  "Room",
  v.object({
    roomId: v.optional(noted(uuid, "Whoever knows it may join. A watcher is not told.")),
    watchId: noted(uuid, "Whoever knows it may watch."),
    version: noted(whole, "It rises when the members or the round change, but not with moves."),
    mode: v.picklist(MODES),
    gameConfig: GameConfig,
    limitSeconds: v.optional(noted(whole, "How long a race may last.")),
    idleSeconds: noted(
      whole,
      "How long a race waits once somebody has finished, and a room for its host.",
    ),
    host: noted(v.nullable(playerId), "The longest-standing member."),
    standIn: noted(
      v.nullable(playerId),
      "While the host is away, who may start rounds, change settings and resign.",
    ),
    you: v.optional(
      noted(playerId, "The caller, if they are a member. It changes when a guest is merged."),
    ),
    members: v.array(Member),
    round: v.nullable(Round),
  }),
);
export type RoomAnswer<Cells = BoardCells | RowCells> = Omit<Infer<typeof Room>, "round"> & {
  readonly round: Round<Cells> | null;
};

const RoomPage = named("RoomPage", v.object({ rooms: v.array(Room), nextCursor }));
export type RoomPage = Omit<Infer<typeof RoomPage>, "rooms"> & {
  readonly rooms: RoomAnswer<never>[];
};

// Messages on the socket. docs/guides/rooms.md describes them.

export const clientAction = looseFields({ action: oneOf(["watch", "ping"]) });
export const watchMessage = fields({
  action: v.string(),
  roomId: optional(v.pipe(v.string("a room's id"), v.toLowerCase())),
  token: optional(v.string("a token")),
  watchId: optional(v.pipe(v.string("a room's watchId"), v.toLowerCase())),
});

export type RacerProgress = Omit<RoundStanding, "username" | "place" | "gameId">;

export interface MovesMessage {
  readonly type: "moves";
  readonly round: number;
  readonly from: number;
  readonly to: number;
  /** A player's id, unless the move came without a token. */
  readonly by?: string;
  /** A pause or a hint has none. */
  readonly lastMove?: Pick<LoggedMove, "kind" | "x" | "y">;
  /** Each player's `progress`, by their id. */
  readonly shares: Readonly<Record<string, number>>;
  readonly gameState: GameState<ChangedCells> | Progress;
}

export interface ProgressMessage extends RacerProgress {
  readonly type: "progress";
  readonly round: number;
  /** The round's `endsAt`, if some racer has finished and this move is the latest. */
  readonly idleAt: string;
}

/** It has none of these if the connection is not watching a room. */
export interface Pong {
  readonly type: "pong";
  readonly version?: number;
  readonly round?: number;
  readonly gameVersion?: number;
  readonly racers?: readonly RacerProgress[];
  readonly endsAt?: string;
  readonly standIn?: string;
}

export type ServerMessage =
  | { readonly type: "room"; readonly room: RoomAnswer<RowCells> }
  | MovesMessage
  | ProgressMessage
  | Pong
  | { readonly type: "error"; readonly code: ErrorCode; readonly detail: string };

// Routes

const ETAG = { ETag: "Changes with everything but the clocks." };
const READING = {
  method: "GET",
  headers: { "If-None-Match": "The `ETag` that the caller holds." },
  answers: {
    200: { description: "The room.", schema: Room, headers: ETAG },
    304: { description: "It has not changed.", headers: ETAG },
  },
} as const;
const THE_ROOM = { 200: { description: "The room.", schema: Room } } as const;

export const routes = subject(
  {
    name: "Rooms",
    description: `Where up to ${MAX_ROOM_PLAYERS} people play at the same time, round after round, and ${MAX_ROOM_WATCHERS} watch. Moves go to the routes of the round's game. A room goes ${ROOM_DAYS} days after its last round began.`,
  },
  {
    createRoom: {
      method: "POST",
      path: "/room",
      summary: "Open a room",
      description: "Send a `mode` and a board, or `coop` and a `gameId`. The caller is the host.",
      token: "required",
      limited: true,
      body: newRoom,
      answers: {
        201: { description: "The room.", schema: Room, headers: { Location: "Its address." } },
      },
      errors: ["not_found", "not_allowed", "game_over", "no_guess_unavailable"],
    },
    getRoom: {
      ...READING,
      path: "/room/{roomId}",
      summary: "Get a room",
      params: roomParams,
      errors: ["not_found", "forbidden"],
    },
    listRooms: {
      method: "GET",
      path: "/me/rooms",
      summary: "List my rooms",
      token: "required",
      heavy: true,
      query: looseFields(pageFields),
      answers: {
        200: {
          description: "Those where the caller has a seat, the last joined first.",
          schema: RoomPage,
        },
      },
    },
    watchRoom: {
      ...READING,
      path: "/watch/{watchId}",
      summary: "Watch a room",
      description: "The room without `roomId` or any `gameId`, and in co-op with the game's state.",
      token: "ignored",
      params: looseFields({ watchId: anyCase }),
      query: viewQuery,
      errors: ["not_found"],
    },
    joinRoom: {
      method: "POST",
      path: "/room/{roomId}/join",
      summary: "Join a room",
      description: "A member keeps their seat. Whoever joins during a race waits for the next.",
      token: "required",
      params: roomParams,
      answers: THE_ROOM,
      errors: ["not_found", "forbidden", "room_full"],
    },
    leaveRoom: {
      method: "POST",
      path: "/room/{roomId}/leave",
      summary: "Leave a room",
      description: "A host who leaves is followed by the longest-standing member.",
      token: "required",
      params: roomParams,
      answers: DONE,
      errors: ["not_found"],
    },
    startRound: {
      method: "POST",
      path: "/room/{roomId}/rounds",
      summary: "Start a round",
      description:
        "Any member may once the last is over. The host, or whoever stands in, may at any time, and may send a new mode or board. Asking for one number twice starts it once.",
      token: "required",
      limited: true,
      params: roomParams,
      body: nextRound,
      answers: THE_ROOM,
      errors: ["not_found", "forbidden", "no_guess_unavailable", "rate_limited"],
    },
    removeMember: {
      method: "DELETE",
      path: "/room/{roomId}/members/{playerId}",
      summary: "Remove a player",
      description: "For the host. That player cannot join again.",
      token: "required",
      params: looseFields({ roomId: anyCase, playerId: v.string() }),
      answers: DONE,
      errors: ["not_found", "forbidden"],
    },
    live: {
      method: "GET",
      path: "/live",
      summary: "Find the socket",
      description: "A WebSocket that tells of changes in a room. Without one, clients poll.",
      token: "ignored",
      answers: {
        200: { description: "Its address.", schema: v.object({ url: v.nullable(v.string()) }) },
      },
    },
  },
);
