// `GET /metrics`, in Prometheus's format.
import { routeKey } from "@minesweeper/contract";
import { isOperator } from "@minesweeper/service/platform/authentication";
import { type Count, METRICS } from "@minesweeper/service/platform/metrics";
import type { Settings } from "@minesweeper/service/platform/settings";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Integration } from "./gateway.ts";

const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10];

export interface Metrics {
  readonly count: Count;
  /** The same route, with its requests timed. */
  timed(integration: Integration): Integration;
  readonly route: Integration;
}

export function createMetrics(settings: Settings, openSockets: () => number): Metrics {
  const register = new Registry();
  const registers = [register];
  const counters = new Map(
    Object.entries(METRICS).map(([metric, help]) => {
      const name = `minesweeper${metric.replace(/[A-Z]/g, "_$&").toLowerCase()}_total`;
      return [metric, new Counter({ name, help, registers })];
    }),
  );
  const requests = new Histogram({
    name: "minesweeper_request_duration_seconds",
    help: "Requests, by the pattern of their route",
    labelNames: ["route", "status"],
    buckets: SECONDS,
    registers,
  });
  new Gauge({
    name: "minesweeper_open_sockets",
    help: "WebSocket connections",
    registers,
    collect() {
      this.set(openSockets());
    },
  });
  let watchesProcess = false;

  return {
    count: (metric, amount) => counters.get(metric)?.inc(amount),
    timed: (integration) => ({
      ...integration,
      async handler(event, context) {
        const stop = requests.startTimer();
        const answer = await integration.handler(event, context);
        stop({ route: routeKey(integration), status: answer.statusCode });
        return answer;
      },
    }),
    route: {
      method: "GET",
      path: "/metrics",
      async handler({ headers }) {
        if (!isOperator(settings, headers.authorization)) return REFUSAL;
        // Watching the event loop and the collector costs a little, so it waits until somebody asks.
        if (!watchesProcess) collectDefaultMetrics({ register });
        watchesProcess = true;
        const body = await register.metrics();
        return {
          statusCode: 200,
          headers: { "content-type": register.contentType, "cache-control": "no-store" },
          body,
        };
      },
    },
  };
}

const REFUSAL = {
  statusCode: 401,
  headers: { "content-type": "application/problem+json", "www-authenticate": "Bearer" },
  body: JSON.stringify({
    title: "Unauthorized",
    status: 401,
    code: "unauthorized",
    detail: 'The Authorization header must be "Bearer <operator key>".',
  }),
};
