import type { Route } from "@minesweeper/contract";
import { CfnRule, Fn, Stack, Token } from "aws-cdk-lib";
import type { Construct } from "constructs";
import type { MinesweeperProps } from "./props.ts";

export interface Throttle {
  readonly rateLimit: number;
  readonly burstLimit: number;
}

/** API Gateway's default quota for a whole account, in requests a second, and the regions where it is lower. */
const QUOTA = 10_000;
const LOWER_QUOTA = 2500;
const LOWER_QUOTA_REGIONS = [
  "af-south-1",
  "ap-south-2",
  "ap-southeast-3",
  "ap-southeast-4",
  "ap-southeast-5",
  "ap-southeast-7",
  "ca-west-1",
  "eu-central-2",
  "eu-south-1",
  "eu-south-2",
  "il-central-1",
  "me-central-1",
  "mx-central-1",
];
/** A route may take this many seconds' worth of requests at once. */
const BURST_SECONDS = 5;
/** The quota for bursts in the regions where it is lowest. */
const LARGEST_BURST = 1250;

/** The limit of a route that is heavy in this way, or else of an ordinary one. */
export function throttleOf(props: MinesweeperProps, heavy?: Route["heavy"]): Throttle {
  // The defaults carry a full room: 16 players who click fast, and who all open the replay at the end.
  const { rateLimit: usual = 100, heavyRateLimit = 4, signInRateLimit, solveRateLimit } = props;
  const own =
    heavy === "sign-in" ? signInRateLimit : heavy === "solving" ? solveRateLimit : undefined;
  const rateLimit = heavy ? (own ?? heavyRateLimit) : usual;
  if (!(rateLimit > 0))
    throw new RangeError(`A rate limit must be above 0; received ${rateLimit}.`);
  return { rateLimit, burstLimit: Math.min(Math.ceil(rateLimit * BURST_SECONDS), LARGEST_BURST) };
}

/** Refuses limits above the region's quota: now if the region is known, and otherwise before the deploy changes anything. */
export function checkQuota(scope: Construct, props: MinesweeperProps): void {
  const { region } = Stack.of(scope);
  const kinds = [undefined, true, "sign-in", "solving"] as const;
  const highest = Math.max(...kinds.map((heavy) => throttleOf(props, heavy).rateLimit));
  const quota = props.apiQuota ?? (LOWER_QUOTA_REGIONS.includes(region) ? LOWER_QUOTA : QUOTA);
  const refusal = (most: number): string =>
    `A rate limit of ${highest} is above this region's quota of ${most} requests a second. If AWS has raised that, say so in API_QUOTA or apiQuota.`;
  if (highest > quota) throw new RangeError(refusal(quota));
  if (props.apiQuota || highest <= LOWER_QUOTA || !Token.isUnresolved(region)) return;
  const assert = Fn.conditionNot(Fn.conditionContains(LOWER_QUOTA_REGIONS, region));
  new CfnRule(scope, "ApiQuota", {
    assertions: [{ assert, assertDescription: refusal(LOWER_QUOTA) }],
  });
}
