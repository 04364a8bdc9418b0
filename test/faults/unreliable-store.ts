import { setTimeout as sleep } from "node:timers/promises";
import { leaveUnprocessed } from "../support/faults.ts";
import { HANG_UP, OUTAGE, storeError } from "../support/store-proxy.ts";

/** Each of these strikes one call in a hundred. */
const MISHAPS = {
  "request dropped": () => HANG_UP,
  "reply dropped": (forward) => forward().then(() => HANG_UP),
  "done, but reported as failed": (forward) => forward().then(() => OUTAGE),
  "request delayed": (forward, ms) => sleep(ms).then(forward),
  "reply delayed": (forward, ms) => forward().then((reply) => sleep(ms, reply)),
  "request overtaken by its retry": (forward, ms, underWay) => {
    underWay.push(sleep(ms).then(forward));
    return HANG_UP;
  },
  throttled: () => storeError("ProvisionedThroughputExceededException"),
};

const LONGEST_DELAY_MS = 150;

/** Faults for the store's proxy, drawn from `random`, with a count of each. */
export function unreliableStore(proxy, random, alter = () => {}) {
  const struck = Object.fromEntries(
    [...Object.keys(MISHAPS), "batch unprocessed"].map((name) => [name, 0]),
  );
  const underWay = [];
  let calls = 0;

  /** The draws fall differently in each run, so a mishap that they have passed over gets a turn. */
  function overdue() {
    if (++calls < 100 || calls % 10 > 0) return undefined;
    return Object.entries(MISHAPS).find(([name]) => struck[name] === 0);
  }

  function intercept(call, forward) {
    alter(call);
    const [name, mishap] = Object.entries(MISHAPS)[random(100)] ?? overdue() ?? [];
    if (mishap) {
      struck[name]++;
      return mishap(forward, random(LONGEST_DELAY_MS), underWay);
    }
    if (call.operation.startsWith("Batch")) struck["batch unprocessed"]++;
    return leaveUnprocessed(call, forward);
  }

  return {
    struck,
    async during(work) {
      proxy.intercept = intercept;
      await work();
      await Promise.all(underWay.splice(0));
      proxy.reset();
    },
  };
}

export async function untilAnswered(request) {
  const answer = await request();
  return answer.status === 503 ? untilAnswered(request) : answer;
}
