// Clicks, streaks and best times say what really happened.
import { describe, expect, test } from "vitest";
import { expectProblem } from "../support/http.ts";
import { nearTheEnd, newAccount, playToTheEnd, rankableGame } from "../support/players.ts";
import { OPERATOR, setClock, useServer } from "../support/server.ts";
import { isWrite } from "../support/store-proxy.ts";

const server = useServer();
const at = (kind, x) => ({ kind, x, y: 0 });

describe("clicks", () => {
  test("include the useless moves of a batch, which the replay leaves out", async () => {
    const game = await server.newGame({ layout: [".*."] });
    const moves = [
      at("reveal", 0),
      at("reveal", 0),
      at("chord", 0),
      at("reveal", 2),
      at("flag", 1),
    ];
    const { gameState } = (await game.post("moves", { moves })).body;
    expect(gameState.stats).toMatchObject({ clicks: 4, efficiency: 0.5 });
    const replay = (await server.get(`${game.path}/replay`)).body;
    expect([replay.moves.length, replay.wasted]).toEqual([2, 2]);
  });

  test("include `wasted` once, and only from a request that changes the game", async () => {
    const game = await server.newGame({ layout: [".*."], moves: [at("reveal", 0)], wasted: 1 });
    server.proxy.reset();
    await game.post("reveal", { x: 0, y: 0, wasted: 100 });
    expect(server.proxy.calls.filter(isWrite)).toEqual([]);
    for (const _ of [1, 2])
      await game.post("flag", { x: 1, y: 0, wasted: 2 }, { "idempotency-key": "k" });
    expectProblem(await game.post("resign", { wasted: -1 }), 400, "invalid_request", "wasted");
    expect((await game.post("resign", { wasted: 4 })).body.gameState.stats.clicks).toBe(9);
    expect((await server.get(`${game.path}/replay`)).body.wasted).toBe(7);
  });
});

describe("a streak", () => {
  const PRESET = { preset: "intermediate" };
  const statsOf = async (player) => (await player.get("/me")).body.stats.intermediate;
  const begin = (player, settings = PRESET) =>
    player.newGame({ ...settings, moves: [at("reveal", 0)] });

  const ESCAPES = {
    deleted: (player, game) => player.delete(game.path),
    "given a hint": (_, game) => game.post("hint"),
    left: () => {},
    async "given to a room"(player, game) {
      await player.post("/room", { mode: "coop", gameId: game.id });
      await game.post("resign");
    },
  };

  test.each(Object.keys(ESCAPES))("ends with a begun game that is %s", async (how) => {
    const player = await newAccount(server);
    await playToTheEnd(player, "won");
    await ESCAPES[how](player, await begin(player));
    expect((await statsOf(player)).streak).toBe(["deleted", "given a hint"].includes(how) ? 0 : 1);
    await playToTheEnd(player, "won");
    expect(await statsOf(player)).toMatchObject({ played: 2, streak: 1, bestStreak: 1 });
    await playToTheEnd(player, "won");
    expect((await statsOf(player)).streak).toBe(2);
  });

  test("outlasts games that were not begun, would not count, or are over", async () => {
    const player = await newAccount(server);
    const won = await playToTheEnd(player, "won");
    await player.delete(won.path);
    for (const leave of Object.values(ESCAPES)) {
      await leave(player, await player.newGame(PRESET));
      await leave(player, await begin(player, { ...PRESET, seed: "a" }));
      await leave(player, await begin(player, { preset: "expert" }));
    }
    await playToTheEnd(player, "won");
    expect((await statsOf(player)).streak).toBe(2);
  });

  test("goes by when games were begun, not made", async () => {
    const player = await newAccount(server);
    const [early, later] = [await player.newGame(PRESET), await player.newGame(PRESET)];
    await playToTheEnd(player, "won");
    await later.post("reveal", { x: 0, y: 0 });
    await (await nearTheEnd(early, "won"))();
    expect((await statsOf(player)).streak).toBe(1);
    await (await nearTheEnd(later, "won"))();
    expect((await statsOf(player)).streak).toBe(2);
  });
});

test("a struck time gives way to the best that stands", async () => {
  const player = await newAccount(server);
  for (const [noGuess, elapsedMs] of [
    [true, 90_000],
    [false, 80_000],
    [false, 70_000],
  ]) {
    setClock(Date.now());
    const win = await nearTheEnd(await rankableGame(player, { preset: "expert", noGuess }), "won");
    setClock(Date.now() + elapsedMs);
    await win();
  }
  const bestAfterStriking = async (board) => {
    await server.delete(`/admin/leaderboard/${board}/${player.playerId}`, undefined, OPERATOR);
    return (await player.get("/me")).body.stats.expert.bestMs;
  };
  expect(await bestAfterStriking("expert-bot")).toBe(70_000);
  expect(await bestAfterStriking("expert")).toBe(90_000);
  expect(await bestAfterStriking("expert-no-guess")).toBe(null);
});
