import {
  type Analysis,
  type ChallengeBoard,
  type GameAnswer,
  type GameConfig,
  MAX_WASTED_PER_REQUEST,
  type Move,
  type NewGame,
  type Replay,
  type RowCells,
  type Solution,
} from "@minesweeper/contract/wire";
import { Burst, isMove } from "./burst.ts";
import { withCondition } from "./conditions.ts";
import type { Call, Connection } from "./connection.ts";
import { hasCode, MinesweeperError } from "./errors.ts";
import { BaseGame, type Game, type Unsent } from "./game.ts";
import { type State, type Update, updated } from "./game-state.ts";
import { newKey, secureKey } from "./keys.ts";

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

/** A game on a server. Its changes are numbered, and played there in the order that they were made. */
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
  /** Each object has its own, so that two tabs never give one number to different changes. */
  readonly #writer = newKey();
  readonly #unsent = new Set<Unsent>();
  #nextNumber = 0;
  #state: State;
  #wasted = 0;
  #etag: string | null = null;
  #lastInLine: Promise<unknown> = Promise.resolve();
  /** The last in line, if that is a burst. Further moves join it. */
  #openBurst: Burst | undefined;
  #lastFailure: MinesweeperError | undefined;

  /** Games come from `Minesweeper`: `createGame`, `openGame` or `daily`. */
  constructor(
    connection: Connection,
    { gameId, label, challenge, gameConfig, gameState, applied = 0, ...is }: GameAnswer<RowCells>,
    guardsMoves = false,
  ) {
    super();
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
    return this.unsent.map(({ change }) => change).filter(isMove);
  }

  get unsent(): readonly Unsent[] {
    return [...this.#unsent];
  }

  get pendingWasted(): number {
    return this.#wasted;
  }

  waste(clicks = 1): void {
    this.#wasted += clicks;
  }

  /** Moves made together travel as one request. */
  play({ kind, x, y, ifFlags, ifFirst }: Move): Promise<State> {
    // The server would refuse the whole batch for it.
    if (this.#state.rows[y]?.[x] === undefined) {
      return Promise.reject(
        new MinesweeperError("out_of_bounds", `x ${x}, y ${y} is off the board.`),
      );
    }
    const given = {
      kind,
      x,
      y,
      ...(ifFlags && { ifFlags }),
      ...(ifFirst !== undefined && { ifFirst }),
    };
    return this.#change(
      this.#guardsMoves ? withCondition(given, this.config, this.#state, this.pending) : given,
    );
  }

  pause(): Promise<State> {
    return this.#change("pause");
  }

  resume(): Promise<State> {
    return this.#change("resume");
  }

  resign(): Promise<State> {
    return this.#change("resign");
  }

  async resend(unsent: readonly Unsent[]): Promise<State> {
    if (!Array.isArray(unsent) || !unsent.every((one) => one?.change && one.writer)) {
      throw new MinesweeperError("invalid_request", "resend takes a list that game.unsent gave.");
    }
    const outcomes = await Promise.allSettled(unsent.map((one) => this.#queue({ ...one }, true)));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    return this.#state;
  }

  /** It has no number, since a second copy changes nothing. */
  async hint(): Promise<Solution> {
    const { probabilities, exact, best, gameState } = await this.#inTurn(() =>
      this.#connection.body<Solution & { gameState: State }>({
        method: "POST",
        path: `${this.#path}/hint`,
        query: { view: "rows" },
      }),
    );
    this.#adopt(gameState);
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

  #change(change: Unsent["change"]): Promise<State> {
    const isClick = isMove(change) || change === "resign";
    const wasted = isClick ? Math.min(this.#wasted, MAX_WASTED_PER_REQUEST) : 0;
    this.#wasted -= wasted;
    const { version } = this.#state;
    const numbered = { change, writer: this.#writer, number: this.#nextNumber++, version };
    return this.#queue({ ...numbered, ...(wasted > 0 && { wasted }) }, false);
  }

  async #queue(unsent: Unsent, isInDoubt: boolean): Promise<State> {
    const burst = this.#openBurst?.takes(unsent) ? this.#openBurst : this.#newBurst(unsent);
    this.#unsent.add(unsent);
    try {
      await burst.add(unsent, isInDoubt);
      return this.#state;
    } catch (error) {
      const isCounted = hasCode(error, "skipped") || (error as MinesweeperError).outcomeUnknown;
      if (!isCounted) this.#wasted += unsent.wasted ?? 0;
      throw error;
    } finally {
      this.#unsent.delete(unsent);
    }
  }

  #newBurst({ change }: Unsent): Burst {
    const burst = new Burst({
      connection: this.#connection,
      path: this.#path,
      version: () => this.#state.version,
      adopt: (update) => this.#adopt(update),
      refresh: () => this.refresh(),
    });
    const knownFailure = this.#lastFailure;
    this.#inTurn(async () => {
      const cause = this.#lastFailure;
      if (!isMove(change)) await burst.run();
      else if (cause && cause !== knownFailure) burst.giveUp(cause);
      else this.#lastFailure = (await burst.run()) ?? cause;
    });
    this.#openBurst = burst;
    return burst;
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    this.#openBurst = undefined;
    const result = this.#lastInLine.then(task);
    this.#lastInLine = result.catch(() => {});
    return result;
  }

  #adopt(update: Update): void {
    const before = this.#state;
    this.#state = updated(before, update);
    // A hidden board's mines come to be shown without a new version.
    const { version, stats } = this.#state;
    if (version !== before.version || !stats !== !before.stats) this.tellListeners();
  }
}
