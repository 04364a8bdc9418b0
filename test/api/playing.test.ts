import { describe, expect, test } from "vitest";
import { expectProblem, gameOf, times, toggles } from "../support/http.ts";
import { setClock, useServer } from "../support/server.ts";

const server = useServer();
const layout = ["*....", ".....", "...*."];

describe("creating", () => {
  test("answers the new game and where it is", async () => {
    const { status, headers, body } = await server.post("/game", { width: 7, height: 3, mines: 4 });
    expect(status).toBe(201);
    expect(headers.location).toBe(`/game/${body.gameId}`);
    expect(body).toEqual({
      kind: "solo",
      allows: ["hint", "pause", "resign", "delete"],
      gameId: expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/),
      gameConfig: { width: 7, height: 3, mines: 4, firstClick: "opening", noGuess: false },
      gameState: expect.objectContaining({
        board: [],
        flagged: [],
        questioned: [],
        version: 1,
        status: "new",
        minesLeft: 4,
        elapsedMs: 0,
      }),
    });
    expect((await server.get(headers.location)).body).toEqual(body);
  });

  test.each([
    [{ preset: "beginner" }, { width: 9, height: 9, mines: 10 }],
    [{ preset: "intermediate" }, { width: 16, height: 16, mines: 40 }],
    [
      { preset: "expert", firstClick: "safe" },
      { width: 30, height: 16, mines: 99, firstClick: "safe" },
    ],
    [{ layout }, { width: 5, height: 3, mines: 2, firstClick: "unprotected" }],
  ])("takes %j", async (settings, config) => {
    expect((await server.post("/game", settings)).body.gameConfig).toMatchObject(config);
  });

  test("deals one board for one seed, whatever was marked first, and never tells the seed", async () => {
    const open = async (settings, ...marks) => {
      const game = await server.newGame({ preset: "expert", ...settings });
      const moves = [...marks, { kind: "reveal", x: 20, y: 9 }];
      const answer = await game.post("moves", { moves });
      expect(answer.text + (await server.get(game.path)).text).not.toContain("seed 1");
      return answer.body.gameState.board;
    };
    const board = await open({ seed: "seed 1" });
    expect(board).toContainEqual({ id: 290, x: 20, y: 9, value: 0 });
    expect(await open({ seed: "seed 1" }, { kind: "question", x: 21, y: 9 })).toEqual(board);
    expect(await open({ seed: "seed 2" })).not.toEqual(board);
    expect(await open({})).not.toEqual(await open({}));
  });
});

describe("a game", () => {
  test("is won, move by move", async () => {
    setClock(1_800_000_000_000);
    const game = await server.newGame({ layout });
    await game.post("question", { version: 1, x: 4, y: 2 });
    await game.post("reveal", { version: 2, x: 4, y: 0 });
    await game.post("flag", { version: 3, x: 0, y: 0 });
    setClock(1_800_000_001_500);
    expect(await game.state()).toMatchObject({
      rows: ["F1000", ".1111", "....?"],
      version: 4,
      status: "playing",
      minesLeft: 1,
      elapsedMs: 1500,
    });

    await game.post("unmark", { version: 4, x: 4, y: 2 });
    await game.post("chord", { version: 5, x: 1, y: 1 });
    setClock(1_800_000_002_000);
    const won = await game.post("reveal?view=rows", { version: 6, x: 4, y: 2 });
    expect(won.body.gameState).toMatchObject({
      rows: ["F1000", "11111", "001*1"],
      version: 7,
      status: "won",
      minesLeft: 0,
      elapsedMs: 2000,
      exploded: [],
      stats: { threeBV: 3, solvedThreeBV: 3, threeBVPerSecond: 1.5, clicks: 6, efficiency: 0.5 },
    });
    expectProblem(await game.post("flag", { version: 7, x: 3, y: 2 }), 409, "game_over", "won");
  });

  test("is lost, and then shows its mines", async () => {
    const game = await server.newGame({ layout });
    await game.post("reveal", { x: 1, y: 0 });
    await game.post("flag", { x: 2, y: 2 });
    await game.post("question", { x: 4, y: 2 });
    expect((await game.post("reveal", { x: 3, y: 2 })).body.gameState).toMatchObject({
      board: [
        { id: 0, x: 0, y: 0, value: -1 },
        { id: 1, x: 1, y: 0, value: 1 },
        { id: 13, x: 3, y: 2, value: -1 },
      ],
      flagged: [12],
      questioned: [14],
      status: "lost",
      exploded: [13],
    });
    expect((await game.state()).rows).toEqual(["*1...", ".....", "..WX?"]);
  });

  test("keeps its version, and writes nothing, when a move changes nothing", async () => {
    const game = await server.newGame({ layout });
    await game.post("reveal", { x: 1, y: 0 });
    server.proxy.reset();
    for (const action of ["reveal", "chord", "flag", "question", "unmark"]) {
      const { status, body } = await game.post(`${action}?view=changes`, {
        version: 2,
        x: 1,
        y: 0,
      });
      expect([status, body.gameState.version, body.gameState.changes]).toEqual([200, 2, []]);
    }
    expect(server.proxy.calls.map((call) => call.operation)).toEqual(times(5, () => "GetItem"));
  });

  test("can be as large as 256×256, and its answer comes gzipped", async () => {
    const game = await server.newGame({ width: 256, height: 256, mines: 1, seed: "" });
    const { headers, body } = await game.post("reveal", { x: 255, y: 255 });
    expect(body.gameState.status).toBe("won");
    expect(body.gameState.board).toHaveLength(65_536);
    expect(headers["content-encoding"]).toBe("gzip");

    const plain = await server.get(game.path, { "accept-encoding": "br, gzip;q=0" });
    expect(plain.headers["content-encoding"]).toBeUndefined();
    expect(plain.body.gameState).toEqual(body.gameState);
  });

  test("is deleted whole", async () => {
    const game = await server.newGame({ layout });
    for (let page = 0; page < 30; page++) await game.post("moves", { moves: toggles(20) });
    expect(await server.itemsAbout(game.id)).toHaveLength(30);

    expect((await server.delete(game.path)).status).toBe(204);
    expect(await server.itemsAbout(game.id)).toEqual([]);
    expectProblem(await server.get(game.path), 404, "not_found");
    expectProblem(await server.delete(game.path), 404, "not_found");
    expectProblem(await game.post("flag", { x: 0, y: 0 }), 404, "not_found");
  });
});

describe("a batch", () => {
  test("raises the version by one and stops where the game ends", async () => {
    const game = await server.newGame({ layout });
    const moves = [
      { kind: "flag", x: 4, y: 2 },
      { kind: "flag", x: 4, y: 2 },
      { kind: "reveal", x: 0, y: 0 },
      { kind: "reveal", x: 4, y: 0 },
    ];
    expect((await game.post("moves?view=rows", { version: 1, moves })).body).toMatchObject({
      applied: 3,
      gameState: { version: 2, rows: ["X....", ".....", "...*W"], stats: { clicks: 3 } },
    });
  });

  test("with one bad move plays none", async () => {
    const game = await server.newGame({ layout });
    const moves = [...toggles(1), { kind: "reveal", x: 5, y: 0 }];
    expectProblem(await game.post("moves", { moves }), 400, "out_of_bounds", "moves[1].x");
    expect(await game.state()).toMatchObject({ version: 1, status: "new" });
  });
});

describe("view=changes", () => {
  test("lists what the move changed, and nothing else about the cells", async () => {
    const game = await server.newGame({ layout });
    const { gameState } = (await game.post("reveal?view=changes", { version: 1, x: 0, y: 0 })).body;
    expect(gameState.changes).toEqual([
      { x: 0, y: 0, cell: "X" },
      { x: 3, y: 2, cell: "*" },
    ]);
    for (const other of ["rows", "board", "flagged"]) expect(gameState).not.toHaveProperty(other);
  });

  test("gives rows wherever changes would not bring the caller up to date", async () => {
    const created = await server.post("/game?view=changes", { layout });
    const game = gameOf(server, created.body.gameId);
    const key = { "idempotency-key": "first" };
    const answers = [
      created,
      await game.post("flag?view=changes", { x: 0, y: 0 }, key),
      await game.post("flag?view=changes", { version: 2, x: 0, y: 0 }, key),
      await game.post("flag?view=changes", { version: 1, x: 1, y: 0 }),
      await server.get(`${game.path}?view=changes`),
    ];
    expect(answers.map(({ body }) => [body.gameState.rows[0], body.gameState.changes])).toEqual([
      [".....", undefined],
      ...times(4, () => ["F....", undefined]),
    ]);
  });
});

test("an ETag saves the body until the game changes", async () => {
  const game = await server.newGame({ layout });
  const { etag } = (await server.get(game.path)).headers;
  expect(etag).toMatch(/^W\/".+"$/);
  for (const held of [etag, etag.slice(2), `"other", ${etag}`, "*"]) {
    const cached = await server.get(game.path, { "if-none-match": held });
    expect([cached.status, cached.text, cached.headers.etag]).toEqual([304, "", etag]);
  }
  await game.post("flag", { x: 0, y: 0 });
  expect((await server.get(game.path, { "if-none-match": etag })).status).toBe(200);
});

test.each([
  ["with one life", {}, []],
  [
    "with a start, and past a lost life",
    { lives: 3, start: { x: 0, y: 0 } },
    // The mine that is hit touches a mine in only one of the games.
    [["reveal", 2, 2], ["chord", 2, 2], ["flag", 2, 2], ["hint"]],
  ],
])(
  "two games that differ only in covered cells give the same answers, %s",
  async (_, rules, more) => {
    setClock(1_800_000_000_000);
    const answersFor = async (layout) => {
      const game = await server.newGame({ layout, ...rules });
      const answers = [];
      for (const view of ["board", "rows", "changes"]) {
        for (const [action, x, y] of [
          // Away from the start, a mine and a safe cell must be refused alike.
          ...(rules.start && view === "board" ? [["reveal", 4, 0]] : []),
          ["reveal", 0, 0],
          ...more,
          ["flag", 4, 0],
          ["question", 5, 1],
          ["chord", 4, 1],
          ["chord", 1, 0],
          ["reveal", 4, 0],
          ["unmark", 4, 0],
          ["reveal", 9, 9],
        ]) {
          const { version } = await game.state();
          answers.push(await game.post(`${action}?view=${view}`, { version, x, y }));
          answers.push(await game.post(`${action}?view=${view}`, { version: 99, x, y }));
          answers.push(await server.get(`${game.path}?view=${view}`));
        }
      }
      return answers.map(({ status, headers, text }) => ({
        status,
        headers: { ...headers, date: "" },
        text: text.replace(game.id, ""),
      }));
    };
    const answers = await answersFor(["..*.**.", "...*..*", "..*...."]);
    expect(answers.at(-1).text).toContain('"status":"playing"');
    expect(await answersFor(["..*...*", ".......", "..*.***"])).toEqual(answers);
  },
);
