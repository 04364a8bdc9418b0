import { sweep as sweepOnce } from "@minesweeper/service/sweeper";
import { services } from "./server.ts";
import { HANG_UP, isWrite, OUTAGE } from "./store-proxy.ts";

export const sweep = () => sweepOnce(services, () => 50_000);

/** Ways for one write to go wrong. In a crash, no later call gets through either. */
export const FAULTS = {
  "is refused": { lands: false, reply: OUTAGE },
  "lands, but is reported as failed": { lands: true, reply: OUTAGE },
  "lands, and is sent again": { lands: true, reply: HANG_UP },
  "is where the function crashes": { lands: false, reply: OUTAGE, crashes: true },
};

/** Makes the nth write from now go wrong. The returned object tells whether there was one. */
export function failWrite(proxy, nth, { lands, reply, crashes }) {
  const fault = { struck: false };
  let writes = 0;
  proxy.intercept = async (call, forward) => {
    if (fault.struck && crashes) return OUTAGE;
    // Counting a caller's request takes one write or two, depending on the clock.
    if (call.input.Key?.sk?.S === "calls") return forward();
    if (!isWrite(call) || ++writes !== nth) return forward();
    fault.struck = true;
    if (lands) await forward();
    return reply;
  };
  return fault;
}

/** Runs one request whose nth write goes wrong, by default in a crash. */
export async function withFault(proxy, nth, request, fault = "is where the function crashes") {
  failWrite(proxy, nth, FAULTS[fault]);
  const answer = await request();
  proxy.reset();
  return answer;
}

/** Holds back the next call that matches until `meanwhile` has run. */
export function delayNext(proxy, matches, meanwhile) {
  let held = false;
  proxy.intercept = async (call, forward) => {
    if (!held && matches(call)) {
      held = true;
      await meanwhile();
    }
    return forward();
  };
}

/** Makes a write unconditional, to show that a test depends on the condition. */
export function dropCondition({ operation, input }) {
  if (operation !== "PutItem") return;
  for (const name of Object.keys(input)) if (name.includes("Expression")) delete input[name];
}

/** Passes on only the first part of a batch, and reports the rest as unprocessed. */
export async function leaveUnprocessed({ operation, input }, forward) {
  if (!operation.startsWith("Batch")) return forward();
  const [[table, requests]] = Object.entries(input.RequestItems);
  const parts = requests.Keys ?? requests;
  const left = parts.splice(Math.ceil(parts.length / 2));
  const reply = await forward();
  if (left.length === 0) return reply;
  if (requests.Keys) reply.output.UnprocessedKeys = { [table]: { Keys: left } };
  else reply.output.UnprocessedItems = { [table]: left };
  return reply;
}

/** A promise that waits until it is opened. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
