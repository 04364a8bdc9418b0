// No test here races a clock: the process's own is stopped, and a request runs out of time when told to.
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers";
import { Minesweeper } from "@minesweeper/client";
import { WorkQueue } from "@minesweeper/service/platform/queue";
import { solve } from "@minesweeper/solver";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { gate } from "../support/faults.ts";
import { expectProblem, statuses, times } from "../support/http.ts";
import { bearer, PASSWORD, signUp } from "../support/players.ts";
import { services, useServer } from "../support/server.ts";

const server = useServer();
const accountsNamed = async (prefix) => (await server.itemsAbout(`account#${prefix}`)).length;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["performance"] });
});
afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** A request is given a day, and `runOut` fires the timers that were set for its end. */
function timeLimit() {
  const DAY_MS = 86_400_000;
  const due = [];
  let leftMs = DAY_MS;
  for (const owner of [timers, globalThis]) {
    const { setTimeout } = owner;
    vi.spyOn(owner, "setTimeout").mockImplementation((fire, ms, ...rest) => {
      if (ms < DAY_MS / 2 || !ms) return setTimeout(fire, ms, ...rest);
      due.push(fire);
      return setTimeout(() => {});
    });
  }
  syncBuiltinESMExports();
  vi.spyOn(AbortSignal, "timeout").mockImplementation((ms) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), ms);
    return controller.signal;
  });
  return {
    remainingMs: () => leftMs,
    runOut() {
      leftMs = 0;
      for (const fire of due) fire();
    },
  };
}

/** Keeps the hashing queue busy with this many jobs, until the returned function is called. */
function occupyHashing(count, estimateMs = 1) {
  services.hashing = new WorkQueue(2, estimateMs);
  const { opened: released, open: release } = gate();
  const jobs = times(count, () => services.hashing.run(undefined, () => released));
  return () => {
    release();
    return Promise.all(jobs);
  };
}

test("sign-ups that cannot be hashed in time are refused at once, make no account, and are spread out", async () => {
  const release = occupyHashing(60, 300);
  const answers = await Promise.all(
    times(20, (n) => server.post("/account", { username: `late-${n}`, password: PASSWORD })),
  );
  await release();
  for (const answer of answers) expectProblem(answer, 429, "rate_limited", "busy");
  const waits = answers.map(({ headers }) => Number(headers["retry-after"]));
  expect(new Set(waits).size).toBeGreaterThan(1);
  expect(await accountsNamed("late-")).toBe(0);
});

test("through the client, 60 sign-ups at once all succeed although the queue has room for few", async () => {
  const release = occupyHashing(95);
  const onRetry = vi.fn(release);
  const signUps = times(60, (n) =>
    new Minesweeper(server.url, { onRetry }).signUp(`crowd-${n}`, PASSWORD),
  );
  expect(new Set((await Promise.all(signUps)).map(({ token }) => token)).size).toBe(60);
  expect(onRetry.mock.calls[0][0].status).toBe(429);
});

test("a password that the server was too busy to check is not counted as wrong", async () => {
  const { username } = await signUp(server);
  const signIn = () => server.post("/session", { username, password: PASSWORD });
  const release = occupyHashing(100);
  expect(statuses(await Promise.all(times(10, signIn)))).toEqual({ 429: 10 });
  await release();
  expect((await signIn()).status).toBe(201);
});

test("a request that ran out of time while it waited is neither hashed nor stored", async () => {
  const release = occupyHashing(2);
  const { remainingMs, runOut } = timeLimit();
  const run = services.hashing.run.bind(services.hashing);
  const scrypts = vi.spyOn(services.hashing, "run").mockImplementation((...job) => {
    setImmediate(runOut);
    return run(...job);
  });
  const answer = await server.invoke(
    "POST /account",
    { username: "tardy", password: PASSWORD },
    { remainingMs },
  );
  await release();
  expect([answer.status, answer.body]).toEqual([503, expect.stringContaining("Out of time")]);
  await expect(scrypts.mock.results[0].value).rejects.toMatchObject({ code: "rate_limited" });
  expect(server.proxy.calls).toEqual([]);
});

test("a request that ran out of time in the store makes no further call", async () => {
  const size = { height: 2, width: 2, bombs_count: 1 };
  const { remainingMs, runOut } = timeLimit();
  const { opened: answered, open } = gate();
  let lateReply;
  server.proxy.intercept = (_, forward) => {
    runOut();
    lateReply ??= answered.then(forward);
    return lateReply;
  };
  const answer = await server.invoke("POST /board", size, { remainingMs });
  expect(answer.status).toBe(503);
  open();
  await lateReply;
  // A whole call to the store later, the request would have made its next.
  await server.items();
  await new Promise(setImmediate);
  expect(server.proxy.calls.map(({ operation }) => operation)).toEqual(["GetItem"]);
});

test("the time limit covers the check of the token too", async () => {
  const headers = bearer((await signUp(server)).token);
  server.proxy.reset();
  const { remainingMs, runOut } = timeLimit();
  server.proxy.intercept = () => new Promise(runOut);
  const answer = await server.invoke("GET /me", undefined, { headers, remainingMs });
  expect([answer.status, server.proxy.calls.length]).toEqual([503, 1]);
});

test("solving leaves the main thread free, and a crowd past the queue's end is refused", async () => {
  const position = { mines: 2, rows: ["1..", "..."] };
  const jobs = times(101, () => services.compute(solve, position).catch((error) => error));
  const isDone = vi.fn();
  jobs[0].then(isDone);
  expect(await jobs[100]).toMatchObject({ code: "rate_limited" });
  expect(isDone).not.toHaveBeenCalled();
  // Dealing does not wait in that queue.
  await server.newGame({
    preset: "beginner",
    noGuess: true,
    moves: [{ kind: "reveal", x: 0, y: 0 }],
  });
  expect(await Promise.all(jobs.slice(0, 100))).toEqual(times(100, () => solve(position)));
});
