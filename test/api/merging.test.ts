// A guest signs in to an account that exists already.
import { describe, expect, test } from "vitest";
import { newChallenge } from "../support/challenges.ts";
import { FAULTS, failWrite, sweep, withFault } from "../support/faults.ts";
import { expectProblem, gameOf, statuses, times } from "../support/http.ts";
import {
  nearTheEnd,
  newAccount,
  newGuest,
  PASSWORD,
  peek,
  playToTheEnd,
} from "../support/players.ts";
import { OPERATOR, setClock, useServer } from "../support/server.ts";

const server = useServer();
const both = async () => [await newAccount(server), await newGuest(server)];
const merge = (account, guest) => account.post("/me/merge", { guestToken: guest.token });
const idsIn = async (player) =>
  (await player.get("/me/games")).body.games.map(({ gameId }) => gameId).sort();
const statsOf = async (player) => (await player.get("/me")).body.stats.intermediate;

async function sweepLater(ms = 61_000) {
  setClock(Date.now() + ms);
  await sweep();
}

async function win(player, ms) {
  setClock(Date.now());
  const game = await player.newGame({ preset: "intermediate" });
  const end = await nearTheEnd(game, "won");
  setClock(Date.now() + ms);
  await end();
  return game;
}

test("games keep their ids and stay unranked, counts add up, and the account's streak stays", async () => {
  const [account, guest] = await both();
  const games = [await win(account, 9000), await win(guest, 5000), await win(guest, 7000)];
  const open = await guest.newGame({ preset: "expert" });
  const { status, body } = await merge(account, guest);
  expect([status, body.playerId]).toEqual([200, account.playerId]);
  expect(body.stats.intermediate).toEqual({
    played: 3,
    won: 3,
    bestMs: 5000,
    averageMs: 7000,
    streak: 1,
    bestStreak: 2,
  });
  expect(await idsIn(account)).toEqual([...games, open].map(({ id }) => id).sort());
  const moved = await account.post(`${open.path}/flag`, { version: 1, x: 0, y: 0 });
  expect(moved.body.gameState).toMatchObject({ version: 2, unrankedReason: "guest" });
  expectProblem(await guest.get("/me"), 401, "unauthorized");

  for (const wait of [0, 61_000, 86_400_000]) {
    await sweepLater(wait);
    expect((await merge(account, guest)).body).toEqual(body);
  }
  await sweepLater(366 * 86_400_000);
  await sweepLater();
  expect((await server.itemsAbout(guest.playerId)).map(({ pk }) => pk).sort()).toEqual([
    `player#${account.playerId}`,
    `tally#${account.playerId}`,
  ]);
  expect((await server.itemsAbout(open.id)).filter(({ sk }) => sk === "game")).toHaveLength(1);
});

test("only a live guest's token will do, and only for one account", async () => {
  const [account, guest] = await both();
  const [rival, banned] = await both();
  const gone = await newGuest(server);
  await gone.delete("/session");
  await server.patch(`/admin/players/${banned.playerId}`, { banned: true }, OPERATOR);
  const forged = { token: `${guest.token.slice(0, -6)}AAAAAA` };
  for (const other of [rival, account, banned, gone, forged, { token: "nonsense" }]) {
    expectProblem(await merge(account, other), 403, "forbidden");
  }
  expectProblem(await merge(await newGuest(server), guest), 403, "forbidden", "account");
  expect(statuses(await Promise.all([merge(account, guest), merge(rival, guest)]))).toEqual({
    200: 1,
    403: 1,
  });
  expectProblem(await merge(account, forged), 403, "forbidden");
});

test.each(Object.keys(FAULTS))("all arrives once, when any write %s", async (name) => {
  for (let nth = 1, struck = true; struck; nth++) {
    // Moto reads the whole table for each query.
    await server.emptyTable();
    const [account, guest] = await both();
    const won = await playToTheEnd(guest, "won");
    const challenge = await newChallenge(guest, { seats: 2 });
    const played = await challenge.finish(guest, 0, "won");
    const fault = failWrite(server.proxy, nth, FAULTS[name]);
    await merge(account, guest);
    server.proxy.reset();
    struck = fault.struck;
    // Once the guest's token has ended, the sweeper finishes the merge without being asked again.
    if ((await guest.get("/me")).status === 200) await merge(account, guest);
    await sweepLater();
    expect(await idsIn(account), `write ${nth}`).toEqual([won.id, played.id].sort());
    expect(await statsOf(account)).toMatchObject({ played: 1, won: 1 });
    expect(await challenge.scores(account)).toEqual([[account.username, 1, 1, 1000]]);
    expect((await account.get(`${challenge.path}/standings?board=0`)).body.entries).toHaveLength(1);
  }
});

test("a game answers to the account before it has been moved, and no second try is given meanwhile", async () => {
  const [account, guest] = await both();
  const challenge = await newChallenge(account);
  const game = await challenge.begin(guest);
  expect((await withFault(server.proxy, 3, () => merge(account, guest))).status).toBe(503);
  expect((await account.get(game.path)).status).toBe(200);
  expect((await challenge.begin(account)).id).toBe(game.id);
});

test("a win that is under way as the guest is merged still counts", async () => {
  const [account, guest] = await both();
  const challenge = await newChallenge(guest);
  const ends = [
    await challenge.nearTheEnd(guest, 0, "won"),
    await nearTheEnd(await guest.newGame({ preset: "intermediate" }), "won"),
  ];
  let held = 0;
  let merged;
  const bothHeld = new Promise((resolve) => {
    merged = resolve;
  }).then(() => merge(account, guest));
  server.proxy.intercept = async ({ input }, forward) => {
    if (input.Item?.uncounted && held < 2) {
      if (++held === 2) merged();
      await bothHeld;
    }
    return forward();
  };
  expect(statuses(await Promise.all(ends.map((end) => end())))).toEqual({ 200: 2 });
  await sweepLater();
  expect(await statsOf(account)).toMatchObject({ played: 1, won: 1 });
  expect((await challenge.scores(account))[0].slice(0, 3)).toEqual([account.username, 1, 1]);
  expect(await idsIn(account)).toHaveLength(2);
});

describe("in a challenge", () => {
  test("the account gets the guest's entry, seat, tries and role as organiser", async () => {
    const [account, guest] = await both();
    const challenge = await newChallenge(guest, { boards: 2, tries: 3, seats: 2, title: "Kept" });
    await challenge.finish(guest, [0, 1], "lost");
    const second = await challenge.begin(guest, [0, 2]);
    await merge(account, guest);
    expect((await account.get(challenge.path)).body).toMatchObject({
      title: "Kept",
      organiser: { playerId: account.playerId },
      seatsTaken: 1,
    });
    expect((await account.get("/me/challenges")).body.challenges).toHaveLength(1);
    expect((await challenge.begin(account, [0, 2])).id).toBe(second.id);
    await challenge.finish(account, [0, 2], "lost");
    await challenge.finish(account, [0, 3], "won");
    await challenge.finish(account, 1, "won");
    expect(await challenge.scores(account)).toEqual([[account.username, 2, 2, 2000]]);
    expect((await account.get(challenge.path)).body.seatsTaken).toBe(1);

    expect((await account.delete(challenge.path)).status).toBe(204);
    await sweepLater();
    expect(await server.itemsAbout(challenge.challengeId)).toEqual([]);
  });

  test("that both have entered, the account's entry stands and loses what only the guest began", async () => {
    const [account, guest] = await both();
    const challenge = await newChallenge(account, { boards: 3, seats: 2 });
    await challenge.finish(account, 0, "lost");
    const spare = await challenge.begin(guest, 0);
    await challenge.finish(guest, 1, "won");
    const unfinished = await challenge.begin(guest, 2);
    await merge(account, guest);

    expect((await challenge.begin(account, 2)).id).toBe(unfinished.id);
    for (const { id } of [spare, unfinished]) {
      const game = gameOf(account, id);
      await game.post("reveal", challenge.gameConfig.start);
      const moves = (await peek(id)).covered.map((cell) => ({ kind: "reveal", ...cell }));
      expect((await game.post("moves", { moves })).body.gameState.status).toBe("won");
    }
    expect(await challenge.scores()).toEqual([
      [account.username, 3, 0, 0],
      [null, 3, 1, 1000],
    ]);
    expect((await challenge.results(account)).map(({ status }) => status)).toEqual(
      times(3, () => "lost"),
    );
    expect([await challenge.winners(1), (await account.get(challenge.path)).body.closed]).toEqual([
      [],
      true,
    ]);

    await account.delete(challenge.path);
    expect(await idsIn(account)).toEqual([]);
  });

  test("a spare game of the guest's cannot win a board that the account is still playing", async () => {
    const [account, guest] = await both();
    const challenge = await newChallenge(account);
    await challenge.begin(account);
    const spare = await challenge.begin(guest);
    await merge(account, guest);
    await (await nearTheEnd(gameOf(account, spare.id), "won", challenge.gameConfig.start))();
    expect((await challenge.scores())[0]).toEqual([account.username, 1, 0, 0]);
  });

  test("a place in `players` carries over, although the guest has not played", async () => {
    const [account, guest] = await both();
    const challenge = await newChallenge(await newGuest(server), { players: [guest.username] });
    await merge(account, guest);
    await sweepLater();
    expect((await server.get(challenge.path)).body.players).toEqual([
      { playerId: account.playerId, username: account.username },
    ]);
    await challenge.begin(account);
  });
});

test("deleting the account takes what a merge had not moved yet", async () => {
  const [account, guest] = await both();
  const game = await guest.newGame({ preset: "expert" });
  await withFault(server.proxy, 3, () => merge(account, guest));
  await account.delete("/me", { password: PASSWORD });
  for (const _ of times(3, String)) await sweepLater();
  for (const id of [game.id, guest.playerId]) expect(await server.itemsAbout(id)).toEqual([]);
});

test("deleting the account leaves neither a merged guest's name nor their statistics", async () => {
  const [account, guest] = await both();
  await playToTheEnd(guest, "won");
  await merge(account, guest);
  await sweepLater();
  await account.delete("/me", { password: PASSWORD });
  await sweepLater();
  expect((await server.itemsAbout(guest.playerId)).map(({ sk }) => sk)).toEqual(["player"]);
});

test("each of many guests who are merged within a minute counts once", async () => {
  const account = await newAccount(server);
  for (const guest of await Promise.all(times(5, () => newGuest(server)))) {
    await playToTheEnd(guest, "won");
    await merge(account, guest);
  }
  await sweepLater();
  expect(await statsOf(account)).toMatchObject({ played: 5, won: 5 });
});

describe.each([
  ["/game", { preset: "expert" }],
  ["/game/import", { layout: [".*."], moves: [], resigned: true }],
])("a requestKey that the guest has sent to %s", (path, settings) => {
  const body = { ...settings, requestKey: "sent-by-the-guest-first" };

  test("gives the account the same game, before it has been moved and after", async () => {
    const [account, guest] = await both();
    const { gameId } = (await guest.post(path, body)).body;
    expect((await withFault(server.proxy, 3, () => merge(account, guest))).status).toBe(503);
    expect(await account.post(path, body)).toMatchObject({ status: 200, body: { gameId } });
    await sweepLater();
    expect(await account.post(path, body)).toMatchObject({ status: 200, body: { gameId } });
    expect(await idsIn(account)).toEqual([gameId]);
  });

  test("is still the account's to use for another game", async () => {
    const [account, guest] = await both();
    await guest.post(path, body);
    await merge(account, guest);
    expect((await account.post(path, { ...body, label: "another" })).status).toBe(201);
  });

  test("does not lead to a game that another player has claimed", async () => {
    const [account, guest] = await both();
    const { gameId } = (await guest.post(path, body)).body;
    const rival = await newAccount(server);
    const claimed = await rival.post(`/game/${gameId}/claim`, { guestToken: guest.token });
    expect(claimed.status).toBe(200);
    await merge(account, guest);
    expect((await account.post(path, body)).status).toBe(201);
  });
});
