import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { benchBatches } from "./batches.ts";
import { benchChallengeBot, benchStandings } from "./challenges.ts";
import { benchColdStart } from "./cold-start.ts";
import { benchCost } from "./cost.ts";
import { benchDay } from "./day.ts";
import { benchEarlier } from "./earlier.ts";
import { benchLargest } from "./largest.ts";
import { benchMoves } from "./moves.ts";
import { benchOutage } from "./outage.ts";
import { Rig } from "./rig.ts";
import { benchRooms } from "./rooms.ts";
import { benchScaling } from "./scaling.ts";
import { benchSlowLine } from "./slow-line.ts";
import { benchSoak } from "./soak.ts";
import { benchSolving } from "./solving.ts";
import { benchUnits } from "./units.ts";

const SECTIONS: Record<string, (rig: Rig) => Promise<void>> = {
  moves: benchMoves,
  earlier: benchEarlier,
  solving: benchSolving,
  "cold-start": benchColdStart,
  units: benchUnits,
  batches: benchBatches,
  "slow-line": benchSlowLine,
  scaling: benchScaling,
  largest: benchLargest,
  "challenge-bot": benchChallengeBot,
  standings: benchStandings,
  rooms: benchRooms,
  outage: benchOutage,
  cost: benchCost,
  day: benchDay,
  soak: benchSoak,
};

export async function run(args: string[]): Promise<void> {
  const names = Object.keys(SECTIONS);
  const options = {
    only: { type: "string", multiple: true, default: names },
    against: { type: "string" },
  } as const;
  const { only, against } = parseArgs({ args, options }).values;
  if (!only.every((name) => name in SECTIONS)) {
    console.error(`Flags: --only <${names.join("|")}>, --against <commit>`);
    process.exitCode = 2;
    return;
  }

  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}.`);
  const rig = new Rig();
  try {
    await rig.build();
    if (against) rig.earlier = { commit: against, root: await rig.checkOut(against) };
    for (const name of only) await SECTIONS[name]?.(rig).finally(() => rig.stopServers());
  } finally {
    rig.remove();
  }
}
