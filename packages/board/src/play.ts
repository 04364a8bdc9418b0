import type { Game, GameConfig, Move, State } from "@minesweeper/client";
import { blankState } from "./moves.ts";
import type { Draft } from "./source.ts";

export interface Listener {
  onChange(): void;
  onFinish(state: State): void;
  onError(error: unknown): void;
}

/** The element's game as its player sees it: what is confirmed, and the moves on their way. */
export class Play {
  readonly config: GameConfig;
  game: Game | null = null;
  unanswered: readonly Move[] = [];
  readonly #draft: Draft | undefined;
  #listener: Listener | undefined;
  #beginning: Promise<Game> | undefined;
  #state: State;
  #confirmedAt = Date.now();
  #unsubscribe = (): void => {};

  constructor(from: Game | Draft, listener: Listener) {
    this.config = from.config;
    this.#listener = listener;
    this.#state = blankState(from.config);
    if ("begin" in from) this.#draft = from;
    else {
      this.#state = from.state;
      this.#follow(from);
    }
  }

  get state(): State {
    return this.#state;
  }

  /** The game's clock, carried on since it was last read. */
  elapsedMs(isTicking: boolean): number {
    return this.#state.elapsedMs + (isTicking ? Math.max(0, Date.now() - this.#confirmedAt) : 0);
  }

  async move(move: Move): Promise<void> {
    this.unanswered = [...this.unanswered, move];
    const isFirst = !this.game && !this.#beginning;
    await this.attempt(async () => {
      const game = this.game ?? (await this.begin(isFirst ? move : undefined));
      return isFirst ? game.state : game.play(move);
    });
    this.unanswered = this.unanswered.filter((other) => other !== move);
    this.#listener?.onChange();
  }

  /** Makes the game, unless that is done or under way. */
  async begin(move?: Move): Promise<Game> {
    if (this.game) return this.game;
    this.#beginning ??= (this.#draft as Draft)
      .begin(move)
      .then((game) => this.#follow(game))
      .finally(() => {
        this.#beginning = undefined;
      });
    return this.#beginning;
  }

  async attempt(work: () => Promise<State>): Promise<void> {
    try {
      await work();
      if (this.game) this.#confirm(this.game.state);
    } catch (error) {
      // The move was queued behind the end, which the board shows by now.
      if ((error as { code?: string }).code !== "game_over") this.#listener?.onError(error);
    }
  }

  /** Moves that are on their way still arrive, but nobody hears of them. */
  leave(): void {
    this.#listener = undefined;
    this.#unsubscribe();
  }

  #follow(game: Game): Game {
    this.game = game;
    if (this.#listener) this.#unsubscribe = game.subscribe(() => this.#confirm(game.state));
    this.#confirm(game.state);
    return game;
  }

  #confirm(state: State): void {
    const before = this.#state;
    if (state === before) return;
    this.#state = state;
    this.#confirmedAt = Date.now();
    this.#listener?.onChange();
    if (this.game?.isOver && state.status !== before.status) this.#listener?.onFinish(state);
  }
}
