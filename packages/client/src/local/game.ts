import { gameOf, type Settings } from "@minesweeper/contract/settings";
import type { Analysis, NewGame, Replay, Solution } from "@minesweeper/contract/wire";
import * as engine from "@minesweeper/engine";
import { analyse, hintFor } from "@minesweeper/solver";
import { dealNoGuess } from "@minesweeper/solver/no-guess";
import { MinesweeperError } from "../errors.ts";
import { BaseGame, type Game, skipError } from "../game.ts";
import type { State } from "../game-state.ts";
import { newKey } from "../keys.ts";

const FORMAT = 1;

/** A local game as JSON. The fields down to `requestKey` are those of `POST /game/import`. */
export interface SavedGame {
  /** `null` until the first reveal has dealt the mines. */
  readonly layout: engine.Layout | null;
  /** Those that changed the board. */
  readonly moves: readonly engine.LoggedMove[];
  readonly gameConfig: engine.GameConfig;
  readonly resigned?: true;
  readonly wasted: number;
  readonly assisted?: true;
  /** When it was last changed, which for a finished game is its end. */
  readonly playedAt: string;
  readonly label?: string;
  /** Also the game's `id`. */
  readonly requestKey: string;
  readonly format: number;
  readonly version: number;
  /** What the clock read at `playedAt`. */
  readonly elapsedMs: number;
  readonly paused?: true;
  readonly seed?: string;
}

export interface LocalGame extends Game {
  /** It holds the mines. */
  toJSON(): SavedGame;
}

/** Takes the settings of `POST /game`, and throws a `MinesweeperError` for those that it refuses. */
export function localGame(settings: NewGame): LocalGame {
  const { layout, seed, label, requestKey = newKey(), moves = [] }: Settings & NewGame = settings;
  return byTheRules(() => {
    const game = new DeviceGame({
      layout: layout ?? null,
      moves: [],
      gameConfig: gameOf(settings, 0).config,
      wasted: settings.wasted ?? 0,
      playedAt: new Date().toISOString(),
      label,
      requestKey,
      format: FORMAT,
      version: 1,
      elapsedMs: 0,
      seed: seed ?? undefined,
    });
    for (const move of moves) if (!game.isOver) game.apply(move);
    return game;
  });
}

/** Takes what `JSON.stringify(game)` wrote, parsed. Unless it was paused, its clock has run on. */
export function restoreGame(saved: SavedGame): LocalGame {
  const { format, moves, gameConfig, requestKey, playedAt, wasted, version, elapsedMs } =
    saved ?? {};
  if (format > FORMAT) {
    const message = `This game has format ${format}, which takes a newer client to open.`;
    throw new MinesweeperError("invalid_request", message);
  }
  const numbers = [format, wasted, version, elapsedMs, Date.parse(playedAt)];
  if (!numbers.every(Number.isInteger) || !Array.isArray(moves) || !gameConfig || !requestKey) {
    const message = "This is no saved game. Pass JSON.parse of what JSON.stringify(game) gave.";
    throw new MinesweeperError("invalid_request", message);
  }
  return byTheRules(() => new DeviceGame(saved));
}

class DeviceGame extends BaseGame implements LocalGame {
  readonly id: string;
  readonly config: engine.GameConfig;
  readonly label: string | undefined;
  readonly kind = "solo";
  readonly allows = ["hint", "pause", "resign", "delete"] as const;
  readonly roomId = undefined;
  readonly challenge = undefined;
  readonly pending = [];
  readonly unsent = [];
  readonly pendingWasted = 0;
  readonly #seed: string | undefined;
  readonly #moves: engine.LoggedMove[];
  #game: engine.Game;
  #wasted: number;
  #version: number;
  #assisted: true | undefined;
  #state: State;

  constructor(saved: SavedGame) {
    super();
    this.id = saved.requestKey;
    this.config = saved.gameConfig;
    this.label = saved.label;
    this.#seed = saved.seed;
    this.#moves = [...saved.moves];
    this.#game = playedAgain(saved);
    this.#wasted = saved.wasted;
    this.#version = saved.version;
    this.#assisted = saved.assisted;
    this.#state = this.#stateNow();
  }

  get state(): State {
    return this.#state;
  }

  async play(move: engine.Move): Promise<State> {
    if (!byTheRules(() => this.apply(move))) throw skipError(move);
    return this.#state;
  }

  /** Tells whether the move's condition held. */
  apply(move: engine.Move): boolean {
    const { game, logged, skipped } = engine.play(this.#game, [move], Date.now(), this.#deal);
    this.#moves.push(...logged);
    if (logged.length === 0) this.waste();
    this.#adopt(game);
    return skipped.length === 0;
  }

  waste(clicks = 1): void {
    if (!this.isOver) this.#wasted += clicks;
  }

  pause(): Promise<State> {
    return this.#change(engine.pause);
  }

  resume(): Promise<State> {
    return this.#change(engine.resume);
  }

  resign(): Promise<State> {
    return this.#change(engine.resign);
  }

  /** Nothing of a local game is ever unsent. */
  async resend(): Promise<State> {
    return this.#state;
  }

  async hint(): Promise<Solution> {
    byTheRules(() => engine.checkPlayable(this.#game));
    if (!this.#assisted) {
      this.#assisted = true;
      this.#adopt({ ...this.#game });
    }
    return hintFor({ config: this.config, rows: this.#state.rows });
  }

  async refresh(): Promise<State> {
    this.#adopt(this.#game);
    return this.#state;
  }

  async replay(): Promise<Replay> {
    const { layout, moves, gameConfig, resigned, wasted, assisted } = this.toJSON();
    const { status, stats } = this.#state;
    if (!layout || !stats) throw new MinesweeperError("game_not_over", "The game is not over yet.");
    const record = { layout: [...layout], moves: [...moves], wasted };
    return { gameConfig, ...record, status, resigned, stats, assisted };
  }

  async analysis(): Promise<Analysis> {
    return analyse(await this.replay());
  }

  /** Nothing holds a local game but its caller. */
  async delete(): Promise<void> {}

  toJSON(): SavedGame {
    const { minefield, status, updatedAt, elapsedMs } = this.#game;
    return {
      layout: minefield && engine.layoutOf(this.config, minefield),
      moves: [...this.#moves],
      gameConfig: this.config,
      resigned: engine.wasResigned(this.#game) || undefined,
      wasted: this.#wasted,
      assisted: this.#assisted,
      playedAt: new Date(updatedAt).toISOString(),
      label: this.label,
      requestKey: this.id,
      format: FORMAT,
      version: this.#version,
      elapsedMs,
      paused: status === "paused" || undefined,
      seed: this.#seed,
    };
  }

  /** The mines are no secret from this device, so they need no secure source. */
  readonly #deal: engine.Deal = (config, first) => {
    const deal = config.noGuess ? dealNoGuess : engine.dealUniformly;
    return deal(config, first, engine.seededRandom(this.#seed ?? newKey()));
  };

  async #change(rule: (game: engine.Game, now: number) => engine.Game): Promise<State> {
    const game = byTheRules(() => rule(this.#game, Date.now()));
    this.#adopt(game);
    return this.#state;
  }

  #adopt(game: engine.Game): void {
    const isNew = game !== this.#game;
    this.#game = game;
    if (isNew) this.#version++;
    this.#state = this.#stateNow();
    if (isNew) this.tellListeners();
  }

  #stateNow(): State {
    const clicks = this.#moves.length + this.#wasted;
    const view = engine.viewOf({ ...this.#game, clicks }, Date.now());
    const { status, minesLeft, livesLeft, elapsedMs, stats } = view;
    const rows = engine.rowsOf(view);
    const exploded = Array.from(rows.join("").matchAll(/X/g), ({ index }) => index);
    return {
      rows,
      version: this.#version,
      status,
      minesLeft,
      livesLeft,
      elapsedMs,
      ranked: false,
      assisted: this.#assisted,
      exploded: stats || livesLeft !== this.config.lives ? exploded : undefined,
      stats: stats ?? undefined,
    };
  }
}

/** The cells are not saved, since the mines and the moves give them. */
function playedAgain(saved: SavedGame): engine.Game {
  const { layout, gameConfig, moves, elapsedMs } = saved;
  const now = Date.parse(saved.playedAt);
  const laid = layout ? engine.parseLayout(layout) : undefined;
  const misfit = (): never => {
    throw new engine.RuleError("invalid_request", "Its layout, size and moves do not agree.");
  };
  const { width, height, mines } = gameConfig;
  if (laid && (laid.width !== width || laid.height !== height || laid.mines !== mines)) misfit();

  const start = { ...engine.newGame(gameConfig, now), minefield: laid?.minefield ?? null };
  const { game: played, logged } = engine.play(start, moves, now, misfit);
  if (logged.length < moves.length) misfit();
  const game = { ...played, elapsedMs };
  if (saved.resigned) return engine.resign(game, now);
  return saved.paused ? engine.pause(game, now) : game;
}

/** Gives the engine's refusals as the errors that a server's game has. */
function byTheRules<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof engine.RuleError)) throw cause;
    throw new MinesweeperError(cause.code, cause.message, { cause });
  }
}
