// `minesweeper eval`: its flags, and the run that they ask for.
import { setMaxListeners } from "node:events";
import { closeSync, openSync } from "node:fs";
import { constants } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { integer, isObject, looseFields, oneOf, optional } from "@minesweeper/contract";
import { boardFields } from "@minesweeper/contract/board";
import { gameFields } from "@minesweeper/contract/games";
import { checked, parseJson, readFlags, readText, webAddress } from "../input.ts";
import { summaryOf } from "../report/summary.ts";
import { reportText } from "../report/text.ts";
import { addResult, openRun, type Result } from "../run-file.ts";
import { Stop } from "../stop.ts";
import type { Agent } from "./agent.ts";
import { type Board, type Boards, levelBoards, seededBoards } from "./boards.ts";
import { builtInAgent, STRATEGIES } from "./built-in.ts";
import { modelAgent } from "./model.ts";
import { playBoard } from "./play.ts";
import { programAgent } from "./program.ts";

const HELP = `Has an agent play boards, and scores each move. The same command goes on with a stopped run.

Usage: minesweeper eval --out <file> <agent> [boards] [options]

The agent is one of:
  --agent <name>        random, simple or solver
  --command <line>      A program that reads {board, mines, rows} and writes {kind, x, y}, a line each
  --model <name>        With --base-url <url>: an OpenAI-compatible endpoint. Its key is OPENAI_API_KEY.

The boards:
  --preset <name>       beginner (the default), intermediate or expert; or --width, --height and --mines
  --no-guess            Only boards that logic can finish
  --difficulty <grade>  Only those that take easy, medium or hard logic
  --first-click <rule>  opening (the default) or safe
  --start <x,y>         The cell that is opened for the agent (default: the centre)
  --lives <number>      Default 1
  --boards <number>     Default 100, or all levels
  --seed <text>         Default "0"
  --levels <file>       In place of a size and a seed: the JSON of GET /challenge/{id}/boards

Options:
  --turn-seconds <n>    The limit for one answer (default 60 for a command, and 600 for a model)
  --jobs <number>       How many boards a model plays at once (default 1)
  --retries <number>    How often a failed request is sent again (default 6)
  --prompt <file>       In place of the standard prompt
  --params <json>       Further fields of each request, such as '{"temperature": 0}'`;

const text = { type: "string" } as const;
const OPTIONS = {
  out: text,
  agent: text,
  command: text,
  model: text,
  "base-url": text,
  preset: text,
  width: text,
  height: text,
  mines: text,
  "no-guess": { type: "boolean" },
  difficulty: text,
  "first-click": text,
  start: text,
  lives: text,
  boards: text,
  seed: text,
  levels: text,
  "turn-seconds": text,
  jobs: text,
  retries: text,
  prompt: text,
  params: text,
  help: { type: "boolean", short: "h" },
} as const;
type Flags = ReturnType<typeof readFlags<{ options: typeof OPTIONS }>>["values"];

const Counts = looseFields({
  boards: optional(integer({ min: 1, max: 1_000_000 })),
  jobs: optional(integer({ min: 1, max: 256 })),
  retries: optional(integer({ min: 0, max: 1000 })),
  agent: optional(oneOf(Object.keys(STRATEGIES) as (keyof typeof STRATEGIES)[])),
});
const Choice = looseFields({
  ...boardFields,
  firstClick: gameFields.firstClick,
  start: gameFields.start,
});

const SIZE = ["preset", "width", "height", "mines"] as const;
const DEALING = [...SIZE, "no-guess", "difficulty", "first-click", "start"] as const;
const FOR_A_MODEL = ["base-url", "prompt", "params"] as const;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const DEFAULT_SEED = "0";
const MOST_TURN_SECONDS = 86_400;

export async function evaluate(args: string[], release: string): Promise<void> {
  const flags = readFlags("eval", { args, options: OPTIONS }).values;
  if (flags.help) return console.log(HELP);
  const { out } = flags;
  const { jobs = 1 } = checked(Counts, flags, "--");
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const agent = agentOf(flags, stopping.signal);
  const boards = boardsOf(flags, release);
  if (!out) throw new Stop("--out must name the file for the results, such as run.jsonl.");

  const settings = { ...boards.settings, ...agent.settings };
  const results = [...openRun(out, settings, { release, startedAt: new Date() })];
  const finished = new Set(results.map(({ board }) => board));
  const left = boards.list.filter(({ board }) => !finished.has(board));
  const progress = progressOf(results, boards.list.length);
  if (results.length > 0) console.error(`${out} has ${results.length} of the boards already.`);

  const descriptor = openSync(out, "a");
  await playAll(left, agent, agent.playsInParallel ? jobs : 1, stopping, (result) => {
    addResult(descriptor, result);
    results.push(result);
    progress(result);
  });
  closeSync(descriptor);
  const { aborted, reason } = stopping.signal;
  if (!aborted) return console.log(reportText([summaryOf(out, { settings, results })], []));
  if (!(reason instanceof Stop)) throw reason;
  const kept = `${out} has ${results.length} of ${boards.list.length} boards. The same command goes on from there.`;
  throw new Stop(`${reason.message}\n${kept}`, reason.exitCode);
}

/** The first failure or signal stops all, and is left as the reason of `stopping`. */
async function playAll(
  boards: readonly Board[],
  agent: Agent,
  jobs: number,
  stopping: AbortController,
  onResult: (result: Result) => void,
): Promise<void> {
  const queue = boards.values();
  async function work(): Promise<void> {
    for (const board of queue) {
      // A built-in agent never waits, so this is where a signal gets in.
      await nextTurn();
      if (stopping.signal.aborted) return;
      onResult(await playBoard(board, agent.playerOf(board.board)));
    }
  }
  const interrupt = (signal: NodeJS.Signals): void =>
    stopping.abort(new Stop("Stopped.", 128 + constants.signals[signal]));

  for (const signal of SIGNALS) process.on(signal, interrupt);
  await Promise.all(
    Array.from({ length: jobs }, () => work().catch((error) => stopping.abort(error))),
  );
  await agent.close?.();
  for (const signal of SIGNALS) process.off(signal, interrupt);
}

/** A line on standard error for a finished board, at most once a second. */
function progressOf(earlier: readonly Result[], total: number): (result: Result) => void {
  let done = earlier.length;
  let won = earlier.filter(({ status }) => status === "won").length;
  let shownAt = -Infinity;
  return ({ status }) => {
    done++;
    if (status === "won") won++;
    if (done < total && performance.now() - shownAt < 1000) return;
    shownAt = performance.now();
    console.error(`${done}/${total} boards, ${won} won`);
  };
}

function agentOf(flags: Flags, signal: AbortSignal): Agent {
  const { command, model, "base-url": baseUrl, seed = DEFAULT_SEED } = flags;
  const { agent, retries = 6 } = checked(Counts, flags, "--");
  if ([agent, command, model].filter(Boolean).length !== 1) {
    throw new Stop("Give one of --agent, --command and --model. See minesweeper eval --help.");
  }
  if (!model) refuseBeside(flags, agent ? "agent" : "command", FOR_A_MODEL);
  if (agent) return builtInAgent(agent, seed);

  const turnSeconds = Number(flags["turn-seconds"] ?? (model ? 600 : 60));
  if (!(turnSeconds > 0 && turnSeconds <= MOST_TURN_SECONDS)) {
    throw new Stop(`--turn-seconds must be a number above 0, up to ${MOST_TURN_SECONDS}.`);
  }
  const turnMs = turnSeconds * 1000;
  if (!model) return programAgent(command as string, turnMs, signal);

  if (!baseUrl)
    throw new Stop("--model needs the --base-url of its endpoint. There is no default.");
  const params = flags.params === undefined ? undefined : parseJson(flags.params, "--params");
  if (params !== undefined && !isObject(params)) throw new Stop("--params must be a JSON object.");
  const prompt = flags.prompt && readText(flags.prompt).replace(/\r\n?/g, "\n").trim();
  if (prompt === "") throw new Stop("--prompt must name a file with some text in it.");
  return modelAgent({
    model,
    baseUrl: webAddress("--base-url", baseUrl),
    prompt,
    params,
    turnMs,
    retries,
    signal,
  });
}

function boardsOf(flags: Flags, release: string): Boards {
  const { levels, seed = DEFAULT_SEED, "no-guess": noGuess, "first-click": firstClick } = flags;
  const { boards } = checked(Counts, flags, "--");
  const start = flags.start === undefined ? undefined : pointOf(flags.start);
  const choice = checked(Choice, { ...flags, noGuess, firstClick, start });
  if (levels !== undefined) {
    refuseBeside(flags, "levels", DEALING);
    return levelBoards(levels, boards, choice.lives);
  }
  const hasSize = SIZE.some((flag) => flags[flag] !== undefined);
  return seededBoards(
    hasSize ? choice : { ...choice, preset: "beginner" },
    seed,
    boards ?? 100,
    release,
  );
}

function pointOf(given: string): object {
  const [, x, y] = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(given) ?? [];
  if (x === undefined) throw new Stop("--start must be a column and a row, such as 3,5.");
  return { x, y };
}

function refuseBeside(flags: Flags, chosen: keyof Flags, others: readonly (keyof Flags)[]): void {
  const given = others.find((flag) => flags[flag] !== undefined);
  if (given) throw new Stop(`--${given} cannot go with --${chosen}.`);
}
