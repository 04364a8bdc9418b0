import type {
  Analysis,
  ChallengeBoard,
  GameAction,
  GameConfig,
  GameKind,
  Move,
  Replay,
  Solution,
} from "@minesweeper/contract/wire";
import { MinesweeperError } from "./errors.ts";
import type { State } from "./game-state.ts";

/** A change that the server has not answered. It is plain JSON. */
export interface Unsent {
  readonly change: Move | "pause" | "resume" | "resign";
  /** How many clicks that meant no move came before it. */
  readonly wasted?: number;
  /** With `number`, it lets the server tell whether it has played this change. */
  readonly writer: string;
  readonly number: number;
  /** The game's version when the change was made. */
  readonly version: number;
}

/** One game, whether a server keeps it or this device. What it refuses rejects with a `MinesweeperError`. */
export interface Game {
  readonly id: string;
  readonly config: GameConfig;
  readonly label: string | undefined;
  readonly kind: GameKind;
  /** What the caller could do besides moving, when the game was fetched. */
  readonly allows: readonly GameAction[];
  /** The room that it is played in, if the caller is a member. */
  readonly roomId: string | undefined;
  /** The challenge's board that it is on, if any. */
  readonly challenge: ChallengeBoard | undefined;
  /** The latest state that is confirmed. */
  readonly state: State;
  /** The moves that have not been answered yet, in order, as they are sent. */
  readonly pending: readonly Move[];
  /** Those moves, and any pause, resume or resignation among them, as `resend` takes them. */
  readonly unsent: readonly Unsent[];
  /** How many clicks that meant no move are waiting to go with the next move. */
  readonly pendingWasted: number;
  readonly isOver: boolean;

  /** Calls the listener with each new state. Returns a function that stops that. */
  subscribe(listener: (state: State) => void): () => void;

  /** Moves are played in the order of the calls, so there is no need to wait for one. */
  play(move: Move): Promise<State>;
  reveal(x: number, y: number): Promise<State>;
  flag(x: number, y: number): Promise<State>;
  question(x: number, y: number): Promise<State>;
  unmark(x: number, y: number): Promise<State>;
  chord(x: number, y: number): Promise<State>;
  /** Counts clicks that meant no move, such as one on a flag, towards the game's `clicks`. */
  waste(clicks?: number): void;

  pause(): Promise<State>;
  resume(): Promise<State>;
  /** Gives the game up as lost, also from a pause. */
  resign(): Promise<State>;
  /** Sends what was `unsent`, here or elsewhere. Each change is played once, however often it is sent. */
  resend(unsent: readonly Unsent[]): Promise<State>;
  /** The first hint takes the game out of statistics and rankings. */
  hint(): Promise<Solution>;
  /** Brings `state` up to date with what others have played. It is cheap when nothing has changed. */
  refresh(): Promise<State>;

  replay(): Promise<Replay>;
  analysis(): Promise<Analysis>;
  delete(): Promise<void>;
}

/** The part of a `Game` that is the same wherever it is kept. */
export abstract class BaseGame {
  readonly #listeners = new Set<(state: State) => void>();

  abstract get state(): State;
  abstract play(move: Move): Promise<State>;

  get isOver(): boolean {
    return this.state.status === "won" || this.state.status === "lost";
  }

  subscribe(listener: (state: State) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  reveal(x: number, y: number): Promise<State> {
    return this.play({ kind: "reveal", x, y });
  }

  flag(x: number, y: number): Promise<State> {
    return this.play({ kind: "flag", x, y });
  }

  question(x: number, y: number): Promise<State> {
    return this.play({ kind: "question", x, y });
  }

  unmark(x: number, y: number): Promise<State> {
    return this.play({ kind: "unmark", x, y });
  }

  chord(x: number, y: number): Promise<State> {
    return this.play({ kind: "chord", x, y });
  }

  /** Each on its own, so that one that throws fails neither the others nor the move. */
  protected tellListeners(): void {
    const { state } = this;
    for (const listener of this.#listeners) queueMicrotask(() => listener(state));
  }
}

export function skipError({ kind, x, y, ifFirst }: Move): MinesweeperError {
  const why = ifFirst ? "another cell was opened first" : "the flags around it had changed";
  return new MinesweeperError("skipped", `The ${kind} at x ${x}, y ${y} was skipped: ${why}.`);
}
