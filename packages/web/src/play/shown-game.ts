import { count, type Rows } from "@minesweeper/board/cells";
import type { Gesture } from "@minesweeper/board/gesture";
import {
  awaitedStart,
  blankState,
  isOffStart,
  isTicking,
  minesLeftOf,
  moveOf,
  rowsSeen,
} from "@minesweeper/board/moves";
import { type Game, hasCode, type State } from "@minesweeper/client";
import {
  cellCount,
  type GameConfig,
  isOver,
  type Layout,
  type Move,
  type Point,
} from "@minesweeper/engine";
import { computed, type Signal, signal } from "@preact/signals";
import { isDaily } from "../daily.ts";
import { notify, report } from "../notices.ts";
import { questionMarks } from "../preferences.ts";
import { recentGame, recentGames, rememberGame } from "../recent-games.ts";
import { server, username } from "../server.ts";
import { confirmed } from "../ui/dialog.tsx";
import { CALLED_OFF, keepUnsent, takeUnsent } from "./unsent.ts";

/** A board that the server does not know yet. */
export interface Draft {
  readonly config: GameConfig;
  readonly layout?: Layout;
  readonly moves?: readonly Move[];
}

/** A game as the player sees it: what the server has confirmed, plus the moves on their way there. */
export class ShownGame {
  readonly config: GameConfig;
  readonly layout: Layout | undefined;
  /** `null` until the first move creates it. */
  readonly game = signal<Game | null>(null);
  readonly state: Signal<State>;
  readonly unanswered = signal<readonly Move[]>([]);
  /** Whether someone else seems to be playing too. */
  readonly isShared = signal(false);
  /** Whether the server has stopped knowing the game, or this player's right to it. */
  readonly isGone = signal(false);
  /** The latest chord, with the board as its player saw it. */
  lastChord: { readonly move: Move; readonly rows: Rows } | undefined;
  isFromLink: boolean | undefined;
  #owner: string | undefined;
  /** Whether the game had ended before this page opened it. */
  readonly wasOver: boolean;
  readonly #pauseUnderWay = signal<{ readonly pause: boolean } | null>(null);
  /** The way back to a room's game is its room, so it is not listed among the recent ones. */
  readonly #isInRoom: boolean;
  #creating: Promise<Game> | undefined;
  #confirmedAt = 0;
  #underWay = 0;
  #wastedBeforeGame = 0;
  #versionAtLastAnswer = 1;
  #sentSinceThen = 0;

  readonly isOver = computed(() => isOver(this.state.value));
  readonly isDaily = computed(() => isDaily(this.config, this.state.value.unrankedReason));
  readonly isBlank = computed(() => !this.game.value && this.unanswered.value.length === 0);

  /** A pause shows as soon as it is asked for, and lasts until the server has given the cells back. */
  readonly pause = computed((): "paused" | "resuming" | undefined => {
    const underWay = this.#pauseUnderWay.value;
    if (underWay && !this.isOver.value) return underWay.pause ? "paused" : "resuming";
    return this.state.value.status === "paused" ? "paused" : undefined;
  });

  readonly isTicking = computed(() => isTicking(this.state.value));
  readonly isRunning = computed(() => this.isTicking.value && !this.pause.value);

  readonly rows = computed(
    (): Rows =>
      this.pause.value
        ? blankState(this.config).rows
        : rowsSeen(this.state.value, this.unanswered.value),
  );

  readonly minesLeft = computed(() =>
    this.pause.value
      ? this.state.value.minesLeft
      : minesLeftOf(this.config, this.state.value, this.rows.value),
  );

  constructor(from: Draft | Game, { isInRoom = false } = {}) {
    this.#isInRoom = isInRoom;
    this.config = from.config;
    this.state = signal(blankState(from.config));
    if ("id" in from) {
      this.wasOver = from.isOver;
      this.#creating = Promise.resolve(this.#follow(from));
    } else {
      this.wasOver = false;
      this.layout = from.layout;
    }
    for (const move of "id" in from ? takeUnsent(from) : (from.moves ?? [])) this.#play(move);
  }

  /** The name of the player whose game it is, which signing in or a rename can change. */
  get owner(): string | undefined {
    return recentGame(this.game.peek()?.id ?? "")?.owner ?? this.#owner;
  }

  /** The server's clock, carried on since its last answer. `Date` goes on while a device sleeps. */
  elapsedMs(): number {
    const since = this.isTicking.value ? Math.max(0, Date.now() - this.#confirmedAt) : 0;
    return this.state.value.elapsedMs + since;
  }

  /** The cell that the board must be started at, until it has been. */
  awaitedStart(): Point | undefined {
    return this.pause.value ? undefined : awaitedStart(this.config, this.rows.value);
  }

  act(gesture: Gesture, point: Point): void {
    const move = moveOf(this.rows.value, gesture, point, questionMarks.value);
    if (move?.kind === "chord") this.lastChord = { move, rows: this.rows.value };
    if (!move) this.#waste();
    else if (isOffStart(move, this.awaitedStart())) notify("This board starts at the ringed cell.");
    else this.#play(move);
  }

  async togglePause(): Promise<void> {
    if (this.#refusesInChallenge()) return;
    const pause = this.pause.value !== "paused";
    if (pause && !this.isTicking.value && !this.pause.value) return;
    if (pause && this.#risksDailyRank() && !(await giveUpDailyRank("A pause", "Pause"))) return;
    const underWay = { pause };
    this.#pauseUnderWay.value = underWay;
    await this.#send((game) => (pause ? game.pause() : game.resume()));
    if (this.#pauseUnderWay.value === underWay) this.#pauseUnderWay.value = null;
  }

  async resign(): Promise<void> {
    const isHidden = this.isDaily.value || this.game.value?.challenge || this.#isInRoom;
    const isSure = await confirmed({
      title: "Resign this game?",
      detail: `It ends as a loss, and shows the mines${isHidden ? " once nobody else can play them" : ""}.`,
      yes: "Resign",
    });
    if (isSure) await this.#send((game) => game.resign());
  }

  /** Whether advice may be shown, which it may once a hint has marked the game as assisted. */
  async assist(): Promise<boolean> {
    if (this.#refusesInChallenge() || !this.isRunning.value) return false;
    if (this.state.value.assisted) return true;
    if (this.#risksDailyRank() && !(await giveUpDailyRank("Advice", "Show"))) return false;
    return (await this.#send((game) => game.hint())) !== undefined && this.isRunning.value;
  }

  /** Creates the game if no move has yet. */
  created(): Promise<Game | undefined> {
    return this.#send(async (game) => game);
  }

  /** Fetches what was played elsewhere. */
  async refresh(): Promise<void> {
    const game = this.game.value;
    if (!game || this.#underWay > 0) return;
    try {
      const { version } = await game.refresh();
      if (this.#underWay === 0) this.#noteAnswer(version);
    } catch (error) {
      if (hasCode(error, "not_found")) this.isGone.value = true;
    }
  }

  /** Puts the game first among the recent ones. */
  #remember(): void {
    const { id: gameId, challenge } = this.game.peek() ?? {};
    if (!gameId || this.#isInRoom) return;
    const { status, rows, elapsedMs, unrankedReason } = this.state.peek();
    const { config: gameConfig, owner } = this;
    // A paused game shows no cells to count.
    const progress =
      status === "paused"
        ? (recentGames.peek().find((game) => game.gameId === gameId)?.progress ?? 0)
        : count(rows, /\d/) / (cellCount(gameConfig) - gameConfig.mines);
    const updatedAt = new Date().toISOString();
    const { isFromLink } = this;
    rememberGame({
      gameId,
      challenge,
      unrankedReason,
      gameConfig,
      status,
      progress,
      elapsedMs,
      updatedAt,
      owner,
      isFromLink,
    });
  }

  #refusesInChallenge(): boolean {
    const isRefused = this.game.value?.challenge !== undefined && !this.isOver.value;
    if (isRefused) notify("A challenge has no hints, odds or pauses.");
    return isRefused;
  }

  #risksDailyRank(): boolean {
    return this.isDaily.value && this.state.value.ranked && !this.#pauseUnderWay.value;
  }

  #waste(): void {
    const game = this.game.peek();
    if (game) {
      game.waste();
      keepUnsent(game);
    } else this.#wastedBeforeGame++;
  }

  async #play(move: Move): Promise<void> {
    this.unanswered.value = [...this.unanswered.peek(), move];
    // The first move travels with the request that creates the game.
    const isFirst = !this.#creating;
    if (isFirst) this.#create([move]);
    await this.#send(async (game) => {
      if (isFirst) return;
      const played = game.play(move);
      keepUnsent(game);
      await played.finally(() => keepUnsent(game));
    }, move);
    this.unanswered.value = this.unanswered.value.filter((other) => other !== move);
  }

  async #send<Answer>(
    request: (game: Game) => Promise<Answer>,
    move?: Move,
  ): Promise<Answer | undefined> {
    this.#underWay++;
    this.#sentSinceThen++;
    try {
      return await request(await (this.#creating ?? this.#create()));
    } catch (error) {
      if (hasCode(error, "not_found")) this.isGone.value = true;
      else explain(error, move);
      return undefined;
    } finally {
      this.#underWay--;
      if (this.#underWay === 0) this.#noteAnswer(this.game.value?.state.version ?? 1);
    }
  }

  /** Versions beyond those that the requests themselves can have added are someone else's. */
  #noteAnswer(version: number): void {
    if (version > this.#versionAtLastAnswer + this.#sentSinceThen) this.isShared.value = true;
    this.#sentSinceThen = 0;
    this.#versionAtLastAnswer = version;
  }

  #create(moves?: readonly Move[]): Promise<Game> {
    const { layout, config } = this;
    const settings = layout ? { layout, start: config.start, lives: config.lives } : config;
    this.#creating = server.createGame({ ...settings, moves }).then(
      (game) => {
        game.waste(this.#wastedBeforeGame);
        return this.#follow(game, true);
      },
      (error) => {
        this.#creating = undefined;
        throw error;
      },
    );
    return this.#creating;
  }

  #follow(game: Game, isCreated = false): Game {
    const confirm = (state: State): void => {
      this.#confirmedAt = Date.now();
      this.state.value = state;
      this.#remember();
    };
    const known = recentGame(game.id);
    // No answer names the owner, so a game that is new here is judged by why it does not rank.
    const seemsOwned = isCreated || game.state.unrankedReason !== "guest";
    this.#owner = known?.owner ?? (seemsOwned ? username.peek() : undefined);
    this.isFromLink = known ? known.isFromLink : !isCreated && !this.#owner;
    this.#versionAtLastAnswer = game.state.version;
    this.game.value = game;
    confirm(game.state);
    game.subscribe(confirm);
    return game;
  }
}

function giveUpDailyRank(cause: string, verb: string): Promise<boolean> {
  return confirmed({
    title: "Give up today's ranking?",
    detail: `${cause} keeps this game off the daily leaderboard, and there is one try a day.`,
    yes: `${verb} anyway`,
  });
}

function explain(error: unknown, move?: Move): void {
  // The move was queued behind the end, which the board shows by now.
  if (hasCode(error, "game_over")) return;
  if (hasCode(error, "version_conflict")) notify(CALLED_OFF);
  else if (hasCode(error, "game_paused")) {
    notify("The game was paused elsewhere, so that was called off.");
  } else if (!hasCode(error, "skipped")) report(error);
  else if (move?.kind === "chord") {
    notify("Your chord was called off, because the flags around it had changed.");
  } else
    notify("Someone else made the first click, so yours was called off: it was no longer safe.");
}
