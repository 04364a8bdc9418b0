// What every handler is given. Entry points build it, so nothing below them reads the environment or
// holds a connection of its own.
import QuickLRU from "quick-lru";
import { concealedUntil } from "./concealment.ts";
import type { SavedGame } from "./games/game.ts";
import { DynamoDbStore, localClientSettings } from "./platform/dynamodb.ts";
import type { Lambda } from "./platform/endpoint.ts";
import { type HttpHandler, httpHandler } from "./platform/pipeline.ts";
import { type Deadline, WorkQueue } from "./platform/queue.ts";
import { readSettings, type Settings, type Variables } from "./platform/settings.ts";
import { Sockets, socketApiOf } from "./platform/sockets.ts";
import { Table } from "./platform/table.ts";
import { Turns } from "./platform/turns.ts";
import { idsOf, namesOf } from "./players/names.ts";
import { authenticate, type Session } from "./players/sessions.ts";
import { endStreak, noteBeginning } from "./players/statistics.ts";
import { recordResult } from "./results.ts";
import { admitToRoom } from "./rooms/admit.ts";
import { disconnectPlayer } from "./rooms/connections.ts";

export type { Session };

export interface Services {
  readonly table: Table;
  readonly sockets: Sockets;
  /** Milliseconds since 1970. */
  readonly clock: () => number;
  readonly settings: Settings;
  /** The sweeper has none. */
  readonly deadline?: Deadline;
  readonly hashing: WorkQueue;
  readonly turns: Turns;
  /** Runs one of the functions in tasks.ts. */
  readonly compute: <Input, Output>(
    task: (input: Input) => Output,
    input: Input,
    deadline?: Deadline,
  ) => Promise<Output>;
  /** The games that this process wrote last. games/change.ts says what for. */
  readonly recentGames: QuickLRU<string, SavedGame>;
  // Subjects may not import each other, so what they need of each other is handed to them here.
  /** From players/sessions.ts. */
  readonly authenticate: (
    services: Services,
    token: string,
    mayWrite?: boolean,
  ) => Promise<Session>;
  /** From players/names.ts. */
  readonly namesOf: typeof namesOf;
  readonly idsOf: typeof idsOf;
  /** From rooms/. */
  readonly admitToRoom: typeof admitToRoom;
  readonly disconnectPlayer: typeof disconnectPlayer;
  readonly concealedUntil: typeof concealedUntil;
  readonly noteBeginning: typeof noteBeginning;
  readonly endStreak: typeof endStreak;
  /** From results.ts. */
  readonly recordResult: (services: Services, finished: SavedGame) => Promise<void>;
}

export function createServices(
  table: Table,
  settings: Settings,
  sockets = new Sockets(),
): Services {
  return {
    table,
    sockets,
    clock: () => Date.now(),
    settings,
    // Node has four threads for such work, and needs some for compression and name look-ups.
    hashing: new WorkQueue(2, 300),
    turns: new Turns(),
    compute: async (task, input) => task(input),
    recentGames: new QuickLRU({ maxSize: 1000 }),
    authenticate,
    namesOf,
    idsOf,
    admitToRoom,
    disconnectPlayer,
    concealedUntil,
    noteBeginning,
    endStreak,
    recordResult,
  };
}

/** The services of a deployed function. `sam local` names a store of its own in DYNAMODB_ENDPOINT. */
export function lambdaServices(variables: Variables): Services {
  const { TABLE_NAME: name, DYNAMODB_ENDPOINT: endpoint } = variables;
  if (!name) throw new Error("TABLE_NAME is not set.");
  const settings = readSettings(variables);
  const config = endpoint ? localClientSettings(endpoint) : {};
  const table = new Table(new DynamoDbStore(name, config, settings.storeCallMs));
  return createServices(table, settings, new Sockets(socketApiOf(variables)));
}

/**
 * What Lambda calls. It connects at the first request, because the stack and the local server also
 * import the functions' files, and have no such variables.
 */
export function lambdaHandler(variables: Variables, { endpoints }: Lambda): HttpHandler {
  let handler: HttpHandler | undefined;
  return (event, context) => {
    handler ??= httpHandler(endpoints, lambdaServices(variables));
    return handler(event, context);
  };
}
