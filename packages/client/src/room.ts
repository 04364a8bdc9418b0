import type {
  GameAnswer,
  MovesMessage,
  NewRound,
  Pong,
  RowCells,
  ServerMessage,
} from "@minesweeper/contract/wire";
import type { Connection } from "./connection.ts";
import { hasCode, MinesweeperError } from "./errors.ts";
import type { Game } from "./game.ts";
import { updated } from "./game-state.ts";
import { RoomSocket, type WebSocketClass } from "./room-socket.ts";
import { type RoomState, withPong, withProgress, withRoom, withShares } from "./room-state.ts";
import { ServerGame } from "./server-game.ts";

export interface RoomOptions {
  /** By default the platform's. Node 20 has none, so pass the `ws` package's. With `null`, it polls. */
  readonly WebSocket?: WebSocketClass | null;
  /** How often it fetches while there is no socket; every second by default. */
  readonly pollMs?: number;
  /** How often it checks that the socket has missed nothing; every 10 seconds by default. */
  readonly pingMs?: number;
}

/** Messages overtake each other, so one that is missing gets this long before the game is fetched. */
const OVERTAKING_MS = 150;

/** A room that keeps itself up to date, for a member or a watcher, until it is closed. */
export class Room {
  #playerId: string | undefined;
  readonly #connection: Connection;
  readonly #path: string;
  readonly #listeners = new Set<(state: RoomState) => void>();
  readonly #moveListeners = new Set<(move: MovesMessage) => void>();
  readonly #socket: RoomSocket | undefined;
  readonly #polling: ReturnType<typeof setInterval>;
  /** Messages that came before the ones that they follow, by the version that they apply to. */
  readonly #early = new Map<number, MovesMessage>();
  #state: RoomState;
  #game: ServerGame | undefined;
  #status: "polling" | "live" | "closed" = "polling";
  #error: MinesweeperError | undefined;
  #etag: string | null = null;
  /** When the race starts, by this device's clock. */
  #startsAt = Infinity;
  #isRoomStale = false;
  #isCatchingUp = false;
  #gapTimer: ReturnType<typeof setTimeout> | undefined;
  #endTimer: ReturnType<typeof setTimeout> | undefined;
  #hostTimer: ReturnType<typeof setTimeout> | undefined;

  /** Rooms come from `Minesweeper`: `createRoom`, `joinRoom` or `watchRoom`. */
  constructor(connection: Connection, state: RoomState, options: RoomOptions) {
    const platform = globalThis as { WebSocket?: WebSocketClass };
    const { WebSocket = platform.WebSocket, pollMs = 1000, pingMs = 10_000 } = options;
    const { roomId, watchId } = state;
    this.#connection = connection;
    this.#path = roomId ? `/room/${roomId}` : `/watch/${watchId}`;
    this.#state = state;
    this.#accept(state);

    this.#polling = setInterval(() => this.#status === "polling" && this.#catchUp(true), pollMs);
    if (!WebSocket) return;
    this.#socket = new RoomSocket({
      WebSocket,
      pingMs,
      findUrl: async () =>
        (await connection.body<{ url: string | null }>({ method: "GET", path: "/live" })).url,
      credentials: () => (roomId ? { roomId, token: connection.token } : { watchId }),
      onMessage: (message) => this.#hear(message),
      onLive: (isLive) => this.#setStatus(isLive ? "live" : "polling"),
    });
  }

  /** The caller's id, which follows a guest who is merged into an account. A watcher has none. */
  get playerId(): string | undefined {
    return this.#playerId;
  }

  /** A watcher of a co-op game finds its cells in `round.gameState`. */
  get state(): RoomState {
    return this.#state;
  }

  /** The caller's game in the latest round, once it has been fetched. */
  get game(): Game | undefined {
    return this.#game;
  }

  get status(): "polling" | "live" | "closed" {
    return this.#status;
  }

  /** Why it has closed by itself: the room has gone, or the caller is no longer in it. */
  get error(): MinesweeperError | undefined {
    return this.#error;
  }

  /** While a race is on, its clock, which is negative during the countdown. */
  get sinceStartMs(): number | undefined {
    return this.#state.round?.sinceStartMs === undefined ? undefined : Date.now() - this.#startsAt;
  }

  /** While a race is on, how long it will last if nobody moves again. */
  get endsInMs(): number | undefined {
    const { startsAt = "", endsAt } = this.#state.round ?? {};
    const { sinceStartMs } = this;
    if (endsAt === undefined || sinceStartMs === undefined) return undefined;
    return Math.max(0, Date.parse(endsAt) - Date.parse(startsAt) - sinceStartMs);
  }

  /** Calls the listener when `state`, `game` or `status` changes. Returns a function that stops that. */
  subscribe(listener: (state: RoomState) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Tells who has moved where in a co-op game. It needs the socket, and may miss a move. */
  onMove(listener: (move: MovesMessage) => void): () => void {
    this.#moveListeners.add(listener);
    return () => this.#moveListeners.delete(listener);
  }

  /** Waits until the caller has a game that takes moves, which in a race is after the countdown. */
  async nextGame(): Promise<Game> {
    while (this.#status !== "closed") {
      const game = this.#state.round?.status === "playing" ? this.#game : undefined;
      const waitMs = game && !game.isOver ? -(this.sinceStartMs ?? 0) : undefined;
      if (game && waitMs !== undefined && waitMs <= 0) return game;
      await new Promise<unknown>((resolve) => {
        if (waitMs !== undefined) setTimeout(resolve, waitMs);
        else {
          const stop = this.subscribe(() => resolve(stop()));
        }
      });
    }
    throw this.#error ?? new MinesweeperError("closed", "The room has been closed.");
  }

  /** By default it asks for the round after the one in `state`, so two who ask at once start one. */
  async startRound(settings: NewRound & { readonly number?: number } = {}): Promise<RoomState> {
    const body = { number: (this.#state.round?.number ?? 0) + 1, ...settings };
    this.#accept(
      await this.#connection.body({ method: "POST", path: `${this.#path}/rounds`, body }),
    );
    return this.#state;
  }

  /** For the host. That player cannot join again. */
  async remove(playerId: string): Promise<void> {
    const path = `${this.#path}/members/${encodeURIComponent(playerId)}`;
    await this.#connection.send({ method: "DELETE", path });
    await this.refresh();
  }

  /** Gives up the seat, and closes. */
  async leave(): Promise<void> {
    this.close();
    await this.#connection.send({ method: "POST", path: `${this.#path}/leave` });
  }

  /** Stops following the room. A member keeps their seat. */
  close(): void {
    this.#socket?.close();
    clearInterval(this.#polling);
    clearTimeout(this.#gapTimer);
    clearTimeout(this.#endTimer);
    clearTimeout(this.#hostTimer);
    this.#setStatus("closed");
  }

  /** Fetches the room, and the caller's game if that is behind. It does so by itself when it must. */
  async refresh(): Promise<RoomState> {
    await this.#fetchRoom();
    await this.#fetchGame();
    return this.#state;
  }

  async #fetchRoom(): Promise<void> {
    const { status, headers, body } = await this.#connection.send<RoomState>({
      method: "GET",
      path: this.#path,
      query: this.playerId ? {} : { view: "rows" },
      headers: this.#etag ? { "if-none-match": this.#etag } : {},
    });
    if (status === 304) return;
    this.#etag = headers.get("etag");
    this.#accept(body);
  }

  #hear(message: ServerMessage): void {
    const { round } = this.#state;
    if (message.type === "room") this.#accept(message.room);
    // The gateway itself can speak too, and a newer server may have more to say.
    if (message.type !== "moves" && message.type !== "progress" && message.type !== "pong") return;
    const isAhead = (message.round ?? 0) > (round?.number ?? 0);
    if (isAhead || (message.type === "pong" && this.#isBehind(message))) this.#catchUp(true);
    if (message.round !== round?.number) return;

    if (message.type === "moves") this.#hearMoves(message);
    else if (message.type === "progress") this.#update(withProgress(this.#state, message));
    else if ((message.gameVersion ?? 0) > (round?.gameVersion ?? 0)) this.#catchUp(true);
    else this.#update(withPong(this.#state, message));
  }

  #isBehind({ version = 0, standIn, racers = [] }: Pong): boolean {
    const { round } = this.#state;
    const lacksGame = !round?.gameId && racers.some(({ playerId }) => playerId === this.playerId);
    return version > this.#state.version || (standIn ?? null) !== this.#state.standIn || lacksGame;
  }

  #hearMoves(message: MovesMessage): void {
    const state = withShares(this.#state, message);
    if (state !== this.#state) tell(this.#moveListeners, message);
    this.#early.set(message.from, message);
    this.#update(state);
  }

  #accept(heard: RoomState): void {
    if (this.#status === "closed") return;
    const state = withRoom(this.#state, heard);
    const { round, members, you } = state;
    // Between signing in and the merge, the token is that of an account that has no seat yet.
    if (!you && this.#playerId && members.some(({ playerId }) => playerId === this.#playerId))
      return;
    this.#playerId = you ?? this.#playerId;
    if (round?.number !== this.#state.round?.number) {
      this.#early.clear();
      this.#startsAt = Infinity;
    }
    if (round?.gameId !== this.#game?.id) this.#game = undefined;
    if (state !== this.#state || this.#startsAt === Infinity) {
      // Each reading of the clock is late by its time on the way, so the earliest start is the truest.
      this.#startsAt = Math.min(this.#startsAt, Date.now() - (round?.sinceStartMs ?? -Infinity));
    }
    this.#update(state);
    this.#awaitHost();

    if (this.playerId && !members.some(({ playerId }) => playerId === this.playerId)) {
      this.#end(new MinesweeperError("forbidden", "You are not in this room."));
    } else if (round?.gameId && !this.#game) this.#catchUp(false);
  }

  /** The server ends a race that has run out only when somebody asks. */
  #awaitEnd(): void {
    clearTimeout(this.#endTimer);
    const { endsInMs } = this;
    if (endsInMs === undefined || this.#status === "closed") return;
    this.#endTimer = setTimeout(() => this.#catchUp(true), Math.max(endsInMs, OVERTAKING_MS));
  }

  /** No message says that somebody has begun to stand in, since only time has passed. */
  #awaitHost(): void {
    const { host, standIn, members, idleSeconds } = this.#state;
    if (standIn || members.find(({ playerId }) => playerId === host)?.online !== false) {
      clearTimeout(this.#hostTimer);
      this.#hostTimer = undefined;
      return;
    }
    this.#hostTimer ??= setTimeout(() => {
      this.#hostTimer = undefined;
      this.#catchUp(true);
    }, idleSeconds * 1000);
  }

  /** Takes a new state, with those messages played on it that now fit. */
  #update(next: RoomState): void {
    const before = this.#state;
    this.#state = next;
    for (let moves = this.#takeNext(); moves; moves = this.#takeNext()) {
      const { round } = this.#state;
      if (!("changes" in moves.gameState)) break;
      this.#game?.receive(moves.gameState);
      if (!round?.gameState) continue;
      const gameState = updated(round.gameState, moves.gameState);
      this.#state = { ...this.#state, round: { ...round, gameState } };
    }
    if (this.#state !== before) tell(this.#listeners, this.#state);
    this.#awaitEnd();
    if (!this.#isGameBehind() || this.#gapTimer || this.#status === "closed") return;
    this.#gapTimer = setTimeout(() => {
      this.#gapTimer = undefined;
      if (this.#isGameBehind()) this.#catchUp(!this.playerId);
    }, OVERTAKING_MS);
  }

  #takeNext(): MovesMessage | undefined {
    const held = this.#heldVersion();
    const next = this.#early.get(held);
    for (const from of this.#early.keys()) if (from <= held) this.#early.delete(from);
    return next;
  }

  #heldVersion(): number {
    return (this.#game?.state ?? this.#state.round?.gameState)?.version ?? 0;
  }

  #isGameBehind(): boolean {
    const { round } = this.#state;
    const mine = round?.standings.find(({ playerId }) => playerId === this.playerId);
    // A racer hears of their own move before its answer comes.
    const raced = this.#game?.pending.length ? 0 : mine?.version;
    return (round?.gameVersion ?? raced ?? 0) > this.#heldVersion();
  }

  async #fetchGame(): Promise<void> {
    const gameId = this.#state.round?.gameId;
    if (this.#game && this.#isGameBehind()) await this.#game.refresh();
    else if (gameId && !this.#game) {
      const call = { method: "GET", path: `/game/${gameId}`, query: { view: "rows" } } as const;
      const answer = await this.#connection.body<GameAnswer<RowCells>>(call);
      if (this.#game || this.#state.round?.gameId !== gameId) return;
      this.#game = new ServerGame(this.#connection, answer, this.#state.mode === "coop");
      // The room may have got ahead of the game while a move was on its way.
      this.#game.subscribe(() => this.#update(this.#state));
      tell(this.#listeners, this.#state);
    }
    this.#update(this.#state);
  }

  /** Fetches in the background, one request at a time. After a failure, the next ping or poll tries again. */
  async #catchUp(isRoomStale: boolean): Promise<void> {
    this.#isRoomStale ||= isRoomStale;
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    do {
      const wantsRoom = this.#isRoomStale;
      this.#isRoomStale = false;
      let isRoomKnown = !wantsRoom;
      try {
        if (wantsRoom) await this.#fetchRoom();
        isRoomKnown = true;
        await this.#fetchGame();
      } catch (error) {
        if (!hasCode(error, "not_found", "forbidden", "unauthorized", "banned")) break;
        // A refusal of the game alone may mean only that the round has moved on, or that a merge is under way.
        if (!isRoomKnown) this.#end(error);
        else if (!wantsRoom) this.#isRoomStale = true;
      }
    } while (this.#isRoomStale && this.#status !== "closed");
    this.#isCatchingUp = false;
  }

  #end(error: MinesweeperError): void {
    if (this.#status === "closed") return;
    this.#error = error;
    this.close();
  }

  #setStatus(status: Room["status"]): void {
    if (this.#status === status || this.#status === "closed") return;
    this.#status = status;
    tell(this.#listeners, this.#state);
  }
}

/** Each on its own, so that one that throws fails neither the others nor the room. */
function tell<News>(listeners: ReadonlySet<(news: News) => void>, news: News): void {
  for (const listener of listeners) queueMicrotask(() => listener(news));
}
