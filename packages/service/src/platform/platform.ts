// What all code is given to work with. Entry points build it, so nothing below them reads the
// environment or holds a connection of its own.
import type { PlayerKind } from "@minesweeper/contract";
import type { Count } from "./metrics.ts";
import type { Deadline, WorkQueue } from "./queue.ts";
import type { Settings } from "./settings.ts";
import type { Sockets } from "./sockets.ts";
import type { Table } from "./table.ts";
import type { Turns } from "./turns.ts";

export interface Platform {
  readonly table: Table;
  readonly sockets: Sockets;
  /** Milliseconds since 1970. */
  readonly clock: () => number;
  readonly settings: Settings;
  /** The sweeper has none. */
  readonly deadline?: Deadline;
  readonly hashing: WorkQueue;
  readonly turns: Turns;
  readonly count: Count;
  /** Runs one of the functions in tasks.ts. */
  readonly compute: <Input, Output>(
    task: (input: Input) => Output,
    input: Input,
    deadline?: Deadline,
  ) => Promise<Output>;
  /** Throws unless the token is live. */
  readonly authenticate: (services: Platform, token: string) => Promise<Caller>;
}

/** As much as the pipeline knows of whoever has shown a token. */
export interface Caller {
  readonly player: {
    readonly id: string;
    readonly kind: PlayerKind;
    readonly merging?: readonly string[];
    readonly guests?: readonly string[];
  };
}
