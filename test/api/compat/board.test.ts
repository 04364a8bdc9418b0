import { digest } from "@minesweeper/service/platform/keys";
import { expect, test } from "vitest";
import { FAULTS, failWrite, sweep } from "../../support/faults.ts";
import { statuses, times } from "../../support/http.ts";
import { newAccount, peek } from "../../support/players.ts";
import { useServer } from "../../support/server.ts";

const server = useServer();
const size = { height: 3, width: 5, bombs_count: 10 };
const cellsOf = ({ body }) => body.lines.flatMap((line) => line.cells);

function newSession() {
  const name = crypto.randomUUID();
  const client = server.with({ "x-session-id": name });
  return {
    ...client,
    id: `session-${digest(name)}`,
    move: (path, { x, y }) => client.patch(path, { line: String(y), column: String(x) }),
    playing: async () => (await client.get("/status")).body.playing,
  };
}

test("a new board has lines of covered cells, each with an id of its own", async () => {
  const session = newSession();
  const created = await session.post("/board", { board: size });
  const _id = expect.stringMatching(/^[\da-f]{24}$/);
  const cell = { _id, bomb: null, close_bombs: null, flag: false, discovered: false };
  const lines = times(3, () => ({ _id, cells: times(5, () => cell) }));
  expect([created.status, created.body]).toEqual([201, { _id, ...size, playing: true, lines }]);
  expect(new Set(created.text.match(/[\da-f]{24}/g)).size).toBe(1 + 3 + 15);
  expect((await session.get("/board")).body).toEqual(created.body);
});

test("a win, opening a flagged cell on the way", async () => {
  const session = newSession();
  await session.post("/board", size);
  expect(cellsOf(await session.move("/flag", { x: 2, y: 1 }))[7].flag).toBe(true);
  const opened = cellsOf(await session.move("/play", { x: 2, y: 1 }));
  expect(opened[7]).toMatchObject({ bomb: false, flag: false, discovered: true });
  expect(opened.filter((cell) => cell.bomb !== null || cell.close_bombs !== null)).toEqual([
    opened[7],
  ]);
  expect(await session.playing()).toBe(true);

  for (const cell of (await peek(session.id, "board")).covered) await session.move("/play", cell);
  const won = await session.get("/board");
  expect([won.body.playing, await session.playing()]).toEqual([false, false]);
  expect(cellsOf(won).every(({ bomb, discovered }) => bomb !== discovered)).toBe(true);
});

test("a loss", async () => {
  const session = newSession();
  await session.post("/board", size);
  await session.move("/play", { x: 2, y: 1 });
  const { mines } = await peek(session.id, "board");
  expect(await session.move("/play", mines[0])).toMatchObject({
    status: 400,
    body: { error: "Hit a bomb" },
  });
  for (const path of ["/play", "/flag"]) {
    expect(await session.move(path, mines[1])).toMatchObject({
      status: 400,
      body: { error: "Game Over" },
    });
  }
  expect(await session.playing()).toBe(false);
  expect(cellsOf(await session.get("/board")).filter(({ bomb }) => bomb)).toHaveLength(10);
});

test("refusals", async () => {
  const session = newSession();
  const error = (cause) => ({ error: expect.stringContaining(cause) });
  expect(await session.get("/board")).toMatchObject({ status: 404, body: error("no board") });
  expect(await session.move("/play", { x: 0, y: 0 })).toMatchObject({
    status: 400,
    body: error("no board"),
  });
  expect([(await session.delete("/board")).status, await session.playing()]).toEqual([204, false]);

  const { body: board } = await session.post("/board", size);
  expect(await session.post("/board", { ...size, bombs_count: 15 })).toMatchObject({
    status: 422,
    body: { base: [expect.stringContaining("bombs_count must be an integer from 1 to 14")] },
  });
  expect(await session.move("/flag", { x: 0, y: 3 })).toMatchObject({
    status: 400,
    body: error("line must be"),
  });
  expect(await session.move("/play", { x: "a", y: 0 })).toMatchObject({
    status: 400,
    body: error("column must be"),
  });
  expect((await session.get("/board")).body).toEqual(board);
});

test("simultaneous toggles each apply once, even if a reply is lost", async () => {
  const session = newSession();
  await session.post("/board", size);
  failWrite(server.proxy, 1, FAULTS["lands, and is sent again"]);
  const answers = await Promise.all(times(7, () => session.move("/flag", { x: 0, y: 0 })));
  expect(answers.filter((answer) => cellsOf(answer)[0].flag)).toHaveLength(4);
  expect(cellsOf(await session.get("/board"))[0].flag).toBe(true);
});

test.each([false, true])(
  "a new board leaves nothing of the old one (crash: %s)",
  async (crashes) => {
    const session = newSession();
    const old = await session.post("/board", size);
    for (let move = 0; move < 25; move++) await session.move("/flag", { x: 0, y: 0 });
    expect(await server.itemsAbout(session.id)).toHaveLength(2);

    if (crashes) failWrite(server.proxy, 2, FAULTS["is where the function crashes"]);
    const fresh = await session.post("/board", { ...size, width: 6 });
    server.proxy.reset();
    expect(fresh.body._id).not.toBe(old.body._id);
    expect((await session.get("/board")).body).toEqual(fresh.body);
    if (crashes) await sweep();
    expect(await server.itemsAbout(session.id)).toEqual([
      expect.not.objectContaining({ pk3: expect.any(String) }),
    ]);

    await session.delete("/board");
    expect(await server.itemsAbout(session.id)).toEqual([]);
  },
);

test("simultaneous new boards leave one", async () => {
  const session = newSession();
  expect(statuses(await Promise.all(times(5, () => session.post("/board", size))))).toEqual({
    201: 5,
  });
  expect(await server.itemsAbout(session.id)).toHaveLength(1);
});

test("a token, a header and neither are three sessions, and no header reaches an account", async () => {
  const player = await newAccount(server);
  const named = newSession();
  const callers = [player.with({ "x-session-id": "ignored" }), named, server];
  for (const [index, caller] of callers.entries())
    await caller.post("/board", { ...size, width: 5 + index });
  const boards = await Promise.all([player, named, server].map((caller) => caller.get("/board")));
  expect(boards.map(({ body }) => body.width)).toEqual([5, 6, 7]);

  const [{ id }] = await server.itemsAbout(`account#${player.username}`);
  for (const guess of [id, `account-${id}`, player.username, "ignored", "shared"]) {
    expect((await server.get("/board", { "x-session-id": guess })).status).toBe(404);
  }
});

test("a key that was used on the board before does not pass for a retry", async () => {
  const session = newSession();
  const flag = () => session.patch("/flag", { line: 0, column: 0 }, { "idempotency-key": "k" });
  for (const _ of ["first board", "second board"]) {
    await session.post("/board", size);
    expect([cellsOf(await flag())[0].flag, cellsOf(await flag())[0].flag]).toEqual([true, true]);
  }
});
