// What an operator can watch. On AWS these are CloudWatch metrics, and locally Prometheus's.
import { log } from "./log.ts";

export const METRICS = {
  GamesFinished: "Finished games that have an owner",
  GamesWon: "Those of them that were won",
  NewPlayers: "New guests and accounts",
  SocketFailures:
    "Messages that did not reach a socket, or that came from one and were not handled",
  WebhooksGivenUp: "Messages that the webhook's receiver never took",
} as const;

export type Metric = keyof typeof METRICS;
export type Count = (metric: Metric, amount?: number) => void;

/** CloudWatch makes a metric of a log line in its embedded format, which takes no call and no permission. */
export function countInLog(Namespace: string): Count {
  return (Name, amount = 1) => {
    const CloudWatchMetrics = [{ Namespace, Dimensions: [[]], Metrics: [{ Name, Unit: "Count" }] }];
    log.info("metric", { _aws: { Timestamp: Date.now(), CloudWatchMetrics }, [Name]: amount });
  };
}
