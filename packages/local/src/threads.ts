// One process serves every player here, so solving and dealing run in other threads. Otherwise one large
// position would stall every move.
import { availableParallelism } from "node:os";
import { RuleError } from "@minesweeper/engine";
import { workerSource } from "@minesweeper/local/worker-source";
import { type Deadline, WorkQueue } from "@minesweeper/service/platform/queue";
import type { Services } from "@minesweeper/service/services";
import * as tasks from "@minesweeper/service/tasks";
import { Tinypool } from "tinypool";
import type { Job, Outcome } from "./worker.ts";

export interface Threads extends Pick<Services, "compute"> {
  stop(): Promise<void>;
}

/** One core is left for the moves. */
const SOLVING_THREADS = Math.min(Math.max(availableParallelism() - 1, 1), 4);
const IDLE_MS = 600_000;
const NAMES = new Map<unknown, Job["task"]>(
  Object.entries(tasks).map(([name, task]) => [task, name as Job["task"]]),
);

export function startThreads(): Threads {
  // Dealing has a queue of its own, so that a first click never waits behind others' solving.
  const dealing = new WorkQueue(1, 10);
  const solving = new WorkQueue(SOLVING_THREADS, 10);
  let pool: Tinypool | undefined;

  async function inThread(job: Job, deadline?: Deadline): Promise<unknown> {
    pool ??= new Tinypool({
      filename: `data:text/javascript;base64,${Buffer.from(workerSource()).toString("base64")}`,
      minThreads: 0,
      maxThreads: SOLVING_THREADS + 1,
      idleTimeout: IDLE_MS,
      execArgv: [],
    });
    const { output, refusal }: Outcome = await pool.run(job, { signal: deadline?.signal });
    if (refusal) throw new RuleError(...refusal);
    return output;
  }

  return {
    compute<Input, Output>(task: (input: Input) => Output, input: Input, deadline?: Deadline) {
      const name = NAMES.get(task);
      if (!name) throw new Error(`${task.name} is not one of the service's tasks.`);
      const queue = name === "dealNoGuessBoard" ? dealing : solving;
      return queue.run(deadline, () =>
        inThread({ task: name, input }, deadline),
      ) as Promise<Output>;
    },
    stop: async () => pool?.destroy(),
  };
}
