// A run's file: a line with its settings, and then a line for each finished board.
import { appendFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { integer, isObject, looseFields, oneOf, optional } from "@minesweeper/contract";
import { DIFFICULTIES, MOVE_KINDS } from "@minesweeper/engine";
import * as v from "valibot";
import { checked, parseJson, readText } from "./input.ts";
import { Stop } from "./stop.ts";

const FORMAT = 1;

const count = integer({ min: 0 });
const text = v.string("a string");
const SHARE = "a number from 0 to 1";
const share = v.pipe(v.number(SHARE), v.minValue(0, SHARE), v.maxValue(1, SHARE));
const strings = v.array(text, "a list of strings");

const ScoredMove = looseFields({
  /** All three are `null` if the move could not be read. */
  kind: v.nullish(oneOf(MOVE_KINDS)),
  x: v.nullish(integer()),
  y: v.nullish(integer()),
  invalid: v.optional(v.unknown()),
  error: optional(text),
  mineProbability: optional(share),
  safestProbability: optional(share),
  /** Set if the position was too hard to count, so that the two are estimates. */
  estimated: optional(v.boolean("true or false")),
  /** For a needless risk: the least logic that would have found a safe cell. */
  logic: optional(oneOf(DIFFICULTIES)),
  reply: optional(text),
});
export type ScoredMove = v.InferOutput<typeof ScoredMove>;

const Result = looseFields({
  board: count,
  status: oneOf(["won", "lost"]),
  progress: share,
  moves: v.array(ScoredMove, "a list of moves"),
  lostBy: optional(oneOf(["mine", "invalid_moves", "too_many_moves"])),
  title: optional(text),
  layout: optional(strings),
  start: optional(looseFields({ x: count, y: count })),
  /** For a loss: what the agent saw before its last move. */
  rows: optional(strings),
  tokens: optional(looseFields({ prompt: count, completion: count })),
});
export type Result = v.InferOutput<typeof Result>;

const Head = looseFields({
  format: count,
  /** All that decides the results. A run goes on only with the same. */
  settings: v.record(text, v.unknown(), "a JSON object"),
});

export interface Run {
  readonly settings?: Readonly<Record<string, unknown>>;
  readonly results: readonly Result[];
  /** The lines as they were written, but for one that was cut short. */
  readonly lines: readonly string[];
}

export function isNeedlessRisk({ mineProbability = 0, safestProbability }: ScoredMove): boolean {
  return mineProbability > 0 && safestProbability === 0;
}

export function readRun(path: string): Run {
  const all = readText(path).split(/\r\n?|\n/);
  const results = new Map<number, Result>();
  const lines: string[] = [];
  let settings: Run["settings"];
  for (const [index, line] of all.entries()) {
    const where = `${path}, line ${index + 1}`;
    if (line.trim() === "") continue;
    // A run that is killed may leave half a line. That board is simply not finished.
    if (index === all.length - 1 && lines.length > 0 && !isJson(line)) break;
    const value = parseJson(line, where);
    if (!isObject(value))
      throw new Stop(`${where} is not a JSON object, so this is no run's file.`);
    if ("board" in value) {
      const result = checked(Result, value, `${where}: `);
      if (!results.has(result.board)) results.set(result.board, result);
    } else if ("settings" in value) {
      if (settings) throw new Stop(`${where} begins a second run. Keep each in a file of its own.`);
      const head = checked(Head, value, `${where}: `);
      if (head.format > FORMAT) throw new Stop(`${path} takes a newer release to read.`);
      settings = head.settings;
    }
    lines.push(line);
  }
  return { settings, results: [...results.values()].sort((a, b) => a.board - b.board), lines };
}

function isJson(line: string): boolean {
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}

/** Begins the file, or checks that it holds this same run. It gives the boards that are finished. */
export function openRun(path: string, settings: object, notes: object): readonly Result[] {
  const run = existsSync(path) ? readRun(path) : { results: [], lines: [] };
  const head = JSON.stringify({ format: FORMAT, settings, ...notes });
  if (run.lines.length > 0) checkSame(path, run, JSON.parse(head).settings);

  // Written afresh, so that what is appended starts on a line of its own, in the same encoding.
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, `${(run.lines.length > 0 ? run.lines : [head]).join("\n")}\n`);
  renameSync(`${path}.new`, path);
  return run.results;
}

function checkSame(path: string, { settings }: Run, given: Record<string, unknown>): void {
  if (!settings) throw new Stop(`${path} holds something other than a run. Choose another --out.`);
  const show = (value: unknown): string => JSON.stringify(value) ?? "not set";
  const differences = Object.keys({ ...settings, ...given })
    .filter((name) => !isDeepStrictEqual(settings[name], given[name]))
    .map((name) => `  ${name} is ${show(settings[name])} there, and ${show(given[name])} now`);
  if (differences.length === 0) return;
  throw new Stop(
    `${path} holds a run with other settings:\n${differences.join("\n")}\nGive the same settings to go on, or choose another --out.`,
  );
}

export function addResult(descriptor: number, result: Result): void {
  appendFileSync(descriptor, `${JSON.stringify(result)}\n`);
}
