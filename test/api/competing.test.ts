import { gameFromLayout, play, rowsOf, viewOf } from "@minesweeper/engine";
import { packBits } from "@minesweeper/service/games/packing";
import { describe, expect, test } from "vitest";
import { delayNext, FAULTS, failWrite, sweep } from "../support/faults.ts";
import { expectProblem, gameOf, statuses, times, toggles } from "../support/http.ts";
import { nearTheEnd, newAccount, PASSWORD, peek, rankableGame } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";

const server = useServer();
const DAY = 86_400_000;
const beginner = { preset: "beginner" };

/** Returns the request that wins a ranked game at this time on its clock. */
async function aboutToWin(player, elapsedMs, settings = beginner) {
  setClock(Date.now() + 1);
  const start = Date.now();
  const game = await rankableGame(player, settings);
  const win = await nearTheEnd(game, "won");
  setClock(start + elapsedMs);
  return Object.assign(win, { game });
}
const winIn = async (...args) => (await aboutToWin(...args))();
const mineOn = async (player, board) => (await player.get(`/leaderboard/${board}`)).body.mine;

function replayed({ layout, moves }) {
  let game = gameFromLayout(layout, 0);
  for (const now of new Set(moves.map(({ atMs }) => atMs))) {
    game = play(
      game,
      moves.filter(({ atMs }) => atMs === now),
      now,
    ).game;
  }
  return viewOf(game, 0);
}

describe("a replay", () => {
  test("gives exactly the finished game, over many pages, and outlives the game if it ranks", async () => {
    const player = await newAccount(server);
    setClock(Date.now());
    const game = await rankableGame(player, { preset: "expert" });
    const { mines } = await peek(game.id);
    for (let batch = 0; batch < 21; batch++) {
      setClock(Date.now() + 1000);
      await game.post("moves", { moves: toggles(999, mines[batch]) });
    }
    expectProblem(await player.get(`${game.path}/replay`), 409, "game_not_over");
    const win = await nearTheEnd(game, "won");
    setClock(Date.now() + 1000);
    await win();

    const state = await game.state();
    const replay = (await player.get(`${game.path}/replay`)).body;
    const view = replayed(replay);
    expect(replay).toMatchObject({ gameConfig: { width: 30 }, status: "won", stats: state.stats });
    expect([rowsOf(view), view.elapsedMs, view.stats.clicks + replay.wasted]).toEqual([
      state.rows,
      22_000,
      state.stats.clicks,
    ]);
    const { clicks, efficiency } = state.stats;
    expect({ ...view.stats, clicks, efficiency }).toEqual(state.stats);

    await player.delete(game.path);
    const { replayId } = await mineOn(player, "expert");
    expect((await server.get(`/replay/${replayId.toUpperCase()}`)).body).toEqual({
      ...replay,
      playerId: player.playerId,
      username: player.username,
      wonAt: new Date().toISOString(),
    });
    expectProblem(await player.get(`/game/${replayId}`), 404, "not_found");

    await player.delete("/me", { password: PASSWORD });
    expect(await server.itemsAbout(replayId)).toEqual([]);
    expectProblem(await server.get(`/replay/${replayId}`), 404, "not_found");
    expect((await server.get("/leaderboard/expert")).body).toEqual({
      entries: [],
      nextCursor: null,
    });
  });
});

describe("a leaderboard", () => {
  test("lists each account's best once, ties to the earlier, with ranks across pages", async () => {
    const settings = { preset: "beginner", noGuess: true };
    const [a, b, c] = await Promise.all(["a", "b", "c"].map((name) => newAccount(server, name)));
    for (const [player, ms] of [
      [a, 30_000],
      [c, 20_000],
      [b, 20_000],
      [c, 20_000],
      [a, 9000],
      [a, 100_000],
    ]) {
      expect((await winIn(player, ms, settings)).body.gameState).toMatchObject({
        status: "won",
        ranked: true,
      });
    }

    server.proxy.reset();
    const first = (await server.get("/leaderboard/Beginner-No-Guess?limit=2")).body;
    expect(server.proxy.calls.map(({ operation }) => operation)).toEqual([
      "Query",
      "BatchGetItem",
      "BatchGetItem",
    ]);
    const entry = (rank, username, elapsedMs) => ({
      rank,
      playerId: { a, b, c }[username].playerId,
      username,
      elapsedMs,
      threeBV: expect.any(Number),
      replayId: expect.any(String),
      wonAt: expect.any(String),
    });
    expect(first).toEqual({
      entries: [entry(1, "a", 9000), entry(2, "c", 20_000)],
      nextCursor: expect.any(String),
    });
    expect(
      (await a.get(`/leaderboard/beginner-no-guess?limit=2&cursor=${first.nextCursor}`)).body,
    ).toEqual({
      entries: [entry(3, "b", 20_000)],
      nextCursor: null,
      mine: entry(1, "a", 9000),
    });
    expect(await mineOn(b, "beginner-no-guess")).toEqual(entry(3, "b", 20_000));
    expect(await mineOn(b, "beginner")).toBe(null);
  });

  test("keeps wins above 15 3BV a second apart", async () => {
    const player = await newAccount(server);
    const { threeBV } = (await winIn(player, 0)).body.gameState.stats;
    expect(await mineOn(player, "beginner")).toBe(null);
    expect(await mineOn(player, "beginner-bot")).toMatchObject({ elapsedMs: 0, threeBV });
  });

  test.each(["hard", "daily-2027-02-30", "daily-today", "expert-bot-no-guess"])(
    "called %s does not exist",
    async (board) => {
      expectProblem(await server.get(`/leaderboard/${board}`), 404, "not_found", "board must be");
    },
  );

  test.each(["x", "1.x", "0.MDA"])("refuses the cursor %s", async (cursor) => {
    expectProblem(
      await server.get(`/leaderboard/expert?cursor=${cursor}`),
      400,
      "invalid_request",
      "cursor",
    );
  });
});

test("a game says why it does not rank", async () => {
  const player = await newAccount(server);
  const reasonOf = async (game) => {
    const { ranked, unrankedReason } = await game.state();
    expect(ranked).toBe(unrankedReason === undefined);
    return unrankedReason;
  };
  const layout = ["*".repeat(9), "*........", ...times(7, () => ".".repeat(9))];
  expect(await reasonOf(await server.newGame(beginner))).toBe("guest");
  for (const [settings, reason] of [
    [{ width: 9, height: 9, mines: 10 }, undefined],
    [{ width: 16, height: 30, mines: 99 }, "custom"],
    [{ ...beginner, seed: "" }, "seed"],
    [{ layout }, "layout"],
    [{ ...beginner, firstClick: "safe" }, "first_click"],
  ]) {
    expect(await reasonOf(await player.newGame(settings))).toBe(reason);
  }

  const win = await aboutToWin(player, 60_000);
  await win.game.post("pause");
  await win.game.post("resume");
  await win();
  expect(await reasonOf(win.game)).toBe("paused");

  const lost = await rankableGame(player, beginner);
  await (await nearTheEnd(lost, "lost"))();
  expect(await reasonOf(lost)).toBe("lost");

  // As if the server had dealt a board that one click clears.
  const easy = await player.newGame(beginner);
  const [item] = await server.itemsAbout(easy.id);
  await server.putItem({ ...item, field: packBits(gameFromLayout(layout, 0).minefield, 1) });
  expect(await reasonOf(easy)).toBe(undefined);
  await easy.post("reveal", { x: 8, y: 8 });
  expect(await reasonOf(easy)).toBe("three_bv");
  expect([await mineOn(player, "beginner"), await mineOn(player, "beginner-bot")]).toEqual([
    null,
    null,
  ]);
});

test("a pause costs the rank and the record, unless nothing had been revealed", async () => {
  const player = await newAccount(server);
  const pauseAndResume = async (game) => {
    for (const action of ["pause", "resume"]) await game.post(action);
  };
  const paused = await aboutToWin(player, 5000);
  await pauseAndResume(paused.game);
  await paused();
  expect((await player.get("/me")).body.stats.beginner).toEqual({
    played: 1,
    won: 1,
    bestMs: null,
    averageMs: null,
    streak: 1,
    bestStreak: 1,
  });

  const fresh = await player.newGame({ preset: "expert" });
  await fresh.post("question", { x: 0, y: 0 });
  await pauseAndResume(fresh);
  const win = await nearTheEnd(fresh, "won");
  expect((await fresh.state()).ranked).toBe(true);
  setClock(Date.now() + 90_000);
  await win();
  expect((await player.get("/me")).body.stats.expert.bestMs).toBe(90_000);
});

describe("a ranked win", () => {
  test.each(Object.keys(FAULTS))(
    "is listed and counted once when any of its writes %s",
    async (name) => {
      const player = await newAccount(server);
      let nth = 0;
      for (let struck = true; struck; ) {
        const elapsedMs = 60_000 - ++nth;
        const win = await aboutToWin(player, elapsedMs);
        const fault = failWrite(server.proxy, nth, FAULTS[name]);
        const { status } = await win();
        struck = fault.struck;
        server.proxy.reset();
        if (status !== 200) await win();
        await (nth % 2 ? sweep() : player.delete(win.game.path));

        const { entries, mine } = (await player.get("/leaderboard/beginner")).body;
        expect(entries.filter(({ username }) => username === player.username)).toEqual([
          { ...mine, elapsedMs },
        ]);
        expect(await mineOn(player, "beginner?week=current")).toMatchObject({ elapsedMs });
        expect((await server.get(`/replay/${mine.replayId}`)).body.moves.at(-1).atMs).toBe(
          elapsedMs,
        );
        expect((await player.get("/me")).body.stats.beginner).toEqual({
          played: nth,
          won: nth,
          bestMs: elapsedMs,
          averageMs: Math.round((59_999 + elapsedMs) / 2),
          streak: nth,
          bestStreak: nth,
        });
      }
      // The game, the replay, four standings, the tally, the day's activity, the mark, and one run without a fault.
      expect(nth).toBe(10);
    },
  );

  test("is not displaced by a slower one that is written after it", async () => {
    const player = await newAccount(server);
    const slow = await aboutToWin(player, 10_000);
    const fast = await aboutToWin(player, 20_000);
    delayNext(server.proxy, ({ input }) => input.Item?.sk.S === "standing", fast);
    await slow();
    expect((await mineOn(player, "beginner")).elapsedMs).toBe(20_000);
    expect((await player.get("/me")).body.stats.beginner).toEqual({
      played: 2,
      won: 2,
      bestMs: 20_000,
      averageMs: expect.any(Number),
      streak: 2,
      bestStreak: 2,
    });
  });
});

describe("the daily board", () => {
  async function daily(player) {
    const { gameId, gameConfig } = (await player.post("/daily")).body;
    return { ...gameOf(player, gameId), start: gameConfig.start };
  }

  test("is one board for all, and one game for each, however many ask at once", async () => {
    setClock(Date.UTC(2027, 2, 1, 12));
    const players = [await newAccount(server), await newAccount(server)];
    const answers = await Promise.all(times(8, (n) => players[n % 2].post("/daily?view=rows")));
    expect(statuses(answers)).toEqual({ 200: 6, 201: 2 });
    const ids = [...new Set(answers.map(({ body }) => body.gameId))];
    expect(ids).toHaveLength(2);
    expect((await peek(ids[0])).mines).toEqual((await peek(ids[1])).mines);

    const [{ layout, start }] = await server.itemsAbout("daily#2027-03-01");
    expect(layout[start.y][start.x]).toBe(".");
    for (const { body } of answers) {
      expect(body.gameConfig).toEqual({
        width: 16,
        height: 16,
        mines: 40,
        firstClick: "opening",
        noGuess: true,
        start,
      });
      expect(body.gameState).toMatchObject({
        status: "new",
        ranked: true,
        rows: times(16, () => ".".repeat(16)),
      });
    }

    setClock(Date.UTC(2027, 2, 2));
    expect((await peek((await daily(players[0])).id)).mines).not.toEqual(
      (await peek(ids[0])).mines,
    );
  });

  test("must be started at its start, and cannot be deleted", async () => {
    const player = await newAccount(server);
    const game = await daily(player);
    const elsewhere = { x: 15 - game.start.x, y: game.start.y };
    const sneaky = [
      { kind: "flag", ...game.start },
      { kind: "reveal", ...game.start },
      { kind: "reveal", ...elsewhere },
    ];
    expectProblem(await game.post("reveal", elsewhere), 400, "invalid_request", "first reveal");
    expectProblem(
      await game.post("moves", { moves: sneaky }),
      400,
      "invalid_request",
      "first reveal",
    );
    expectProblem(await player.delete(game.path), 409, "daily_game");
    expect((await game.post("hint")).body.best).toMatchObject({
      ...game.start,
      mineProbability: 0,
    });
  });

  test("ranks until midnight, and shows its replays from then on", async () => {
    const midnight = Date.UTC(2027, 3, 1) + DAY;
    setClock(midnight - 60_000);
    const [punctual, late] = [await newAccount(server), await newAccount(server)];
    const wins = [];
    for (const player of [punctual, late]) {
      const game = await daily(player);
      wins.push(await nearTheEnd(game, "won", game.start));
    }

    setClock(midnight - 1);
    expect((await wins[0]()).body.gameState).toMatchObject({ status: "won", ranked: true });
    const { replayId } = await mineOn(punctual, "daily-2027-04-01");
    expectProblem(await server.get(`/replay/${replayId}`), 404, "not_found");

    setClock(midnight);
    expect((await server.get(`/replay/${replayId}`)).status).toBe(200);
    expect((await wins[1]()).body.gameState).toMatchObject({
      status: "won",
      ranked: false,
      unrankedReason: "late",
    });
    const { entries } = (await server.get("/leaderboard/daily-2027-04-01")).body;
    expect(entries).toMatchObject([{ username: punctual.username, elapsedMs: 59_999 }]);
    expect(await mineOn(punctual, "intermediate-no-guess")).toBe(null);
  });
});
