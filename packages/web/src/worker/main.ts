// The worker's script. It is a file of its own, which the page loads when it first needs it.
import { boardStats, type Layout, parseLayout } from "@minesweeper/engine";
import { readBoard } from "@minesweeper/files";
import { analyse, analyseMove, solve } from "@minesweeper/solver";
import { checkLevel } from "../challenges/level-check.ts";
import { positionOf, readFile } from "./read-file.ts";

const TASKS = { solve, analyse, analyseMove, readBoard, checkLevel, readFile, positionOf, zini };
export type Tasks = typeof TASKS;

/** A page that was opened before a deploy talks to the new worker, so these two shapes must last. */
export interface Question {
  readonly task: keyof Tasks;
  readonly inputs: readonly unknown[];
}
export type Answer<Result> = { readonly result: Result } | { readonly refusal: string };

addEventListener("message", ({ data }: MessageEvent<Question>) => postMessage(answerTo(data)));

function zini(layout: Layout): number {
  const { minefield, ...size } = parseLayout(layout);
  return boardStats(size, minefield).zini;
}

function answerTo({ task, inputs }: Question): Answer<unknown> {
  try {
    return { result: Reflect.apply(TASKS[task], undefined, inputs) };
  } catch (error) {
    return { refusal: (error as Error).message };
  }
}
