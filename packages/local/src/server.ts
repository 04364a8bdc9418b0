// The whole service in one process: the gateway, the handlers, their table, and the sweeper's schedule.
import { setTimeout as sleep } from "node:timers/promises";
import { createServices } from "@minesweeper/service/app";
import type { Lambda } from "@minesweeper/service/platform/endpoint";
import { httpHandler } from "@minesweeper/service/platform/pipeline";
import { socketHandler } from "@minesweeper/service/platform/socket-events";
import type { Store } from "@minesweeper/service/platform/table";
import { live } from "@minesweeper/service/rooms/live";
import type { Services } from "@minesweeper/service/services";
import { sweep } from "@minesweeper/service/sweeper";
import { createGateway, type Integration } from "./gateway.ts";
import { listen, type Running } from "./listen.ts";
import { createMetrics } from "./metrics.ts";
import type { Settings } from "./settings.ts";
import { startSocketGateway } from "./socket-gateway.ts";
import { startThreads } from "./threads.ts";

/** How long requests under way get to finish when the server stops. */
const GRACE_MS = 2000;
/** Sweeps here do not overlap, so one that waits on a webhook must soon make way for the next. */
const SWEEP_MS = 30_000;
const BETWEEN_SWEEPS_MS = 10_000;

export interface RunningServer extends Running {
  readonly services: Services;
}

/** `extra` gives routes that are not the service's, as the benchmarks' baseline is. */
export async function startServer(
  settings: Settings,
  functions: Readonly<Record<string, Lambda>>,
  store: Store,
  extra: readonly Integration[] = [],
): Promise<RunningServer> {
  const { compute, ...threads } = startThreads();
  const socketGateway = await startSocketGateway();
  const { sockets } = socketGateway;
  const { count, timed, route } = createMetrics(settings.service, socketGateway.countOpen);
  const services = { ...createServices(store, settings.service, sockets), compute, count };
  const gateway = createGateway(
    [...integrationsOf(functions, services).map(timed), route, ...extra],
    settings.origins,
  );
  socketGateway.serve(gateway, socketHandler(live, services, settings.origins));
  const { url, stop } = await listen(gateway, settings.host, settings.port).catch(async (error) => {
    await socketGateway.stop();
    throw error;
  });

  return {
    url,
    services,
    async stop() {
      const timer = setTimeout(() => gateway.closeAllConnections(), GRACE_MS);
      await Promise.all([stop(), socketGateway.stop()]);
      clearTimeout(timer);
      await threads.stop();
    },
  };
}

export function integrationsOf(
  functions: Readonly<Record<string, Lambda>>,
  services: Services,
): Integration[] {
  return Object.values(functions).flatMap(({ endpoints }) => {
    const handler = httpHandler(endpoints, services);
    return endpoints.map(({ route: { method, path } }) => ({ method, path, handler }));
  });
}

/** Stands in for the stack's schedule. It returns a function that stops the sweeping. */
export function startSweeping(services: Services): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;

  const sweeping = (async () => {
    while (!signal.aborted) {
      const deadline = performance.now() + SWEEP_MS;
      const remainingMs = (): number => (signal.aborted ? 0 : deadline - performance.now());
      await sweep(services, remainingMs).catch((error: Error) => {
        console.error(`A sweep failed, and will be tried again: ${error.name}`);
      });
      await sleep(BETWEEN_SWEEPS_MS, undefined, { signal }).catch(() => {});
    }
  })();

  return () => {
    stopping.abort();
    return sweeping;
  };
}
