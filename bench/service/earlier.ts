import { outcome, printTable } from "../report.ts";
import { Caller } from "./caller.ts";
import { compare, inTurns, REAL } from "./load.ts";
import { type Rig, ROOT } from "./rig.ts";

const LOAD = { players: 16, rounds: 10, moves: 60 };
const TARGET = 2.5;

/** The local server as its users run it, now and at the commit that `--against` names. */
export async function benchEarlier(rig: Rig): Promise<void> {
  if (!rig.earlier) return console.log("\nThe section `earlier` needs --against <commit>.");
  const { commit, root } = rig.earlier;
  const sideOf = async (checkout: string) => ({
    server: new Caller((await rig.startCommand(checkout)).url),
    pathOf: REAL,
  });
  const [now, then] = await inTurns([await sideOf(ROOT), await sideOf(root)], LOAD);
  const rows = compare(now, then, commit).map(({ slower, ...measured }, row) => ({
    ...measured,
    "times as fast": (1 / slower).toFixed(2),
    target: row === 0 ? `${TARGET}: ${outcome(1 / slower >= TARGET)}` : "",
  }));
  printTable(`${LOAD.players} players on the local server, against ${commit}.`, rows);
}
