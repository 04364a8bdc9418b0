import { expect, test } from "vitest";
import { delayNext, sweep, withFault } from "../../support/faults.ts";
import { expectProblem, gameOf } from "../../support/http.ts";
import { newGuest, peek, storedGame } from "../../support/players.ts";
import { clear, explode, listen, newRoom, reveal, until } from "../../support/rooms.ts";
import { OPERATOR, setClock, useServer } from "../../support/server.ts";

const server = useServer();
const RACE = { mode: "race", preset: "expert", limitSeconds: 60 };
const wait = (ms) => setClock(Date.now() + ms);

async function underWay(count, settings) {
  const room = await newRoom(server, { ...RACE, ...settings }, count);
  const games = await room.start();
  for (const game of games) await reveal(game, [room.start.cell]);
  return { room, games };
}

/** Each standing as its player's index in the room, its status and its place. */
async function places(room) {
  const { standings } = (await room.seenBy()).round;
  const indexOf = (id) => room.players.findIndex(({ playerId }) => playerId === id);
  return standings.map(({ playerId, status, place }) => [indexOf(playerId), status, place]);
}
const winsIn = async (room) => (await room.seenBy()).members.map(({ wins }) => wins);

test("all get one board and one start, and every clock runs from three seconds ahead", async () => {
  const room = await newRoom(server, RACE);
  setClock(Date.now());
  const [first, second] = await room.start({}, { waits: true });
  expect(first.id).not.toBe(second.id);
  expect((await peek(first.id)).mines).toEqual((await peek(second.id)).mines);
  expect((await room.seenBy()).round.sinceStartMs).toBe(-3000);

  wait(2999);
  expectProblem(await reveal(first, [room.start.cell]), 409, "not_started");
  expectProblem(await first.post("resign"), 409, "not_started");
  wait(501);
  expect((await reveal(first, [room.start.cell])).body.gameState.elapsedMs).toBe(500);
  expect((await second.state()).elapsedMs).toBe(500);

  const late = await newGuest(server);
  const { round } = (await late.post(`${room.path}/join`)).body;
  expect([round.gameId, round.standings.length]).toEqual([undefined, 2]);
  for (const action of ["hint", "pause"])
    expectProblem(await first.post(action), 409, "not_allowed");
  expectProblem(await room.players[0].delete(first.path), 409, "not_allowed");
});

test("winners are placed by lives and then time, the rest by progress, and ties by seniority", async () => {
  const { room, games } = await underWay(6, { lives: 2 });
  await explode(games[0]);
  await clear(games[0]);
  wait(1000);
  await clear(games[5]);
  wait(1000);
  await clear(games[4]);
  await reveal(games[3], (await peek(games[3].id)).isolated.slice(0, 1));
  for (const game of [games[3], games[2]]) await game.post("resign");
  expect((await room.seenBy()).round.status).toBe("playing");
  await games[1].post("resign");

  expect(await places(room)).toEqual([
    [5, "won", 1],
    [4, "won", 2],
    [0, "won", 3],
    [3, "lost", 4],
    [1, "lost", 5],
    [2, "lost", 6],
  ]);
  expect(await winsIn(room)).toEqual([0, 0, 0, 0, 0, 1]);
});

test("until the round is over a loser sees only what they opened, and nobody another's game", async () => {
  const { room, games } = await underWay(3);
  const [loser, winner] = room.players;
  const lost = (await explode(games[0])).body.gameState;
  expect([lost.status, lost.stats, lost.exploded.length]).toEqual(["lost", undefined, 1]);
  expect(lost.board.filter(({ value }) => value === -1)).toHaveLength(1);
  await clear(games[1]);

  const { etag } = (await loser.get(games[0].path)).headers;
  const shown = [`${games[0].path}?view=rows`, "/me/games", "/me/export", room.path];
  for (const path of shown) expect((await loser.get(path)).text).not.toMatch(/\*|threeBV"/);
  expectProblem(await winner.get(games[0].path), 404, "not_found");
  for (const view of ["replay", "analysis"]) {
    expectProblem(await loser.get(`${games[0].path}/${view}`), 409, "game_not_over");
    expectProblem(await winner.get(`${games[1].path}/${view}`), 409, "game_not_over");
  }

  await explode(games[2]);
  const after = await loser.get(`${games[0].path}?view=rows`, { "if-none-match": etag });
  expect(after.body.gameState.rows.join("").match(/\*/g)).toHaveLength(98);
  for (const { gameId } of (await room.seenBy()).round.standings) {
    expect((await loser.get(`/game/${gameId}/replay`)).status).toBe(200);
    expectProblem(await (await newGuest(server)).get(`/game/${gameId}/replay`), 404, "not_found");
  }
});

test("at the limit the unfinished are lost, before anybody has written that", async () => {
  const { room, games } = await underWay(2);
  await clear(games[1]);
  wait(61_000);
  const seen = await games[0].state();
  expect(seen).toMatchObject({ status: "lost", elapsedMs: 60_000, exploded: [] });
  expectProblem(await clear(games[0]), 409, "game_over");

  await sweep();
  expect((await storedGame(games[0].id)).game.status).toBe("lost");
  expect(await games[0].state()).toEqual(seen);
  expect(await places(room)).toEqual([
    [1, "won", 1],
    [0, "lost", 2],
  ]);
  expect(await winsIn(room)).toEqual([0, 1]);
});

test("a move that is overtaken by the limit does not change the result", async () => {
  const { room, games } = await underWay(2);
  const isMove = ({ input }) => input.Item?.status?.S === "won";
  delayNext(server.proxy, isMove, async () => {
    wait(60_000);
    await room.seenBy();
  });
  expectProblem(await clear(games[1]), 409, "game_over");
  expect(await winsIn(room)).toEqual([0, 0]);
});

test("a race that the host cuts short keeps a win, awards no other, and ends its games", async () => {
  const { room, games } = await underWay(2);
  const line = await listen(server, room);
  const placesTold = async (number) => {
    await line.ping();
    const { round } = line.ofType("room").findLast(({ room }) => room.round.number === number).room;
    return round.standings.map(({ place }) => place);
  };
  await clear(games[0]);
  await room.start();
  expect(await winsIn(room)).toEqual([1, 0]);
  await until(async () => expect(await placesTold(1)).toEqual([1, 2]));
  await room.start();
  await until(() => expect(line.room().round.number).toBe(3));
  expect([await winsIn(room), await placesTold(2)]).toEqual([
    [1, 0],
    [null, null],
  ]);
  expect((await games[1].state()).status).toBe("lost");
  expect((await room.players[1].get(`${games[0].path}/replay`)).status).toBe(200);
});

test("nobody waits for a racer who has left, or been deleted or banned", async () => {
  const { room, games } = await underWay(4);
  await server.patch(`/admin/players/${room.players[3].playerId}`, { banned: true }, OPERATOR);
  await room.players[1].post(`${room.path}/leave`);
  expectProblem(await clear(games[1]), 403, "forbidden");
  await room.players[2].delete("/me");
  await clear(games[0]);
  expect(await places(room)).toEqual([
    [0, "won", 1],
    [1, "lost", 2],
  ]);
});

test("a racer who is banned after finishing takes no place from the others", async () => {
  const { room, games } = await underWay(2);
  await clear(games[1]);
  await server.patch(`/admin/players/${room.players[1].playerId}`, { banned: true }, OPERATOR);
  wait(1000);
  await clear(games[0]);
  expect([await places(room), await winsIn(room)]).toEqual([[[0, "won", 1]], [1]]);
});

test.for([2, 3, 4, 5, 6])(
  "a crash at write %i of the last move still gives one win",
  async (nth) => {
    const { room, games } = await underWay(2);
    await explode(games[0]);
    const { covered } = await peek(games[1].id);
    expect((await withFault(server.proxy, nth, () => reveal(games[1], covered))).status).toBe(200);
    await Promise.all([room.seenBy(), room.seenBy(), sweep()]);
    expect(await winsIn(room)).toEqual([0, 1]);
  },
);

test.for([1, 2, 3, 4])(
  "a crash at write %i of a start leaves a round that all can play",
  async (nth) => {
    const room = await newRoom(server, RACE);
    const start = () => room.players[0].post(`${room.path}/rounds`, { number: 1 });
    expect((await withFault(server.proxy, nth, start)).status).toBe(503);
    const { round, gameConfig } = (await start()).body;
    setClock(round.startsAt);
    for (const player of room.players) {
      const game = gameOf(player, (await room.seenBy(player)).round.gameId);
      expect((await reveal(game, [gameConfig.start])).body.gameState.status).toBe("playing");
    }
  },
);
