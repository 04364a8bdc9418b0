import { describe, expect, test } from "vitest";
import { dropCondition, gate, withFault } from "../support/faults.ts";
import { expectProblem, statuses, times, toggles } from "../support/http.ts";
import { peek } from "../support/players.ts";
import { services, useServer } from "../support/server.ts";
import { HANG_UP, isWrite, OUTAGE, storeError } from "../support/store-proxy.ts";

const server = useServer();
const row = (cells) => ({ layout: [`${".".repeat(cells - 1)}*`] });
const flagsIn = ({ rows }) => rows[0].split("F").length - 1;

describe("50 writers on one version", () => {
  /** Every writer has loaded the game before any may write, so only the condition can stop them. */
  async function race(alter = () => {}) {
    const game = await server.newGame(row(50));
    services.recentGames.clear();
    let loads = 0;
    const { opened, open } = gate();
    server.proxy.intercept = async (call, forward) => {
      if (isWrite(call)) {
        alter(call);
        await opened;
        return forward();
      }
      const reply = await forward();
      if (++loads === 50) open();
      return reply;
    };
    const answers = await Promise.all(times(50, (x) => game.post("flag", { version: 1, x, y: 0 })));
    return { answers, state: await game.state() };
  }

  test("one wins, and 49 are told what it did", async () => {
    const { answers, state } = await race();
    expect(statuses(answers)).toEqual({ 200: 1, 409: 49 });
    expect([state.version, flagsIn(state)]).toEqual([2, 1]);
    for (const { body } of answers)
      expect(body.gameState.flagged).toEqual([state.rows[0].indexOf("F")]);
  });

  test("all win, and 49 moves are lost, when the condition is taken out on the wire", async () => {
    const { answers, state } = await race(dropCondition);
    expect(statuses(answers)).toEqual({ 200: 50 });
    expect(flagsIn(state)).toBe(1);
  });
});

test("16 writers without a version all land", async () => {
  const game = await server.newGame(row(16));
  const answers = await Promise.all(times(16, (x) => game.post("flag", { x, y: 0 })));
  const versions = answers.map(({ body }) => body.gameState.version).sort((a, b) => a - b);
  expect(versions).toEqual(times(16, (index) => index + 2));
  expect((await game.state()).rows).toEqual(["F".repeat(16)]);
});

test("a writer that never wins a race is told to try later", async () => {
  server.configure({}, { conflictMs: 100 });
  const game = await server.newGame(row(4));
  server.proxy.intercept = (call, forward) =>
    isWrite(call) ? storeError("ConditionalCheckFailedException") : forward();
  const answer = await game.post("flag", { x: 0, y: 0 });
  expectProblem(answer, 503, "unavailable", "Nothing was saved");
  expect(answer.headers["retry-after"]).toBe("1");
});

test("checks come in order: body, game, idempotency key, version, game over, bounds", async () => {
  const game = await server.newGame(row(4));
  const key = { "idempotency-key": "losing move" };
  await game.post("reveal", { x: 3, y: 0 }, key);
  const far = { x: 99, y: 0 };

  expectProblem(await server.post("/game/none/flag", {}), 400, "invalid_request");
  expectProblem(
    await server.post("/game/none/flag", { version: 9, ...far }, key),
    404,
    "not_found",
  );
  expect((await game.post("flag", { version: 9, ...far }, key)).status).toBe(200);
  expectProblem(
    await game.post("flag", { version: 9, ...far }),
    409,
    "version_conflict",
    "2; received 9",
  );
  expectProblem(await game.post("flag", { version: 2, ...far }), 409, "game_over");
});

describe("an Idempotency-Key", () => {
  const key = { "Idempotency-Key": `any text, of any length ${"-".repeat(500)}` };

  test.each([
    ["reveal", { x: 3, y: 0 }],
    ["flag", { x: 3, y: 0 }],
    ["moves", { moves: [{ kind: "reveal", x: 3, y: 0 }] }],
  ])("keeps a useless %s useless, on any server", async (action, body) => {
    const game = await server.newGame(row(4));
    const other = await server.another();
    await other.post(`${game.path}/flag`, { x: 3, y: 0 });
    expect((await game.post(action, body, key)).body.gameState.version).toBe(2);
    // This server remembers the game as it was before that request.
    await other.post(`${game.path}/unmark`, { version: 2, x: 3, y: 0 });

    const { gameState } = (await game.post(action, body, key)).body;
    expect(gameState).toMatchObject({ version: 3, status: "playing", flagged: [] });
  });

  test("tells a retry that its move was skipped", async () => {
    const game = await server.newGame({ layout: ["..*.."] });
    await game.post("reveal", { x: 1, y: 0 });
    const moves = [{ kind: "chord", x: 1, y: 0, ifFlags: [2] }];
    const send = () => game.post("moves", { moves }, key);
    const first = await withFault(server.proxy, 1, send, "lands, and is sent again");
    for (const { body } of [first, await send()])
      expect(body).toMatchObject({ applied: 1, skipped: [0] });
  });

  test("is remembered for 16 writes, and after that the version still guards the retry", async () => {
    const game = await server.newGame(row(4));
    const request = { version: 1, moves: toggles(1, { x: 1, y: 0 }) };
    await game.post("moves", request, key);
    await game.post("unmark", { x: 1, y: 0 });
    for (const { kind, ...point } of toggles(14)) await game.post(kind, point);

    expect((await game.post("moves", request, key)).body).toMatchObject({
      applied: 0,
      gameState: { version: 17, flagged: [] },
    });
    await game.post("flag", { x: 0, y: 0 });
    expectProblem(await game.post("moves", request, key), 409, "version_conflict");
  });

  test.each([0, 1])(
    "gives a copy that was overtaken the stored board, %i moves later",
    async (laterMoves) => {
      const game = await server.newGame({ preset: "expert" });
      const reveal = () => game.post("reveal?view=rows", { x: 3, y: 3 }, key);
      server.proxy.intercept = async (call, forward) => {
        if (!isWrite(call)) return forward();
        server.proxy.reset();
        await reveal();
        if (laterMoves) await game.post("flag", (await peek(game.id)).mines[0]);
        return HANG_UP;
      };
      const { gameState } = (await reveal()).body;
      const { rows } = await game.state();
      expect(gameState).toMatchObject({ rows, version: 2 + laterMoves });
    },
  );

  test("whose write landed unheard is not applied again, however soon the key is forgotten", async () => {
    const game = await server.newGame(row(3));
    const rivalsPlay = async (count) => {
      server.proxy.reset();
      for (const { kind, ...cell } of toggles(count, { x: 1, y: 0 })) await game.post(kind, cell);
    };
    // The rivals push the key out just after the writer has read that its write landed.
    async function afterTheRead(call, forward) {
      const reply = await forward();
      if (!isWrite(call)) await rivalsPlay(16);
      return reply;
    }
    server.proxy.intercept = async (call, forward) => {
      if (!isWrite(call)) return forward();
      await forward();
      await rivalsPlay(2);
      server.proxy.intercept = afterTheRead;
      return HANG_UP;
    };
    expect((await game.post("moves", { moves: toggles(2) }, key)).status).toBe(200);
    expect((await game.state()).version).toBe(1 + 1 + 2 + 16);
  });

  test("lets one of many simultaneous copies apply", async () => {
    const game = await server.newGame(row(4));
    const answers = await Promise.all(
      times(8, () => game.post("moves", { moves: toggles(2) }, key)),
    );
    expect(statuses(answers)).toEqual({ 200: 8 });
    expect((await game.state()).version).toBe(2);
  });
});

describe("when a write's reply is lost", () => {
  /** Cuts the next write's connection, once `meanwhile` has run. The SDK then sends it again. */
  function cutNextWrite({ lands, meanwhile }) {
    let cut = false;
    server.proxy.intercept = async (call, forward) => {
      if (cut || !isWrite(call)) return forward();
      cut = true;
      if (lands) await forward();
      await meanwhile?.();
      return HANG_UP;
    };
  }

  test.each([1, undefined])("a move on version %s is applied once", async (version) => {
    const game = await server.newGame(row(4));
    cutNextWrite({ lands: true, meanwhile: () => game.post("unmark", { x: 0, y: 0 }) });
    const { status, body } = await game.post("flag", { version, x: 0, y: 0 });
    expect([status, body.gameState.version]).toEqual([200, 2]);
    expect(await game.state()).toMatchObject({ version: 3, rows: ["...."] });
  });

  test("a move that never landed is not mistaken for a rival's that did", async () => {
    const game = await server.newGame(row(4));
    cutNextWrite({ lands: false, meanwhile: () => game.post("flag", { x: 1, y: 0 }) });
    expect((await game.post("flag", { x: 0, y: 0 })).status).toBe(200);
    expect(await game.state()).toMatchObject({ version: 3, rows: ["FF.."] });
  });

  test("and too much has happened since to tell, the answer is 503 and the move is not repeated", async () => {
    const game = await server.newGame(row(4));
    const meanwhile = async () => {
      for (const { kind, ...point } of toggles(17).slice(1)) await game.post(kind, point);
    };
    cutNextWrite({ lands: true, meanwhile });
    expectProblem(await game.post("flag", { x: 0, y: 0 }), 503, "unavailable", "may or may not");
    expect((await game.state()).version).toBe(18);
  });

  test("a game is created once", async () => {
    const before = (await server.items()).length;
    cutNextWrite({ lands: true });
    expect((await (await server.newGame(row(4))).state()).version).toBe(1);
    expect(await server.items()).toHaveLength(before + 1);
  });
});

describe("when the store fails", () => {
  test.each([
    ["refuses", () => OUTAGE],
    ["drops connections", () => HANG_UP],
  ])("and %s, callers are told to try later, and the service recovers", async (_, fault) => {
    server.proxy.intercept = fault;
    for (const answer of await Promise.all([server.get("/health"), server.post("/game", row(4))])) {
      expectProblem(answer, 503, "unavailable", "The store did not answer");
      expect(answer.headers["retry-after"]).toBe("1");
    }
    server.proxy.reset();
    expect(await server.get("/health")).toMatchObject({ status: 200, body: { status: "ok" } });
  });

  test("through a fault of ours, the answer is a request id and nothing else", async () => {
    server.proxy.intercept = () => storeError("AccessDeniedException");
    expect((await server.get("/health")).body).toEqual({
      title: "Internal Server Error",
      status: 500,
      code: "internal_error",
      requestId: expect.stringMatching(/^[\da-f-]{36}$/),
    });
  });
});
