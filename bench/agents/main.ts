import { runCommand } from "@minesweeper/agents";
import * as engine from "@minesweeper/engine";
import { solve } from "@minesweeper/solver";
import { figure, outcome, printTable, quantile } from "../report.ts";

const TARGET = 2;
const BOARDS = 1000;
const ROUNDS = 7;

/** The least that a bot can do: it solves a position once, and opens all its safe cells in one batch. */
function solveAll(seed: string): void {
  const config = { ...engine.PRESETS.beginner, firstClick: "opening", noGuess: false } as const;
  for (let board = 0; board < BOARDS; board++) {
    const random = engine.seededRandom(board === 0 ? seed : `${seed}/${board}`);
    const deal: engine.Deal = (_, first) => engine.dealUniformly(config, first, random);
    let game = engine.newGame(config, 0);
    let cells = [{ x: 4, y: 4 }];
    for (;;) {
      const moves = cells.map(({ x, y }) => ({ kind: "reveal", x, y }) as const);
      game = engine.play(game, moves, 0, deal).game;
      if (engine.isOver(game)) break;
      const rows = engine.rowsOf(engine.viewOf(game, 0));
      const { best, probabilities } = solve({ mines: config.mines, rows });
      cells = [best as engine.Point];
      for (const [y, row] of probabilities.entries()) {
        for (let x = row.indexOf(0); x >= 0; x = row.indexOf(0, x + 1)) cells.push({ x, y });
      }
    }
  }
}

async function main(): Promise<void> {
  const times = { solving: [] as number[], evaluating: [] as number[] };
  const { log } = console;
  console.log = () => {};
  for (let round = 0; round < ROUNDS; round++) {
    const seed = String(round);
    const began = performance.now();
    solveAll(seed);
    const solved = performance.now();
    const flags = ["--agent", "solver", "--boards", String(BOARDS), "--seed", seed];
    if (await runCommand("eval", [...flags, "--out", `${seed}.jsonl`], ""))
      throw new Error("eval failed.");
    times.solving.push(solved - began);
    times.evaluating.push(performance.now() - solved);
  }
  console.log = log;
  const [solving, evaluating] = [quantile(times.solving, 0.5), quantile(times.evaluating, 0.5)];
  printTable(`${BOARDS} beginner boards, as the median of ${ROUNDS} rounds.`, [
    {
      "solving, ms": figure(solving),
      "eval, ms": figure(evaluating),
      "times as long": figure(evaluating / solving),
      [`target ${TARGET}`]: outcome(evaluating / solving <= TARGET),
    },
  ]);
}

main();
