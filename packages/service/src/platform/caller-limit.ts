// CALLER_LIMIT: each caller's requests are counted by the minute, in the table, so that all servers
// and functions share one count.

import { addressOf } from "./address.ts";
import type { Request } from "./endpoint.ts";
import { RetryableError } from "./errors.ts";
import { digest } from "./keys.ts";
import type { Platform } from "./platform.ts";
import { FORMAT } from "./schema.ts";
import { allOf, anyOf, IS_ABSENT, isAbove, isBelow, type WriteOutcome } from "./table.ts";

const MINUTE_MS = 60_000;

/** Counts a request, or refuses it if its caller has had their share of this minute. */
export async function countCall(
  { table, clock, settings }: Platform,
  request: Request,
): Promise<void> {
  const { callerLimit } = settings;
  if (callerLimit === undefined) return;
  // Anyone can be any number of guests, so these count by their address.
  const player = request.session?.player;
  const caller = player && player.kind !== "guest" ? player.id : addressOf(request, settings);
  const key = { pk: `calls#${digest(caller)}`, sk: "calls" };
  const now = clock();
  const minute = Math.floor(now / MINUTE_MS);

  const add = (): Promise<WriteOutcome> =>
    table.update(
      key,
      [{ add: 1, to: "calls" }],
      allOf(isAbove("minute", minute - 1), isBelow("calls", callerLimit)),
    );
  const begin = (): Promise<WriteOutcome> =>
    table.update(
      key,
      [
        { set: "calls", to: 1 },
        { set: "minute", to: minute },
        { set: "format", to: FORMAT },
        { set: "ttl", to: (minute + 2) * 60 },
      ],
      anyOf(IS_ABSENT, isBelow("minute", minute)),
    );
  // The last is for a request that another has beaten to beginning the minute.
  for (const update of [add, begin, add]) {
    if ((await update()) === "written") return;
  }
  const retryAfterSeconds = Math.ceil(((minute + 1) * MINUTE_MS - now) / 1000);
  const message = `A caller may send ${callerLimit} such requests a minute. Try again in ${retryAfterSeconds} seconds.`;
  throw new RetryableError("rate_limited", message, { retryAfterSeconds });
}
