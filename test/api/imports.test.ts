import { expect, test } from "vitest";
import { expectProblem, times, toggles } from "../support/http.ts";
import { newAccount, newGuest, playToTheEnd } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";

const server = useServer();
const layout = [".*."];
const at = (kind, x, atMs) => ({ kind, x, y: 0, atMs });
const WON = { layout, moves: [at("reveal", 0, 0), at("reveal", 2, 500)] };

test("the server plays the moves, counts the useless ones, and times them from the first reveal", async () => {
  const player = await newGuest(server);
  const moves = [
    at("flag", 1, -900),
    at("reveal", 0, 1000.4),
    at("reveal", 0, "1200"),
    at("reveal", 2, 3500),
  ];
  const sent = {
    layout,
    moves,
    wasted: 1,
    label: "old",
    playedAt: "2010-05-01T12:00:00+02:00",
    status: "lost",
    stats: { clicks: 1 },
  };
  const { status, headers, body } = await player.post("/game/import?view=rows", sent);
  expect([status, body]).toMatchObject([
    201,
    {
      kind: "imported",
      allows: ["delete"],
      label: "old",
      gameState: {
        status: "won",
        rows: ["1F1"],
        elapsedMs: 2500,
        unrankedReason: "imported",
        stats: { clicks: 5, efficiency: 0.4 },
      },
    },
  ]);
  expect((await player.get(`${headers.location}/replay`)).body).toMatchObject({
    moves: [at("flag", 1, 0), at("reveal", 0, 0), at("reveal", 2, 2500)],
    wasted: 2,
  });
  expect((await player.get(`${headers.location}/analysis`)).body.verdict).toBe("won");
  expect((await player.get("/me/games?status=won")).body.games).toMatchObject([
    { kind: "imported", createdAt: "2010-05-01T10:00:00.000Z" },
  ]);
  expect((await player.delete(headers.location)).status).toBe(204);
});

test("a replay is a valid body, counts only in importedStats, and sends no webhook", async () => {
  setClock(Date.now());
  const [first, player] = [await newAccount(server), await newAccount(server)];
  const replay = (await first.get(`${(await playToTheEnd(first, "won")).path}/replay`)).body;
  replay.moves.at(-1).atMs = 77_000;
  server.configure({ WEBHOOK_URL: "http://127.0.0.1:9/hook", WEBHOOK_SECRET: "A".repeat(32) });
  const named = {
    ...replay,
    playerId: first.playerId,
    username: "a name in a file",
    wonAt: "then",
    players: [],
  };
  for (const body of [
    named,
    { ...replay, assisted: true },
    { ...replay, gameConfig: { lives: 2 } },
  ]) {
    expect((await player.post("/game/import", body)).status).toBe(201);
  }
  const { stats, importedStats } = (await player.get("/me")).body;
  expect(stats.intermediate.played).toBe(0);
  expect(importedStats.intermediate).toEqual({
    played: 1,
    won: 1,
    bestMs: 77_000,
    averageMs: 77_000,
    streak: 1,
    bestStreak: 1,
  });
  expect((await player.get("/leaderboard/intermediate")).body.mine).toBe(null);
  expect((await server.items()).filter(({ sk }) => sk === "webhook")).toEqual([]);
  expect(await server.itemsAbout("a name in a file")).toEqual([]);
});

test("lives, a resignation, a retry and a clock that is ahead", async () => {
  setClock("2027-01-01T00:00:00Z");
  const player = await newGuest(server);
  const body = {
    layout,
    gameConfig: { lives: 2 },
    moves: [at("reveal", 1, 5)],
    resigned: true,
    playedAt: "2030-01-01T00:00Z",
    requestKey: "sent twice, stored once",
  };
  const [first, second] = [
    await player.post("/game/import", body),
    await player.post("/game/import", body),
  ];
  expect([first.status, second.status, second.body]).toEqual([201, 200, first.body]);
  expect(first.body.gameState).toMatchObject({ status: "lost", livesLeft: 1 });
  expect((await player.get("/me/games")).body.games).toMatchObject([
    { createdAt: "2027-01-01T00:00:00.000Z" },
  ]);
  expectProblem(
    await player.post("/game/import", { ...WON, requestKey: body.requestKey }),
    400,
    "invalid_request",
    "requestKey",
  );
});

test("the longest game keeps every move", async () => {
  const player = await newGuest(server);
  const moves = [...toggles(4998).map((move) => ({ ...move, atMs: 0 })), ...WON.moves];
  const { headers } = await player.post("/game/import", { layout, moves });
  expect((await player.get(`${headers.location}/replay`)).body.moves).toEqual(moves);
});

test.each([
  [{ moves: [at("reveal", 0, 9), at("reveal", 2, 8)] }, "moves[1].atMs must not be before"],
  [{ moves: [at("reveal", 1, 0), at("flag", 0, 1)] }, "moves[1] comes after the end"],
  [{ moves: [at("reveal", 0, 0)] }, "neither win nor lose"],
  [{ moves: times(5001, () => at("flag", 0, 0)) }, "up to 5000 moves"],
  [{ moves: [at("reveal", 1, 1e15)] }, "moves[0].atMs must be"],
  [{ moves: [at("reveal", 3, 0)] }, "moves[0].x must be from 0 to 2", "out_of_bounds"],
  [{ gameConfig: { start: { x: 2, y: 0 } } }, "must be at the start"],
  [{ playedAt: "1969-12-31T00:00Z" }, "1970"],
  [{ layout: ["..."] }, "mine"],
])(
  "refusal %# names its cause, and keeps nothing",
  async (change, detail, code = "invalid_request") => {
    const player = await newGuest(server);
    expectProblem(await player.post("/game/import", { ...WON, ...change }), 400, code, detail);
    expect((await player.get("/me/games")).body.games).toEqual([]);
  },
);
