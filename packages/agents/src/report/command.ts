// `minesweeper report`
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { readFlags } from "../input.ts";
import { readRun } from "../run-file.ts";
import { Stop } from "../stop.ts";
import { reportHtml } from "./html.ts";
import { pairsOf, summaryOf } from "./summary.ts";
import { reportText } from "./text.ts";

const HELP = `Sums up runs of minesweeper eval, and compares those on the same boards.

Usage: minesweeper report <file>... [options]

  --json         Print the figures as JSON
  --html <file>  Also write a page with plots and each lost board`;

const OPTIONS = {
  json: { type: "boolean" },
  html: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

export async function report(args: string[]): Promise<void> {
  const { values, positionals: files } = readFlags("report", {
    args,
    options: OPTIONS,
    allowPositionals: true,
  });
  const { json, html, help } = values;
  if (help) return console.log(HELP);
  if (files.length === 0) throw new Stop("Name the file of a run, such as run.jsonl.");
  // `--html a.jsonl b.jsonl` is an easy slip, and a run is hours of work.
  if (html && (/\.jsonl$/i.test(html) || files.some((file) => resolve(file) === resolve(html)))) {
    throw new Stop(`--html would write over ${html}. Name a page, such as report.html.`);
  }

  const runs = files.map((file) => ({ file, ...readRun(file) }));
  const empty = runs.find(({ results }) => results.length === 0);
  if (empty) throw new Stop(`${empty.file} holds no finished board.`);
  const summaries = runs.map((run) => summaryOf(run.file, run));
  const pairs = pairsOf(runs);
  if (html) writeFileSync(html, reportHtml(runs, summaries, pairs));
  console.log(
    json ? JSON.stringify({ runs: summaries, pairs }, null, 2) : reportText(summaries, pairs),
  );
}
