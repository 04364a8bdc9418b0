import { figure, outcome, printTable } from "../report.ts";
import { median } from "./load.ts";
import { type Invocation, REVEAL, type Rig } from "./rig.ts";

const TARGET = 1.2;
const STARTS = 41;

export async function benchColdStart(rig: Rig): Promise<void> {
  const endpoint = await rig.startDynamoDb();
  const anyone = await rig.startServer(endpoint);
  const player = await anyone.signUp("player");
  const sides = [
    { name: "baseline", bundle: "baseline", caller: anyone },
    { name: "reveal", bundle: "reveal", caller: anyone },
    // This game counts in the statistics, so its first reveal loads the subjects.
    { name: "a player's first reveal", bundle: "reveal", caller: player },
  ];
  if (rig.earlier)
    sides.push({
      name: `reveal at ${rig.earlier.commit}`,
      bundle: "earlier/reveal",
      caller: anyone,
    });

  const starts = new Map(sides.map((side) => [side, [] as Invocation[]]));
  for (let run = 0; run < STARTS; run++) {
    for (const [{ name, bundle, caller }, made] of starts) {
      const gameId = await caller.newGame({ preset: "expert" });
      const body = { version: 1, x: 3, y: 3 };
      const request = { routeKey: REVEAL, gameId, body, headers: caller.headers };
      const start = await rig.invoke(bundle, endpoint, request);
      if (start.status !== 200) throw new Error(`${name} answered ${start.status}.`);
      made.push(start);
    }
  }

  const medianOf = (made: Invocation[] = []): number => median(made.map(({ ms }) => ms));
  const [baseline] = starts.values();
  const rows = [...starts].map(([{ name }, made]) => {
    const ratio = medianOf(made) / medianOf(baseline);
    return {
      start: name,
      ms: figure(medianOf(made)),
      "kB loaded": figure((made[0]?.codeBytes ?? 0) / 1000),
      ratio: ratio.toFixed(2),
      [`target ${TARGET}`]: name === "reveal" ? outcome(ratio <= TARGET) : "",
    };
  });
  printTable(`A cold start: load the bundle and answer once. The median of ${STARTS}.`, rows);
}
