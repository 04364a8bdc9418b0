import { expect, test } from "vitest";
import { expectProblem, gameOf, statuses, times } from "../../support/http.ts";
import { newAccount, newGuest, peek, storedLog } from "../../support/players.ts";
import { clear, explode, newRoom } from "../../support/rooms.ts";
import { setClock, useServer } from "../../support/server.ts";
import { HANG_UP, isWrite } from "../../support/store-proxy.ts";

const server = useServer();
const COOP = { mode: "coop", preset: "expert" };
const CORNER = { x: 0, y: 0 };

test("members share one game, each move names its player, and a win counts for all", async () => {
  const room = await newRoom(server, COOP);
  const [ann, bob] = room.players.map(({ playerId }) => playerId);
  const [annsGame, bobsGame] = await room.start();
  expect(annsGame.id).toBe(bobsGame.id);
  const opened = (await annsGame.post("reveal", CORNER)).body.gameState;
  expect(opened).toMatchObject({ ranked: false, unrankedReason: "room" });
  await bobsGame.post("flag", (await peek(bobsGame.id)).mines[0]);
  await clear(bobsGame);

  const { round, members } = await room.seenBy();
  expect([round.status, ...members.map(({ wins }) => wins)]).toEqual(["over", 1, 1]);
  const safeCells = 30 * 16 - 99;
  expect(round.standings.map(({ playerId, progress }) => [playerId, progress])).toEqual([
    [ann, opened.board.length / safeCells],
    [bob, (safeCells - opened.board.length) / safeCells],
  ]);
  const [first, ...rest] = (await room.players[0].get(`${annsGame.path}/replay`)).body.moves;
  expect([first.by, ...new Set(rest.map(({ by }) => by))]).toEqual([ann, bob]);
  expect((await room.players[1].get("/me")).body.stats.expert.played).toBe(0);
});

test("only members move, only the host resigns, and nobody deletes or claims", async () => {
  const room = await newRoom(server, COOP);
  const [host, other] = room.players;
  const [game, others] = await room.start();
  await game.post("reveal", CORNER);
  for (const stranger of [server, await newGuest(server)]) {
    expectProblem(await stranger.get(game.path), 404, "not_found");
    expectProblem(await gameOf(stranger, game.id).post("flag", { x: 9, y: 9 }), 404, "not_found");
  }
  expectProblem(await host.delete(game.path), 409, "not_allowed");
  expectProblem(await other.post(`${game.path}/claim`), 409, "not_allowed");
  expectProblem(await others.post("resign"), 403, "forbidden");
  expect((await game.post("resign")).status).toBe(200);
  expect(await room.seenBy()).toMatchObject({
    round: { status: "over" },
    members: [{ wins: 0 }, { wins: 0 }],
  });
  expect((await other.post(`${room.path}/rounds`, { number: 2 })).status).toBe(200);
});

test("the game of a round that was cut short takes no more moves", async () => {
  const room = await newRoom(server, COOP);
  const [game] = await room.start();
  await game.post("reveal", CORNER);
  await room.start();
  expectProblem(await explode(game), 409, "closed");
});

test("moves that cross are all played, even under the same Idempotency-Key", async () => {
  const room = await newRoom(server, COOP, 8);
  const games = await room.start();
  server.proxy.reset();
  const answers = await Promise.all(
    games.map((game, x) => game.post("flag", { x, y: 0 }, { "idempotency-key": "1" })),
  );
  expect(statuses(answers)).toEqual({ 200: 8 });
  // One server's moves take turns, so none is written in vain.
  expect(server.proxy.calls.filter(isWrite)).toHaveLength(8);
  const log = await storedLog(games[0].id);
  expect(log.toSorted((a, b) => a.x - b.x).map(({ by }) => by)).toEqual(
    room.players.map(({ playerId }) => playerId),
  );
});

const busy = async (game) => {
  for (const x of times(20, (index) => index + 1)) await game.post("flag", { x, y: 0 });
};

test("a retry is recognised after others have made more than 16 writes", async () => {
  const [slow, quick] = await (await newRoom(server, COOP)).start();
  const flag = () => slow.post("flag?view=rows", CORNER, { "idempotency-key": "a" });
  await flag();
  await quick.post("unmark", CORNER);
  await busy(quick);
  expect((await flag()).body.gameState.rows[0][0]).toBe(".");
});

test("so is a write whose reply was lost", async () => {
  const [slow, quick] = await (await newRoom(server, COOP)).start();
  let isHeld = false;
  let others;
  server.proxy.intercept = async ({ operation }, forward) => {
    if (isHeld || operation !== "PutItem") return forward();
    isHeld = true;
    await forward();
    others = busy(quick);
    await others;
    return HANG_UP;
  };
  expect((await slow.post("flag", CORNER)).status).toBe(200);
  // On a slow machine the SDK stops waiting for the reply before they are done.
  await others;
  expect(await storedLog(slow.id)).toHaveLength(21);
});

test("a game in progress becomes round 1, and stays its owner's", async () => {
  const [owner, friend] = [await newAccount(server), await newGuest(server)];
  const game = await owner.newGame({ preset: "expert", lives: 2 });
  await game.post("reveal", CORNER);
  const bring = (player) => player.post("/room", { mode: "coop", gameId: game.id });
  expectProblem(await bring(friend), 404, "not_found");

  const { roomId, round } = (await bring(owner)).body;
  expect(round).toMatchObject({ number: 1, status: "playing", gameId: game.id });
  expect(round.standings[0].progress).toBeGreaterThan(0);
  expect((await bring(owner)).body.roomId).toBe(roomId);
  expectProblem(await owner.delete(game.path), 409, "not_allowed");

  await friend.post(`/room/${roomId}/join`);
  await explode(gameOf(friend, game.id));
  await owner.post(`/room/${roomId}/rounds`, { number: 2 });
  expectProblem(await clear(gameOf(friend, game.id)), 409, "closed");
  expectProblem(await friend.delete(game.path), 409, "not_allowed");
  expect((await clear(game)).body.gameState).toMatchObject({
    status: "won",
    unrankedReason: "room",
  });
  const { moves } = (await owner.get(`${game.path}/replay`)).body;
  expect(moves.slice(0, 3).map(({ by }) => by)).toEqual(
    [owner, friend, owner].map((one) => one.playerId),
  );
  expectProblem(await bring(owner), 409, "game_over");
});

test("a room holds a brought game only while somebody is in it, and its host alone resigns", async () => {
  const [owner, friend] = [await newAccount(server), await newGuest(server)];
  const game = await owner.newGame({ preset: "expert" });
  await game.post("reveal", CORNER);
  const bring = () => owner.post("/room", { mode: "coop", gameId: game.id });
  const first = `/room/${(await bring()).body.roomId}`;
  await friend.post(`${first}/join`);
  await owner.post(`${first}/leave`);
  expectProblem(await bring(), 409, "not_allowed");
  expectProblem(await game.post("resign"), 403, "forbidden");
  expectProblem(await game.post("flag", CORNER), 403, "forbidden");

  await friend.post(`${first}/leave`);
  const { roomId, round } = (await bring()).body;
  expect([`/room/${roomId}` === first, round.gameId]).toEqual([false, game.id]);
  await owner.post(`/room/${roomId}/leave`);
  expect((await owner.delete(game.path)).status).toBe(204);
});

test("a game without an owner becomes the host's, and a daily game cannot be brought", async () => {
  const [host, friend] = [await newAccount(server), await newGuest(server)];
  const game = await server.newGame({ layout: ["*.*."] });
  const { roomId } = (await host.post("/room", { mode: "coop", gameId: game.id })).body;
  await friend.post(`/room/${roomId}/join`);
  expect((await friend.post(`${game.path}/flag`, CORNER)).status).toBe(200);
  await host.delete(`/room/${roomId}/members/${friend.playerId}`);
  const expectClosed = async () => {
    for (const outsider of [server, friend]) {
      expectProblem(await outsider.post(`${game.path}/reveal`, { x: 2, y: 0 }), 404, "not_found");
      expectProblem(await outsider.delete(game.path), 404, "not_found");
    }
    expectProblem(await friend.post("/room", { mode: "coop", gameId: game.id }), 404, "not_found");
  };
  await expectClosed();
  setClock(Date.now() + 8 * 86_400_000);
  await expectClosed();
  expect((await host.post(`${game.path}/unmark`, CORNER)).status).toBe(200);
  expect((await host.get("/me/games")).body.games).toMatchObject([{ gameId: game.id }]);

  const { gameId } = (await host.post("/daily")).body;
  expectProblem(await host.post("/room", { mode: "coop", gameId }), 409, "not_allowed");
});

test("a move in a room reads only the room more than a move outside one does", async () => {
  const room = await newRoom(server, COOP);
  const [shared] = await room.start();
  const alone = await room.players[0].newGame({ preset: "expert" });
  async function callsOf(game, body) {
    server.proxy.reset();
    await game.post("flag", { ...CORNER, ...body });
    return server.proxy.calls.map(
      ({ operation, input }) => `${operation} ${(input.Key ?? input.Item).sk.S}`,
    );
  }
  const [token, write] = await callsOf(alone, { version: 1 });
  expect([write, server.proxy.calls.length]).toEqual(["PutItem game", 2]);
  expect(await callsOf(shared)).toEqual([token, "GetItem room", write]);
});
