import type { Status } from "@minesweeper/client";
import { sizeOf } from "./cells.ts";
import { addStyles, make, setAttributes, setText } from "./dom.ts";
import { DoubleClicks } from "./double-click.ts";
import { icon } from "./icons.ts";
import { plainKey } from "./keyboard.ts";
import { clockFace, type Strings } from "./strings.ts";
import { BoardView, type Shown } from "./view.ts";

interface Framed {
  readonly strings: Strings;
  readonly remark?: string;
  readonly complaint?: string;
  /** Without `game` and `board`, only the words are shown. */
  readonly game?: {
    readonly status: Status;
    readonly minesLeft: number;
    readonly elapsedMs: number;
  };
  readonly board?: Shown;
}

interface Actions {
  newGame(): void;
  resume(): void;
}

/** What the element has around its board: the counter, the face, the clock and a line of words. */
export class Frame {
  readonly #mines = make("span", { role: "status" });
  readonly #flag = make("button", { type: "button", class: "flag" }, icon("flag"));
  readonly #face = make("button", { type: "button", class: "face" });
  readonly #clock = make("span", { role: "timer" });
  readonly #resume = make("button", { type: "button", class: "resume" });
  readonly #remark = make("p", { role: "status" });
  readonly #complaint = make("p", { role: "alert" });
  readonly #element = make("div", { class: "frame" });
  readonly #view: BoardView;
  #framed: Framed | undefined;
  #flagMode = false;
  #isZoomed = false;

  constructor(root: ShadowRoot, actions: Actions) {
    const field = make("div", { class: "field" });
    const left = make("div", {}, this.#flag, this.#mines);
    const right = make("div", {}, this.#clock, icon("clock"));
    this.#view = new BoardView(root, new DoubleClicks(field));
    field.append(this.#view.element, this.#resume);
    const gauges = make("div", { class: "gauges" }, left, this.#face, right);
    this.#element.append(gauges, field, this.#remark, this.#complaint);
    addStyles(root, FRAME_CSS);
    root.append(this.#element);

    this.#face.addEventListener("click", () => actions.newGame());
    this.#resume.addEventListener("click", () => {
      actions.resume();
      this.#view.focus();
    });
    this.#flag.addEventListener("click", () => {
      this.#flagMode = !this.#flagMode;
      this.#redraw();
    });
    this.#element.addEventListener("keydown", (event) => {
      const key = plainKey(event);
      if (event.repeat || !["n", "f2", "z"].includes(key)) return;
      event.stopPropagation();
      if (key === "z") this.#zoom(!this.#isZoomed);
      else actions.newGame();
    });
  }

  set(framed: Framed): void {
    const { strings, remark = "", complaint = "", game, board } = framed;
    const face = game?.status === "won" || game?.status === "lost" ? game.status : "smile";
    this.#framed = framed;
    setText(this.#remark, remark);
    setText(this.#complaint, complaint);
    setAttributes(this.#element, { "data-status": game?.status });
    if (!game || !board) return;

    setText(this.#mines, String(game.minesLeft));
    setText(this.#clock, clockFace(game.elapsedMs));
    setText(this.#resume, strings.resume);
    setAttributes(this.#mines, { "aria-label": strings.minesLeft });
    setAttributes(this.#clock, { "aria-label": strings.time });
    const { flagMode, newGame } = strings;
    setAttributes(this.#flag, {
      "aria-label": flagMode,
      title: flagMode,
      "aria-pressed": this.#flagMode,
    });
    if (this.#face.dataset.face !== face) this.#face.replaceChildren(icon(face));
    setAttributes(this.#face, { "aria-label": newGame, title: newGame, "data-face": face });

    const { width, height } = sizeOf(board.rows);
    this.#element.style.setProperty("--columns", String(width));
    this.#element.style.setProperty("--rows", String(height));
    this.#view.set({
      ...board,
      strings,
      flagMode: this.#flagMode,
      fitsHeight: true,
      isZoomed: this.#isZoomed,
      onZoom: (isZoomed) => this.#zoom(isZoomed),
    });
  }

  stop(): void {
    this.#view.stop();
  }

  #zoom(isZoomed: boolean): void {
    this.#isZoomed = isZoomed;
    this.#redraw();
  }

  #redraw(): void {
    if (this.#framed) this.set(this.#framed);
  }
}
