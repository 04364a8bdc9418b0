import { describe, expect, test } from "vitest";
import { BOARD, newChallenge } from "../support/challenges.ts";
import { expectProblem, statuses, times } from "../support/http.ts";
import { newAccount, newGuest, PASSWORD, peek } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";

const server = useServer();
const DAY = 86_400_000;
const NOW = Date.UTC(2027, 0, 20, 12);
const guests = (count) => Promise.all(times(count, () => newGuest(server)));

describe("making a challenge", () => {
  test("takes only a board, and shows it to whoever knows the id", async () => {
    setClock(NOW);
    const organiser = await newGuest(server);
    const made = await organiser.post("/challenge", { preset: "expert" });
    expect(made.body).toEqual({
      challengeId: expect.any(String),
      title: null,
      organiser: { playerId: organiser.playerId, username: organiser.username },
      gameConfig: {
        width: 30,
        height: 16,
        mines: 99,
        firstClick: "opening",
        noGuess: false,
        start: { x: 3, y: 3 },
      },
      boards: 1,
      tries: 1,
      dealtBy: "server",
      createdAt: "2027-01-20T12:00:00.000Z",
      closesAt: "2027-01-27T12:00:00.000Z",
      closed: false,
    });
    expect((await server.get(made.headers.location)).body).toEqual(made.body);
    expect(await server.itemsAbout("layout")).toEqual([]);
    expectProblem(await server.post("/challenge", BOARD), 401, "unauthorized");
    expectProblem(await server.get(`/challenge/${"x".repeat(3000)}`), 404, "not_found");
  });

  test.each([
    "2027-01-31T18:00:00Z",
    "2027-01-31t18:00z",
    "2027-01-31 19:00:00.000000+01:00",
    "2027-01-31T12:30:00-0530",
  ])("reads the closing time %s", async (closesAt) => {
    setClock(NOW);
    const challenge = await newChallenge(await newGuest(server), { closesAt });
    expect(challenge.closesAt).toBe("2027-01-31T18:00:00.000Z");
  });

  test.each([
    [{ boards: 0 }, "boards must be an integer from 1 to 10000"],
    [{ boards: 10_001 }, "boards must be"],
    [{ title: "x".repeat(101) }, "title must be"],
    [{ closesAt: "2027-01-31T18:00" }, "with its zone"],
    [{ closesAt: "2027-02-30T18:00Z" }, "closesAt must be a date"],
    [{ closesAt: "2027-01-31T25:00Z" }, "closesAt must be a date"],
    [{ closesAt: "2027-01-20T12:00Z" }, "within the next 90 days"],
    [{ closesAt: "2027-04-20T12:01Z" }, "within the next 90 days"],
    [{ players: [] }, "players is empty"],
    [{ players: ["nobody", "no one"] }, 'nobody is called "nobody", "no one"'],
    [{ players: times(201, String) }, "up to 200 names"],
    [{ lives: 2 }, '"lives" is not a known field'],
    [{ width: 9 }, "width cannot be sent with preset"],
  ])("refuses %j", async (settings, detail) => {
    setClock(NOW);
    const answer = await (await newGuest(server)).post("/challenge", { ...BOARD, ...settings });
    expectProblem(answer, 400, "invalid_request", detail);
  });

  test("binds `players` to who held those names then", async () => {
    const [organiser, ann] = [await newGuest(server), await newAccount(server, "Ann")];
    const challenge = await newChallenge(organiser, { players: [" ann ", "ANN"], boards: 2 });
    expect(challenge.players).toEqual([{ playerId: ann.playerId, username: "Ann" }]);
    expectProblem(await organiser.post(`${challenge.path}/games`), 403, "forbidden");

    await ann.patch("/me", { username: "Anna" });
    await challenge.begin(ann);
    expect(await challenge.scores()).toEqual([["Anna", 1, 0, 0]]);

    const second = await newChallenge(organiser, { players: ["Anna"] });
    await ann.delete("/me", { password: PASSWORD });
    const namesake = await newAccount(server, "Anna");
    expectProblem(await namesake.post(`${second.path}/games`), 403, "forbidden");
  });

  test("lists those that a player made or plays in, newest first", async () => {
    const [a, b] = await guests(2);
    const made = [];
    for (const [index, organiser] of [a, b, a, b].entries()) {
      setClock(Date.now() + 1);
      made.push(await newChallenge(organiser, { title: ` <b>${index}</b> ` }));
    }
    for (const challenge of made.slice(0, 2)) await challenge.begin(a);
    const first = (await a.get("/me/challenges?limit=2")).body;
    const second = (await a.get(`/me/challenges?cursor=${first.nextCursor}`)).body;
    const titles = [...first.challenges, ...second.challenges].map(({ title }) => title);
    expect([titles, second.nextCursor]).toEqual([["<b>2</b>", "<b>1</b>", "<b>0</b>"], null]);
  });
});

describe("a board", () => {
  test("is one for all, and one game for each, however many ask at once", async () => {
    const players = await guests(3);
    const challenge = await newChallenge(players[0], { boards: 2, difficulty: "easy" });
    const answers = await Promise.all(
      times(18, (n) => players[n % 3].post(`${challenge.path}/games`, { board: n % 2 })),
    );
    expect(statuses(answers)).toEqual({ 200: 12, 201: 6 });
    expect(new Set(answers.map(({ body }) => body.gameId)).size).toBe(6);
    const mines = await Promise.all(
      answers.map(async ({ body }) => (await peek(body.gameId)).mines),
    );
    expect(mines).toEqual(times(18, (n) => mines[n % 2]));
    expect(mines[0]).not.toEqual(mines[1]);
    expect((await challenge.scores()).map(([, played]) => played)).toEqual([2, 2, 2]);
    expect(answers[1].body).toMatchObject({
      gameConfig: challenge.gameConfig,
      challenge: { challengeId: challenge.challengeId, board: 1 },
      gameState: { status: "new", ranked: false, unrankedReason: "challenge" },
    });
    const beyond = await players[0].post(`${challenge.path}/games`, { board: 2 });
    expectProblem(beyond, 400, "invalid_request", "from 0 to 1");
  });

  test("has no hint, pause, deletion or claim, and stays out of the statistics", async () => {
    const player = await newAccount(server);
    const challenge = await newChallenge(player);
    const game = await challenge.begin(player);
    expectProblem(await game.post("reveal", { x: 15, y: 15 }), 400, "invalid_request", "first");
    for (const action of ["hint", "pause", "claim"]) {
      expectProblem(await game.post(action), 409, "not_allowed");
    }
    expectProblem(await player.delete(game.path), 409, "not_allowed");
    await challenge.finish(player, 0, "won", 60_000);
    expect((await player.get("/me")).body.stats.intermediate.played).toBe(0);
    expect((await player.get("/leaderboard/intermediate")).body.mine).toBe(null);
  });

  test("tells nothing to one who has not finished it, not even the organiser", async () => {
    const [organiser, rival] = await guests(2);
    const challenge = await newChallenge(organiser, { boards: 2 });
    await challenge.finish(organiser, 1, "lost");
    const game = await challenge.begin(organiser);
    const paths = [
      challenge.path,
      game.path,
      `${game.path}/replay`,
      `${game.path}/analysis`,
      `${challenge.path}/results/${rival.playerId}/0`,
      `${challenge.path}/results/${organiser.playerId}/0`,
      "/me/challenges",
      "/me/games",
      "/me/export",
    ];
    const fetchAll = () => Promise.all(paths.map(async (path) => (await organiser.get(path)).text));
    const before = await fetchAll();

    // The rival plays, and the organiser's mines are moved: neither may show.
    const theirs = await challenge.finish(rival, 0, "won");
    const [item] = (await server.itemsAbout(game.id)).filter(({ sk }) => sk === "game");
    await server.putItem({ ...item, field: item.field.toReversed() });
    expect(await fetchAll()).toEqual(before);
    expect(JSON.parse(before[4]).code).toBe("forbidden");
    expectProblem(await organiser.get(theirs.path), 404, "not_found");
  });

  test("shows its replays to those who have won it, and to anyone after the close", async () => {
    const [winner, loser, idler] = await guests(3);
    const challenge = await newChallenge(winner, { boards: 2 });
    const won = await challenge.finish(winner, 0, "won");
    await challenge.begin(idler);
    await (await challenge.begin(loser)).post("resign");
    const of = ({ playerId }, board = 0) => `${challenge.path}/results/${playerId}/${board}`;

    const { playerId, username } = winner;
    const replay = { ...(await winner.get(`${won.path}/replay`)).body, playerId, username };
    expect((await winner.get(of(winner))).body).toEqual(replay);
    expectProblem(await loser.get(of(loser)), 409, "game_not_over");
    expect((await winner.get(of(loser))).body).toMatchObject({ status: "lost", moves: [] });
    expectProblem(await winner.get(of(idler)), 409, "game_not_over");
    for (const caller of [loser, idler, server])
      expectProblem(await caller.get(of(winner)), 403, "forbidden");

    await winner.post(`${challenge.path}/close`);
    expect((await server.get(of(winner))).body).toEqual(replay);
    for (const path of [of(winner, 1), of(winner, 2), of({ playerId: "nobody" })]) {
      expectProblem(await server.get(path), 404, "not_found");
    }
  });
});

describe("the standings", () => {
  test("go by wins, then by time over the wins, in pages", async () => {
    const [a, b, c, d] = await Promise.all([..."abcd"].map((name) => newAccount(server, name)));
    const challenge = await newChallenge(d, { boards: 10_000 });
    await challenge.finish(a, 0, "won", 9000);
    await challenge.finish(a, 1, "lost", 50_000);
    await challenge.finish(b, 0, "won", 10_000);
    await challenge.finish(c, 9999, "won", 70_000);
    await challenge.finish(c, 8, "won", 30_000);
    await challenge.begin(c, 7);
    await challenge.nearTheEnd(c, 0, "won");
    setClock(Date.now() + 500);
    expect(await challenge.scores()).toEqual([
      ["c", 4, 2, 100_000],
      ["a", 2, 1, 9000],
      ["b", 1, 1, 10_000],
    ]);

    const first = (await d.get(`${challenge.path}/standings?limit=2`)).body;
    expect([first.entries.map(({ rank }) => rank), first.mine]).toEqual([[1, 2], null]);
    expect((await a.get(`${challenge.path}/standings?cursor=${first.nextCursor}`)).body).toEqual({
      entries: [
        {
          rank: 3,
          playerId: b.playerId,
          username: "b",
          played: 1,
          finished: 1,
          won: 1,
          totalMs: 10_000,
          progress: 0,
        },
      ],
      nextCursor: null,
      mine: { ...first.entries[1], rank: null },
    });

    const results = `${challenge.path}/results/${c.playerId}`;
    const page = (await server.get(`${results}?limit=3`)).body;
    expect(page.results).toEqual([
      {
        board: 0,
        tries: 1,
        status: "playing",
        elapsedMs: 500,
        progress: expect.any(Number),
        finished: false,
      },
      { board: 7, tries: 1, status: "new", elapsedMs: 0, progress: 0, finished: false },
      { board: 8, tries: 1, status: "won", elapsedMs: 30_000, progress: 1, finished: true },
    ]);
    expect((await server.get(`${results}?cursor=${page.nextCursor}`)).body).toEqual({
      results: [
        { board: 9999, tries: 1, status: "won", elapsedMs: 70_000, progress: 1, finished: true },
      ],
      nextCursor: null,
    });
    const later = (await server.get(`${results}?from=1&limit=2`)).body;
    expect(later.results).toEqual(page.results.slice(1));
    const last = (await server.get(`${results}?from=1&cursor=${later.nextCursor}`)).body;
    expect(last.results).toMatchObject([{ board: 9999 }]);
    const boardsFrom = async (from) =>
      (await server.get(`${challenge.path}/boards?from=${from}`)).body;
    expect((await boardsFrom(9999)).boards).toMatchObject([{ board: 9999 }]);
    expect(await boardsFrom(10_001)).toEqual({ boards: [], nextCursor: null });
    expectProblem(await server.get(`${results}?cursor=x`), 400, "invalid_request", "cursor");
    expectProblem(await server.get(`${challenge.path}/results/${d.playerId}`), 404, "not_found");
  });

  test("count each of many boards that one player begins and wins at once", async () => {
    setClock(Date.now());
    const bot = await newGuest(server);
    const challenge = await newChallenge(bot, { boards: 16 });
    const wins = await Promise.all(times(16, (board) => challenge.nearTheEnd(bot, board, "won")));
    setClock(Date.now() + 100);
    expect(statuses(await Promise.all(wins.map((win) => win())))).toEqual({ 200: 16 });
    expect(await challenge.scores()).toEqual([[bot.username, 16, 16, 1600]]);
    // They took turns, so no write of the entry had to be tried again.
    const writes = server.proxy.calls.filter(({ input }) => input.Item?.sk.S === "entry");
    expect(writes.length).toBeLessThanOrEqual(32);
  });

  test("keep an entry that has changed since the index was read", async () => {
    const player = await newGuest(server);
    const challenge = await newChallenge(player);
    const win = await challenge.nearTheEnd(player, 0, "won");
    server.proxy.intercept = async ({ input }, forward) => {
      const reply = await forward();
      if (input.IndexName) await win();
      return reply;
    };
    expect(await challenge.scores()).toEqual([[player.username, 1, 1, expect.any(Number)]]);
  });
});

describe("the close", () => {
  test.each(["by the organiser", "by the clock"])("%s lets nothing more count", async (how) => {
    setClock(NOW);
    const [organiser, player] = await guests(2);
    const closesAt = new Date(NOW + (how === "by the clock" ? 5000 : DAY)).toISOString();
    const challenge = await newChallenge(organiser, { boards: 3, closesAt });
    const [punctual, late] = [
      await challenge.nearTheEnd(player, 0, "won"),
      await challenge.nearTheEnd(player, 1, "won"),
    ];
    expectProblem(await player.post(`${challenge.path}/close`), 403, "forbidden");
    setClock(NOW + 4999);
    await punctual();

    setClock(NOW + 5000);
    if (how === "by the organiser") await organiser.post(`${challenge.path}/close`);
    setClock(NOW + 9000);
    const closed = { closed: true, closesAt: "2027-01-20T12:00:05.000Z" };
    expect((await server.get(challenge.path)).body).toMatchObject(closed);
    expect((await organiser.post(`${challenge.path}/close`)).body).toMatchObject(closed);

    expect((await late()).body.gameState.status).toBe("won");
    expectProblem(await player.post(`${challenge.path}/games`, { board: 2 }), 409, "closed");
    expect((await player.post(`${challenge.path}/games`, { board: 1 })).status).toBe(200);
    expect(await challenge.scores()).toEqual([[player.username, 2, 1, 4999]]);
    expect(await challenge.results(player)).toEqual([
      { board: 0, tries: 1, status: "won", elapsedMs: 4999, progress: 1, finished: true },
      { board: 1, tries: 1, status: "playing", elapsedMs: 5000, progress: 0, finished: false },
    ]);
    const replay = await server.get(`${challenge.path}/results/${player.playerId}/1`);
    expectProblem(replay, 409, "game_not_over");
  });
});
