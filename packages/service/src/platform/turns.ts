// Many requests that change one item at once would each load it, fail their condition and try again,
// which takes quadratic work. Those in one process take turns instead. It only saves work: against
// other processes, the condition is still what keeps the item right.
import { waitAtMost } from "./time.ts";

/** A write that hangs must not hold up those behind it. */
const LONGEST_TURN_MS = 500;

export class Turns {
  readonly #lastInLine = new Map<string, Promise<unknown>>();

  isTaken(name: string): boolean {
    return this.#lastInLine.has(name);
  }

  /** Runs `work` once the earlier work under this name has had its turn. */
  take<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const ahead = this.#lastInLine.get(name) ?? Promise.resolve();
    const result = ahead.then(work);
    const leave = (): void => {
      if (this.#lastInLine.get(name) === turn) this.#lastInLine.delete(name);
    };
    const ended = result.then(leave, leave);
    const turn = ahead.then(() => waitAtMost(LONGEST_TURN_MS, ended));
    this.#lastInLine.set(name, turn);
    return result;
  }
}
