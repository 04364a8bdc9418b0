import { isWrite, type StoreProxy, startStoreProxy } from "../../test/support/store-proxy.ts";
import type { Caller } from "./caller.ts";
import type { Rig } from "./rig.ts";

export interface Units {
  readonly reads: number;
  readonly writes: number;
}

export interface Meter {
  readonly server: Caller;
  readonly proxy: StoreProxy;
  /** What DynamoDB would bill for `work`, by the store's own count, without the indexes. */
  unitsOf(work: () => Promise<unknown>): Promise<Units>;
}

/**
 * A server whose calls to the store pass through a proxy that asks what each one cost. It reads a game
 * for every move, as a Lambda must that did not serve the move before.
 */
export async function withMeter(rig: Rig, use: (meter: Meter) => Promise<void>): Promise<void> {
  const proxy = await startStoreProxy(await rig.startDynamoDb());

  async function unitsOf(work: () => Promise<unknown>): Promise<Units> {
    proxy.reset();
    proxy.intercept = (call, forward) => {
      call.input.ReturnConsumedCapacity = "TOTAL";
      return forward();
    };
    await work();
    const units = { reads: 0, writes: 0 };
    for (const call of proxy.calls) {
      const parts = [call.output?.ConsumedCapacity].flat() as { CapacityUnits: number }[];
      for (const part of parts) units[isWrite(call) ? "writes" : "reads"] += part.CapacityUnits;
    }
    return units;
  }

  try {
    await use({
      server: await rig.startServer(proxy.url, { FORGETS_GAMES: "true" }),
      proxy,
      unitsOf,
    });
  } finally {
    await proxy.stop();
  }
}
