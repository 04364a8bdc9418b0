// Sends changes without waiting for the answers to those before. Each request holds all that are
// unanswered, so whichever arrives first, the server plays them once and in order.
import { MAX_MOVES_PER_REQUEST, type Move, type MovesAnswer } from "@minesweeper/contract/wire";
import type { Call, Connection, Reply } from "./connection.ts";
import { MinesweeperError } from "./errors.ts";
import { skipError, type Unsent } from "./game.ts";
import type { Update } from "./game-state.ts";

/** A browser opens no more connections to one host. Further moves share the next request. */
const MOST_UNDER_WAY = 6;
const MOST_CATCH_UPS = 20;

/** What a burst needs of its game. */
export interface Target {
  readonly connection: Connection;
  readonly path: string;
  version(): number;
  adopt(update: Update): void;
  refresh(): Promise<unknown>;
}

interface Waiting {
  readonly unsent: Unsent;
  isSent: boolean;
  /** A request with it has gone unanswered, so it may have been played. */
  isInDoubt: boolean;
  resolve(): void;
  reject(error: MinesweeperError): void;
}

/** A run of one writer's moves, or a single other change. */
export class Burst {
  readonly #game: Target;
  readonly #waiting: Waiting[] = [];
  #underWay = 0;
  /** The first request to have failed since the last retry, with the last change that it held. */
  #failure: { readonly error: MinesweeperError; readonly last: Waiting } | undefined;
  /** Rises with each retry, which stands in for all requests before it. */
  #round = 0;
  #retriedInARow = 0;
  #catchUps = 0;
  /** At this version, none of the waiting changes had been played. */
  #unplayedAt = 0;
  #wake = (): void => {};

  constructor(game: Target) {
    this.#game = game;
  }

  /** Whether this change can join. Once all are answered, the burst is over. */
  takes({ change, writer, number }: Unsent): boolean {
    const last = this.#waiting.at(-1)?.unsent;
    if (!last || !isMove(last.change) || !isMove(change)) return false;
    return writer === last.writer && number === last.number + 1;
  }

  add(unsent: Unsent, isInDoubt: boolean): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ unsent, isSent: false, isInDoubt, resolve, reject });
      this.#wake();
    });
  }

  /** Ends when each change is answered or given up. It gives the error that made it give up. */
  async run(): Promise<MinesweeperError | undefined> {
    while (this.#waiting.length > 0) {
      if (this.#failure) {
        const { error, last } = this.#failure;
        if (!(await this.#recover(error, last))) return this.giveUp(error);
        this.#failure = undefined;
        this.#round++;
        if (this.#waiting.length > 0) this.#send();
      } else if (this.#underWay < MOST_UNDER_WAY && !this.#batch().at(-1)?.isSent) this.#send();
      else await this.#news();
    }
    return undefined;
  }

  /** Moves count on those before them, as a chord does on its flags. So they fail with them. */
  giveUp(cause: MinesweeperError): MinesweeperError {
    for (const { isSent, isInDoubt, reject } of this.#waiting.splice(0)) {
      const unsent = `Not sent, because the moves before failed. ${cause.message}`;
      const error = isSent
        ? new MinesweeperError(cause.code, cause.message, cause)
        : new MinesweeperError(cause.code, unsent, { cause });
      error.outcomeUnknown = isInDoubt;
      reject(error);
    }
    return cause;
  }

  /** Tells whether to send again. */
  async #recover(error: MinesweeperError, last: Waiting): Promise<boolean> {
    const isOpen = (): boolean => this.#waiting.includes(last);
    if (!isOpen() || (await this.#game.connection.waitToRetry(error, this.#retriedInARow++))) {
      return true;
    }
    // Another request that holds the same changes may still get through.
    while (this.#underWay > 0 && isOpen()) await this.#news();
    if (!isOpen()) return true;

    if (this.#waiting.some(({ isInDoubt }) => isInDoubt)) {
      await this.#game.refresh().catch(() => {});
      return false;
    }
    // The game could not tell whether it had played them, but here it is known that it has not.
    this.#unplayedAt = this.#game.version();
    return error.code === "version_conflict" && this.#catchUps++ < MOST_CATCH_UPS;
  }

  #news(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  #batch(): Waiting[] {
    return this.#waiting.slice(0, MAX_MOVES_PER_REQUEST);
  }

  async #send(): Promise<void> {
    const batch = this.#batch();
    const round = this.#round;
    for (const one of batch) one.isSent = true;
    this.#underWay++;
    const call = this.#callOf(batch.map(({ unsent }) => unsent));
    const result = await this.#game.connection.try<MovesAnswer>(call).then(checked);
    this.#underWay--;

    if (result instanceof MinesweeperError) {
      if (result.gameState) this.#game.adopt(result.gameState as Update);
      for (const one of batch) one.isInDoubt ||= result.outcomeUnknown;
      if (round === this.#round) this.#failure ??= { error: result, last: batch.at(-1) as Waiting };
    } else this.#settle(batch, result.body);
    this.#wake();
  }

  #settle(batch: readonly Waiting[], { gameState, skipped = [] }: MovesAnswer): void {
    this.#game.adopt(gameState as Update);
    this.#retriedInARow = 0;
    for (const [index, one] of batch.entries()) {
      if (this.#waiting[0] !== one) continue;
      this.#waiting.shift();
      if (skipped.includes(index)) one.reject(skipError(one.unsent.change as Move));
      else one.resolve();
    }
  }

  #callOf(batch: readonly Unsent[]): Call {
    const { change, wasted, writer: id, number: first, version: madeAt } = batch[0] as Unsent;
    // The answer lists the changes since this version, so it must be one that this game has had.
    const version = Math.min(Math.max(madeAt, this.#unplayedAt), this.#game.version());
    const fields = isMove(change)
      ? { moves: batch.map(({ change, wasted }) => ({ ...(change as Move), wasted })) }
      : { wasted };
    return {
      method: "POST",
      path: `${this.#game.path}/${isMove(change) ? "moves" : change}`,
      query: { view: "changes" },
      body: { ...fields, writer: { id, first, version } },
    };
  }
}

function checked(
  result: Reply<MovesAnswer> | MinesweeperError,
): Reply<MovesAnswer> | MinesweeperError {
  if (result instanceof MinesweeperError || result.body?.gameState) return result;
  const error = new MinesweeperError("unreachable", "The answer holds no game.");
  error.outcomeUnknown = true;
  return error;
}

export function isMove(change: Unsent["change"]): change is Move {
  return typeof change !== "string";
}
