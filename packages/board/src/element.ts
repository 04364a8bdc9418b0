import type { Game, Move, Point, Stats } from "@minesweeper/client";
import { isOver } from "@minesweeper/engine";
import { choiceOf, GAME_ATTRIBUTES, switchOf } from "./attributes.ts";
import { Frame } from "./frame.ts";
import type { Gesture } from "./gesture.ts";
import { awaitedStart, isOffStart, isTicking, minesLeftOf, moveOf, rowsSeen } from "./moves.ts";
import { Play } from "./play.ts";
import { type Draft, type Level, sourceOf, tryOf } from "./source.ts";
import { BOARD_WORDS, FRAME_WORDS, fill, type Strings } from "./strings.ts";

export interface Finish {
  readonly status: "won" | "lost";
  readonly elapsedMs: number;
  /** A loss on a board that others still play has none. */
  readonly stats: Stats | undefined;
}

export interface BoardEvents extends HTMLElementEventMap {
  move: CustomEvent<Move>;
  finish: CustomEvent<Finish>;
}

type Trouble = "failed" | "wrongAttribute" | "lastTry";

const ENGLISH: Strings = { ...BOARD_WORDS, ...FRAME_WORDS };
const CONTROLS = ["question-marks", "no-click-chord"];

/** A server that renders the host's page has no `HTMLElement`, and must still load this. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: it only gives the events their types.
export class MinesweeperBoard extends Base {
  static readonly observedAttributes = [...GAME_ATTRIBUTES, ...CONTROLS];

  readonly #frame = new Frame(this.attachShadow({ mode: "open" }), {
    newGame: () => this.#restart(),
    resume: () => this.#play?.attempt(() => (this.game as Game).resume()),
  });
  #play: Play | undefined;
  /** Whether the attributes call for another game than the one on show. */
  #isStale = true;
  /** The challenge's board that the game on show is on. */
  #level: Level | undefined;
  /** A challenge's board, or the next try at it, that is still being fetched. */
  #opening: Promise<void> | undefined;
  #token: string | undefined;
  #strings: Strings = ENGLISH;
  #trouble: { readonly words: Trouble; readonly reason: string } | undefined;
  #isWaiting = false;
  #tick: number | undefined;

  /** On a server, it is `null` until the first move or `newGame()`. */
  get game(): Game | null {
    if (this.#isStale) this.#choose();
    return this.#play?.game ?? null;
  }

  set game(game: Game | null | undefined) {
    if (game && game === this.#play?.game) return;
    if (!game) this.#chooseSoon();
    else {
      this.#show(game);
      // Its state may be old, and with it its clock.
      if (!game.isOver) this.#play?.attempt(() => game.refresh());
    }
  }

  /** The player's, for `server`. */
  get token(): string | undefined {
    return this.#token;
  }

  set token(token: string | null | undefined) {
    if ((token || undefined) === this.#token) return;
    this.#token = token || undefined;
    if (!this.hasAttribute("server")) return;
    // A renewed token still opens the game on show. If the new one does not, another game is chosen.
    const play = this.#play;
    if (!play?.game) this.#chooseSoon();
    else play.game.refresh().catch(() => play === this.#play && this.#choose());
  }

  get strings(): Strings {
    return this.#strings;
  }

  /** Those that are left out stay in English. */
  set strings(strings: Partial<Strings> | null | undefined) {
    this.#strings = { ...ENGLISH, ...strings };
    this.#draw();
  }

  /** Starts the game that the attributes describe. It gives `null` if that fails, and shows why. */
  async newGame(): Promise<Game | null> {
    this.#restart();
    if (this.#opening) await this.#opening;
    if (this.#trouble) return null;
    const play = this.#play;
    await play?.attempt(async () => (await play.begin()).state);
    return play?.game ?? null;
  }

  connectedCallback(): void {
    // A property that was set before this script loaded hides the accessor.
    for (const name of ["token", "strings", "game"] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#isStale) this.#choose();
    else this.#draw();
  }

  disconnectedCallback(): void {
    clearTimeout(this.#tick);
    this.#frame.stop();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (CONTROLS.includes(name) && !this.#trouble) this.#draw();
    else this.#chooseSoon();
  }

  /** Attributes change one at a time, and may not fit together in between. */
  #chooseSoon(): void {
    this.#isStale = true;
    queueMicrotask(() => this.#isStale && this.isConnected && this.#choose());
  }

  #restart(): void {
    if (this.#isStale || !this.#level) this.#choose();
    else if (!this.#opening) this.#tryAgain(this.#level);
  }

  /** Tries are counted, so one that has not been touched is never given up. */
  #tryAgain(level: Level): void {
    const game = this.#play?.game;
    this.#trouble = undefined;
    if (!game || (game.state.status === "new" && game.pending.length === 0)) this.#draw();
    else if (tryOf(game) < level.tries) this.#await(level.after(game));
    else this.#complain("lastTry");
  }

  #choose(): void {
    try {
      for (const name of CONTROLS) switchOf(this, name);
      const source = sourceOf(choiceOf(this), {
        token: () => this.#token,
        onWaiting: (isWaiting) => {
          this.#isWaiting = isWaiting;
          this.#draw();
        },
      });
      this.#show(source instanceof Promise ? undefined : source);
      if (source instanceof Promise) this.#await(source);
    } catch (error) {
      this.#show(undefined);
      this.#complain("wrongAttribute", error);
    }
  }

  #await(source: Promise<Level>): void {
    const opening: Promise<void> = source.then(
      (level) => void (this.#opening === opening && this.#show(level.latest, level)),
      (error) => {
        if (this.#opening !== opening) return;
        this.#opening = undefined;
        this.#complain("failed", error);
      },
    );
    this.#opening = opening;
  }

  #show(from: Game | Draft | undefined, level?: Level): void {
    this.#play?.leave();
    this.#level = level;
    this.#isStale = false;
    this.#isWaiting = false;
    this.#opening = undefined;
    this.#trouble = undefined;
    this.#play =
      from &&
      new Play(from, {
        onChange: () => this.#draw(),
        onFinish: ({ status, elapsedMs, stats }) =>
          this.#tell("finish", { status, elapsedMs, stats }),
        onError: (error) => this.#complain("failed", error),
      });
    this.#draw();
  }

  #act(play: Play, gesture: Gesture, point: Point): void {
    const rows = rowsSeen(play.state, play.unanswered);
    const move = moveOf(rows, gesture, point, this.#isOn("question-marks"));
    this.#trouble = undefined;
    if (!move) play.game?.waste();
    else if (!isOffStart(move, awaitedStart(play.config, rows))) {
      play.move(move);
      this.#tell("move", move);
    }
    this.#draw();
  }

  #isOn(name: string): boolean {
    return this.hasAttribute(name) && this.getAttribute(name) !== "false";
  }

  #tell(type: "move" | "finish", detail: object): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #complain(words: Trouble, error?: unknown): void {
    this.#trouble = { words, reason: (error as Error | undefined)?.message ?? "" };
    this.#draw();
  }

  #draw(): void {
    clearTimeout(this.#tick);
    if (!this.isConnected) return;
    const [play, strings, trouble] = [this.#play, this.#strings, this.#trouble];
    const complaint = trouble && fill(strings[trouble.words], trouble);
    const waiting = this.#isWaiting ? strings.reconnecting : undefined;
    if (!play) {
      this.#frame.set({ strings, complaint, remark: waiting });
      return;
    }

    const { state, config } = play;
    const { status, livesLeft } = state;
    const rows = rowsSeen(state, play.unanswered);
    const isOn = !isOver(state) && status !== "paused";
    const start = isOn ? awaitedStart(config, rows) : undefined;
    const elapsedMs = play.elapsedMs(isTicking(state));
    const remarks = [
      waiting,
      (status === "won" || status === "lost") && strings[status],
      start && strings.startAtRing,
      livesLeft && fill(strings.livesLeft, { count: livesLeft }),
    ];
    const { tries = 1 } = this.#level ?? {};
    const attempt = play.game?.challenge?.practice
      ? strings.practice
      : tries > 1 && fill(strings.try, { count: tryOf(play.game), tries });
    this.#frame.set({
      strings,
      complaint,
      remark: [attempt, remarks.find(Boolean)].filter(Boolean).join(" "),
      game: { status, elapsedMs, minesLeft: minesLeftOf(config, state, rows) },
      board: {
        rows,
        tags: start && [{ ...start, kind: "target", spoken: strings.start }],
        clickChords: !this.#isOn("no-click-chord"),
        onGesture: isOn ? (gesture, point) => this.#act(play, gesture, point) : undefined,
      },
    });
    if (isTicking(state)) this.#tick = setTimeout(() => this.#draw(), 1000 - (elapsedMs % 1000));
  }
}

export interface MinesweeperBoard {
  addEventListener<Type extends keyof BoardEvents>(
    type: Type,
    listener: (this: MinesweeperBoard, event: BoardEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...args: Parameters<HTMLElement["addEventListener"]>): void;
}
