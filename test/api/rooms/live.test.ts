import { once } from "node:events";
import { createServer } from "node:http";
import { listen as listenOn } from "@minesweeper/local";
import { setBanned } from "@minesweeper/service/accounts/removal";
import { loadPlayer } from "@minesweeper/service/players/store";
import { changeRoom, findRoom } from "@minesweeper/service/rooms/store";
import { expect, onTestFinished, test, vi } from "vitest";
import { delayNext, gate, sweep } from "../../support/faults.ts";
import { gameOf, times } from "../../support/http.ts";
import { newGuest, peek } from "../../support/players.ts";
import { clear, connect, explode, listen, newRoom, reveal, until } from "../../support/rooms.ts";
import { services, setClock, useServer } from "../../support/server.ts";
import { isWrite, OUTAGE } from "../../support/store-proxy.ts";

const server = useServer();
const COOP = { mode: "coop", preset: "expert" };
const CORNER = { x: 0, y: 0 };
const onlineIn = ({ members }) => members.map(({ online }) => online);

/** Puts connections in a room that no gateway knows, as if they had ended without `$disconnect`. */
async function plant(room, players, watchers = []) {
  const { callbackUrl } = services.sockets.api;
  await changeRoom(services, await findRoom(services, room.watchId), (stored) => ({
    ...stored,
    connections: [
      ...players.map((one) => ({ id: "gone", callbackUrl, ...one })),
      ...stored.connections,
    ],
    watchers: {
      ...stored.watchers,
      ...Object.fromEntries(watchers.map((id) => [id, callbackUrl])),
    },
  }));
}

test("GET /live gives the socket's address as the caller sees the server", async () => {
  const urlFor = async (headers) => (await server.get("/live", headers)).body.url;
  expect(await urlFor()).toBe(`${server.url.replace("http", "ws")}/live`);
  expect(await urlFor({ "x-forwarded-proto": "https" })).toMatch(/^wss:/);
  server.configure({ PUBLIC_URL: "https://club.example/mines" });
  expect(await urlFor()).toBe("wss://club.example/mines/live");
});

test("members and watchers hear who comes and goes, each round, and each move", async () => {
  const room = await newRoom(server, COOP);
  const [ann, bob] = room.players;
  const [anns, watchers] = [await listen(server, room, ann), await listen(server, room)];
  const bobs = await listen(server, room, bob);
  await until(() => expect(onlineIn(watchers.room())).toEqual([true, true]));
  bobs.socket.close();
  await until(() => expect(onlineIn(anns.room())).toEqual([true, false]));

  const [, game] = await room.start();
  const { gameState } = (await game.post("reveal?view=changes", { ...CORNER, version: 1 })).body;
  for (const line of [anns, watchers]) {
    expect(await line.ping()).toEqual({
      type: "pong",
      version: line.room().version,
      round: 1,
      gameVersion: 2,
    });
    expect(line.ofType("moves")).toEqual([
      {
        type: "moves",
        round: 1,
        from: 1,
        to: 2,
        by: bob.playerId,
        lastMove: { kind: "reveal", ...CORNER },
        shares: { [bob.playerId]: gameState.changes.length / 381 },
        gameState,
      },
    ]);
  }
  expect(anns.room().round.gameId).toBe(game.id);
  await clear(game);
  await until(() => expect(watchers.room().round.status).toBe("over"));
});

test("no message holds a covered cell, a racer's cell, or for a watcher a way to play", async () => {
  const room = await newRoom(server, { ...COOP, lives: 2 });
  const [members, watchers] = [
    await listen(server, room, room.players[1]),
    await listen(server, room),
  ];
  const [shared] = await room.start();
  await shared.post("reveal", CORNER);
  await explode(shared);
  const late = await listen(server, room);
  await Promise.all([members.ping(), watchers.ping()]);
  const { rows } = await shared.state();
  const told = [members, watchers]
    .flatMap((line) => line.ofType("moves"))
    .flatMap((m) => m.gameState.changes);
  expect(told.filter(({ x, y, cell }) => rows[y][x] !== cell)).toEqual([]);
  expect(told).toHaveLength(2 * rows.join("").replaceAll(".", "").length);
  expect(late.room().round.gameState.rows).toEqual(rows);
  expect(rows.join("")).not.toContain("*");

  const from = [members, watchers].map(({ heard }) => heard.length);
  const [game] = await room.start({ mode: "race", lives: 1 });
  await reveal(game, [room.start.cell]);
  await game.post("flag", (await peek(game.id)).mines[1]);
  await explode(game);
  for (const [index, line] of [members, watchers].entries()) {
    await line.ping();
    expect(line.ofType("progress").map(({ status }) => status)).toEqual(["playing", "lost"]);
    const sinceRace = JSON.stringify(line.heard.slice(from[index]));
    expect(sinceRace).not.toMatch(/"(rows|changes|board|cell|exploded|stats|lastMove|layout)"/);
    expect(sinceRace).not.toContain(game.id);
  }
  expect(new Set(JSON.stringify(watchers.heard).match(/[\da-f]{8}-[\da-f-]{27}/g))).toEqual(
    new Set([room.watchId]),
  );
});

test("cells that would not fit in a message are left out", async () => {
  const room = await newRoom(server, { mode: "coop", width: 256, height: 256, mines: 200 }, 1);
  const [game] = await room.start();
  const line = await listen(server, room);
  expect(line.room().round).not.toHaveProperty("gameState");
  await game.post("reveal?view=rows", CORNER);
  await line.ping();
  expect(line.ofType("moves")).toMatchObject([{ to: 2, gameState: { version: 2 } }]);
  expect(line.ofType("moves")[0].gameState).not.toHaveProperty("changes");
});

test("a wrong message is told what is wrong, and the socket stays open", async () => {
  const room = await newRoom(server, COOP, 1);
  const { roomId } = room;
  const line = await connect(server);
  for (const [message, code, detail] of [
    ["{", "invalid_request", "not valid JSON"],
    [[], "invalid_request", "a JSON object"],
    [{ action: "reveal" }, "invalid_request", "one of watch, ping"],
    [{ action: "watch" }, "invalid_request", "or else a watchId"],
    [{ action: "watch", room: roomId }, "invalid_request", "the fields are"],
    [{ action: "watch", roomId }, "unauthorized", "token"],
    [{ action: "watch", roomId, token: "wrong" }, "unauthorized", "token"],
    [{ action: "watch", roomId, token: (await newGuest(server)).token }, "forbidden", "not in"],
    [{ action: "watch", watchId: roomId }, "not_found", "No room"],
    [{ action: "watch", watchId: "x".repeat(3000) }, "not_found", "No room"],
  ]) {
    expect(await line.ask(message)).toEqual({
      type: "error",
      code,
      detail: expect.stringContaining(detail),
    });
  }
  expect(await line.ping()).toEqual({ type: "pong" });
  const shouted = `\uFEFF${JSON.stringify({ action: "WATCH", watchId: room.watchId.toUpperCase() })}\n`;
  expect((await line.ask(shouted)).type).toBe("room");
});

test("a socket watches one room at a time", async () => {
  const [first, second] = [await newRoom(server, COOP, 1), await newRoom(server, COOP, 1)];
  const line = await listen(server, first, first.players[0]);
  await line.ask({ action: "watch", watchId: second.watchId });
  expect(onlineIn(await first.seenBy())).toEqual([false]);
});

test("of two watch messages that are handled at once, only one stands", async () => {
  const rooms = [await newRoom(server, COOP, 1), await newRoom(server, COOP, 1)];
  const line = await connect(server);
  const [first, second] = rooms.map(({ roomId, players }) => ({
    action: "watch",
    roomId,
    token: players[0].token,
  }));
  const held = gate();
  const isSeating = ({ input }) => input.Item?.sk.S === "room";
  delayNext(server.proxy, isSeating, async () => {
    await line.ask(second);
    held.open();
  });
  line.socket.send(JSON.stringify(first));
  await held.opened;
  // It is seated, and then steps back.
  await until(async () => expect((await rooms[0].seenBy()).version).toBe(3));
  expect([onlineIn(await rooms[0].seenBy()), onlineIn(await rooms[1].seenBy())]).toEqual([
    [false],
    [true],
  ]);
  expect(line.ofType("room").map(({ room }) => room.roomId)).toEqual([rooms[1].roomId]);
});

/** Stands in for the management API of another gateway. */
async function gateway(handle) {
  const api = createServer(handle);
  const { url, stop } = await listenOn(api, "127.0.0.1", 0);
  onTestFinished(() => Promise.all([stop(), api.closeAllConnections()]));
  return url;
}

test("where a function may freeze, slow posts are out before the answer, the players' first", async () => {
  const room = await newRoom(server, COOP, 1);
  const [game] = await room.start();
  const events = [];
  const callbackUrl = await gateway(({ url }, response) => {
    const id = url.split("/").at(-1);
    events.push(`${id} begun`);
    setTimeout(() => response.end(void events.push(`${id} out`)), 300);
  });
  // The first post loads the SDK, which can take longer than the players' head start.
  await services.sockets.post({ id: "first", callbackUrl }, "{}");
  await changeRoom(services, await findRoom(services, room.watchId), (stored) => ({
    ...stored,
    connections: [{ id: "player", callbackUrl, playerId: room.host }],
    watchers: { watcher: callbackUrl },
  }));
  // A wait that should outlast a post must do so on a busy machine too. Shorter ones stay as they are.
  const { setTimeout: wait } = globalThis;
  const stretched = vi
    .spyOn(globalThis, "setTimeout")
    .mockImplementation((fire, ms, ...rest) => wait(fire, ms >= 500 ? ms * 10 : ms, ...rest));
  onTestFinished(() => stretched.mockRestore());
  services.sockets.mayFreeze = true;
  onTestFinished(() => Object.assign(services.sockets, { mayFreeze: false }));
  await game.post("flag", CORNER);
  expect(events.slice(2)).toEqual(["player begun", "player out", "watcher begun", "watcher out"]);
});

test("a post on a connection that has been dropped is sent again on a new one", async () => {
  const used = new Set();
  const callbackUrl = await gateway(({ socket }, response) => {
    if (used.has(socket)) return socket.resetAndDestroy();
    used.add(socket);
    response.end();
  });
  const post = () => services.sockets.post({ id: "one", callbackUrl }, "{}");
  await Promise.all(times(5, post));
  const before = used.size;
  expect([await post(), used.size]).toEqual(["done", before + 1]);
});

test.for([
  ["removed", (room, { playerId }) => room.players[0].delete(`${room.path}/members/${playerId}`)],
  [
    "banned",
    async (_, { playerId }) =>
      setBanned(services, await loadPlayer(services.table, playerId), true),
  ],
  ["deleted", (_, player) => player.delete("/me")],
])("a %s player is told so, and nothing after", async ([, end]) => {
  const room = await newRoom(server, COOP);
  const [game] = await room.start();
  const [hosts, theirs] = [
    await listen(server, room, room.players[0]),
    await listen(server, room, room.players[1]),
  ];
  await end(room, room.players[1]);
  await game.post("flag", CORNER);
  await hosts.ping();
  expect(hosts.room().members).toHaveLength(1);
  expect(await theirs.ping()).toEqual({ type: "pong" });
  expect(theirs.heard.map(({ type, code }) => code ?? type)).toEqual(["room", "forbidden", "pong"]);
});

test("a connection that went without $disconnect is cleared by the next post", async () => {
  const room = await newRoom(server, COOP);
  const [game] = await room.start();
  const hosts = await listen(server, room, room.players[0]);
  await plant(room, [{ playerId: room.players[1].playerId }]);
  expect(onlineIn(await room.seenBy())).toEqual([true, true]);
  await game.post("flag", CORNER);
  await until(() => expect(hosts.ofType("room")).toHaveLength(2));
  expect(onlineIn(hosts.room())).toEqual([true, false]);
});

test("in a quiet room the sweeper clears the connections of a server that has stopped", async () => {
  const room = await newRoom(server, COOP);
  const other = await server.another();
  await listen(server, room, room.players[0]);
  const theirs = await listen(other, room, room.players[1]);
  const [game] = await room.start();
  await game.post("flag", CORNER);
  await until(() => expect(theirs.ofType("moves")).toHaveLength(1));

  const [[code]] = await Promise.all([once(theirs.socket, "close"), other.stop()]);
  expect([code, ...onlineIn(await room.seenBy())]).toEqual([1001, true, true]);
  setClock(Date.now() + 120_000);
  await sweep();
  expect(onlineIn(await room.seenBy())).toEqual([true, false]);
});

test("a move is answered, and others are told, while a post hangs or the store fails after it", async () => {
  const room = await newRoom(server, COOP, 1);
  const [game] = await room.start();
  const line = await listen(server, room);
  const held = [];
  const url = await gateway((_, response) => held.push(response));
  await plant(room, [{ id: "slow", callbackUrl: url, playerId: room.host }], ["gone"]);

  let writes = 0;
  server.proxy.intercept = (call, forward) => (isWrite(call) && ++writes > 1 ? OUTAGE : forward());
  expect((await game.post("flag", CORNER)).status).toBe(200);
  await until(() => expect([writes, line.ofType("moves").length]).toEqual([2, 1]));
  expect(held.map(({ socket }) => socket.destroyed)).toEqual([false]);
});

test("a room takes 50 watchers, not counting dead ones, and 4 sockets of a player", async () => {
  const room = await newRoom(server, COOP, 1);
  await plant(
    room,
    [],
    times(50, (index) => `gone-${index}`),
  );
  const { version } = await room.seenBy();
  await Promise.all(times(50, () => listen(server, room)));
  expect((await room.seenBy()).version).toBe(version);
  const extra = await connect(server);
  expect(await extra.ask({ action: "watch", watchId: room.watchId })).toMatchObject({
    code: "room_full",
  });

  const [{ token }] = room.players;
  await Promise.all(times(4, () => listen(server, room, { token })));
  expect(await extra.ask({ action: "watch", roomId: room.roomId, token })).toMatchObject({
    code: "room_full",
  });
});

test("a ping ends a race whose limit has passed", async () => {
  const room = await newRoom(server, { ...COOP, mode: "race", limitSeconds: 5 }, 1);
  const [{ id }] = await room.start();
  const line = await listen(server, room);
  await reveal(gameOf(room.players[0], id), [room.start.cell]);
  setClock(Date.now() + 5000);
  expect((await line.ping()).racers).toMatchObject([{ status: "lost", elapsedMs: 5000 }]);
  expect(line.room().round).toMatchObject({ status: "over", standings: [{ place: 1 }] });
});
