// The game in words, as an agent is told it. Runs record the prompt's version, so a change to the rules
// or to the look of a board must raise `PROMPT_VERSION`.
import { cellId, type Move, neighbours } from "@minesweeper/engine";

export const RULES = `Mines are hidden under some cells of a grid. You win by revealing every cell that has no mine, and lose by revealing a mine.
x is the column, from 0 at the left. y is the row, from 0 at the top. The board is labelled with both.
"." is a covered cell and "F" is your flag on one. A digit is a revealed cell, and counts the mines in the up to 8 cells around it.
"X" is a mine that you hit, which you survive only in a game with spare lives.`;

export const MOVES = {
  reveal: "opens a covered cell. A 0 opens the cells around it too.",
  flag: "marks a covered cell as a mine. You need no flags to win.",
  unmark: "takes a flag away.",
  chord:
    "on a digit with exactly that many flags around it, opens its other neighbours. A wrong flag makes it hit a mine.",
} as const;

export const PROMPT_VERSION = 1;

export const PROMPT = `You are playing Minesweeper.

${RULES}

The moves are:
${Object.entries(MOVES)
  .map(([kind, effect]) => `${kind} x y: ${effect}`)
  .join("\n")}

Reveal a cell that is certainly safe if there is one, and otherwise the one least likely to be a mine.
A move that cannot be read, is off the board or changes nothing is invalid, and three in a row lose the game.
You may reason first. End your reply with exactly one move on a line of its own, such as:
reveal 3 5`;

export function sizeText(rows: readonly string[], mines: number): string {
  const size = `${rows[0]?.length} wide and ${rows.length} high`;
  return `The board is ${size}, with ${mines} ${mines === 1 ? "mine" : "mines"}.`;
}

/** The rows under their x and beside their y. `decorate` can wrap a cell's symbol. */
export function boardText(
  rows: readonly string[],
  decorate = (symbol: string, _x: number, _y: number): string => symbol,
): string {
  const columns = Array.from(rows[0] ?? "", (_, x) => String(x));
  const width = columns.at(-1)?.length ?? 1;
  const margin = `y=${rows.length - 1}`.length;
  const gap = " ".repeat(width);
  const head = `${"x=".padStart(margin)}${columns.map((x) => x.padStart(width + 1)).join("")}`;
  const lines = rows.map((row, y) => {
    const cells = Array.from(row, (symbol, x) => gap + decorate(symbol, x, y));
    return `y=${y}`.padEnd(margin) + cells.join("");
  });
  return [head, ...lines].join("\n");
}

/** Why a move changes nothing, told from what the player sees. */
export function whyUseless(rows: readonly string[], { kind, x, y }: Move): string {
  const size = { width: rows[0]?.length ?? 0, height: rows.length };
  const symbol = rows[y]?.[x];
  const cell = `x ${x}, y ${y}`;
  if (!symbol) {
    return `${cell} is off the board, where x is 0 to ${size.width - 1} and y is 0 to ${size.height - 1}.`;
  }
  if (kind === "chord") {
    if (!/\d/.test(symbol)) return `${cell} is not a revealed digit, so it cannot be chorded.`;
    const cells = rows.join("");
    const around = neighbours(size, cellId(size, { x, y }));
    const flags = around.filter((id) => "FX".includes(cells.charAt(id))).length;
    return flags === Number(symbol)
      ? `${cell} has no covered neighbour left to open.`
      : `${cell} shows ${symbol}, but the number of flags around it is ${flags}.`;
  }
  if (/[\dX]/.test(symbol)) return `${cell} is already revealed.`;
  if (kind === "reveal") return `${cell} has a flag. Unmark it first.`;
  return kind === "unmark" ? `${cell} has no mark.` : `${cell} already has that mark.`;
}
