import { describe, expect, test } from "vitest";
import { delayNext } from "../support/faults.ts";
import { expectProblem, times } from "../support/http.ts";
import { nearTheEnd, newAccount } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { isWrite, OUTAGE } from "../support/store-proxy.ts";

const server = useServer();

describe("POST /solve", () => {
  test("gives exact chances and a safe cell with its reason, without the store", async () => {
    const { body } = await server.post("/solve", { mines: "2", rows: ["121\r", "F..\r"] });
    expect(body).toEqual({
      probabilities: [
        [null, null, null],
        [1, 0, 1],
      ],
      exact: true,
      best: { x: 1, y: 1, mineProbability: 0, reason: expect.stringMatching(/safe/) },
    });
    expect(server.proxy.calls).toEqual([]);
  });

  test.each([
    [{ mines: 1, rows: ["8."] }, 422, "impossible_position", ""],
    [{ mines: 1, rows: ["..", "."] }, 400, "invalid_request", "rows[1]"],
    [{ mines: 1, rows: [".#"] }, 400, "invalid_request", "rows[0]"],
    [{ mines: 1, rows: [] }, 400, "invalid_request", "rows"],
    [{ mines: -1, rows: [".."] }, 400, "invalid_request", "mines"],
  ])("refuses %j", async (position, ...problem) => {
    expectProblem(await server.post("/solve", position), ...problem);
  });
});

describe("a no-guess game", () => {
  test("is won by hints that never guess, even from a corner", async () => {
    const game = await server.newGame({ preset: "beginner", noGuess: true, seed: "corner" });
    let { gameState } = (await game.post("reveal", { x: 8, y: 8 })).body;
    while (gameState.status === "playing") {
      const { x, y, mineProbability } = (await game.post("hint")).body.best;
      expect(mineProbability).toBe(0);
      ({ gameState } = (await game.post("reveal", { x, y })).body);
    }
    expect(gameState.status).toBe("won");
    const { moves, verdict } = (await server.get(`${game.path}/analysis`)).body;
    expect([verdict, moves.map((move) => move.mineProbability)]).toEqual([
      "won",
      times(gameState.stats.clicks, () => 0),
    ]);
  });

  test.each([
    { preset: "expert", firstClick: "safe" },
    { width: 4, height: 9, mines: 3 },
    { width: 101, height: 9, mines: 3 },
    { width: 10, height: 10, mines: 61 },
  ])("cannot be made with %j", async (settings) => {
    expectProblem(
      await server.post("/game", { ...settings, noGuess: true }),
      422,
      "no_guess_unavailable",
    );
  });

  test("is dealt once, although its first reveal loses a race", async () => {
    const game = await server.newGame({ preset: "expert", noGuess: true });
    delayNext(server.proxy, isWrite, () => game.post("question", { x: 29, y: 15 }));
    await game.post("reveal", { x: 0, y: 0 });
    const fields = server.proxy.calls.flatMap(({ input }) => input.Item?.field?.B ?? []);
    expect(fields).toEqual([fields[0], fields[0]]);
  });
});

describe("a hint", () => {
  test.each([
    ["opening", 0],
    ["safe", 0],
    ["unprotected", 0.5],
  ])("before a first reveal that is %s gives its true risk", async (firstClick, risk) => {
    const game = await server.newGame({ width: 4, height: 2, mines: 4, firstClick });
    expect((await game.post("hint")).body.best.mineProbability).toBeCloseTo(risk);
  });

  test.each([
    ["expert", "opening", { x: 3, y: 3 }],
    ["beginner", "opening", { x: 2, y: 2 }],
    ["expert", "safe", { x: 0, y: 0 }],
  ])("on a new %s game whose first reveal is %s advises %j", async (preset, firstClick, start) => {
    const game = await server.newGame({ preset, firstClick });
    expect((await game.post("hint")).body.best).toMatchObject(start);
  });

  test("is what /solve says of the player's view, and only the first is a write", async () => {
    const game = await server.newGame({ layout: ["*....", ".....", "...*."] });
    const { rows } = (await game.post("reveal?view=rows", { x: 4, y: 0 })).body.gameState;
    const solution = (await server.post("/solve", { mines: 2, rows })).body;
    for (const version of [2, 3]) {
      const { body } = await game.post("hint?view=changes", { version });
      expect(body).toEqual({
        ...solution,
        gameState: expect.objectContaining({ version: 3, rows }),
      });
    }
    expectProblem(await game.post("hint", { version: 2 }), 409, "version_conflict");
    await game.post("pause");
    expectProblem(await game.post("hint"), 409, "game_paused");
  });

  test("is not given on a paused board, even as a retry", async () => {
    const game = await server.newGame({ preset: "expert", seed: "s8" });
    const key = { "idempotency-key": "hint" };
    await game.post("reveal", { x: 15, y: 8 });
    const { best } = (await game.post("hint", {}, key)).body;
    await game.post("pause");
    expectProblem(await game.post("hint", {}, key), 409, "game_paused");
    await game.post("resume");
    expect((await game.post("hint", {}, key)).body.best).toEqual(best);
  });

  test("is not given unless the game is marked, and takes it out of the records", async () => {
    const player = await newAccount(server);
    const game = await player.newGame({ preset: "intermediate" });
    const key = { "idempotency-key": "reused" };
    await game.post("question", { x: 5, y: 5 }, key);
    const win = await nearTheEnd(game, "won");

    server.proxy.intercept = (call, forward) => (isWrite(call) ? OUTAGE : forward());
    expectProblem(await game.post("hint"), 503, "unavailable");
    server.proxy.reset();
    const { version } = await game.state();
    for (const _ of ["first", "retry"]) {
      const { body } = await game.post("hint", { version }, key);
      expect(body.gameState).toMatchObject({
        version: version + 1,
        ranked: false,
        unrankedReason: "hint",
      });
    }
    await win();
    expectProblem(await game.post("hint"), 409, "game_over");
    expect((await player.get("/me")).body.stats.intermediate.played).toBe(0);
  });
});

test.each([
  [
    "forced_guess",
    ["*.", "..", ".."],
    { x: 0, y: 0 },
    { mineProbability: 0.5, safeCellExisted: false },
  ],
  ["mistake", ["*.*", "...", "..."], { x: 2, y: 0 }, { mineProbability: 1, safeCellExisted: true }],
])("the analysis of a loss can be %s", async (verdict, layout, mine, last) => {
  const game = await server.newGame({ layout });
  await game.post("moves", {
    moves: [
      { kind: "question", x: 1, y: 0 },
      { kind: "reveal", x: 0, y: 2 },
    ],
  });
  expectProblem(await server.get(`${game.path}/analysis`), 409, "game_not_over");
  await game.post("reveal", mine);
  expect((await server.get(`${game.path}/analysis`)).body).toMatchObject({
    verdict,
    moves: [{ index: 1 }, { index: 2, ...last }],
  });
});
