import type {
  ChallengeAnswer,
  ChallengePage,
  Export,
  GameFilter,
  GamePage,
  ImportedGame,
  Leaderboard,
  LeaderboardEntry,
  ListedChallenge,
  ListedGame,
  NewChallenge,
  NewGame,
  NewRoom,
  Position,
  Profile,
  Replay,
  RoomPage,
  SessionAnswer,
  Solution,
} from "@minesweeper/contract/wire";
import { Challenge } from "./challenge.ts";
import { type Call, Connection, type ListOptions, type Options, pathPart } from "./connection.ts";
import { hasCode, MinesweeperError } from "./errors.ts";
import type { Game } from "./game.ts";
import { newKey } from "./keys.ts";
import { Room, type RoomOptions } from "./room.ts";
import type { RoomState } from "./room-state.ts";
import { creationOf, gameFrom } from "./server-game.ts";

/** A saved game or a file's has other fields too, which the server would refuse. */
const IMPORTED = [
  "layout",
  "moves",
  "gameConfig",
  "resigned",
  "wasted",
  "assisted",
  "playedAt",
  "label",
] as const;

export interface LeaderboardOptions {
  /** `current`, or an ISO week such as `2026-W52`. Without it, all time. */
  readonly week?: string;
  /** Up to 50 names or ids, to rank among themselves. */
  readonly players?: readonly string[];
}

/** A Minesweeper server, as a guest or as one account. */
export class Minesweeper {
  readonly #connection: Connection;
  readonly #guardsMoves: boolean;
  readonly #roomOptions: RoomOptions;

  constructor(baseUrl: string, options: Options & RoomOptions = {}) {
    this.#roomOptions = options;
    this.#connection = new Connection(baseUrl, options);
    this.#guardsMoves = options.guardMoves ?? false;
  }

  /** Keep it, and pass it in the options, to stay signed in. */
  get token(): string | undefined {
    return this.#connection.token;
  }

  set token(token: string | undefined) {
    this.#connection.token = token;
  }

  /** `settings.moves` are played in the same request. A retry finds the game by its `requestKey`. */
  createGame(settings: NewGame, { retries }: Pick<Options, "retries"> = {}): Promise<Game> {
    return this.#game({ ...creationOf(settings), retries });
  }

  /** Keeps a finished local game, a replay or a file's game in the player's lists. It never ranks. */
  async importGame(played: ImportedGame | { toJSON(): object }): Promise<Game> {
    const game = ("toJSON" in played ? played.toJSON() : played) as ImportedGame;
    if (!game.layout)
      throw new MinesweeperError(
        "invalid_request",
        "The game has no mines yet, so it is not over.",
      );
    const { requestKey = newKey() } = game;
    const body = { ...Object.fromEntries(IMPORTED.map((name) => [name, game[name]])), requestKey };
    return this.#game({ method: "POST", path: "/game/import", body });
  }

  /** Takes a game that was begun without a token, or by the guest with this token, into the lists. */
  async claimGame(gameId: string, guestToken?: string): Promise<Game> {
    const path = `/game/${pathPart(gameId)}/claim`;
    return this.#game({ method: "POST", path, body: { guestToken } });
  }

  /** For an account. It takes over all that the guest has, and the guest's token ends. */
  mergeGuest(guestToken: string): Promise<Profile> {
    return this.#connection.body({ method: "POST", path: "/me/merge", body: { guestToken } });
  }

  async openGame(gameId: string): Promise<Game> {
    return this.#game({ method: "GET", path: `/game/${pathPart(gameId)}` });
  }

  /** The account's game on today's board. Its first reveal must be `config.start`. */
  daily(): Promise<Game> {
    return this.#game({ method: "POST", path: "/daily" });
  }

  /** Becomes a player with a made-up name. Keep the token: it is a guest's only way back in. */
  playAsGuest(): Promise<SessionAnswer> {
    return this.#session({ method: "POST", path: "/guest" });
  }

  /** If the client is a guest, that guest becomes the account. */
  async signUp(username: string, password: string): Promise<SessionAnswer> {
    try {
      return await this.#session({
        method: "POST",
        path: "/account",
        body: { username, password },
      });
    } catch (error) {
      // A try whose answer was lost may have taken the name, and ended the guest's token.
      if (!hasCode(error, "username_taken", "unauthorized") || !error.outcomeUnknown) throw error;
      return this.signIn(username, password).catch((refusal) => {
        if (hasCode(refusal, "wrong_credentials")) error.outcomeUnknown = false;
        throw error;
      });
    }
  }

  /** If the client is a guest and the provider's subject is new here, it takes that guest over. */
  async signInWithOidc(idToken: string): Promise<SessionAnswer> {
    const call: Call = { method: "POST", path: "/session/oidc", body: { idToken } };
    try {
      return await this.#session(call);
    } catch (error) {
      // A try whose answer was lost may have ended the guest's token.
      if (!hasCode(error, "unauthorized") || !error.outcomeUnknown) throw error;
      this.token = undefined;
      return this.#session(call);
    }
  }

  signIn(username: string, password: string): Promise<SessionAnswer> {
    return this.#session({ method: "POST", path: "/session", body: { username, password } });
  }

  /** Trades the token for one with a full 30 days. A guest's stays the same, and gets a full year. */
  renewToken(): Promise<SessionAnswer> {
    return this.#session({ method: "PUT", path: "/session" });
  }

  /** Forgets the token, even if the server cannot be told. */
  async signOut(): Promise<void> {
    try {
      await this.#connection.send({ method: "DELETE", path: "/session", once: true });
    } finally {
      this.token = undefined;
    }
  }

  async signOutOthers(): Promise<void> {
    await this.#connection.send({ method: "DELETE", path: "/me/sessions" });
  }

  rename(username: string): Promise<Profile> {
    return this.#connection.body({ method: "PATCH", path: "/me", body: { username } });
  }

  /** All that the server keeps about the player. */
  async exportMe(): Promise<Omit<Export, "nextCursor">> {
    const pages: Export[] = [];
    for await (const page of this.#connection.pages<Export>("/me/export", {})) pages.push(page);
    return {
      profile: pages[0]?.profile,
      standings: pages.flatMap(({ standings }) => standings),
      challenges: pages.flatMap(({ challenges }) => challenges),
      rooms: pages.flatMap(({ rooms }) => rooms),
      games: pages.flatMap(({ games }) => games),
    };
  }

  me(): Promise<Profile> {
    return this.#connection.body({ method: "GET", path: "/me" });
  }

  async changePassword(password: string, newPassword: string): Promise<void> {
    await this.#connection.send({
      method: "PUT",
      path: "/me/password",
      body: { password, newPassword },
      once: true,
    });
  }

  /** It takes the password, a fresh ID token, or from a guest nothing. */
  async deleteAccount(proof?: string | { readonly idToken: string }): Promise<void> {
    const body = typeof proof === "string" ? { password: proof } : proof;
    await this.#connection.send({ method: "DELETE", path: "/me", body, once: true });
    this.token = undefined;
  }

  /** Newest first. */
  async *myGames(
    options: ListOptions & { readonly status?: GameFilter } = {},
  ): AsyncGenerator<ListedGame> {
    const query = { status: options.status, limit: options.pageSize };
    for await (const page of this.#connection.pages<GamePage>("/me/games", query))
      yield* page.games;
  }

  /** Fastest first. `board` is like `expert`, `beginner-no-guess` or `daily-2027-01-31`. */
  async *leaderboard(
    board: string,
    options: ListOptions & LeaderboardOptions = {},
  ): AsyncGenerator<LeaderboardEntry> {
    const query = boardQuery(options, options.pageSize);
    for await (const page of this.#connection.pages<Leaderboard>(boardPath(board), query)) {
      yield* page.entries;
    }
  }

  /** The account's entry on a leaderboard. Its `rank` is known among the first 10,000. */
  async myBest(board: string, options: LeaderboardOptions = {}): Promise<LeaderboardEntry | null> {
    const call: Call = { method: "GET", path: boardPath(board), query: boardQuery(options, 1) };
    return (await this.#connection.body<Leaderboard>(call)).mine ?? null;
  }

  async rankedReplay(replayId: string): Promise<Replay> {
    return this.#connection.body({
      method: "GET",
      path: `/replay/${pathPart(replayId)}`,
    });
  }

  createChallenge(settings: NewChallenge): Promise<Challenge> {
    return this.#challenge({ method: "POST", path: "/challenge", body: settings, once: true });
  }

  async openChallenge(challengeId: string): Promise<Challenge> {
    return this.#challenge({ method: "GET", path: `/challenge/${pathPart(challengeId)}` });
  }

  /** Those that the player made or plays in, newest first. */
  async *myChallenges({ pageSize }: ListOptions = {}): AsyncGenerator<ListedChallenge> {
    const pages = this.#connection.pages<ChallengePage>("/me/challenges", { limit: pageSize });
    for await (const page of pages) yield* page.challenges;
  }

  /** Opens a room with the caller as its host. Close it when done, as it keeps a socket or a timer. */
  createRoom(settings: NewRoom): Promise<Room> {
    return this.#room({ method: "POST", path: "/room", body: settings });
  }

  /** Takes a seat, or comes back to the one that the caller has. */
  async joinRoom(roomId: string): Promise<Room> {
    return this.#room({ method: "POST", path: `/room/${pathPart(roomId)}/join` });
  }

  /** Those where the player has a seat, the last joined first. `joinRoom` opens one. */
  async *myRooms({ pageSize }: ListOptions = {}): AsyncGenerator<RoomState> {
    for await (const page of this.#connection.pages<RoomPage>("/me/rooms", { limit: pageSize }))
      yield* page.rooms;
  }

  /** It needs no token. */
  async watchRoom(watchId: string): Promise<Room> {
    const call: Call = {
      method: "GET",
      path: `/watch/${pathPart(watchId)}`,
      query: { view: "rows" },
    };
    return this.#room(call);
  }

  solve({ mines, rows }: Position): Promise<Solution> {
    return this.#connection.body({ method: "POST", path: "/solve", body: { mines, rows } });
  }

  /** Rejects unless the server and its table answer. */
  async health(): Promise<void> {
    await this.#connection.send({ method: "GET", path: "/health" });
  }

  #game(call: Call): Promise<Game> {
    return gameFrom(this.#connection, call, this.#guardsMoves);
  }

  async #challenge(call: Call): Promise<Challenge> {
    const details = await this.#connection.body<ChallengeAnswer>(call);
    return new Challenge(this.#connection, details, (call) => this.#game(call));
  }

  async #room(call: Call): Promise<Room> {
    return new Room(this.#connection, await this.#connection.body(call), this.#roomOptions);
  }

  async #session(call: Call): Promise<SessionAnswer> {
    const session = await this.#connection.body<SessionAnswer>(call);
    this.token = session.token;
    return session;
  }
}

function boardQuery({ week, players }: LeaderboardOptions, limit?: number): Call["query"] {
  return { week, players: players?.join(), limit };
}

function boardPath(board: string): string {
  return `/leaderboard/${pathPart(board)}`;
}
