import { expect, test } from "vitest";
import { dropCondition } from "../support/faults.ts";
import { useServerOnDynamoDb } from "../support/server.ts";
import { simulateBursts } from "./burst-simulation.ts";
import { simulateChallenges } from "./challenge-simulation.ts";
import { simulate } from "./simulation.ts";
import { withoutWriter } from "./unreliable-network.ts";

const server = useServerOnDynamoDb();
const seed = process.env.SEED ?? "faults";
// `npm run simulate` sets this mode.
const long = import.meta.env.MODE === "long";
const size = long ? { moves: 20_000, requestsPerGame: 100 } : { moves: 300, requestsPerGame: 30 };

test("no move is lost or doubled, however the store misbehaves", {
  timeout: long ? 7_200_000 : undefined,
}, async () => {
  const { wrongs, ...counts } = await simulate(server, { seed, ...size });
  if (long) console.log(counts);
  expect(wrongs).toEqual([]);
  expect(counts.fromMemory).toBeGreaterThan(0);
  expect(Object.values(counts.struck)).not.toContain(0);
});

test("the simulation finds lost moves when the version condition is taken out", async () => {
  const options = { seed, moves: 1, requestsPerGame: 12, alter: dropCondition };
  const { wrongs } = await simulate(server, options);
  expect(wrongs).toContainEqual(expect.stringContaining("but the log has []"));
});

test("no click is lost, doubled or reordered when requests overlap", {
  timeout: long ? 7_200_000 : undefined,
}, async () => {
  const options = { seed, games: long ? 100 : 1, clicks: 60 };
  const { wrongs, ...counts } = await simulateBursts(server, options);
  if (long) console.log(counts);
  expect(wrongs).toEqual([]);
  expect([counts.resent, ...Object.values(counts.struck)]).not.toContain(0);
});

test("the simulation finds doubled clicks when their writer is taken out", async () => {
  const options = { seed, games: 5, clicks: 20, alter: withoutWriter };
  const { wrongs } = await simulateBursts(server, options);
  expect(wrongs).toContainEqual(expect.stringContaining("but the log has"));
});

test("a challenge has one board for all and counts each result once, however the store misbehaves", {
  timeout: long ? 7_200_000 : undefined,
}, async () => {
  const options = { seed, rounds: long ? 40 : 1, players: 3, boards: 3, tries: 3 };
  const { wrongs, ...counts } = await simulateChallenges(server, options);
  if (long) console.log(counts);
  expect(wrongs).toEqual([]);
  expect(Object.values(counts.struck)).not.toContain(0);
});

test("the simulation finds wrong standings when entries are written without a condition", async () => {
  const alter = (call) => /^entry/.test(call.input.Item?.sk.S) && dropCondition(call);
  // The race is a matter of timing, and the rounds stop at the first that shows it.
  const options = { seed, rounds: 60, players: 1, boards: 6, alter };
  const { wrongs } = await simulateChallenges(server, options);
  expect(wrongs).toContainEqual(expect.stringContaining("but the games make"));
});
