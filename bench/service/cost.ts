// Counted units and bytes at AWS's list prices for us-east-1. Only the time on AWS is assumed.

import { methodsOf, type Route } from "@minesweeper/contract";
import { routesOf } from "@minesweeper/service/platform/endpoint";
import { FUNCTION_SECONDS } from "@minesweeper/service/platform/hosting";
import { servedFunctions } from "../../functions/index.ts";
import { memoryOf } from "../../lib/game-function.ts";
import { DOLLARS } from "../../lib/spend.ts";
import { throttleOf } from "../../lib/throttles.ts";
import { figure, printTable } from "../report.ts";
import { type Largest, measure, measureLargest } from "./largest.ts";
import { withMeter } from "./meter.ts";
import { REVEAL, type Rig } from "./rig.ts";
import { unitsOfMove } from "./units.ts";

/** Two calls to DynamoDB and our own work. */
export const ASSUMED_MOVE_MS = 20;
/** Lambda's own three lines for each request, and the gateway's one. */
const PLATFORM_LOG_BYTES = 600;
const SECONDS_A_DAY = 86_400;

interface Usage {
  readonly ms: number;
  readonly memory: number;
  readonly reads: number;
  readonly writes: number;
  readonly bytes: number;
  readonly logBytes: number;
}

export function benchCost(rig: Rig): Promise<void> {
  return withMeter(rig, async (meter) => {
    const gameId = await meter.server.newGame({ layout: ["*..", "*.*"] });
    const sample = await measure(rig, meter, {
      routeKey: REVEAL,
      gameId,
      body: { version: 1, x: 1, y: 0 },
      view: "changes",
    });
    const move = {
      ...sample,
      ...(await unitsOfMove(meter, meter.server, 10)),
      ms: ASSUMED_MOVE_MS,
    };

    const parts = Object.entries(dollarsFor(move)).map(([part, cost]) => [
      part,
      figure(cost * 1e6),
    ]);
    printTable(`Dollars for a million reveals by guests, at ${ASSUMED_MOVE_MS} ms each.`, [
      { ...Object.fromEntries(parts), total: figure(totalFor(move) * 1e6) },
    ]);

    const largest = await measureLargest(rig, meter);
    printTable("Dollars a day, with every route at its default throttle.", [
      { requests: "each like a move", bill: dailyBill(() => move) },
      {
        requests: "each the largest of its kind",
        bill: dailyBill((route) => worstOf(route, largest, move)),
      },
      {
        requests: "the same, each until its function's time is up",
        bill: dailyBill((route) => ({
          ...worstOf(route, largest, move),
          ms: FUNCTION_SECONDS * 1000,
        })),
      },
    ]);
  });
}

/** Many routes cannot be made as dear as their kind's largest request, so this is a bound. */
function worstOf({ heavy, path, tag }: Route, largest: Largest, move: Usage): Usage {
  if (heavy) return largest.replay;
  if (path.startsWith("/game/")) return largest.batch;
  return tag?.compat || path === "/docs" ? largest["compatibility board"] : move;
}

function dailyBill(usageOf: (route: Route) => Usage): number {
  const functions = servedFunctions({ compatApis: ["all"] });
  const bills = Object.values(functions).flatMap((lambda) =>
    routesOf(lambda).flatMap((route) =>
      methodsOf(route).map((method) => {
        const usage = {
          ...usageOf(route),
          memory: memoryOf(lambda),
          ...(method === "HEAD" && { bytes: 0 }),
        };
        return totalFor(usage) * throttleOf({}, route.heavy).rateLimit * SECONDS_A_DAY;
      }),
    ),
  );
  return Math.round(sum(bills));
}

export function dollarsFor({
  ms,
  memory,
  reads,
  writes,
  bytes,
  logBytes,
}: Usage): Record<string, number> {
  return {
    gateway: DOLLARS.gatewayRequest,
    lambda: DOLLARS.lambdaRequest + (ms / 1000) * (memory / 1024) * DOLLARS.gigabyteSecond,
    reads: reads * DOLLARS.readUnit,
    writes: writes * DOLLARS.writeUnit,
    transfer: bytes * DOLLARS.byteSent,
    logs: (logBytes + PLATFORM_LOG_BYTES) * DOLLARS.byteLogged,
  };
}

export function totalFor(usage: Usage): number {
  return sum(Object.values(dollarsFor(usage)));
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
