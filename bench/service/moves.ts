import { outcome, printTable } from "../report.ts";
import { BASELINE, compare, inTurns, REAL } from "./load.ts";
import type { Rig } from "./rig.ts";

const LOADS = [
  { players: 1, rounds: 10, moves: Infinity },
  { players: 32, rounds: 10, moves: 40 },
];
/** `read` stands for a Lambda that has not served the game's last move. */
const SERVERS = [
  { game: "remembered", target: 1, variables: {} },
  { game: "read", target: 1.3, variables: { FORGETS_GAMES: "true" } },
];

export async function benchMoves(rig: Rig): Promise<void> {
  const rows = [];
  for (const { game, target, variables } of SERVERS) {
    const server = await rig.startServer(await rig.startDynamoDb(), variables);
    const sides = [
      { server, pathOf: REAL },
      { server, pathOf: BASELINE },
    ] as const;
    for (const load of LOADS) {
      const [real, baseline] = await inTurns(sides, load);
      for (const { slower, ...measured } of compare(real, baseline, "baseline")) {
        const met = measured.measure === "p99 ms" ? "" : `${target}: ${outcome(slower <= target)}`;
        rows.push({
          game,
          players: load.players,
          ...measured,
          "times as long": slower.toFixed(2),
          target: met,
        });
      }
    }
  }
  printTable("An expert move over HTTP on DynamoDB, against a bare read and write.", rows);
}
