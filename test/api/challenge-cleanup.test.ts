import { describe, expect, test } from "vitest";
import { newChallenge } from "../support/challenges.ts";
import { delayNext, FAULTS, failWrite, sweep, withFault } from "../support/faults.ts";
import { expectProblem, times, toggles } from "../support/http.ts";
import { bearer, newAccount, newGuest, PASSWORD, peek } from "../support/players.ts";
import { OPERATOR, setClock, useServer } from "../support/server.ts";

const server = useServer();
const DAY = 86_400_000;

async function sweepLater() {
  setClock(Date.now() + 61_000);
  await sweep();
}

describe.each(Object.keys(FAULTS))("when any write %s", (name) => {
  /** Sends the request with a fault, and again if it failed. Tells whether the fault struck. */
  async function struck(nth, request) {
    const fault = failWrite(server.proxy, nth, FAULTS[name]);
    const { status } = await request();
    server.proxy.reset();
    if (status >= 500) await request();
    return fault.struck;
  }

  test("a game is begun once", async () => {
    const player = await newGuest(server);
    let nth = 0;
    for (let more = true; more; ) {
      const challenge = await newChallenge(player);
      more = await struck(++nth, () => player.post(`${challenge.path}/games`));
      expect((await player.post(`${challenge.path}/games`)).status).toBe(200);
      expect(await challenge.scores()).toEqual([[player.username, 1, 0, 0]]);
    }
    // The board, the membership, the entry, the game, and one run without a fault.
    expect(nth).toBe(5);
  });

  test("a win is counted once, even if that is only after the close", async () => {
    const player = await newGuest(server);
    let nth = 0;
    for (let more = true; more; ) {
      setClock(Date.now());
      const challenge = await newChallenge(player);
      const win = await challenge.nearTheEnd(player, 0, "won");
      setClock(Date.now() + 700);
      more = await struck(++nth, win);
      setClock(Date.now() + 1);
      await player.post(`${challenge.path}/close`);
      await Promise.all([sweep(), sweep()]);
      expect(await challenge.scores()).toEqual([[player.username, 1, 1, 700]]);
    }
    // The game, the entry, the win, the day's activity, the mark, and one run without a fault.
    expect(nth).toBe(6);
  });
});

describe("deleting a challenge", () => {
  test("takes its boards, entries and games, wherever the request crashes", async () => {
    const [organiser, player] = [await newGuest(server), await newGuest(server)];
    for (const nth of [2, 3, 4, 6, 7, 99]) {
      const challenge = await newChallenge(organiser, { boards: 2 });
      const long = await challenge.begin(player, 1);
      for (const _ of times(2, String)) await long.post("moves", { moves: toggles(20) });
      const games = [long, await challenge.begin(organiser)];
      expectProblem(await player.delete(challenge.path), 403, "forbidden");

      const answer = await withFault(server.proxy, nth, () => organiser.delete(challenge.path));
      expect(answer.status).toBe(204);
      expectProblem(await server.get(challenge.path), 404, "not_found");
      expect((await player.get("/me/challenges")).body.challenges).toEqual([]);
      if (nth === 99) expectProblem(await player.get(long.path), 404, "not_found");
      await sweepLater();
      for (const id of [challenge.challengeId, ...games.map(({ id }) => id)]) {
        expect(await server.itemsAbout(id)).toEqual([]);
      }
    }
  });

  test("takes a game that was being begun at that moment", async () => {
    const [organiser, player] = [await newGuest(server), await newGuest(server)];
    const challenge = await newChallenge(organiser);
    const isGame = ({ input }) => input.Item?.sk.S === "game";
    delayNext(server.proxy, isGame, () => organiser.delete(challenge.path));
    const game = await challenge.begin(player);
    await sweepLater();
    expect(await server.itemsAbout(game.id)).toEqual([]);
    expect(await server.itemsAbout(challenge.challengeId)).toEqual([]);
  });
});

test("deleting a player takes their name off their entries, and a challenge outlives its organiser", async () => {
  const [organiser, player] = [await newAccount(server), await newGuest(server)];
  const challenge = await newChallenge(organiser, { boards: 2 });
  await challenge.finish(organiser, 0, "won");
  await challenge.finish(player, 0, "lost");
  const win = await challenge.nearTheEnd(organiser, 1, "won");
  // The account goes just as a result is being added to its entry.
  const isEntry = ({ input }) => input.Item?.sk.S === "entry";
  delayNext(server.proxy, isEntry, () => organiser.delete("/me", { password: PASSWORD }));
  await win();

  expect((await server.get(challenge.path)).body.organiser).toBe(null);
  await challenge.finish(player, 1, "won");
  expect(await challenge.scores(server)).toEqual([
    [player.username, 2, 1, 1000],
    [null, 2, 2, 1000],
  ]);
  const replay = await player.get(`${challenge.path}/results/${organiser.playerId}/1`);
  expectProblem(replay, 404, "not_found");
  await sweepLater();
  await sweepLater();
  expect((await server.itemsAbout(organiser.playerId)).map(({ sk }) => sk).sort()).toEqual([
    "challenge",
    "entry",
  ]);
});

test("a ban takes the name off an entry, gives no second try, and leaves no game behind", async () => {
  const [organiser, cheat] = [await newGuest(server), await newAccount(server)];
  const challenge = await newChallenge(organiser, { boards: 2 });
  const game = await challenge.finish(cheat, 0, "won");
  await challenge.finish(organiser, 0, "won", 5000);
  const ban = (banned) => server.patch(`/admin/players/${cheat.playerId}`, { banned }, OPERATOR);
  const expectGone = async () => {
    const { entries } = (await server.get(`${challenge.path}/standings`)).body;
    expect(entries).toMatchObject([
      { rank: 1, playerId: organiser.playerId },
      { rank: null, playerId: null, username: null },
    ]);
    const results = `${challenge.path}/results/${cheat.playerId}`;
    for (const path of [results, `${results}/0`]) {
      expectProblem(await organiser.get(path), 404, "not_found");
    }
  };

  await withFault(server.proxy, 2, () => ban(true));
  await expectGone();
  await sweepLater();
  await ban(false);
  expect((await cheat.post(`${challenge.path}/games`)).status).toBe(200);
  await expectGone();

  await organiser.delete(challenge.path);
  expect(await server.itemsAbout(game.id)).toEqual([]);
});

test("a guest who signs up keeps their entry and their games", async () => {
  const guest = await newGuest(server);
  const challenge = await newChallenge(guest);
  await challenge.finish(guest, 0, "won");
  const { token } = (await guest.post("/account", { username: "kept", password: PASSWORD })).body;
  const account = server.with(bearer(token));
  await sweepLater();
  expect(await challenge.scores(account)).toEqual([["kept", 1, 1, 1000]]);
  expect((await account.post(`${challenge.path}/games`)).status).toBe(200);
  const { challengeId } = challenge;
  expect((await account.get("/me/export")).body.standings).toEqual([
    { board: "challenge", challengeId, played: 1, won: 1, totalMs: 1000 },
  ]);
});

test("a guest's game does not expire, which would give a second try", async () => {
  server.configure({ GUEST_GAME_DAYS: "1" });
  const guest = await newGuest(server);
  const challenge = await newChallenge(guest);
  const game = await challenge.finish(guest, 0, "lost");
  const { mines } = await peek(game.id);
  setClock(Date.now() + 3 * DAY);
  await sweep();
  const again = await guest.post(`${challenge.path}/games`);
  expect(again.body.gameState.status).toBe("lost");
  expect((await peek(game.id)).mines).toEqual(mines);
});
