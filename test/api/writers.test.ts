import { expect, test } from "vitest";
import { times } from "../support/http.ts";
import { bearer, newAccount, peek, storedLog } from "../support/players.ts";
import { useServerOnDynamoDb } from "../support/server.ts";

const server = useServerOnDynamoDb();
const layout = ["*....", ".....", "...*."];
const writer = (first, version = 1, tab = 0) => ({ id: `a writer in tab ${tab}`, first, version });

test("a writer's moves are played once and in order, whichever request comes first", async () => {
  const game = await server.newGame({ layout });
  const moves = ["flag", "unmark", "question"].map((kind) => ({ kind, x: 0, y: 0 }));
  const applied = [];
  for (const [from, to] of [
    [0, 2],
    [0, 1],
    [1, 3],
    [0, 3],
  ]) {
    const { body } = await game.post("moves", {
      moves: moves.slice(from, to),
      writer: writer(from),
    });
    applied.push(body.applied);
  }
  expect(applied).toEqual([2, 0, 1, 0]);
  expect(await storedLog(game.id)).toMatchObject(moves);
});

test("a late copy of a pause does not pause again, and one of a useless resume resumes nothing", async () => {
  const game = await server.newGame({ layout });
  const statuses = [];
  for (const [action, first] of [
    ["pause", 0],
    ["resume", 1],
    ["resume", 2],
    ["pause", 0],
    ["pause"],
    ["resume", 2],
  ]) {
    const { body } = await game.post(action, {
      writer: first === undefined ? null : writer(first),
    });
    statuses.push(body.gameState.status);
  }
  expect(statuses).toEqual(["paused", "new", "new", "new", "paused", "paused"]);
});

test("a useless move is counted, though another server remembers the game without it", async () => {
  const game = await server.newGame({ layout });
  const reveal = { kind: "reveal", x: 1, y: 0 };
  await game.post("moves", { moves: [reveal], writer: writer(0) });
  await (await server.another()).post(`${game.path}/moves`, {
    moves: [reveal],
    writer: writer(1, 2),
  });
  const { body } = await game.post("resign", { version: 2 });
  expect(body.gameState).toMatchObject({ version: 3, stats: { clicks: 2 } });
});

test("an expert game's item stays under 1 KB, however many tabs play it", async () => {
  const account = server.with(bearer((await newAccount(server)).token));
  const moves = [{ kind: "reveal", x: 0, y: 0 }];
  await account.newGame({ preset: "expert", moves, requestKey: "the game before this one" });
  const game = await account.newGame({
    preset: "expert",
    moves,
    requestKey: "a key that is long enough",
  });
  const { mines } = await peek(game.id);
  server.proxy.reset();
  server.proxy.intercept = (call, forward) => {
    call.input.ReturnConsumedCapacity = "TOTAL";
    return forward();
  };
  for (const tab of times(40, (tab) => tab)) {
    const flag = { kind: "flag", ...mines[tab], wasted: 1 };
    await game.post("moves", { moves: [flag], writer: writer(0, tab + 1, tab) });
  }
  const writes = server.proxy.calls.filter(({ input }) => input.Item?.sk.S === "game");
  expect(writes.map(({ output }) => output.ConsumedCapacity.CapacityUnits)).toEqual(
    times(40, () => 1),
  );
});
