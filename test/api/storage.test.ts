import { expect, test } from "vitest";
import { leaveUnprocessed, sweep } from "../support/faults.ts";
import { times, toggles } from "../support/http.ts";
import { storedLog } from "../support/players.ts";
import { setClock, useServerOnDynamoDb } from "../support/server.ts";
import { HANG_UP, isWrite } from "../support/store-proxy.ts";

const server = useServerOnDynamoDb();

test("a move is one consistent read and one conditional write", async () => {
  const game = await server.newGame({ preset: "expert" });
  server.proxy.reset();
  await game.post("reveal", { x: 3, y: 3 });
  expect(server.proxy.calls).toMatchObject([
    { operation: "GetItem", input: { ConsistentRead: true } },
    { operation: "PutItem", input: { ConditionExpression: expect.any(String) } },
  ]);
});

test("the log holds every move once, with its time, across pages and races", async () => {
  const start = 1_800_000_000_000;
  setClock(start);
  const game = await server.newGame({ layout: [`.*${".".repeat(254)}`] });
  await game.post("reveal", { x: 0, y: 0 });
  const expected = [{ kind: "reveal", x: 0, y: 0, atMs: 0 }];

  for (let round = 1; round <= 8; round++) {
    const atMs = round * 2 ** 30;
    setClock(start + atMs);
    const points = times(8, (index) => ({ x: 200 - round * 8 - index, y: 0 }));
    const answers = await Promise.all(points.map((point) => game.post("flag", point)));
    for (const [index, { body }] of answers.entries()) {
      expected[body.gameState.version - 2] = { kind: "flag", ...points[index], atMs };
    }
  }
  expect(await storedLog(game.id)).toEqual(expected);
  expect(await server.itemsAbout(game.id)).toHaveLength(4);
});

test("deleting finishes although batches come back partly unprocessed", async () => {
  const game = await server.newGame({ preset: "beginner" });
  for (let page = 0; page < 5; page++) await game.post("moves", { moves: toggles(20) });
  server.proxy.intercept = leaveUnprocessed;
  await server.delete(game.path);
  expect(await server.itemsAbout(game.id)).toEqual([]);
});

/** The request's first write is cut off, and reaches the store only after the request has ended. */
async function withLateWrite(request) {
  let late;
  server.proxy.intercept = (call, forward) => {
    if (late || !isWrite(call)) return forward();
    late = forward;
    return HANG_UP;
  };
  const answer = await request();
  await late();
  server.proxy.reset();
  await sweep();
  return answer;
}

test("deleting a game with a full tail leaves no page, though a write arrives late", async () => {
  const game = await server.newGame({ preset: "beginner" });
  await game.post("moves", { moves: toggles(20) });
  expect((await withLateWrite(() => server.delete(game.path))).status).toBe(204);
  expect(await server.itemsAbout(game.id)).toEqual([]);
});

test("replacing a board with a full tail leaves no page, though a write arrives late", async () => {
  const size = { width: 9, height: 9, bombs_count: 10 };
  await server.post("/board", size);
  for (let cell = 0; cell < 20; cell++) {
    await server.patch("/flag", { line: Math.floor(cell / 9), column: cell % 9 });
  }
  expect((await withLateWrite(() => server.post("/board", size))).status).toBe(201);
  expect(await server.itemsAbout("board#shared")).toMatchObject([{ sk: "game" }]);
});
