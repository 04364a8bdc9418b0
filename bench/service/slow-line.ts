import { setTimeout as sleep } from "node:timers/promises";
import { Minesweeper } from "@minesweeper/client";
import { figure, outcome, printTable, quantile } from "../report.ts";
import { timed } from "./load.ts";
import type { Rig } from "./rig.ts";

const TARGET = 1.15;
const ROUND_TRIP_MS = 100;
const CLICKS = 30;
const GAPS_MS = [30, 60, 90];
/** Each safe cell touches a mine, so a click opens just one. */
const LAYOUT = [..."*."].map((cell) => cell.repeat(CLICKS + 1));

/** The client's wait for each click's answer, on a line that delays each direction. */
export async function benchSlowLine(rig: Rig): Promise<void> {
  const client = new Minesweeper((await rig.startServer()).url, {
    async fetch(url, init) {
      await sleep(ROUND_TRIP_MS / 2);
      return sleep(ROUND_TRIP_MS / 2, await fetch(url, init));
    },
  });

  /** Without a gap, each click waits for the answer to the last. */
  async function measure(gapMs?: number): Promise<{ median: number; times: number }> {
    const moves = [{ kind: "reveal", x: CLICKS, y: 1 }] as const;
    const game = await client.createGame({ layout: LAYOUT, moves });
    const waits: Promise<number>[] = [];
    for (let x = 0; x < CLICKS; x++) {
      waits.push(timed(async () => void (await game.reveal(x, 1))));
      await (gapMs ? sleep(gapMs) : waits.at(-1));
    }
    const median = quantile(await Promise.all(waits), 0.5);
    const replay = await game.replay();
    return { median, times: new Set(replay.moves.slice(1).map(({ atMs }) => atMs)).size };
  }

  await measure(GAPS_MS[0]);
  const lone = await measure();
  const rows = [];
  for (const gapMs of [undefined, ...GAPS_MS]) {
    const { median, times } = gapMs ? await measure(gapMs) : lone;
    rows.push({
      "a click comes": gapMs ? `every ${gapMs} ms` : "after the last answer",
      "median wait, ms": figure(median),
      "times as long": figure(median / lone.median),
      "times in the replay": times,
      [`target ${TARGET}`]: gapMs ? outcome(median / lone.median <= TARGET) : "",
    });
  }
  printTable(`${CLICKS} clicks on a line with a round trip of ${ROUND_TRIP_MS} ms.`, rows);
}
