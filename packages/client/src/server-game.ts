import {
  type Analysis,
  type ChallengeBoard,
  type GameAnswer,
  type GameConfig,
  MAX_MOVES_PER_REQUEST,
  MAX_WASTED_PER_REQUEST,
  type Move,
  type MovesAnswer,
  type NewGame,
  type Replay,
  type RowCells,
  type Solution,
} from "@minesweeper/contract/wire";
import { withCondition } from "./conditions.ts";
import type { Call, Connection } from "./connection.ts";
import { hasCode, MinesweeperError } from "./errors.ts";
import { BaseGame, type Game, skipError } from "./game.ts";
import { type State, type Update, updated } from "./game-state.ts";
import { newKey, secureKey } from "./keys.ts";

interface Batch {
  readonly moves: Move[];
  /** Gives the indexes of the moves that the server skipped. */
  readonly played: Promise<{ state: State; skipped: readonly number[] }>;
}

const MOST_CATCH_UPS = 20;

/** The request that makes a game. A retry finds the game by its `requestKey`. */
export function creationOf(settings: NewGame): Call {
  const requestKey = settings.requestKey ?? secureKey();
  return { method: "POST", path: "/game", body: { ...settings, requestKey } };
}

export async function gameFrom(
  connection: Connection,
  call: Call,
  guardsMoves: boolean,
): Promise<Game> {
  const answer = await connection.body<GameAnswer<RowCells>>({ ...call, query: { view: "rows" } });
  return new ServerGame(connection, answer, guardsMoves);
}

/** A game on a server. Its changes go there one request at a time, in the order that they were made. */
export class ServerGame extends BaseGame implements Game {
  readonly id: string;
  readonly config: GameConfig;
  readonly label: string | undefined;
  readonly kind: Game["kind"];
  readonly allows: Game["allows"];
  readonly roomId: string | undefined;
  readonly challenge: ChallengeBoard | undefined;
  readonly #connection: Connection;
  readonly #path: string;
  readonly #guardsMoves: boolean;
  /** Its changes go without a version, so that none is refused because another player was quicker. */
  readonly #isCoop: boolean;
  #state: State;
  #pending: Move[] = [];
  #wasted = 0;
  /** The version that the latest change was sent on. */
  #sentAtVersion = 0;
  #etag: string | null = null;
  #mustReload = false;
  #lastInLine: Promise<unknown> = Promise.resolve();
  /** The batch that has not been sent yet, which further moves join. */
  #openBatch: Batch | undefined;
  #lastFailure: MinesweeperError | undefined;

  /** Games come from `Minesweeper`: `createGame`, `openGame` or `daily`. */
  constructor(
    connection: Connection,
    { gameId, label, challenge, gameConfig, gameState, applied = 0, ...is }: GameAnswer<RowCells>,
    guardsMoves = false,
    isCoop = false,
  ) {
    super();
    this.#isCoop = isCoop;
    this.#guardsMoves = guardsMoves;
    this.id = gameId;
    this.label = label;
    this.kind = is.kind;
    this.allows = is.allows;
    this.roomId = is.roomId;
    this.challenge = challenge;
    this.config = gameConfig;
    this.#connection = connection;
    this.#path = `/game/${gameId}`;
    this.#state = gameState;
    if (gameState.status === "new") this.#wasted = applied;
  }

  get state(): State {
    return this.#state;
  }

  get pending(): readonly Move[] {
    return [...this.#pending];
  }

  get pendingWasted(): number {
    return this.#wasted;
  }

  waste(clicks = 1): void {
    this.#wasted += clicks;
  }

  /** Queues a move. Moves made together, or while a request is under way, travel as one batch. */
  play({ kind, x, y, ifFlags, ifFirst }: Move): Promise<State> {
    // The server would refuse the whole batch for it.
    if (this.#state.rows[y]?.[x] === undefined) {
      return Promise.reject(
        new MinesweeperError("out_of_bounds", `x ${x}, y ${y} is off the board.`),
      );
    }
    if (!this.#openBatch || this.#openBatch.moves.length === MAX_MOVES_PER_REQUEST) {
      this.#openBatch = this.#queueBatch();
    }
    const given = {
      kind,
      x,
      y,
      ...(ifFlags && { ifFlags }),
      ...(ifFirst !== undefined && { ifFirst }),
    };
    const move = this.#guardsMoves
      ? withCondition(given, this.config, this.#state, this.#pending)
      : given;
    this.#pending.push(move);
    const index = this.#openBatch.moves.push(move) - 1;
    return this.#openBatch.played.then(({ state, skipped }) => {
      if (skipped.includes(index)) throw skipError(move);
      return state;
    });
  }

  pause(): Promise<State> {
    return this.#inTurn(() => this.#change("pause")).then(() => this.#state);
  }

  resume(): Promise<State> {
    return this.#inTurn(() => this.#change("resume")).then(() => this.#state);
  }

  resign(): Promise<State> {
    return this.#inTurn(() => this.#click("resign")).then(() => this.#state);
  }

  async hint(): Promise<Solution> {
    const { probabilities, exact, best } = await this.#inTurn(() => this.#change<Solution>("hint"));
    return { probabilities, exact, best };
  }

  async refresh(): Promise<State> {
    const { status, headers, body } = await this.#connection.send<GameAnswer<RowCells>>({
      method: "GET",
      path: this.#path,
      query: { view: "rows" },
      headers: this.#etag ? { "if-none-match": this.#etag } : {},
    });
    if (status !== 304) {
      this.#etag = headers.get("etag");
      this.#adopt(body.gameState);
    }
    return this.#state;
  }

  /** For `Room`: takes the changes that follow the current state, as its socket told them. */
  receive(update: Update): void {
    this.#adopt(update);
  }

  replay(): Promise<Replay> {
    return this.#inTurn(() =>
      this.#connection.body({ method: "GET", path: `${this.#path}/replay` }),
    );
  }

  analysis(): Promise<Analysis> {
    return this.#inTurn(() =>
      this.#connection.body({ method: "GET", path: `${this.#path}/analysis` }),
    );
  }

  async delete(): Promise<void> {
    await this.#inTurn(() => this.#connection.send({ method: "DELETE", path: this.#path })).catch(
      (error) => {
        // An earlier try, whose answer was lost, has deleted it.
        if (!hasCode(error, "not_found") || !error.outcomeUnknown) throw error;
      },
    );
  }

  /** Moves count on those before them, as a chord does on its flags. So they fail with them. */
  #queueBatch(): Batch {
    const moves: Move[] = [];
    const knownFailure = this.#lastFailure;
    const played = this.#inTurn(async () => {
      if (this.#openBatch?.moves === moves) this.#openBatch = undefined;
      try {
        const cause = this.#lastFailure;
        if (cause && cause !== knownFailure) {
          const message = `Not sent, because the moves before failed. ${cause.message}`;
          throw new MinesweeperError(cause.code, message, { cause });
        }
        const { skipped = [] } = await this.#click("moves", moves).catch(
          (error: MinesweeperError) => {
            this.#lastFailure = error;
            this.#openBatch = undefined;
            throw error;
          },
        );
        return { state: this.#state, skipped };
      } finally {
        this.#pending = this.#pending.slice(moves.length);
      }
    });
    return { moves, played };
  }

  /**
   * A request that changes nothing is not stored, so its clicks are counted here and told with the
   * next. Only their number goes again: on a board that has changed, the moves could do harm.
   */
  async #click(action: string, moves?: Move[]): Promise<MovesAnswer> {
    const wasted = Math.min(this.#wasted, MAX_WASTED_PER_REQUEST);
    this.#wasted -= wasted;
    try {
      const answer = await this.#change<MovesAnswer>(action, {
        moves,
        wasted: wasted || undefined,
      });
      if (answer.gameState.version === this.#sentAtVersion) this.#wasted += wasted + answer.applied;
      return answer;
    } catch (error) {
      if (!(error as MinesweeperError).outcomeUnknown) this.#wasted += wasted;
      throw error;
    }
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    this.#openBatch = undefined;
    const result = this.#lastInLine.then(task);
    this.#lastInLine = result.catch(() => {});
    return result;
  }

  /**
   * Every try carries one key, and outside co-op the version, so the server applies at most one. Only a change
   * that was surely refused is tried again on a newer version.
   */
  async #change<Answer>(action: string, fields: object = {}): Promise<Answer> {
    if (this.#mustReload) await this.#reload();
    for (let catchUps = 0; ; catchUps++) {
      this.#sentAtVersion = this.#state.version;
      try {
        const answer = await this.#connection.body<Answer & { gameState: Update }>({
          method: "POST",
          path: `${this.#path}/${action}`,
          query: { view: "changes" },
          body: { version: this.#isCoop ? undefined : this.#state.version, ...fields },
          headers: { "idempotency-key": newKey() },
        });
        this.#adopt(answer.gameState);
        return answer;
      } catch (error) {
        if (!(error instanceof MinesweeperError)) throw error;
        if (error.gameState) this.#adopt(error.gameState as State);
        else if (error.outcomeUnknown) await this.#reload().catch(() => {});
        if (!error.gameState || error.outcomeUnknown || catchUps === MOST_CATCH_UPS) throw error;
      }
    }
  }

  async #reload(): Promise<void> {
    this.#mustReload = true;
    await this.refresh();
    this.#mustReload = false;
  }

  #adopt(update: Update): void {
    const before = this.#state;
    this.#state = updated(before, update);
    // A hidden board's mines come to be shown without a new version.
    const { version, concealedUntil } = this.#state;
    if (version !== before.version || concealedUntil !== before.concealedUntil)
      this.tellListeners();
  }
}
