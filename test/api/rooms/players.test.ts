import { authenticate, signOut } from "@minesweeper/service/players/sessions";
import { expect, test } from "vitest";
import { sweep, withFault } from "../../support/faults.ts";
import { expectProblem, gameOf, times } from "../../support/http.ts";
import { bearer, newAccount, newGuest, PASSWORD, peek } from "../../support/players.ts";
import { clear, explode, listen, newRoom, reveal, until } from "../../support/rooms.ts";
import { OPERATOR, services, setClock, useServer } from "../../support/server.ts";

const server = useServer();
const RACE = { mode: "race", preset: "expert" };
const COOP = { mode: "coop", preset: "expert" };
const CORNER = { x: 0, y: 0 };
let accounts = 0;
const anAccount = () => newAccount(server, `account-${++accounts}`);
const idsOf = (players) => players.map(({ playerId }) => playerId);
const roomsOf = async (player, query = "") => (await player.get(`/me/rooms${query}`)).body;

async function merge(guest, into) {
  const account = into ?? (await anAccount());
  const { status, text } = await account.post("/me/merge", { guestToken: guest.token });
  expect(status, text).toBe(200);
  return account;
}

test("a player's rooms are listed in full pages, the last joined first, but not those they left", async () => {
  const player = await newGuest(server);
  const ids = [];
  for (const _ of times(5, String)) {
    setClock(Date.now() + 1);
    ids.unshift((await player.post("/room", COOP)).body.roomId);
  }
  await player.post(`/room/${ids[1]}/leave`);
  const first = await roomsOf(player, "?limit=2");
  const second = await roomsOf(player, `?limit=2&cursor=${first.nextCursor}`);
  expect([...first.rooms, ...second.rooms].map(({ roomId }) => roomId)).toEqual(
    ids.toSpliced(1, 1),
  );
  expect(second.nextCursor).toBe(null);
  expect(first.rooms[0]).toEqual((await player.get(`/room/${ids[0]}`)).body);
});

test("the export has a player's rooms, and each game that they played there once", async () => {
  const room = await newRoom(server, COOP);
  const played = [];
  for (const mode of ["coop", "race", "coop"]) {
    const [, game] = await room.start({ mode });
    await reveal(game, [room.start.cell ?? CORNER]);
    played.push([game.id, mode, room.roomId, 1]);
  }
  const { rooms, games } = (await room.players[1].get("/me/export")).body;
  expect(rooms.map(({ roomId }) => roomId)).toEqual([room.roomId]);
  const found = games.map(({ gameId, kind, roomId, moves }) => [
    gameId,
    kind,
    roomId,
    moves.length,
  ]);
  expect(found.sort()).toEqual(played.sort());

  await room.players[1].delete("/me");
  const { playerId } = room.players[1];
  expect((await server.items()).filter(({ pk1 }) => pk1 === `owner#${playerId}`)).toEqual([]);
});

test("a seat's number stays when another leaves, and a newcomer gets the free one", async () => {
  const room = await newRoom(server, COOP, 3);
  await room.players[1].post(`${room.path}/leave`);
  const { body } = await (await newGuest(server)).post(`${room.path}/join`);
  expect(body.members.map(({ seat }) => seat)).toEqual([0, 2, 1]);
});

test("co-op says who hit the mine, and its replay names the players", async () => {
  const room = await newRoom(server, COOP);
  const games = await room.start();
  await reveal(games[0], [CORNER]);
  await explode(games[1]);
  const { round } = await room.seenBy();
  expect([round.endedBy, round.resigned]).toEqual([room.players[1].playerId, undefined]);
  const { players } = (await room.players[0].get(`${games[0].path}/replay`)).body;
  expect(new Set(players)).toEqual(
    new Set(room.players.map(({ playerId, username }) => ({ playerId, username }))),
  );
});

test("a room hears when a member who is offline is renamed, signs up, or is banned or let back", async () => {
  const room = await newRoom(server, COOP);
  const line = await listen(server, room);
  const member = room.players[1];
  const patch = (body) => server.patch(`/admin/players/${member.playerId}`, body, OPERATOR);
  for (const [change, name] of [
    [() => member.patch("/me", { username: "own-choice" }), "own-choice"],
    [
      () => member.post("/account", { username: "signed-up", password: "a long secret" }),
      "signed-up",
    ],
    [() => patch({ username: "imposed" }), "imposed"],
    [() => patch({ banned: true }), undefined],
    [() => patch({ banned: false }), "imposed"],
  ]) {
    const { version } = line.room();
    await change();
    await until(() => {
      expect(line.room().version).toBeGreaterThan(version);
      expect(line.room().members[1]?.username).toBe(name);
    });
  }
});

test("a guest who hosts and signs in mid-race keeps the seat, wins, role, game and socket", async () => {
  const room = await newRoom(server, RACE);
  const [guest, other] = room.players;
  const first = await room.start();
  await reveal(first[0], [room.start.cell]);
  await clear(first[0]);
  const games = await room.start();
  await reveal(games[0], [room.start.cell]);
  const line = await listen(server, room, guest);

  const account = await merge(guest);
  const { playerId } = account;
  const seen = await room.seenBy(account);
  expect(seen).toMatchObject({
    host: playerId,
    members: [{ playerId, seat: 0, wins: 1, online: true }, { playerId: other.playerId }],
    round: { status: "playing", gameId: games[0].id, standings: [{ playerId }, {}] },
  });
  expect((await roomsOf(account)).rooms).toEqual([seen]);
  await until(() => expect(line.room().you).toBe(playerId));

  await games[1].post("resign");
  expect((await clear(gameOf(account, games[0].id))).body.gameState.status).toBe("won");
  for (const _ of [1, 2]) {
    setClock(Date.now() + 120_000);
    await sweep();
  }
  expect((await room.seenBy(account)).members[0]).toMatchObject({ wins: 2, online: true });
});

test("if both race, the earlier seat and its game stand, and the other game takes no move", async () => {
  const room = await newRoom(server, RACE);
  const account = await anAccount();
  await account.post(`${room.path}/join`);
  room.players.push(account);
  const games = await room.start();
  await merge(room.players[1], account);

  const { members, round } = await room.seenBy(account);
  expect(members.map(({ seat }) => seat)).toEqual([0, 1]);
  expect([round.gameId, idsOf(round.standings)]).toEqual([games[1].id, idsOf(members)]);
  expectProblem(await reveal(games[2], [room.start.cell]), 409, "closed");
  for (const game of [games[0], gameOf(account, games[1].id)]) await game.post("resign");
  expect((await room.seenBy()).round.status).toBe("over");
});

test("a merge moves the credit for co-op moves, in this round and earlier ones", async () => {
  const room = await newRoom(server, COOP);
  const account = await anAccount();
  await account.post(`${room.path}/join`);
  const [, past] = await room.start();
  await reveal(past, [CORNER]);
  await explode(past);
  const [, game] = await room.start();
  await reveal(game, [CORNER]);
  await reveal(gameOf(account, game.id), (await peek(game.id)).isolated.slice(0, 1));
  const total = ({ round }) => round.standings.reduce((sum, { progress }) => sum + progress, 0);
  const before = total(await room.seenBy());

  await merge(room.players[1], account);
  const { standings } = (await room.seenBy()).round;
  expect(idsOf(standings)).toEqual(idsOf([room.players[0], account]));
  expect(standings[1].progress).toBeCloseTo(before, 10);
  expect(idsOf((await account.get(`${past.path}/replay`)).body.players)).toEqual([
    account.playerId,
  ]);
  expect((await account.get("/me/export")).body.games).toHaveLength(2);
});

test.for(["guest", "account"])("the removal of the %s holds for both", async (who) => {
  const room = await newRoom(server, COOP);
  const [host, guest] = room.players;
  const account = await anAccount();
  await account.post(`${room.path}/join`);
  await host.delete(`${room.path}/members/${{ guest, account }[who].playerId}`);
  await merge(guest, account);
  expectProblem(await account.post(`${room.path}/join`), 403, "forbidden", "removed");
  expect([(await room.seenBy()).members.length, (await roomsOf(account)).rooms]).toEqual([1, []]);
});

test.for([2, 3, 4, 5, 6])("the sweeper finishes a merge that crashes at write %i", async (nth) => {
  const room = await newRoom(server, COOP, 1);
  const [game] = await room.start();
  await reveal(game, [CORNER]);
  const account = await anAccount();
  const body = { guestToken: room.players[0].token };
  await withFault(server.proxy, nth, () => account.post("/me/merge", body));
  await sweep();
  const [{ host, round }] = (await roomsOf(account)).rooms;
  expect([host, ...idsOf(round.standings)]).toEqual(idsOf([account, account]));
});

const signIn = async ({ username }) =>
  (await server.post("/session", { username, password: PASSWORD })).body.token;

/** An account in a room, with a socket on each of two devices. */
async function onTwoDevices() {
  const room = await newRoom(server, COOP, 1);
  const account = await anAccount();
  await account.post(`${room.path}/join`);
  const token = await signIn(account);
  const lines = [await listen(server, room, account), await listen(server, room, { token })];
  return { room, account, token, lines };
}

const isTold = async (line) => (await line.ping()).version !== undefined;

test.for([
  ["signing out", ({ token }) => server.with(bearer(token)).delete("/session"), true],
  ["signing the others out", ({ account }) => account.delete("/me/sessions"), true],
  [
    "a new password",
    ({ account }) =>
      account.put("/me/password", { password: PASSWORD, newPassword: "another one" }),
    true,
  ],
  [
    "an operator's new password",
    ({ account }) => server.post(`/admin/players/${account.playerId}/password`, {}, OPERATOR),
    false,
  ],
])(
  "%s stops the messages to the sockets of the tokens that it ends",
  async ([, end, keepsFirst]) => {
    const devices = await onTwoDevices();
    const [first, second] = devices.lines;
    expect((await end(devices)).status).toBeLessThan(300);
    await until(() => expect(second.ofType("error")).toMatchObject([{ code: "unauthorized" }]));

    const [game] = await devices.room.start();
    await reveal(game, [CORNER]);
    expect([await isTold(first), await isTold(second)]).toEqual([keepsFirst, false]);
    expect(second.ofType("moves")).toEqual([]);
  },
);

test("the sweeper stops a socket that a sign-out has missed, but not one whose token was renewed", async () => {
  const { account, token, lines } = await onTwoDevices();
  await account.put("/session");
  setClock(Date.now() + 61_000);
  await signIn(account);
  await signOut(services, await authenticate(services, token));
  setClock(Date.now() + 121_000);
  await sweep();
  expect(await Promise.all(lines.map(isTold))).toEqual([true, false]);
});

test.for(["signs up", "is merged"])(
  "the socket of a guest who %s ends with the session that follows",
  async (how) => {
    const room = await newRoom(server, COOP, 1);
    const [guest] = room.players;
    const line = await listen(server, room, guest);
    const account =
      how === "signs up" ? await newAccount(guest, "was-a-guest") : await merge(guest);
    await server.with(bearer(await signIn(account))).delete("/session");
    setClock(Date.now() + 121_000);
    await sweep();
    expect(await isTold(line)).toBe(true);

    await account.delete("/session");
    expect(await isTold(line)).toBe(false);
  },
);
