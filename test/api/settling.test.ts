import { describe, expect, test } from "vitest";
import { delayNext, FAULTS, failWrite, sweep } from "../support/faults.ts";
import { times, toggles } from "../support/http.ts";
import { nearTheEnd, newAccount, PASSWORD, playToTheEnd } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";
import { isWrite } from "../support/store-proxy.ts";

const server = useServer();
const settings = { preset: "intermediate" };
const statsOf = async (player) => (await player.get("/me")).body.stats.intermediate;
const marked = async () => (await server.items()).filter(({ pk3, sk }) => pk3 && sk !== "activity");
const writesTo = (sk) => (call) => isWrite(call) && call.input.Item?.sk.S.startsWith(sk);

describe("statistics", () => {
  test("cover finished preset games that the server dealt", async () => {
    const player = await newAccount(server);
    for (const ms of [9000, 7000, 8000]) {
      setClock(1_800_000_000_000);
      const win = await nearTheEnd(
        await player.newGame({ width: 16, height: 16, mines: 40 }),
        "won",
      );
      setClock(1_800_000_000_000 + ms);
      await win();
    }
    await player.delete((await playToTheEnd(player, "lost")).path);
    await playToTheEnd(player, "lost", { preset: "expert", firstClick: "safe" });
    await playToTheEnd(player, "won", { ...settings, seed: "known" });
    await playToTheEnd(player, "won", { width: 16, height: 16, mines: 41 });
    await player.newGame(settings);

    expect((await player.get("/me")).body.stats).toEqual({
      beginner: { played: 0, won: 0, bestMs: null, averageMs: null, streak: 0, bestStreak: 0 },
      intermediate: { played: 4, won: 3, bestMs: 7000, averageMs: 8000, streak: 0, bestStreak: 3 },
      expert: { played: 1, won: 0, bestMs: null, averageMs: null, streak: 0, bestStreak: 0 },
    });
    expect(await marked()).toEqual([]);
  });

  test("count games that end at the same time, with a sweep running beside them", async () => {
    const player = await newAccount(server);
    const endings = [];
    while (endings.length < 8)
      endings.push(await nearTheEnd(await player.newGame(settings), "lost"));
    await Promise.all(endings.flatMap((end) => [end(), sweep()]));
    expect(await statsOf(player)).toMatchObject({ played: 8, won: 0 });
  });

  test.each(Object.keys(FAULTS))(
    "count a game once when any of its last writes %s",
    async (name) => {
      const player = await newAccount(server);
      let played = 0;
      for (const recover of [sweep, () => statsOf(player), (game) => player.delete(game.path)]) {
        for (let nth = 1, struck = true; struck; nth++) {
          const game = await player.newGame(settings);
          const lose = await nearTheEnd(game, "lost");
          const fault = failWrite(server.proxy, nth, FAULTS[name]);
          const { status } = await lose();
          struck = fault.struck;
          server.proxy.reset();
          if (nth > 1) expect(status).toBe(200);
          if (status !== 200) await lose();

          await recover(game);
          expect(await marked()).toEqual([]);
          expect((await statsOf(player)).played).toBe(++played);
        }
      }
      expect(played).toBe(15);
    },
  );

  test("are not counted again by a settler that stalled while others moved on", async () => {
    const player = await newAccount(server);
    const lose = await nearTheEnd(await player.newGame(settings), "lost");
    delayNext(server.proxy, writesTo("tally"), async () => {
      await sweep();
      await playToTheEnd(player, "lost");
    });
    await lose();
    expect((await statsOf(player)).played).toBe(2);
  });
});

describe("deleting a game", () => {
  async function longGame() {
    const game = await server.newGame(settings);
    for (let page = 0; page < 2; page++) await game.post("moves", { moves: toggles(20) });
    return game;
  }

  // The first write marks the game as deleted, the second removes its pages and the third its item.
  test.each([2, 3])("is finished by the sweeper after a crash at write %i", async (nth) => {
    const game = await longGame();
    const fault = failWrite(server.proxy, nth, FAULTS["is where the function crashes"]);
    expect([(await server.delete(game.path)).status, fault.struck]).toEqual([204, true]);
    server.proxy.reset();
    expect((await server.get(game.path)).status).toBe(404);
    expect(await server.itemsAbout(game.id)).not.toEqual([]);
    await sweep();
    expect(await server.itemsAbout(game.id)).toEqual([]);
  });

  test("leaves nothing of a move that was under way", async () => {
    const game = await longGame();
    delayNext(server.proxy, writesTo("moves"), () => server.delete(game.path));
    expect((await game.post("flag", { x: 1, y: 1 })).status).toBe(404);
    await sweep();
    expect(await server.itemsAbout(game.id)).toEqual([]);
  });
});

describe("deleting an account", () => {
  /** Returns the account, and what is left in the table of it and its games. */
  async function playerWithGames(count) {
    const player = await newAccount(server);
    const long = await player.newGame(settings);
    for (let page = 0; page < 3; page++) await long.post("moves", { moves: toggles(20) });
    await playToTheEnd(player, "won");
    for (let made = 0; made < count; made += 5)
      await Promise.all(times(5, () => player.newGame(settings)));

    const [{ id }] = await server.itemsAbout(`account#${player.username}`);
    const remains = async () => [
      ...(await server.itemsAbout(id)),
      ...(await server.itemsAbout(long.id)),
    ];
    return { player, long, remains };
  }

  async function sweepLater() {
    setClock(Date.now() + 61_000);
    await sweep();
  }

  test("removes its games, and whoever takes the name inherits nothing", async () => {
    const { player, long, remains } = await playerWithGames(45);
    expect((await player.delete("/me", { password: "wrong" })).status).toBe(401);
    expect((await player.delete("/me", { password: PASSWORD })).status).toBe(204);

    const heir = await newAccount(server, player.username);
    expect((await player.get("/me")).status).toBe(401);
    expect((await heir.get(long.path)).status).toBe(404);
    expect((await heir.get("/me/games")).body.games).toEqual([]);
    expect((await statsOf(heir)).played).toBe(0);

    await sweepLater();
    await sweepLater();
    expect(await remains()).toEqual([]);
    expect((await heir.get("/me")).status).toBe(200);
  });

  // The first two writes count the guess, and the third locks the account.
  test.each([4, 5, 6, 9])(
    "locks it at once, and is finished after a crash at write %i",
    async (nth) => {
      const { player, long, remains } = await playerWithGames(5);
      const fault = failWrite(server.proxy, nth, FAULTS["is where the function crashes"]);
      expect([(await player.delete("/me", { password: PASSWORD })).status, fault.struck]).toEqual([
        204,
        true,
      ]);
      server.proxy.reset();
      expect((await player.get(long.path)).status).toBe(401);
      const credentials = { username: player.username, password: PASSWORD };
      expect((await server.post("/session", credentials)).status).toBe(401);

      await sweep();
      await sweepLater();
      expect(await remains()).toEqual([]);
    },
  );

  test("also removes a game that was being created at that moment", async () => {
    const { player, remains } = await playerWithGames(0);
    delayNext(server.proxy, writesTo("game"), () => player.delete("/me", { password: PASSWORD }));
    await player.newGame(settings);
    await sweepLater();
    await sweepLater();
    expect(await remains()).toEqual([]);
  });
});
