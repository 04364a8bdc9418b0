// The report as one page, with no script and nothing to fetch.
import { DIFFICULTIES, RuleError } from "@minesweeper/engine";
import { solve } from "@minesweeper/solver";
import { isNeedlessRisk, type Result, type ScoredMove } from "../run-file.ts";
import { boardText } from "../words.ts";
import type { Interval, NamedRun, Pair, Summary } from "./summary.ts";
import { figuresOf, percent, points } from "./text.ts";

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif; --line: #8884 }
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2.2rem 0 .3rem; font-size: 1.25rem } h3 { margin: 0; font-size: 1rem }
p { margin: .3rem 0 .7rem }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .35rem .8rem .35rem 0; text-align: left; border-bottom: 1px solid var(--line) }
tbody th { font-weight: 400 }
.plot th { width: 25%; overflow-wrap: anywhere } .plot td:last-child { width: 30% }
svg { display: block; width: 100%; height: 1.4rem; overflow: visible }
svg text { font-size: .75rem; text-anchor: middle; fill: currentColor }
.grid { stroke: var(--line) } .range { stroke: #2f74d0; stroke-width: 3 } circle { fill: #2f74d0 }
.easy { fill: #d6452f; color: #d6452f } .medium { fill: #d98e04; color: #d98e04 } .hard { fill: #7a62c9; color: #7a62c9 }
summary { cursor: pointer; padding: .4rem 0; font-weight: 600 }
.losses { display: flex; flex-wrap: wrap; gap: 1rem; align-items: start }
article { box-sizing: border-box; min-width: min(20rem, 100%); max-width: 100%; padding: .8rem; border: 1px solid var(--line); border-radius: .4rem }
article p, article details { width: 0; min-width: 100%; overflow-wrap: anywhere }
pre { margin: 0; padding: .2rem; overflow-x: auto; font-size: .85rem; line-height: 1.5 }
article details pre { white-space: pre-wrap; max-height: 20rem }
mark, ins { color: #fff; text-decoration: none; background: var(--mark); box-shadow: 3px 0 var(--mark), -3px 0 var(--mark) }
mark { --mark: #c62f1a } ins { --mark: #1d7d3f }`;

class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Markup | string | number | false | undefined | readonly Part[];

/** All that is put in stays text, unless it is markup from here. */
function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(String.raw({ raw: strings }, ...parts.map(sourceOf)));
}

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (typeof part === "object") return part.map(sourceOf).join("");
  if (part === false || part === undefined) return "";
  return String(part).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function reportHtml(
  runs: readonly NamedRun[],
  summaries: readonly Summary[],
  pairs: readonly Pair[],
): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Minesweeper agents</title>
<style>${new Markup(STYLE)}</style>
<main>
<h1>Minesweeper agents</h1>
${figuresTable(summaries)}
<h2>Win rate</h2>
<p>Each line is a 95% interval.</p>
${winRates(summaries)}
${pairs.length > 0 && differences(pairs)}
<h2>Needless risks, by the logic that they needed</h2>
<p>These moves opened a cell that might be a mine while another was provably safe. That cell followed from
<b class="easy">one number at a time (easy)</b>, from <b class="medium">two together (medium)</b>, or from
<b class="hard">more (hard)</b>. Each bar is a share of the moves that opened cells.</p>
${mistakes(summaries)}
<h2>Lost boards</h2>
<p>Each is as the agent saw it, with <mark>its last move</mark> and any <ins>provably safe cells</ins>.</p>
${runs.map(losses)}
</main>
</html>
`.source;
}

function figuresTable(summaries: readonly Summary[]): Markup {
  const columns = summaries.map(figuresOf);
  const labels = Object.keys(columns[0] ?? {}).filter((label) =>
    columns.some((column) => column[label]),
  );
  const row = (label: string): Markup =>
    html`<tr><th>${label}</th>${columns.map((column) => html`<td>${column[label]}</td>`)}</tr>`;
  return html`<div class="wide"><table>
<thead><tr><td></td>${summaries.map(({ file }) => html`<th>${file}</th>`)}</tr></thead>
<tbody>${labels.map(row)}</tbody></table></div>`;
}

interface PlotRow {
  readonly label: string;
  readonly shapes: Part;
  readonly figure: string;
}

/** `ticks` label the axis at even steps, from end to end. */
function plot(ticks: readonly string[], rows: readonly PlotRow[]): Markup {
  const at = (index: number): string => percent(index / (ticks.length - 1));
  const grid = ticks.map(
    (_, index) => html`<line class="grid" x1="${at(index)}" x2="${at(index)}" y2="100%"/>`,
  );
  const axis = ticks.map((tick, index) => html`<text x="${at(index)}" y="70%">${tick}</text>`);
  const lines = rows.map(
    ({ label, shapes, figure }) =>
      html`<tr><th>${label}</th><td><svg aria-hidden="true">${grid}${shapes}</svg></td><td>${figure}</td></tr>`,
  );
  return html`<table class="plot"><tbody>${lines}<tr aria-hidden="true"><td></td><td><svg>${axis}</svg></td><td></td></tr></tbody></table>`;
}

/** All three are shares of the axis. */
function pointInRange(value: number, [low, high]: Interval): Markup {
  return html`<line class="range" x1="${percent(low)}" x2="${percent(high)}" y1="50%" y2="50%"/><circle cx="${percent(value)}" cy="50%" r="5"/>`;
}

function winRates(summaries: readonly Summary[]): Markup {
  const rows = summaries.map(({ file, winRate, interval }) => ({
    label: file,
    shapes: pointInRange(winRate, interval),
    figure: `${percent(winRate)} (${interval.map(percent).join(" to ")})`,
  }));
  return plot(["0%", "25%", "50%", "75%", "100%"], rows);
}

function differences(pairs: readonly Pair[]): Markup {
  const place = (difference: number): number => (difference + 1) / 2;
  const rows = pairs.map(({ first, second, boards, difference, interval }) => ({
    label: `${first} less ${second}`,
    shapes: pointInRange(place(difference), [place(interval[0]), place(interval[1])]),
    figure: `${points(difference)} (${interval.map(points).join(" to ")}), ${boards} boards`,
  }));
  return html`<h2>On the same boards</h2>
<p>The difference of the win rates in points, with its 95% interval. One that holds 0 may be luck.</p>
${plot(["-100", "-50", "0", "+50", "+100"], rows)}`;
}

function mistakes(summaries: readonly Summary[]): Markup {
  const rows = summaries.map(({ file, needlessRisksByLogic: counts, openingMoves }) => {
    let end = 0;
    const shapes = DIFFICULTIES.map((grade) => {
      const width = counts[grade] / (openingMoves || 1);
      end += width;
      return html`<rect class="${grade}" x="${percent(end - width)}" width="${percent(width)}" y="15%" height="70%"/>`;
    });
    return {
      label: file,
      shapes,
      figure: DIFFICULTIES.map((grade) => `${counts[grade]} ${grade}`).join(", "),
    };
  });
  return plot(["0%", "25%", "50%", "75%", "100%"], rows);
}

function losses({ file, results }: NamedRun, index: number): Markup {
  const lost = results.filter(({ status }) => status === "lost");
  return html`<details ${index === 0 && "open"}><summary>${file}: ${lost.length} lost</summary><div class="losses">${lost.map(loss)}</div></details>\n`;
}

function loss(result: Result): Markup {
  const { board, title, rows, moves } = result;
  const last = moves.at(-1) ?? {};
  const odds = isNeedlessRisk(last) ? oddsIn(result) : undefined;
  const cell = (symbol: string, x: number, y: number): string => {
    if (x === last.x && y === last.y) return html`<mark>${symbol}</mark>`.source;
    return sourceOf(odds?.[y]?.[x] === 0 ? html`<ins>${symbol}</ins>` : symbol);
  };
  return html`<article><h3>Board ${board}${title && `: ${title}`}</h3><p>${causeOf(result, last)}</p>
${rows && html`<pre>${new Markup(boardText(rows, cell))}</pre>`}
${last.reply && html`<details><summary>Its reply</summary><pre>${last.reply}</pre></details>`}</article>\n`;
}

function oddsIn({ rows = [], layout = [] }: Result): (number | null)[][] | undefined {
  try {
    return solve({ rows, mines: layout.join("").split("*").length - 1 }).probabilities;
  } catch (error) {
    // A file from another program may lack the board.
    if (error instanceof RuleError) return undefined;
    throw error;
  }
}

function causeOf({ lostBy, moves }: Result, last: ScoredMove): string {
  const { kind, x, y, mineProbability = 0, safestProbability = 0, logic = "some" } = last;
  if (lostBy === "too_many_moves") return `It used up its ${moves.length} moves.`;
  if (last.invalid)
    return `Three invalid moves in a row. The last: ${last.error ?? "no reason is recorded."}`;
  const move = `Move ${moves.length}, ${kind} ${x} ${y}, had a ${percent(mineProbability)} chance of a mine.`;
  return isNeedlessRisk(last)
    ? `${move} It was needless: ${logic} logic finds a safe cell.`
    : `${move} No cell was safe, and the least risk was ${percent(safestProbability)}.`;
}
