import { describe, expect, test } from "vitest";
import { expectProblem, gameOf } from "../support/http.ts";
import { newAccount, peek, playToTheEnd } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";

const server = useServer();
const layout = ["*...", "....", "*..*"];
const reveal = (x, y) => ({ kind: "reveal", x, y });

describe("a game with several lives", () => {
  test("goes on after a hit, and shows that mine alone", async () => {
    const game = await server.newGame({ layout, lives: 2, moves: [reveal(0, 1)] });
    expect(await game.state()).not.toHaveProperty("exploded");
    await game.post("reveal", { x: 0, y: 0 });
    const { gameConfig, gameState } = (await server.get(game.path)).body;
    expect(gameConfig.lives).toBe(2);
    expect(gameState).toMatchObject({
      status: "playing",
      livesLeft: 1,
      minesLeft: 2,
      exploded: [0],
      board: [
        { id: 0, value: -1 },
        { id: 4, value: 2 },
      ],
    });
    expect(gameState).not.toHaveProperty("stats");

    const { body } = await game.post("reveal?view=rows", { x: 3, y: 2 });
    expect(body.gameState).toMatchObject({ status: "lost", livesLeft: 0, exploded: [0, 11] });
    expect(body.gameState.rows).toEqual(["X...", "2...", "*..X"]);
  });

  test("is followed past the hit by hints, the replay and the analysis", async () => {
    const moves = [reveal(1, 0), reveal(0, 0)];
    const game = await server.newGame({ layout, lives: 2, moves });
    const { best, probabilities } = (await game.post("hint")).body;
    expect([best.mineProbability, probabilities[0][2]]).toEqual([0, 0]);

    await game.post("reveal", { x: 3, y: 2 });
    const replay = (await server.get(`${game.path}/replay`)).body;
    expect(replay).toMatchObject({ gameConfig: { lives: 2 }, moves: [...moves, reveal(3, 2)] });
    const analysis = (await server.get(`${game.path}/analysis`)).body;
    expect([analysis.verdict, analysis.moves.length]).toEqual(["mistake", 3]);
  });

  test("is the only kind that tells of lives", async () => {
    const { body } = await server.post("/game", { preset: "beginner", lives: 1 });
    expect(body.gameConfig).not.toHaveProperty("lives");
    expect(body.gameState).not.toHaveProperty("livesLeft");
  });
});

test("a start and a seed give everyone one board, which opens nowhere else", async () => {
  const settings = { preset: "beginner", seed: "club", start: { x: 2, y: 7 } };
  const [one, other] = [await server.newGame(settings), await server.newGame(settings)];
  expectProblem(await one.post("reveal", { x: 0, y: 0 }), 400, "invalid_request", "start");
  for (const game of [one, other]) await game.post("reveal", settings.start);
  expect((await peek(one.id)).mines).toEqual((await peek(other.id)).mines);
});

test("a difficulty implies a no-guess board", async () => {
  const settings = { preset: "beginner", difficulty: "Easy", moves: [reveal(4, 4)] };
  const game = await server.newGame(settings);
  const { gameConfig } = (await server.get(game.path)).body;
  expect(gameConfig).toMatchObject({ noGuess: true, difficulty: "easy" });
});

test.each([
  [{ preset: "beginner", lives: 100 }, "invalid_request", "lives must be an integer from 1 to 99"],
  [{ preset: "beginner", difficulty: "easy", noGuess: false }, "invalid_request", "noGuess false"],
  [{ layout, difficulty: "easy" }, "invalid_request", "difficulty cannot be sent with layout"],
  [{ layout, start: { x: 0, y: 0 } }, "invalid_request", "start must be a safe cell"],
  [{ preset: "beginner", start: { x: 9, y: 0 } }, "out_of_bounds", "start.x must be from 0 to 8"],
  [
    { preset: "beginner", start: { x: 0, y: 0 }, firstClick: "unprotected" },
    "invalid_request",
    "a start is always safe",
  ],
])("%j is refused", async (settings, code, detail) => {
  expectProblem(await server.post("/game", settings), 400, code, detail);
});

test.each([{ lives: 2 }, { difficulty: "easy" }, { start: { x: 0, y: 0 } }])(
  "%j is practice, and out of the statistics",
  async (option) => {
    const player = await newAccount(server);
    const game = await playToTheEnd(player, "won", { preset: "intermediate", ...option });
    expect((await game.state()).unrankedReason).toBe("practice");
    expect((await player.get("/me")).body.stats.intermediate.played).toBe(0);
  },
);

describe("resigning", () => {
  test("loses the game from a pause, with no mine hit, and counts as a loss", async () => {
    const player = await newAccount(server);
    const game = await player.newGame({ preset: "expert", moves: [reveal(0, 0)] });
    await game.post("pause");
    const { gameState } = (await game.post("resign", { version: 2 })).body;
    expect(gameState).toMatchObject({ status: "lost", exploded: [], version: 3 });
    expect((await player.get(`${game.path}/analysis`)).body.verdict).toBe("resigned");
    expect((await player.get("/me")).body.stats.expert).toMatchObject({ played: 1, won: 0 });
    expectProblem(await game.post("resign"), 409, "game_over");
  });

  test("needs mines, which a daily game has before its first move", async () => {
    const player = await newAccount(server);
    const undealt = await player.newGame({ preset: "expert" });
    expectProblem(await undealt.post("resign"), 409, "not_started", "no mines yet");

    const daily = gameOf(player, (await player.post("/daily")).body.gameId);
    expect((await daily.post("resign")).body.gameState.unrankedReason).toBe("lost");
    setClock(Date.now() + 86_400_000);
    const replay = (await player.get(`${daily.path}/replay`)).body;
    expect(replay).toMatchObject({ moves: [], resigned: true });
  });
});
