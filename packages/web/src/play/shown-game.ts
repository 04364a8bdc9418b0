import type { Rows } from "@minesweeper/board/cells";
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
import { type Game, type GameAction, hasCode, type State, type Unsent } from "@minesweeper/client";
import { type GameConfig, isOver, type Layout, type Move, type Point } from "@minesweeper/engine";
import { batch, computed, type Signal, signal } from "@preact/signals";
import { takesGuests } from "../account.ts";
import { notify, report } from "../notices.ts";
import { questionMarks } from "../preferences.ts";
import { confirmed } from "../ui/dialog.tsx";
import { isLocal } from "./local-games.ts";
import { newGame, newServerGame, startsLocally } from "./new-game.ts";
import { type Sending, send, takeUp, waste } from "./unsent.ts";

/** A board that is no game yet. */
export interface Draft {
  readonly config: GameConfig;
  readonly layout?: Layout;
  readonly moves?: readonly Move[];
  /** With it, a first move that is sent again after a reload finds the game that it has made. */
  readonly requestKey?: string;
}

/** A game as the player sees it: what is confirmed, plus the changes that are on their way. */
export class ShownGame {
  readonly config: GameConfig;
  readonly layout: Layout | undefined;
  readonly requestKey: string;
  /** `null` until the first move creates it. */
  readonly game = signal<Game | null>(null);
  readonly state: Signal<State>;
  /** Whether the server has stopped knowing the game, or this player's right to it. */
  readonly isGone = signal(false);
  /** Whether advice waits for the server to mark the game as assisted. */
  readonly isAwaitingAdvice = signal(false);
  /** The latest chord, with the board as its player saw it. */
  lastChord: { readonly move: Move; readonly rows: Rows } | undefined;
  /** Whether the game had ended before this page opened it. */
  readonly wasOver: boolean;
  readonly #sending = signal<readonly Sending[]>([]);
  #creating: Promise<Game> | undefined;
  #confirmedAt = 0;
  #wastedBeforeGame = 0;

  readonly unanswered = computed(() =>
    this.#sending.value.flatMap(({ change }) => (typeof change === "string" ? [] : [change])),
  );
  /** The latest pause, resume or resignation that is on its way. */
  readonly awaited = computed(() =>
    this.#sending.value.map(({ change }) => change).findLast((one) => typeof one === "string"),
  );

  readonly isOver = computed(() => isOver(this.state.value));
  readonly isDaily = computed(() => this.game.value?.kind === "daily");
  readonly isBlank = computed(() => !this.game.value && this.unanswered.value.length === 0);
  /** Whether it is played on this device, or would be if it began now. */
  readonly isLocal = computed(() =>
    this.game.value ? isLocal(this.game.value.id) : startsLocally.value,
  );

  /** A pause shows as soon as it is asked for, and lasts until the server has given the cells back. */
  readonly pause = computed((): "paused" | "resuming" | undefined => {
    if (this.isOver.value) return undefined;
    if (this.awaited.value === "resume") return "resuming";
    const isPaused = this.awaited.value === "pause" || this.state.value.status === "paused";
    return isPaused ? "paused" : undefined;
  });

  readonly isTicking = computed(() => isTicking(this.state.value));
  readonly isRunning = computed(
    () => this.isTicking.value && !this.pause.value && this.awaited.value !== "resign",
  );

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

  constructor(from: Draft | Game) {
    this.config = from.config;
    this.state = signal(blankState(from.config));
    this.wasOver = "id" in from && from.isOver;
    this.requestKey = ("requestKey" in from && from.requestKey) || randomKey();
    if ("id" in from) {
      this.#creating = Promise.resolve(this.#follow(from));
      for (const sending of takeUp(from)) this.#show(sending);
    } else {
      this.layout = from.layout;
      for (const move of from.moves ?? []) this.#make(move);
    }
  }

  /** A board that is no game yet will be a solo game, which allows all. */
  allows(action: GameAction): boolean {
    return this.game.value?.allows.includes(action) ?? true;
  }

  /** The game's clock, carried on since its last answer. `Date` goes on while a device sleeps. */
  elapsedMs(): number {
    const since = this.isTicking.value ? Math.max(0, Date.now() - this.#confirmedAt) : 0;
    return this.state.value.elapsedMs + since;
  }

  /** The cell that the board must be started at, until it has been. */
  awaitedStart(): Point | undefined {
    return this.pause.value ? undefined : awaitedStart(this.config, this.rows.value);
  }

  act(gesture: Gesture, point: Point): void {
    if (this.awaited.value === "resign") return;
    const move = moveOf(this.rows.value, gesture, point, questionMarks.value);
    if (move?.kind === "chord") this.lastChord = { move, rows: this.rows.value };
    if (!move) this.#waste();
    else if (isOffStart(move, this.awaitedStart())) notify("This board starts at the ringed cell.");
    else this.#make(move);
  }

  async togglePause(): Promise<void> {
    if (this.awaited.value === "resign") return;
    if (this.pause.value === "paused") return this.#make("resume");
    if (this.#refuses("pause") || (!this.isTicking.value && !this.pause.value)) return;
    if (this.#risksDailyRank() && !(await giveUpDailyRank("A pause", "Pause"))) return;
    await this.#make("pause");
  }

  async resign(): Promise<void> {
    const isHidden = ["daily", "challenge", "race"].includes(this.game.value?.kind ?? "");
    const isSure = await confirmed({
      title: "Resign this game?",
      detail: `It ends as a loss, and shows the mines${isHidden ? " once nobody else can play them" : ""}.`,
      yes: "Resign",
    });
    if (isSure) await this.#make("resign");
  }

  /** Whether advice may be shown, which it may once a hint has marked the game as assisted. */
  async assist(): Promise<boolean> {
    const game = this.game.value;
    if (!game || this.#refuses("hint") || !this.isRunning.value) return false;
    if (this.state.value.assisted) return true;
    if (this.#risksDailyRank() && !(await giveUpDailyRank("Advice", "Show"))) return false;
    this.isAwaitingAdvice.value = true;
    const hint = await game.hint().catch((error) => this.#explain(error));
    this.isAwaitingAdvice.value = false;
    return hint !== undefined && this.isRunning.value;
  }

  /** Creates the game on the server, if no move has made one yet. */
  async created(): Promise<Game | undefined> {
    return (this.#creating ?? this.#create(newServerGame)).catch((error) => this.#explain(error));
  }

  #refuses(action: "hint" | "pause"): boolean {
    const isRefused = !this.allows(action) && !this.isOver.value;
    if (isRefused) notify(`This game has no ${action === "hint" ? "hints or odds" : "pauses"}.`);
    return isRefused;
  }

  #risksDailyRank(): boolean {
    return this.isDaily.value && this.state.value.ranked && !this.awaited.value;
  }

  #waste(): void {
    const game = this.game.peek();
    if (game) waste(game);
    else this.#wastedBeforeGame++;
  }

  #make(change: Unsent["change"]): Promise<void> {
    // The first move travels with the request that creates the game.
    const answer =
      this.#creating?.then((game) => send(game, change)) ?? this.#create(newGame, [change as Move]);
    return this.#show({ change, answer });
  }

  async #show(sending: Sending): Promise<void> {
    this.#sending.value = [...this.#sending.peek(), sending];
    await sending.answer.catch((error) => this.#explain(error, sending.change));
    this.#sending.value = this.#sending.peek().filter((other) => other !== sending);
  }

  #create(make: typeof newGame, moves?: readonly Move[]): Promise<Game> {
    const { layout, config, requestKey } = this;
    const settings = layout ? { layout, start: config.start, lives: config.lives } : config;
    this.#creating = make({ ...settings, moves, requestKey }).then(
      (game) => {
        waste(game, this.#wastedBeforeGame);
        return this.#follow(game);
      },
      (error) => {
        this.#creating = undefined;
        throw error;
      },
    );
    return this.#creating;
  }

  #follow(game: Game): Game {
    const confirm = (state: State): void => {
      this.#confirmedAt = Date.now();
      this.state.value = state;
    };
    batch(() => {
      this.game.value = game;
      confirm(game.state);
    });
    game.subscribe(confirm);
    return game;
  }

  #explain(error: unknown, change?: Unsent["change"]): undefined {
    if (hasCode(error, "not_found")) this.isGone.value = true;
    else explain(error, change);
  }
}

function giveUpDailyRank(cause: string, verb: string): Promise<boolean> {
  return confirmed({
    title: "Give up today's ranking?",
    detail: `${cause} keeps this game off the daily leaderboard, and there is one try a day.`,
    yes: `${verb} anyway`,
  });
}

function explain(error: unknown, change?: Unsent["change"]): void {
  // The move was queued behind the end, which the board shows by now.
  if (hasCode(error, "game_over")) return;
  // The page is asking the visitor to sign in.
  if (hasCode(error, "forbidden") && !takesGuests.peek()) return;
  if (hasCode(error, "version_conflict")) {
    notify(
      "The game went on elsewhere while you were cut off, so your last moves were called off.",
    );
  } else if (hasCode(error, "game_paused")) {
    notify("The game was paused elsewhere, so that was called off.");
  } else if (!hasCode(error, "skipped")) report(error);
  else if (typeof change === "object" && change.kind === "chord") {
    notify("Your chord was called off, because the flags around it had changed.");
  } else
    notify("Someone else made the first click, so yours was called off: it was no longer safe.");
}

/** `crypto.randomUUID` is missing on a page that is served without HTTPS. */
function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) =>
    part.toString(16).padStart(8, "0"),
  ).join("");
}
