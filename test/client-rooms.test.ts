import { Minesweeper } from "@minesweeper/client";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { newAccount, newGuest, PASSWORD, peek } from "./support/players.ts";
import { until } from "./support/rooms.ts";
import { setClock, useServer } from "./support/server.ts";

const server = useServer();
const COOP = { mode: "coop", preset: "expert" };
const NEVER = 3_600_000;

/** A new guest's client. It neither polls nor pings unless told to, and `onMessage` can hold messages back. */
async function connect(options) {
  const line = { requests: [], sockets: [], onMessage: (deliver) => deliver() };
  class WatchedSocket extends WebSocket {
    addEventListener(type, listener) {
      if (type === "open") line.sockets.push(this);
      super.addEventListener(
        type,
        type === "message"
          ? (event) => line.onMessage(() => listener(event), event.data)
          : listener,
      );
    }
  }
  line.client = new Minesweeper(server.url, {
    token: (await newGuest(server)).token,
    WebSocket: WatchedSocket,
    pollMs: NEVER,
    pingMs: NEVER,
    fetch(url, init) {
      line.requests.push({ ...init, path: new URL(url).pathname });
      return fetch(url, init);
    },
    ...options,
  });
  return line;
}

async function closedAfterwards(opening) {
  const room = await opening;
  onTestFinished(() => room.close());
  return room;
}

/** A co-op round with a host, and a friend whose line the test can tamper with. */
async function pair(options, settings = COOP) {
  const [host, line] = [await connect(), await connect(options)];
  const hosts = await closedAfterwards(host.client.createRoom(settings));
  const room = await closedAfterwards(line.client.joinRoom(hosts.state.roomId));
  await hosts.startRound();
  await until(() => expect([!!hosts.game, !!room.game]).toEqual([true, true]));
  if (options?.WebSocket !== null) await until(() => expect(room.status).toBe("live"));
  line.requests.length = 0;
  return { hosts, room, line, game: hosts.game };
}

const sees = (room, game) => until(() => expect(room.game.state.rows).toEqual(game.state.rows));

test("a move reaches the others without a request, and says who made it", async () => {
  const { hosts, room, line, game } = await pair();
  const watcher = await closedAfterwards(line.client.watchRoom(room.state.watchId));
  await until(() => expect(watcher.status).toBe("live"));
  const moves = [];
  room.onMove(({ by, lastMove }) => moves.push({ by, ...lastMove }));
  line.requests.length = 0;

  await game.reveal(3, 4);
  await sees(room, game);
  await until(() => expect(watcher.state.round.gameState.rows).toEqual(game.state.rows));
  expect(moves).toEqual([{ by: hosts.playerId, kind: "reveal", x: 3, y: 4 }]);
  expect(room.state.round.standings[0].progress).toBeGreaterThan(0);
  expect(line.requests).toEqual([]);
});

test("co-op moves say what their player saw", async () => {
  const { room, line, game } = await pair();
  line.onMessage = () => {};
  await game.reveal(0, 0);
  const { x, y } = (await peek(game.id)).mines[0];
  await expect(room.game.reveal(x, y)).rejects.toMatchObject({ code: "skipped" });
  await room.game.chord(0, 0);
  expect(line.requests.map(({ body }) => JSON.parse(body))).toMatchObject([
    { moves: [{ kind: "reveal", x, y, ifFirst: true }] },
    { moves: [{ kind: "chord", x: 0, y: 0, ifFlags: [] }] },
  ]);
});

test("messages that come backwards and twice are put in order without a request", async () => {
  const { room, line, game } = await pair();
  const held = [];
  line.onMessage = (deliver, text) => text.includes('"moves"') && held.unshift(deliver, deliver);
  for (const kind of ["flag", "question", "unmark", "flag"]) await game.play({ kind, x: 0, y: 0 });
  await until(() => expect(held).toHaveLength(8));
  for (const deliver of held) deliver();
  expect([room.game.state, line.requests]).toEqual([game.state, []]);
});

test("a gap is fetched", async () => {
  const { room, line, game } = await pair();
  line.onMessage = (deliver, text) => text.includes('"from":1,') || deliver();
  for (const x of [0, 1]) await game.flag(x, 0);
  await sees(room, game);
});

test("a ping shows a lost last move, and a lost new round", async () => {
  const { hosts, room, line, game } = await pair({ pingMs: 100 });
  line.onMessage = (deliver, text) => text.includes('"pong"') && deliver();
  await game.flag(0, 0);
  await sees(room, game);
  await hosts.startRound();
  await until(() => expect(room.game?.id).toBe(hosts.state.round.gameId));
});

test("it reconnects when the gateway ends its socket, and catches up", async () => {
  const { room, line, game } = await pair();
  line.onMessage = () => {};
  await game.flag(0, 0);
  line.sockets[0].close(1001);
  await until(() => expect(line.sockets).toHaveLength(2));
  line.onMessage = (deliver) => deliver();
  line.sockets[1].close(1001);
  await sees(room, game);
  await until(() => expect(room.status).toBe("live"));
});

test("it replaces a socket that has gone silent", async () => {
  const { line } = await pair({ pingMs: 100 });
  const silent = line.sockets.at(-1);
  silent.pause();
  await until(() => expect(line.sockets.at(-1)).not.toBe(silent));
  silent.terminate();
});

test("without a socket it polls, with the ETag", async () => {
  const { room, line, game } = await pair({ WebSocket: null, pollMs: 30 });
  await game.flag(0, 0);
  await sees(room, game);
  expect(room.status).toBe("polling");
  expect(line.requests.findLast(({ path }) => path.startsWith("/room")).headers).toHaveProperty(
    "if-none-match",
  );
});

test("a player who is removed learns why, and one who leaves is gone", async () => {
  const { hosts, room } = await pair({ pollMs: 30 });
  await hosts.remove(room.playerId);
  await until(() => expect([room.status, room.error?.code]).toEqual(["closed", "forbidden"]));
  await hosts.leave();
  await expect(hosts.nextGame()).rejects.toMatchObject({ code: "closed" });
  expect((await server.get(`/watch/${room.state.watchId}`)).body.members).toEqual([]);
});

test("a race shows progress, and at its end a loser's mines and everyone's replay", async () => {
  const { hosts, room, line } = await pair({}, { mode: "race", preset: "expert" });
  expect(room.sinceStartMs).toBeLessThan(0);
  setClock(Date.now() + 3000);
  const [mine, theirs] = [await room.nextGame(), await hosts.nextGame()];
  const { start } = mine.config;
  for (const game of [mine, theirs]) await game.reveal(start.x, start.y);
  const { mines, covered } = await peek(mine.id);
  await mine.reveal(mines[0].x, mines[0].y);
  await until(() => expect(hosts.state.round.standings[1].status).toBe("lost"));
  expect(mine.state.rows.join("")).not.toContain("*");

  await Promise.all(covered.map(({ x, y }) => theirs.reveal(x, y)));
  await until(() => expect(mine.state.rows.join("")).toContain("*"));
  const [winner] = room.state.round.standings;
  expect(winner).toMatchObject({ playerId: hosts.playerId, place: 1 });
  expect((await (await line.client.openGame(winner.gameId)).replay()).status).toBe("won");
});

test("with no ping, it counts down to a race's end, and learns of that and of a stand-in", async () => {
  const [host, friend] = [await connect(), await connect()];
  const settings = { mode: "race", preset: "expert", idleSeconds: 1 };
  const hosts = await closedAfterwards(host.client.createRoom(settings));
  const room = await closedAfterwards(friend.client.joinRoom(hosts.state.roomId));
  await until(() => expect([hosts.status, room.status]).toEqual(["live", "live"]));
  await hosts.startRound();
  const game = await room.nextGame();
  expect(room.endsInMs).toBeGreaterThan(500_000);
  const ends = [];
  room.subscribe(() => ends.push(room.endsInMs));
  await game.resign();
  await until(() => expect(room.state.round.status).toBe("over"));
  expect(ends.some((ms) => ms < 5000)).toBe(true);
  await until(() => expect(game.state.rows.join("")).toContain("*"));

  hosts.close();
  await until(() => expect(room.state.standIn).toBe(room.playerId));
});

test("it follows a guest into an account, though the token has no seat in between", async () => {
  const line = await connect({ WebSocket: null, pollMs: 20 });
  const hosts = await closedAfterwards((await connect()).client.createRoom(COOP));
  await hosts.startRound();
  const room = await closedAfterwards(line.client.joinRoom(hosts.state.roomId));
  const game = await room.nextGame();
  const [guestToken, account] = [line.client.token, await newAccount(server)];
  line.client.token = account.token;
  await (await hosts.nextGame()).reveal(0, 0);
  const from = line.requests.length;
  await until(() => expect(line.requests.length).toBeGreaterThan(from + 3));

  await line.client.mergeGuest(guestToken);
  await until(() => expect([room.playerId, game.state.version]).toEqual([account.playerId, 2]));
  expect(room.game).toBe(game);
  expect((await line.client.myRooms().next()).value.roomId).toBe(room.state.roomId);
});

test("it closes when another device signs it out", async () => {
  const account = await newAccount(server);
  const { client } = await connect({ pollMs: 20 });
  await client.signIn(account.username, PASSWORD);
  const room = await closedAfterwards(client.createRoom(COOP));
  await until(() => expect(room.status).toBe("live"));
  await account.delete("/me/sessions");
  await until(() => expect([room.status, room.error?.code]).toEqual(["closed", "unauthorized"]));
});
