import { figure, outcome, printTable } from "../report.ts";
import { median } from "./load.ts";
import { type Invocation, REVEAL, type Rig } from "./rig.ts";

const TARGET = 1.2;
const STARTS = 41;

export async function benchColdStart(rig: Rig): Promise<void> {
  const endpoint = await rig.startDynamoDb();
  const player = await (await rig.startServer(endpoint)).signUp("player");
  const ours = { create: "create", bundle: "reveal", headers: {} };
  const sides = [
    { ...ours, name: "baseline", bundle: "baseline" },
    { ...ours, name: "reveal" },
    // This game counts in the statistics, so its first reveal loads the subjects.
    { ...ours, name: "a player's first reveal", headers: player.headers },
  ];
  if (rig.earlier) {
    // An earlier release may refuse what this one stores, so it makes its own games.
    const name = `reveal at ${rig.earlier.commit}`;
    sides.push({ name, create: "earlier/create", bundle: "earlier/reveal", headers: {} });
  }

  const starts = new Map(sides.map((side) => [side, [] as Invocation[]]));
  for (let run = 0; run < STARTS; run++) {
    for (const [{ name, create, bundle, headers }, made] of starts) {
      const creation = { routeKey: "POST /game", body: { preset: "expert" }, headers };
      const { location } = (await rig.invoke(create, endpoint, creation)).headers;
      const gameId = location?.split("/").at(-1);
      const request = { routeKey: REVEAL, gameId, body: { version: 1, x: 3, y: 3 }, headers };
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
