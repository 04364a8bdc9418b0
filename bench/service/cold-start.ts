import { statSync } from "node:fs";
import { figure, outcome, printTable } from "../report.ts";
import { median } from "./load.ts";
import { REVEAL, type Rig } from "./rig.ts";

const TARGET = 1.2;
const STARTS = 41;

export async function benchColdStart(rig: Rig): Promise<void> {
  const endpoint = await rig.startDynamoDb();
  const server = await rig.startServer(endpoint);
  const names = ["baseline", "reveal", ...(rig.earlier ? ["earlier"] : [])];
  const starts = new Map(names.map((name) => [name, [] as number[]]));
  for (let run = 0; run < STARTS; run++) {
    for (const [name, times] of starts) {
      const gameId = await server.newGame({ preset: "expert" });
      const request = { routeKey: REVEAL, gameId, body: { version: 1, x: 3, y: 3 } };
      const { status, ms } = await rig.invoke(name, endpoint, request);
      if (status !== 200) throw new Error(`${name} answered ${status}.`);
      times.push(ms);
    }
  }

  const rows = [...starts].map(([name, times]) => {
    const ratio = median(times) / median(starts.get("baseline") ?? []);
    return {
      bundle: name === "earlier" ? `reveal at ${rig.earlier?.commit}` : name,
      ms: figure(median(times)),
      kB: figure(statSync(rig.bundleOf(name)).size / 1000),
      ratio: ratio.toFixed(2),
      [`target ${TARGET}`]: name === "reveal" ? outcome(ratio <= TARGET) : "",
    };
  });
  printTable(`A cold start: load the bundle and answer once. The median of ${STARTS}.`, rows);
}
