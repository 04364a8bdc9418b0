// How long a co-op move takes to reach the other screens, against a move in a game of one's own.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { RoomAnswer, ServerMessage } from "@minesweeper/contract/rooms";
import { WebSocket } from "ws";
import { DOLLARS } from "../../lib/spend.ts";
import { figure, outcome, printTable, quantile } from "../report.ts";
import { Caller } from "./caller.ts";
import { ASSUMED_MOVE_MS, totalFor } from "./cost.ts";
import { withMeter } from "./meter.ts";
import type { Rig } from "./rig.ts";

const LOADS = [
  { rooms: 1, players: 8, watchers: 0 },
  { rooms: 1, players: 16, watchers: 50 },
  { rooms: 10, players: 8, watchers: 0 },
];
type Load = (typeof LOADS)[number];

const MOVES_A_SECOND = 2;
/** The two kinds of move take turns of this many moves a player. The first turn of each only warms up. */
const MOVES_A_TURN = 6;
const TURNS = 4;
const TARGET = 2;
const BOARD = { preset: "expert" };

interface Player {
  readonly caller: Caller;
  readonly x: number;
  readonly ownGame: string;
  readonly sharedGame: string;
  made: { alone: number; together: number };
  /** When their latest move in the room was sent. */
  sentAt: number;
}

interface Times {
  readonly alone: number[];
  readonly players: number[];
  readonly watchers: number[];
}

export async function benchRooms(rig: Rig): Promise<void> {
  const rows = [];
  for (const load of LOADS) {
    const server = await rig.startServer();
    const times: Times = { alone: [], players: [], watchers: [] };
    const { players } = await fill(server, load, times);
    for (let turn = 0; turn < TURNS; turn++) {
      if (turn === 1) for (const list of Object.values(times)) list.length = 0;
      await playTurn(players, (player) => moveAlone(player, times));
      await playTurn(players, moveTogether);
    }
    await rig.stopServers();

    const [alone, together] = [quantile(times.alone, 0.5), quantile(times.players, 0.5)];
    const due = times.alone.length * (load.players - 1 + load.watchers);
    rows.push({
      ...load,
      "lone move, ms": figure(alone),
      "to players, ms": figure(together),
      "their p99": figure(quantile(times.players, 0.99)),
      "to watchers, ms": load.watchers > 0 ? figure(quantile(times.watchers, 0.5)) : "",
      "messages missing": due - times.players.length - times.watchers.length,
      "times as long": (together / alone).toFixed(2),
      target: `${TARGET}: ${outcome(together / alone <= TARGET)}`,
    });
  }
  printTable(
    `Medians, with each player making ${MOVES_A_SECOND} moves a second. Any refusal ends the run.`,
    rows,
  );
  await priceRooms(rig);
}

/** Each player has a seat and a socket in a room, and an expert game of their own. */
async function fill(server: Caller, load: Load, times: Times) {
  const { url } = JSON.parse(await server.send("/live"));
  const byId = new Map<string, Player>();
  const sockets: WebSocket[] = [];

  async function watch(names: object, arrivals: number[], own?: string): Promise<void> {
    const socket = new WebSocket(url);
    sockets.push(socket);
    await once(socket, "open");
    socket.send(JSON.stringify({ action: "watch", ...names }));
    await once(socket, "message");
    socket.on("message", (data) => {
      const message: ServerMessage = JSON.parse(String(data));
      const mover = message.type === "moves" && message.by !== own && byId.get(message.by ?? "");
      if (mover) arrivals.push(performance.now() - mover.sentAt);
    });
  }

  for (let made = 0; made < load.rooms; made++) {
    let room: RoomAnswer | undefined;
    for (let x = 0; x < load.players; x++) {
      const { token, playerId } = JSON.parse(await server.send("/guest", {}));
      const caller = new Caller(server.url, { authorization: `Bearer ${token}` });
      const post = async (path: string, body: object): Promise<RoomAnswer> =>
        JSON.parse(await caller.send(path, body));
      const { roomId } = room ?? (await post("/room", { mode: "coop", ...BOARD }));
      await post(`/room/${roomId}/join`, {});
      room = await post(`/room/${roomId}/rounds`, { number: 1 });
      const games = { ownGame: await caller.newGame(BOARD), sharedGame: room.round?.gameId ?? "" };
      byId.set(playerId, { caller, x, ...games, made: { alone: 0, together: 0 }, sentAt: 0 });
      await watch({ roomId, token }, times.players, playerId);
    }
    for (let count = 0; count < load.watchers; count++)
      await watch({ watchId: room?.watchId }, times.watchers);
  }
  return { players: [...byId.values()], sockets };
}

/** Each move comes at a random moment of its half second, so moves collide as people's do. */
async function playTurn(
  players: readonly Player[],
  move: (player: Player) => Promise<unknown>,
): Promise<void> {
  const start = performance.now();
  const playing = players.map(async (player) => {
    for (let index = 0; index < MOVES_A_TURN; index++) {
      await sleep(start + ((index + Math.random()) * 1000) / MOVES_A_SECOND - performance.now());
      await move(player);
    }
  });
  await Promise.all(playing);
  await sleep(100);
}

const toggle = (x: number, made: number) => [{ kind: made % 2 ? "unmark" : "flag", x, y: 0 }];

/** Both kinds of move are sent as the client sends them. */
async function moveAlone({ caller, x, ownGame, made }: Player, times: Times): Promise<void> {
  const body = { version: made.alone + 1, moves: toggle(x, made.alone++) };
  const sentAt = performance.now();
  await caller.send(`/game/${ownGame}/moves?view=changes`, body);
  times.alone.push(performance.now() - sentAt);
}

function moveTogether(player: Player): Promise<string> {
  const { caller, x, sharedGame, made } = player;
  player.sentAt = performance.now();
  return caller.send(`/game/${sharedGame}/moves?view=changes`, {
    moves: toggle(x, made.together++),
  });
}

// The price of an hour, at AWS's list prices for us-east-1

const DOLLARS_A_MESSAGE = 1 / 1e6;
const DOLLARS_A_CONNECTION_MINUTE = 0.25 / 1e6;
const PINGS_AN_HOUR = 360;
/** A room's move also reads the room and posts. */
const ASSUMED_ROOM_MOVE_MS = 3 * ASSUMED_MOVE_MS;
const METERED_MOVES_EACH = 10;

async function priceRooms(rig: Rig): Promise<void> {
  const rows: Record<string, string | number>[] = [];
  for (const load of LOADS.filter(({ rooms }) => rooms === 1)) {
    await withMeter(rig, async ({ server, unitsOf }) => {
      const { players, sockets } = await fill(server, load, {
        alone: [],
        players: [],
        watchers: [],
      });
      const [socket] = sockets as [WebSocket];
      const ping = await unitsOf(() =>
        Promise.all([once(socket, "message"), socket.send('{"action":"ping"}')]),
      );
      let [bytes, messageBytes] = [0, 0];
      socket.on("message", (data) => {
        messageBytes = String(data).length;
      });
      const metered = METERED_MOVES_EACH * players.length;
      const units = await unitsOf(async () => {
        for (let made = 0; made < metered; made++) {
          bytes = (await moveTogether(players[made % players.length] as Player)).length;
        }
      });
      await rig.stopServers();

      const moves = players.length * MOVES_A_SECOND * 3600;
      const pings = sockets.length * PINGS_AN_HOUR;
      const usage = {
        memory: 1769,
        logBytes: 250,
        reads: units.reads / metered,
        writes: units.writes / metered,
      };
      const aPing = { ...usage, ...ping, memory: 512, ms: ASSUMED_MOVE_MS, bytes: 0 };
      const dollars = {
        moves: moves * totalFor({ ...usage, ms: ASSUMED_ROOM_MOVE_MS, bytes }),
        messages: moves * sockets.length * (DOLLARS_A_MESSAGE + messageBytes * DOLLARS.byteSent),
        "pings and connections":
          pings * (totalFor(aPing) + DOLLARS_A_MESSAGE) +
          sockets.length * 60 * DOLLARS_A_CONNECTION_MINUTE,
      };
      const total = Object.values(dollars).reduce((sum, part) => sum + part);
      const parts = Object.entries({ ...dollars, total }).map(([part, cost]) => [
        part,
        figure(cost),
      ]);
      const perMove = {
        "read units a move": figure(usage.reads),
        "write units a move": figure(usage.writes),
      };
      rows.push({
        players: load.players,
        watchers: load.watchers,
        ...perMove,
        ...Object.fromEntries(parts),
      });
    });
  }
  printTable(`Dollars for an hour of such a room, at ${ASSUMED_ROOM_MOVE_MS} ms a move.`, rows);
}
