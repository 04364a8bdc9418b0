// Puts the service together, for a Lambda or the local server.
import QuickLRU from "quick-lru";
import { upgrading } from "./migrations/store.ts";
import { DynamoDbStore, localClientSettings } from "./platform/dynamodb.ts";
import type { Lambda, Needs } from "./platform/endpoint.ts";
import { countInLog } from "./platform/metrics.ts";
import { type HttpHandler, httpHandler } from "./platform/pipeline.ts";
import { WorkQueue } from "./platform/queue.ts";
import { readSettings, type Settings, type Variables } from "./platform/settings.ts";
import { Sockets, socketApiOf } from "./platform/sockets.ts";
import { type Store, Table } from "./platform/table.ts";
import { Turns } from "./platform/turns.ts";
import { authenticate } from "./players/sessions.ts";
import type { Services, Subject } from "./services.ts";

export function createServices(
  store: Store,
  settings: Settings,
  sockets = new Sockets(),
  mayWrite = true,
): Services {
  let subjects: Promise<readonly Subject[]> | undefined;
  return {
    table: new Table(upgrading(store, mayWrite)),
    sockets,
    clock: () => Date.now(),
    settings,
    // Node has four threads for such work, and needs some for compression and name look-ups.
    hashing: new WorkQueue(2, 300),
    turns: new Turns(),
    compute: async (task, input) => task(input),
    count: () => {},
    authenticate,
    subjects: () => (subjects ??= import("./subjects.ts").then(({ SUBJECTS }) => SUBJECTS)),
    recentGames: new QuickLRU({ maxSize: 1000 }),
  };
}

/** The services of a deployed function. `sam local` names a store of its own in DYNAMODB_ENDPOINT. */
export function lambdaServices(variables: Variables, { actions }: Needs): Services {
  const { TABLE_NAME: name, DYNAMODB_ENDPOINT: endpoint } = variables;
  if (!name) throw new Error("TABLE_NAME is not set.");
  const settings = readSettings(variables);
  const store = new DynamoDbStore(
    name,
    endpoint ? localClientSettings(endpoint) : {},
    settings.storeCallMs,
  );
  const sockets = new Sockets(socketApiOf(variables));
  const count = countInLog(variables.METRICS_NAMESPACE ?? "Minesweeper");
  return { ...createServices(store, settings, sockets, actions.includes("PutItem")), count };
}

/**
 * What Lambda calls. It connects at the first request, because the stack and the local server also
 * import the functions' files, and have no such variables.
 */
export function lambdaHandler(variables: Variables, lambda: Lambda): HttpHandler {
  let handler: HttpHandler | undefined;
  return (event, context) => {
    handler ??= httpHandler(lambda.endpoints, lambdaServices(variables, lambda));
    return handler(event, context);
  };
}
