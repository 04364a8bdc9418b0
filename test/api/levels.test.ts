// Designed levels, seeds and several tries.
import { describe, expect, test } from "vitest";
import { newChallenge } from "../support/challenges.ts";
import { sweep, withFault } from "../support/faults.ts";
import { expectProblem, times } from "../support/http.ts";
import { newAccount, newGuest, peek } from "../support/players.ts";
import { OPERATOR, setClock, useServer } from "../support/server.ts";

const server = useServer();
/** No cell opens another, so a test chooses how far a try gets. */
const ROW = { layout: [".*..*.*."], title: "A row" };
const LOGICAL = { layout: ["*..", "...", "..."], start: { x: 2, y: 2 } };
const COIN_TOSS = { layout: ["*...", "...."], start: { x: 3, y: 0 } };
const [SAFE, MINE] = [[0, 2, 3, 5, 7], 1];

/** Opens some safe cells of `ROW`, and then a mine unless that has won it. */
async function attempt(challenge, player, at, opened, ms = 100) {
  const game = await challenge.begin(player, at);
  const [first, ...rest] = [...SAFE.slice(0, opened), MINE].map((x) => ({
    kind: "reveal",
    x,
    y: 0,
  }));
  setClock(Date.now() + 1);
  await game.post("moves", { moves: [first] });
  setClock(Date.now() + ms);
  await game.post("moves", { moves: rest });
  return game;
}

const boardsOf = async (reader, { path }, query = "") =>
  (await reader.get(`${path}/boards${query}`)).body;

describe("levels", () => {
  test("have sizes of their own, and show their mines only to the organiser until the close", async () => {
    const [organiser, player] = [await newAccount(server), await newGuest(server)];
    const challenge = await newChallenge(organiser, { levels: [ROW, LOGICAL], closesAt: " Never" });
    expect(challenge).toMatchObject({
      boards: 2,
      tries: 1,
      dealtBy: "organiser",
      closesAt: null,
      closed: false,
    });
    const hidden = [
      {
        board: 0,
        title: "A row",
        gameConfig: { width: 8, height: 1, mines: 3, firstClick: "unprotected", noGuess: false },
      },
      {
        board: 1,
        title: null,
        gameConfig: expect.objectContaining({ width: 3, mines: 1, start: LOGICAL.start }),
      },
    ];
    expect(await boardsOf(player, challenge)).toEqual({ boards: hidden, nextCursor: null });
    for (const board of [0, 1]) {
      expect((await player.post(`${challenge.path}/games`, { board })).body.gameConfig).toEqual(
        hidden[board].gameConfig,
      );
    }
    const own = await boardsOf(organiser, challenge);
    expect(own.boards).toMatchObject([ROW, LOGICAL]);

    setClock(Date.now() + 300 * 86_400_000);
    expect((await player.get(challenge.path)).body.closed).toBe(false);
    setClock(Date.now() - 300 * 86_400_000);
    await organiser.post(`${challenge.path}/close`);
    const first = await boardsOf(server, challenge, "?limit=1");
    const second = await boardsOf(server, challenge, `?limit=1&cursor=${first.nextCursor}`);
    expect([[...first.boards, ...second.boards], second.nextCursor]).toEqual([own.boards, null]);
  });

  test.each([
    [{ levels: [] }, "levels is empty"],
    [{ levels: [ROW, { layout: ["*.", "."] }] }, "levels[1]: "],
    [
      { levels: [ROW, ROW, { layout: ["*."], start: { x: 0, y: 0 } }] },
      "levels[2]: start must be a safe cell",
    ],
    [{ levels: [{ ...ROW, start: { x: 9, y: 0 } }] }, "levels[0]: start.x"],
    [{ levels: [ROW, { title: "x" }] }, "levels[1].layout is missing"],
    [{ levels: [LOGICAL, ROW], noGuess: true }, "levels[1]: start is missing"],
    [{ levels: [LOGICAL, COIN_TOSS], noGuess: true }, "levels[1]: logic cannot finish it"],
    [{ levels: [ROW], boards: 2, seed: "a" }, "boards, seed cannot be sent with levels"],
    [{ levels: times(1001, () => ROW) }, "up to 1000 levels"],
    [{ levels: [ROW], tries: 1001 }, "tries must be"],
  ])("refusal %# names its cause, and makes nothing", async (settings, detail) => {
    const organiser = await newAccount(server);
    const before = (await server.items()).filter(({ pk }) => pk.includes("challenge")).length;
    expectProblem(await organiser.post("/challenge", settings), 400, "invalid_request", detail);
    expect((await server.items()).filter(({ pk }) => pk.includes("challenge"))).toHaveLength(
      before,
    );
  });

  test.each([
    { levels: [ROW] },
    { preset: "expert", seed: "" },
    { preset: "expert", closesAt: "never" },
  ])("%j needs an account", async (settings) => {
    expectProblem(
      await (await newGuest(server)).post("/challenge", settings),
      403,
      "forbidden",
      "need an account",
    );
  });

  test("can be a thousand, checked for logic, and leave nothing if storing them fails", async () => {
    const organiser = await newAccount(server);
    const levels = times(1000, (n) => ({ ...LOGICAL, title: `of a thousand ${n}` }));
    const failed = await withFault(
      server.proxy,
      2,
      () => organiser.post("/challenge", { levels }),
      "lands, but is reported as failed",
    );
    expect([failed.status, (await organiser.get("/me/challenges")).body.challenges]).toEqual([
      503,
      [],
    ]);
    expect(await server.itemsAbout("of a thousand")).not.toEqual([]);
    setClock(Date.now() + 61_000);
    await sweep();
    expect(await server.itemsAbout("of a thousand")).toEqual([]);

    const challenge = await newChallenge(organiser, { levels, noGuess: true });
    const { boards } = await boardsOf(server, challenge, "?cursor=999");
    expect(boards).toMatchObject([{ title: "of a thousand 999", gameConfig: { noGuess: true } }]);
    await organiser.delete(challenge.path);
  });

  test("lose their titles with a banned organiser", async () => {
    const organiser = await newAccount(server);
    const challenge = await newChallenge(organiser, { levels: [ROW] });
    for (const banned of [true, false]) {
      await server.patch(`/admin/players/${organiser.playerId}`, { banned }, OPERATOR);
      expect((await boardsOf(server, challenge)).boards[0].title).toBe(null);
    }
  });
});

test("a seed gives the same boards again, which make the same challenge as levels", async () => {
  const [organiser, player] = [await newAccount(server), await newGuest(server)];
  const settings = { boards: 3, noGuess: true, seed: "a secret seed" };
  const [first, again, other] = await Promise.all(
    [settings, settings, { ...settings, seed: "b" }].map((one) => newChallenge(organiser, one)),
  );
  const { mines } = await peek((await again.begin(player, 2)).id);
  const layouts = async (challenge) =>
    (await boardsOf(organiser, challenge)).boards.map(({ layout, start }) => ({ layout, start }));
  const levels = await layouts(first);
  expect(await layouts(again)).toEqual(levels);
  expect(
    new Set([...levels, ...(await layouts(other))].map(({ layout }) => String(layout))).size,
  ).toBe(6);
  expect(JSON.stringify([first, await server.items()])).not.toContain("a secret seed");

  const copy = await newChallenge(organiser, { levels, noGuess: true });
  expect((await peek((await copy.begin(player, 2)).id)).mines).toEqual(mines);
});

test("a board that the server dealt is hidden from its organiser, and shown after the close only if it was dealt", async () => {
  const organiser = await newAccount(server);
  const challenge = await newChallenge(organiser, { boards: 2 });
  await challenge.begin(organiser, 1);
  const shown = async () =>
    (await boardsOf(organiser, challenge)).boards.map((board) => "layout" in board);
  expect([challenge.dealtBy, await shown()]).toEqual(["server", [false, false]]);
  await organiser.post(`${challenge.path}/close`);
  expect(await shown()).toEqual([false, true]);
});

describe("tries", () => {
  test("come in order, conceal losses until a win, and count only the first win", async () => {
    const player = await newAccount(server);
    const challenge = await newChallenge(await newAccount(server), { levels: [ROW], tries: 4 });
    const begin = (attempt) => player.post(`${challenge.path}/games`, { try: attempt });
    expectProblem(await begin(2), 409, "game_not_over", "Try 1");
    expectProblem(await begin(5), 400, "invalid_request", "at most 4");
    await begin(1);
    expectProblem(await begin(2), 409, "game_not_over");

    const furthest = await attempt(challenge, player, [0, 1], 3, 30);
    await attempt(challenge, player, [0, 2], 1);
    expect([(await furthest.state()).rows, (await begin(1)).status]).toEqual([["1X11...."], 200]);
    expect(await challenge.results(player)).toEqual([
      { board: 0, tries: 2, status: "lost", elapsedMs: 30, progress: 0.6, finished: false },
    ]);
    const entry = async () => (await player.get(`${challenge.path}/standings`)).body.mine;
    expect(await entry()).toMatchObject({ played: 1, finished: 0, won: 0, progress: 0.6 });

    await attempt(challenge, player, [0, 3], 5, 900);
    expect((await furthest.state()).rows).toEqual(["1X11*.*."]);
    expect((await begin(4)).body.challenge).toEqual({
      challengeId: challenge.challengeId,
      board: 0,
      try: 4,
      practice: true,
    });
    await attempt(challenge, player, [0, 4], 5, 1);
    expect(await entry()).toMatchObject({ finished: 1, won: 1, totalMs: 900, progress: 0 });
    expect(await challenge.results(player)).toEqual([
      { board: 0, tries: 4, status: "won", elapsedMs: 900, progress: 1, finished: true },
    ]);
    expect(await challenge.winners(0)).toMatchObject([{ rank: 1, try: 3, elapsedMs: 900 }]);
    expect(
      (await player.get(`${challenge.path}/results/${player.playerId}/0`)).body.moves.at(-1).atMs,
    ).toBe(900);
  });

  test("rank a board's winners by fewest tries and then time, without the banned", async () => {
    const [slow, quick, second, cheat] = await Promise.all(times(4, () => newAccount(server)));
    const challenge = await newChallenge(slow, { levels: [ROW, ROW], tries: 2, seats: 4 });
    await attempt(challenge, second, [1, 1], 1);
    for (const [player, at, ms] of [
      [second, 2, 5],
      [slow, 1, 800],
      [quick, 1, 700],
      [cheat, 1, 1],
    ]) {
      await attempt(challenge, player, [1, at], 5, ms);
      await attempt(challenge, player, 0, 5);
    }
    for (const banned of [true, false])
      await server.patch(`/admin/players/${cheat.playerId}`, { banned }, OPERATOR);
    const winners = (await challenge.winners(1)).map(({ rank, playerId }) => [rank, playerId]);
    expect(winners).toEqual(
      [quick, slow, second].map(({ playerId }, index) => [index + 1, playerId]),
    );
    expect(
      (await second.get(`${challenge.path}/standings?board=1&limit=1`)).body.mine,
    ).toMatchObject({ try: 2, elapsedMs: 5 });
    expectProblem(
      await server.get(`${challenge.path}/standings?board=2`),
      400,
      "invalid_request",
      "from 0 to 1",
    );
    expect((await server.get(challenge.path)).body.closed).toBe(false);

    await slow.delete(challenge.path);
    setClock(Date.now() + 61_000);
    await sweep();
    expect(await server.itemsAbout(challenge.challengeId)).toEqual([]);
  });
});

test("of two who both lose, the one who got further ranks first", async () => {
  const [early, further] = [await newAccount(server), await newGuest(server)];
  const challenge = await newChallenge(early, { levels: [ROW] });
  await attempt(challenge, early, 0, 1);
  await attempt(challenge, further, 0, 4);
  expect((await server.get(`${challenge.path}/standings`)).body.entries).toMatchObject([
    { rank: 1, playerId: further.playerId, progress: 0.8 },
    { rank: 2, playerId: early.playerId, progress: 0.2 },
  ]);
});
