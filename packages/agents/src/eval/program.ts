// An agent that is another program: it reads a line of JSON for each turn, and writes one.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fieldErrorsOf } from "@minesweeper/contract";
import * as v from "valibot";
import { excerpt, Stop, withoutKey } from "../stop.ts";
import { type Agent, type Answer, MoveFields, type Reading, type Turn } from "./agent.ts";

const KEPT_OUTPUT = 8000;
const LONGEST_LINE = 1_000_000;
/** For a program to say its last words, or to end once its input has. */
const GRACE_MS = 1000;

export function programAgent(command: string, turnMs: number, signal: AbortSignal): Agent {
  let program: Program | undefined;
  return {
    settings: { command: withoutKey(command) },
    playerOf: () => (turn) => {
      program ??= new Program(command, turnMs, signal);
      return program.answer(turn);
    },
    close: async () => program?.close(),
  };
}

class Program {
  readonly #child;
  readonly #lines: AsyncIterator<string>;
  readonly #turnMs: number;
  readonly #signal: AbortSignal;
  /** Says how it ended. */
  readonly #ended: Promise<string>;
  #output = "";
  #hasWarned = false;
  #interrupt = (_: unknown): void => {};

  constructor(command: string, turnMs: number, signal: AbortSignal) {
    this.#turnMs = turnMs;
    this.#signal = signal;
    // In a group of its own, so that it can be ended along with the shell that starts it.
    const child = spawn(command, { shell: true, detached: process.platform !== "win32" });
    this.#child = child;
    this.#ended = new Promise((resolve) => {
      child.on("error", ({ message }) => resolve(`could not be started (${message})`));
      child.on("close", (code, by) =>
        resolve(by ? `was ended by ${by}` : `exited with code ${code}`),
      );
    });
    // A broken pipe shows as the end of its output.
    child.stdin.on("error", () => {});
    this.#lines = createInterface({ input: child.stdout, crlfDelay: Infinity })[
      Symbol.asyncIterator
    ]();

    let unbroken = 0;
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      unbroken = text.includes("\n") ? 0 : unbroken + text.length;
      if (unbroken > LONGEST_LINE) this.#interrupt(this.#failure("prints without ending its line"));
    });
    for (const stream of [child.stdout, child.stderr.setEncoding("utf8")]) {
      stream.on("data", (text) => {
        this.#output = (this.#output + text).slice(-KEPT_OUTPUT);
      });
    }
    signal.addEventListener("abort", () => this.#interrupt(signal.reason));
  }

  async answer({ board, mines, rows, error }: Turn): Promise<Answer> {
    this.#signal.throwIfAborted();
    this.#child.stdin.write(`${JSON.stringify({ board, mines, rows, error })}\n`);
    const line = await this.#nextLine();
    const reading = readLine(line);
    if ("move" in reading) return reading;
    if (!this.#hasWarned) {
      const advice = "It counts as an invalid move. Print anything else to standard error.";
      console.error(
        `The command printed a line that is no move. ${reading.error} ${advice}\n${excerpt(line)}`,
      );
    }
    this.#hasWarned = true;
    return { ...reading, reply: excerpt(line) };
  }

  #nextLine(): Promise<string> {
    const silence = `gave no move within ${this.#turnMs / 1000} s. Does it end its line, and flush it?`;
    const timer = setTimeout(() => this.#interrupt(this.#failure(silence)), this.#turnMs);
    return new Promise<string>((resolve, reject) => {
      this.#interrupt = reject;
      this.#readLine().then(resolve, reject);
    }).finally(() => clearTimeout(timer));
  }

  async #readLine(): Promise<string> {
    for (let next = await this.#lines.next(); !next.done; next = await this.#lines.next()) {
      if (next.value.trim() !== "") return next.value.trim();
    }
    const how = await Promise.race([
      this.#ended,
      sleep(GRACE_MS, "closed its output", { ref: false }),
    ]);
    throw this.#failure(`${how} before it gave a move`);
  }

  #failure(what: string): Stop {
    const output = excerpt(this.#output);
    const last = output ? `Its last output:\n${output}` : "It has printed nothing.";
    return new Stop(`The command ${what}${what.endsWith("?") ? "" : "."} ${last}`);
  }

  async close(): Promise<void> {
    const child = this.#child;
    child.stdin.end();
    await Promise.race([this.#ended, sleep(GRACE_MS, "", { ref: false })]);
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group has ended by itself, or the system has no groups.
      child.kill("SIGKILL");
    }
    child.stdout.destroy();
    child.stderr.destroy();
  }
}

function readLine(line: string): Reading {
  const example = 'Write one line such as {"kind": "reveal", "x": 0, "y": 0}.';
  try {
    const { success, output, issues } = v.safeParse(MoveFields, JSON.parse(line));
    if (success) return { move: output };
    return { error: withoutKey(`${fieldErrorsOf(issues)[0]?.sentence} ${example}`) };
  } catch {
    return { error: `The line is not JSON. ${example}` };
  }
}
