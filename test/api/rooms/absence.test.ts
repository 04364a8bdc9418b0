import { expect, test } from "vitest";
import { sweep, withFault } from "../../support/faults.ts";
import { expectProblem, statuses, times } from "../../support/http.ts";
import { newGuest, peek, storedGame } from "../../support/players.ts";
import { clear, explode, listen, newRoom, reveal, until } from "../../support/rooms.ts";
import { setClock, useServer } from "../../support/server.ts";
import { isWrite, OUTAGE } from "../../support/store-proxy.ts";

const server = useServer();
const RACE = { mode: "race", preset: "expert" };
const COOP = { mode: "coop", preset: "expert" };
const wait = (ms) => setClock(Date.now() + ms);
const minesIn = ({ rows }) => rows.join("").replace(/[^*X]/g, "").length;

async function underWay(count, settings) {
  const room = await newRoom(server, { ...RACE, ...settings }, count);
  const games = await room.start();
  for (const game of games) await reveal(game, [room.start.cell]);
  const leftMs = async () => Date.parse((await room.seenBy()).round.endsAt) - Date.now();
  return { room, games, leftMs };
}

test.for([
  [{}, {}, 30],
  [{ limitSeconds: 600 }, {}, 600],
  [{}, { limitSeconds: 90 }, 90],
  [{ idleSeconds: 10 }, { limitSeconds: 90 }, 10],
  [{ idleSeconds: 10 }, { limitSeconds: 5 }, 5],
  [{ limitSeconds: 90 }, { idleSeconds: 1 }, 1],
])("a room opened with %j and started with %j waits %i seconds", async ([first, next, seconds]) => {
  const room = await newRoom(server, { ...RACE, ...first }, 1);
  await room.start(next);
  expect((await room.seenBy()).idleSeconds).toBe(seconds);
});

test.for([{ idleSeconds: 0 }, { idleSeconds: 601 }, { idleSeconds: 61, limitSeconds: 60 }])(
  "%j is refused",
  async (times) => {
    const answer = await (await newGuest(server)).post("/room", { ...RACE, ...times });
    expectProblem(answer, 400, "invalid_request", "idleSeconds");
  },
);

test("once somebody has finished, a race ends when nobody has moved for idleSeconds", async () => {
  const { room, games, leftMs } = await underWay(3);
  wait(100_000);
  expect(await leftMs()).toBe(500_000);
  await clear(games[1]);
  expect(await leftMs()).toBe(30_000);

  const { mines } = await peek(games[0].id);
  for (const game of [games[0], games[2]]) {
    wait(29_999);
    expect((await game.post("flag", mines[0])).status).toBe(200);
    expect(await leftMs()).toBe(30_000);
  }
  wait(45_000);
  expectProblem(await clear(games[0]), 409, "game_over");
  // A move that is under way could still put off an end that nobody has written.
  expect(minesIn(await games[0].state())).toBe(0);

  const { round, members } = await room.seenBy();
  expect([round.status, round.endsAt]).toEqual(["over", undefined]);
  expect(members.map(({ wins }) => wins)).toEqual([0, 1, 0]);
  const lost = await games[0].state();
  expect([lost.status, lost.elapsedMs, minesIn(lost)]).toEqual(["lost", 189_998, 98]);
});

test("the sweeper ends an idle race that nobody asks about", async () => {
  const { games } = await underWay(2);
  const statusAfter = async (ms) => {
    wait(ms);
    await sweep();
    return (await storedGame(games[1].id)).game.status;
  };
  expect(await statusAfter(40_000)).toBe("playing");
  wait(10_000);
  await explode(games[0]);
  expect([await statusAfter(29_000), await statusAfter(1000)]).toEqual(["playing", "lost"]);
});

test("the loss that ends a race is answered with the mines", async () => {
  const { games } = await underWay(2);
  const shown = async (game) =>
    (await explode(game)).body.gameState.board.filter(({ value }) => value === -1).length;
  expect([await shown(games[0]), await shown(games[1])]).toEqual([1, 99]);
});

test("of 200 readers on two servers at a race's end, all see it, and each socket is told once", async () => {
  const { room, games } = await underWay(4);
  const lines = await Promise.all(times(5, () => listen(server, room)));
  const servers = [server, await server.another()];
  await clear(games[0]);
  wait(30_000);
  const answers = await Promise.all(times(200, (index) => servers[index % 2].get(room.path)));
  expect(statuses(answers)).toEqual({ 200: 200 });
  const outcomes = answers.map(({ body }) => `${body.round.status} ${body.members[0].wins}`);
  expect(new Set(outcomes)).toEqual(new Set(["over 1"]));
  await sweep();
  for (const line of lines) {
    await until(() => expect(line.room().round.status).toBe("over"));
    await line.ping();
    expect(line.ofType("room")).toHaveLength(2);
  }
});

test("while the store refuses writes, a room reads as it will be stored", async () => {
  const { room, games } = await underWay(2);
  await clear(games[1]);
  wait(30_000);
  server.proxy.intercept = (call, forward) => (isWrite(call) ? OUTAGE : forward());
  const foreseen = await room.seenBy();
  expect(foreseen.round.standings.map(({ place }) => place)).toEqual([1, 2]);
  expect((await room.players[0].get("/me/rooms")).body.rooms).toEqual([foreseen]);
  server.proxy.reset();
  await sweep();
  expect(await room.seenBy()).toEqual(foreseen);
});

test.for([2, 3])("a newcomer gets no co-op win whose storing crashed at write %i", async (nth) => {
  const room = await newRoom(server, COOP, 1);
  const [game] = await room.start();
  await reveal(game, [{ x: 0, y: 0 }]);
  const { covered } = await peek(game.id);
  await withFault(server.proxy, nth, () => reveal(game, covered));
  const { members } = (await (await newGuest(server)).post(`${room.path}/join`)).body;
  expect(members.map(({ wins }) => wins)).toEqual([1, 0]);
});

test("a room can be read when the store took its round and not its game", async () => {
  const room = await newRoom(server, COOP, 1);
  server.proxy.intercept = (call, forward) =>
    call.input.Item?.sk.S === "game" ? OUTAGE : forward();
  expect((await room.players[0].post(`${room.path}/rounds`, { number: 1 })).status).toBe(503);
  const { round } = await room.seenBy();
  expect([round.status, round.gameId]).toEqual(["playing", undefined]);
  server.proxy.reset();
  expect((await room.seenBy()).round.gameId).toBeDefined();
});

test("the longest-standing member who is online stands in for a host who is away", async () => {
  setClock(Date.now());
  const room = await newRoom(server, COOP, 4);
  const [host, offline, second, third] = room.players;
  const games = await room.start();
  await listen(server, room, third);
  const line = await listen(server, room, second);
  const standIn = async () => (await room.seenBy()).standIn;
  const start = (player, number) => player.post(`${room.path}/rounds`, { number, lives: 2 });

  wait(20_000);
  await games[0].post("reveal", { x: 0, y: 0 });
  wait(29_999);
  expect(await standIn()).toBe(null);
  expectProblem(await games[2].post("resign"), 403, "forbidden");
  wait(1);
  expect([await standIn(), (await line.ping()).standIn]).toEqual(times(2, () => second.playerId));
  const allows = async (index) => (await room.players[index].get(games[0].path)).body.allows;
  expect([await allows(2), await allows(3)]).toEqual([
    ["hint", "pause", "resign"],
    ["hint", "pause"],
  ]);
  for (const other of [offline, third]) expectProblem(await start(other, 2), 403, "forbidden");
  expectProblem(await second.delete(`${room.path}/members/${third.playerId}`), 403, "forbidden");

  expect((await games[2].post("resign")).status).toBe(200);
  expect((await room.seenBy()).round).toMatchObject({ endedBy: second.playerId, resigned: true });
  expect((await start(second, 2)).body).toMatchObject({
    host: host.playerId,
    gameConfig: { lives: 2 },
  });

  const hosts = await listen(server, room, host);
  await until(() => expect(line.room().members[0].online).toBe(true));
  expectProblem(await start(second, 3), 403, "forbidden");
  wait(60_000);
  hosts.socket.close();
  await until(() => expect(line.room().members[0].online).toBe(false));
  expect(await standIn()).toBe(null);
  wait(30_000);
  expect((await start(second, 3)).status).toBe(200);
});
