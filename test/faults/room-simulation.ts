// Real clients play co-op and races on two servers, while the store and the network misbehave. In
// co-op each batch of moves has a cell to itself, so the log shows exactly what became of it.
// In some rounds a guest signs in halfway, and in some the host vanishes.
import { isDeepStrictEqual } from "node:util";
import { Minesweeper } from "@minesweeper/client";
import { seededRandom } from "@minesweeper/engine";
import { expect, vi } from "vitest";
import { sweep } from "../support/faults.ts";
import { gameOf } from "../support/http.ts";
import { newAccount, newGuest, peek, storedLog } from "../support/players.ts";
import { newRoom } from "../support/rooms.ts";
import { setClock } from "../support/server.ts";
import { unreliableNetwork } from "./unreliable-network.ts";
import { unreliableStore } from "./unreliable-store.ts";

const PLAYERS = 3;
const BATCHES_EACH = 6;
const BOARD = { preset: "intermediate", lives: 2 };

const IDLE_MS = 30_000;

/** Retries back off, and a busy machine strings several together. A client that is stuck never catches up. */
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** Each round is its mode, and perhaps `with a merge` or `without the host`. */
export async function simulateRooms(server, { seed, modes, alter }) {
  const random = seededRandom(seed);
  const store = unreliableStore(server.proxy, random);
  const network = unreliableNetwork(random, [server.url, (await server.another()).url], alter);
  const room = await newRoom(server, { mode: "coop", ...BOARD }, PLAYERS);
  const options = { ...network, retries: Infinity, pingMs: 600, pollMs: 600 };
  const clientOf = (token) => new Minesweeper(server.url, { ...options, token });
  const clients = new Map();
  async function sit({ token }) {
    const client = clientOf(token);
    const seat = await client.joinRoom(room.roomId);
    clients.set(seat, client);
    return seat;
  }
  const [watcher, ...seats] = await Promise.all([
    clientOf().watchRoom(room.watchId),
    ...room.players.map(sit),
  ]);
  const scene = { server, store, random, room, seats, watcher, clients, sit, wins: 0 };

  const wrongs = [];
  try {
    for (const round of modes) {
      const [mode] = round.split(" ");
      const halfway = round.endsWith("merge") ? await planMerge(scene) : async () => {};
      const number = ((await truthOf(scene)).round?.number ?? 0) + 1;
      await store.during(async () => {
        await Promise.all([1, 2].map(() => seats[0].startRound({ number, mode })));
        await until(() => {
          for (const seat of seats)
            expect([seat.state.round?.number, !!seat.game]).toEqual([number, true]);
        });
      });
      const play = round.endsWith("host")
        ? raceWithoutHost
        : { coop: playCoop, race: playRace }[mode];
      wrongs.push(...(await play(scene, halfway)));
      if (wrongs.length > 0) break;
      await expectAgreement(scene);
    }
  } finally {
    for (const one of [watcher, ...clients.keys()]) one.close();
  }
  return { wrongs, struck: network.struck };
}

const truthOf = ({ room }) => room.seenBy(room.players[0]);

/** Gives what each player does halfway through the round, which for one guest is to sign in. */
async function planMerge(scene) {
  const { server, random, room, seats, clients } = scene;
  if (room.players.every(({ kind }) => kind !== "guest")) await replaceHost(scene);
  const guests = room.players.filter(({ kind }) => kind === "guest");
  const guest = guests[random(guests.length)];
  const account = await newAccount(server);
  return async (seat) => {
    const index = seats.indexOf(seat);
    if (room.players[index] !== guest) return;
    clients.get(seat).token = account.token;
    await clients.get(seat).mergeGuest(guest.token);
    room.players[index] = account;
    await until(() => expect(seat.playerId).toBe(account.playerId));
  };
}

async function replaceHost(scene) {
  const { server, room, seats, sit } = scene;
  scene.wins -= (await truthOf(scene)).members[0].wins;
  await seats.shift().leave();
  room.players.shift();
  room.players.push(await newGuest(server));
  seats.push(await sit(room.players.at(-1)));
}

/** The others finish, the race runs out, one of them starts the next round, and the host comes back. */
async function raceWithoutHost(scene) {
  const { store, room, seats, sit } = scene;
  const [host, ...others] = seats;
  setClock(host.state.round.startsAt);
  const { covered } = await peek(host.game.id);
  await store.during(async () => {
    host.close();
    await Promise.all(others.map(({ game }) => revealAll(game, [game.config.start, ...covered])));
    setClock(Date.now() + IDLE_MS);
    await until(() =>
      expect(others.map(({ state }) => state.round.status)).not.toContain("playing"),
    );
  });
  const { round } = await truthOf(scene);
  expect(round.standings.at(-1)).toMatchObject({
    playerId: host.playerId,
    status: "lost",
    place: PLAYERS,
  });
  scene.wins++;

  // The end of the host's socket may have struck a fault, and then only the sweeper finds it gone.
  setClock(Date.now() + 120_000);
  await sweep();
  setClock(Date.now() + IDLE_MS);
  // Sockets are being cut, so the role may pass on between the asking and the answer.
  await until(() => {
    const standIn = others.find(({ state, playerId }) => state.standIn === playerId);
    return standIn.startRound({ number: round.number + 1, mode: "coop" });
  });
  seats[0] = await sit(room.players[0]);
  expect(seats[0].state).toMatchObject({ host: host.playerId, mode: "coop" });
  await until(() => expect(seats.map(({ game }) => game?.kind)).toEqual(seats.map(() => "coop")));
  return [];
}

async function playCoop(scene, halfway) {
  const { store, random, seats } = scene;
  const { id } = seats[0].game;
  await seats[0].game.reveal(0, 0);
  const { mines } = await peek(id);
  const plans = seats.map((seat) =>
    mines.splice(0, BATCHES_EACH).map((cell) => ({
      cell,
      seat,
      kinds: random(2) ? ["flag", "unmark"] : ["question", "flag"],
    })),
  );
  await store.during(() =>
    Promise.all(
      seats.map(async (seat, index) => {
        for (const [batch, { cell, kinds }] of plans[index].entries()) {
          if (batch === BATCHES_EACH / 2) await halfway(seat);
          await Promise.all(kinds.map((kind) => seat.game.play({ kind, ...cell })));
        }
      }),
    ),
  );

  const log = await storedLog(id);
  const wrongs = plans.flat().flatMap(({ cell, seat, kinds }) => {
    const found = log.filter(({ x, y }) => x === cell.x && y === cell.y);
    const isRight =
      isDeepStrictEqual(
        found.map(({ kind }) => kind),
        kinds,
      ) && found.every((move) => move.by === seat.playerId);
    return isRight ? [] : `sent [${kinds}], but the log has [${found.map(({ kind }) => kind)}]`;
  });
  // Nothing follows the last move here, so only a ping can show that its message was lost.
  await expectAgreement(scene);
  const { covered } = await peek(id);
  await store.during(() => revealAll(seats[random(PLAYERS)].game, covered));
  scene.wins += PLAYERS;
  return wrongs;
}

async function playRace(scene, halfway) {
  const { store, random, seats } = scene;
  setClock(seats[0].state.round.startsAt);
  const { mines, covered } = await peek(seats[0].game.id);
  // The first racer wins, and each of the others hits up to both of their lives' mines.
  const hits = seats.map((_, index) => random(index === 0 ? 2 : 3));
  await store.during(() =>
    Promise.all(
      seats.map(async ({ game }, index) => {
        await revealAll(game, [game.config.start, ...covered.slice(0, random(20))]);
        await halfway(seats[index]);
        setClock(Date.now() + random(2));
        await revealAll(game, mines.slice(0, hits[index]));
        if (!game.isOver) await revealAll(game, covered);
      }),
    ),
  );
  scene.wins++;
  const { standings } = (await truthOf(scene)).round;
  const livesLost = standings.map(
    ({ playerId }) => hits[seats.findIndex((seat) => seat.playerId === playerId)],
  );
  return isDeepStrictEqual(livesLost, hits.toSorted())
    ? []
    : [`placed by [${livesLost}] lives lost`];
}

const revealAll = (game, cells) => Promise.all(cells.map(({ x, y }) => game.reveal(x, y)));

/** Waits until every client, with no help, shows what the server has. */
async function expectAgreement({ room, seats, watcher, wins }) {
  const essenceOf = ({ members, round }) => ({
    members: members.map(({ playerId, seat, wins }) => [playerId, seat, wins]),
    status: round?.status,
    standings: round?.standings.map(({ playerId, status, progress, place }) => [
      playerId,
      status,
      progress,
      place,
    ]),
  });
  const truth = await truthOf({ room });
  expect(truth.members.reduce((sum, member) => sum + member.wins, 0)).toBe(wins);
  const boards = await Promise.all(
    seats.map(async ({ game }, index) => (await gameOf(room.players[index], game.id).state()).rows),
  );
  await until(() => {
    for (const { state } of [watcher, ...seats]) expect(essenceOf(state)).toEqual(essenceOf(truth));
    expect(seats.map(({ game }) => game.state.rows)).toEqual(boards);
    expect(watcher.state.round.gameState?.rows).toEqual(
      truth.mode === "coop" ? boards[0] : undefined,
    );
  });
}
