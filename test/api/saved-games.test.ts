import { describe, expect, test } from "vitest";
import { expectProblem, gameOf } from "../support/http.ts";
import { bearer, newAccount, PASSWORD } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";

const server = useServer();
const layout = ["*..", "..*"];
const START = Date.UTC(2027, 0, 1);

describe("pausing", () => {
  test("stops the clock and hides the board until another device resumes a week later", async () => {
    setClock(START);
    const phone = await newAccount(server);
    const game = await phone.newGame({ layout });
    await game.post("moves", {
      moves: [
        { kind: "reveal", x: 1, y: 0 },
        { kind: "flag", x: 0, y: 0 },
      ],
    });
    setClock(START + 4000);
    const paused = { version: 3, status: "paused", elapsedMs: 4000, board: [], flagged: [] };
    expect((await game.post("pause", { version: 2 })).body.gameState).toMatchObject(paused);

    setClock(START + 7 * 86_400_000);
    expect((await game.post("pause")).body.gameState).toMatchObject(paused);
    expectProblem(await game.post("flag", { x: 99, y: 0 }), 409, "game_paused");
    const conflict = await game.post("flag?view=changes", { version: 1, x: 0, y: 1 });
    expect(conflict.body.gameState.rows).toEqual(["...", "..."]);

    const { token } = (
      await server.post("/session", { username: phone.username, password: PASSWORD })
    ).body;
    const laptop = server.with(bearer(token));
    const [listed] = (await laptop.get("/me/games?status=unfinished")).body.games;
    expect(listed).toEqual({
      gameId: game.id,
      gameConfig: { width: 3, height: 2, mines: 2, firstClick: "unprotected", noGuess: false },
      status: "paused",
      minesLeft: 1,
      elapsedMs: 4000,
      kind: "solo",
      allows: ["hint", "pause", "resign", "delete"],
      createdAt: "2027-01-01T00:00:00.000Z",
      updatedAt: "2027-01-01T00:00:04.000Z",
      ranked: false,
      unrankedReason: "custom",
      progress: 0.25,
    });
    const resumed = { version: 4, status: "playing", elapsedMs: 4000, rows: ["F2.", "..."] };
    for (const version of [3, 4]) {
      const answer = await gameOf(laptop, game.id).post("resume?view=changes", { version });
      expect(answer.body.gameState).toMatchObject(resumed);
    }
  });

  test("is refused once the game is over", async () => {
    const game = await server.newGame({ layout });
    await game.post("reveal", { x: 0, y: 0 });
    for (const action of ["pause", "resume"])
      expectProblem(await game.post(action), 409, "game_over");
  });
});

describe("an account's games", () => {
  /** Makes a game for each letter: new, won or lost. Returns them newest first. */
  async function play(player, outcomes) {
    const games = [];
    for (const [index, outcome] of [...outcomes].entries()) {
      setClock(START + index);
      const game = await player.newGame({ layout: ["*."] });
      if (outcome !== "n") await game.post("reveal", { x: outcome === "w" ? 1 : 0, y: 0 });
      games.unshift({ ...game, outcome });
    }
    return games;
  }

  async function pagesOf(player, query) {
    const pages = [];
    for (let cursor = ""; cursor !== null; ) {
      const { body } = await player.get(`/me/games?${query}&cursor=${cursor}`);
      pages.push(body.games.map(({ gameId }) => gameId));
      cursor = body.nextCursor;
    }
    return pages;
  }

  test("come newest first, by status, in pages that end with the last game", async () => {
    const player = await newAccount(server);
    const games = await play(player, "nwllwnnwlwlnn");
    await player.delete(games.splice(5, 1)[0].path);

    for (const [status, outcomes] of Object.entries({
      "": "nwl",
      unfinished: "n",
      FINISHED: "wl",
      won: "w",
      lost: "l",
    })) {
      const ids = games.filter(({ outcome }) => outcomes.includes(outcome)).map(({ id }) => id);
      const pages = await pagesOf(player, `status=${status}&limit=4`);
      expect(pages.flat()).toEqual(ids);
      expect(pages).toHaveLength(Math.ceil(ids.length / 4));
    }
  });

  test("of one millisecond are each listed once, 20 to a page", async () => {
    setClock(START);
    const player = await newAccount(server);
    const ids = [];
    while (ids.length < 23) ids.push((await player.newGame({ layout })).id);
    const pages = await pagesOf(player, "");
    expect(pages.map((page) => page.length)).toEqual([20, 3]);
    expect(pages.flat().sort()).toEqual(ids.sort());
  });

  test("are found without reading the finished ones, and the item is trusted over the index", async () => {
    const player = await newAccount(server);
    const games = await play(player, "nnnwlwlwlwl");
    server.proxy.reset();
    await player.get("/me/games?status=unfinished");
    const [, query, batch] = server.proxy.calls;
    expect([query.output.Count, batch.output.Responses[server.tableName].length]).toEqual([3, 3]);

    const [ended, deleted, open] = games.slice(-3);
    await ended.post("reveal", { x: 0, y: 0 });
    await player.delete(deleted.path);
    const staleIndex = { status: 200, output: query.output };
    server.proxy.intercept = ({ operation }, forward) =>
      operation === "Query" ? staleIndex : forward();
    expect(await pagesOf(player, "status=unfinished")).toEqual([[open.id]]);
  });

  test("cannot be reached with another account's cursor", async () => {
    const [owner, other] = [await newAccount(server), await newAccount(server)];
    await play(owner, "nnn");
    const { nextCursor } = (await owner.get("/me/games?limit=1")).body;
    expect((await other.get(`/me/games?cursor=${nextCursor}`)).body.games).toEqual([]);

    for (const query of [
      "cursor=nonsense",
      `cursor=${"A".repeat(5000)}`,
      "limit=0",
      "limit=101",
      "status=new",
    ]) {
      expectProblem(
        await other.get(`/me/games?${query}`),
        400,
        "invalid_request",
        query.split("=")[0],
      );
    }
  });
});

test("a listed game says how far it got, and a hint shows wherever the game does", async () => {
  const player = await newAccount(server);
  const listed = async () => (await player.get("/me/games?limit=1")).body.games[0];
  await player.newGame({ preset: "beginner" });
  expect(await listed()).toMatchObject({ ranked: true, progress: 0 });

  const game = await player.newGame({ layout: [".*..."], moves: [{ kind: "reveal", x: 0, y: 0 }] });
  expect(await listed()).not.toHaveProperty("stats");
  expect(await game.state()).not.toHaveProperty("assisted");
  await game.post("hint");
  const { gameState } = (await game.post("reveal", { x: 1, y: 0 })).body;
  const { stats, assisted } = gameState;
  expect(assisted).toBe(true);
  expect(await listed()).toMatchObject({ ranked: false, progress: 0.25, assisted, stats });
  expect((await player.get(`${game.path}/replay`)).body.assisted).toBe(true);
});
