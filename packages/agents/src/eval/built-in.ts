// The agents to compare others with. Each only reveals.
import { type Point, type Random, seededRandom } from "@minesweeper/engine";
import { provenBy } from "@minesweeper/solver";
import type { Agent, Turn } from "./agent.ts";

/** Gives cells to reveal, in order. It is asked again once all of them are open. */
type Strategy = (turn: Turn, random: Random) => Point[];

export const STRATEGIES = {
  random: (turn, random) => anyCovered(turn, random, []),

  simple(turn, random) {
    const { safe, mines } = provenBy(turn, "easy");
    return safe.length > 0 ? safe : anyCovered(turn, random, mines);
  },

  solver(turn) {
    const { best, probabilities } = turn.solve();
    const cells = [best as Point];
    for (const [y, row] of probabilities.entries()) {
      for (let x = row.indexOf(0); x >= 0; x = row.indexOf(0, x + 1)) cells.push({ x, y });
    }
    return cells;
  },
} satisfies Record<string, Strategy>;

export function builtInAgent(name: keyof typeof STRATEGIES, seed: string): Agent {
  const strategy: Strategy = STRATEGIES[name];
  return {
    settings: { agent: name },
    playerOf(board) {
      // Apart from the board's own seed, whose draws are the mines.
      const random = seededRandom(`agent ${board} ${seed}`);
      let planned: Point[] = [];
      return (turn) => {
        while (planned.length > 0 && !turn.isCovered(planned.at(-1) as Point)) planned.pop();
        if (planned.length === 0) planned = strategy(turn, random).reverse();
        const { x, y } = planned.pop() as Point;
        return { move: { kind: "reveal", x, y } };
      };
    },
  };
}

function anyCovered({ rows }: Turn, random: Random, mines: readonly Point[]): Point[] {
  const known = new Set(mines.map(({ x, y }) => `${x} ${y}`));
  const cells = rows.flatMap((row, y) =>
    [...row].flatMap((symbol, x) => (symbol === "." && !known.has(`${x} ${y}`) ? { x, y } : [])),
  );
  return [cells[random(cells.length)] as Point];
}
