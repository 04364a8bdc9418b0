// CALLER_LIMIT: each caller's requests are counted by the minute, in the table, so that all servers
// and functions share one count.
import { addressOf, isStraightFromLoopback } from "./address.ts";
import type { Request } from "./endpoint.ts";
import { RetryableError } from "./errors.ts";
import { digest } from "./keys.ts";
import type { Platform } from "./platform.ts";
import { FORMAT } from "./schema.ts";
import { allOf, anyOf, IS_ABSENT, isAbove, isBelow, type WriteOutcome } from "./table.ts";

const MINUTE_MS = 60_000;
/** Anyone can be any number of guests, and a whole class may share an address. */
const GUESTS_AT_ONE_ADDRESS = 10;

/** Counts a request, or refuses it if its caller has had their share of this minute. */
export async function countCall(
  services: Platform,
  request: Request,
  weight: true | "tenth",
): Promise<void> {
  const { callerLimit, sparesLoopback } = services.settings;
  if (callerLimit === "off" || (sparesLoopback && isStraightFromLoopback(request))) return;
  const player = request.session?.player;
  const address = addressOf(request, services.settings);
  const tenths = weight === "tenth" ? 1 : 10;
  await spend(services, player?.id ?? address, tenths, callerLimit, "A caller");
  if (player?.kind !== "guest") return;
  await spend(
    services,
    `guests ${address}`,
    tenths,
    callerLimit * GUESTS_AT_ONE_ADDRESS,
    "The guests at one address",
  );
}

async function spend(
  { table, clock }: Platform,
  caller: string,
  tenths: number,
  limit: number,
  who: string,
): Promise<void> {
  const key = { pk: `calls#${digest(caller)}`, sk: "calls" };
  const now = clock();
  const minute = Math.floor(now / MINUTE_MS);

  const add = (): Promise<WriteOutcome> =>
    table.update(
      key,
      [{ add: tenths, to: "calls" }],
      allOf(isAbove("minute", minute - 1), isBelow("calls", limit * 10 - tenths + 1)),
    );
  const begin = (): Promise<WriteOutcome> =>
    table.update(
      key,
      [
        { set: "calls", to: tenths },
        { set: "minute", to: minute },
        { set: "format", to: FORMAT },
        { set: "ttl", to: (minute + 2) * 60 },
      ],
      anyOf(IS_ABSENT, isBelow("minute", minute)),
    );
  // If another request begins the minute first, `begin` fails, and the second `add` counts this one.
  for (const update of [add, begin, add]) {
    if ((await update()) === "written") return;
  }
  const retryAfterSeconds = Math.ceil(((minute + 1) * MINUTE_MS - now) / 1000);
  const message = `${who} may send ${limit} such requests a minute. Try again in ${retryAfterSeconds} seconds.`;
  throw new RetryableError("rate_limited", message, { retryAfterSeconds });
}
