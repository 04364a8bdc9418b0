import { excerpt } from "../stop.ts";
import type { Pair, Summary } from "./summary.ts";

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function points(difference: number): string {
  return `${difference > 0 ? "+" : ""}${(difference * 100).toFixed(1)}`;
}

/** The lines of a run's column, by their labels. */
export function figuresOf(run: Summary): Record<string, string> {
  const { settings = {}, boards, interval, needlessRisksByLogic: byLogic, tokens } = run;
  const part = (count: number, of: number): string =>
    `${percent(count / (of || 1))} (${count} of ${of})`;
  const isUnfinished = Number(settings.boards) > boards;
  return {
    Agent: String(settings.model ?? settings.command ?? settings.agent ?? "unknown"),
    Boards: isUnfinished ? `${boards} of ${settings.boards} (unfinished)` : String(boards),
    "Win rate": part(run.won, boards),
    "95% interval": `${percent(interval[0])} to ${percent(interval[1])}`,
    "Mean progress": percent(run.meanProgress),
    "Invalid moves": part(run.invalidMoves, run.moves),
    "Needless risks": part(run.needlessRisks, run.openingMoves),
    "By logic needed": `${byLogic.easy} easy, ${byLogic.medium} medium, ${byLogic.hard} hard`,
    Tokens: tokens ? `${tokens.prompt} in, ${tokens.completion} out` : "",
  };
}

function pairText({ first, second, boards, difference, interval }: Pair): string {
  const range = `95% interval ${points(interval[0])} to ${points(interval[1])}`;
  return `${first} against ${second}, paired on the same ${boards} boards: a difference of ${points(difference)} points, ${range}.`;
}

export function reportText(runs: readonly Summary[], pairs: readonly Pair[]): string {
  const blocks = runs.map((run) => {
    const figures = Object.entries(figuresOf(run)).filter(([, value]) => value);
    return [
      run.file,
      ...figures.map(([label, value]) => `  ${label.padEnd(17)}${excerpt(value)}`),
    ].join("\n");
  });
  return [...blocks, pairs.map(pairText).join("\n")].join("\n\n").trimEnd();
}
