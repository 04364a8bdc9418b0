// Nobody learns a board that others still play by losing on it, and nobody leaves a challenge unseen.
import { describe, expect, test } from "vitest";
import { newChallenge } from "../support/challenges.ts";
import { FAULTS, failWrite, sweep, withFault } from "../support/faults.ts";
import { expectProblem, gameOf, statuses, times } from "../support/http.ts";
import { newAccount, newGuest, PASSWORD, peek } from "../support/players.ts";
import { OPERATOR, setClock, useServer } from "../support/server.ts";

const server = useServer();
const operator = server.with(OPERATOR);
const NOW = Date.UTC(2027, 0, 20, 12);
const guests = (count) => Promise.all(times(count, () => newGuest(server)));
const ban = ({ playerId }, banned = true) =>
  operator.patch(`/admin/players/${playerId}`, { banned });
const standings = async ({ path }, query = "") =>
  (await server.get(`${path}/standings${query}`)).body;

const BOARDS = {
  async daily(player) {
    const { gameId, gameConfig } = (await player.post("/daily")).body;
    return [gameOf(player, gameId), gameConfig.start, "2027-01-21T00:00:00.000Z"];
  },
  async challenge(player) {
    const challenge = await newChallenge(player);
    return [await challenge.begin(player), challenge.gameConfig.start, challenge.closesAt];
  },
};

describe.each(Object.keys(BOARDS))("a loss on a %s board", (kind) => {
  test.each(["resigned", "exploded"])("that is %s shows no more until the end", async (how) => {
    setClock(NOW);
    server.configure({ WEBHOOK_URL: "http://127.0.0.1:9/hook", WEBHOOK_SECRET: "A".repeat(32) });
    const player = await newAccount(server);
    const [game, start, concealedUntil] = await BOARDS[kind](player);
    const { rows } = (await game.post("reveal?view=rows", start)).body.gameState;
    const [mine] = (await peek(game.id)).mines;
    const end = await (how === "resigned"
      ? game.post("resign?view=rows")
      : game.post("reveal?view=rows", mine));

    const read = await player.get(`${game.path}?view=rows`);
    const conflict = await game.post("flag?view=rows", { version: 1, ...mine });
    const [listed] = (await player.get("/me/games")).body.games;
    const [exported] = (await player.get("/me/export")).body.games;
    const states = [end, read, conflict].map(({ body }) => body.gameState);
    for (const state of [...states, listed, exported]) {
      expect(state).toMatchObject({ status: "lost", concealedUntil });
      expect(state.stats).toBeUndefined();
    }
    for (const state of [...states, exported]) {
      expect(state.rows.map((row) => row.replace("X", "."))).toEqual(rows);
    }
    const cells = (await game.state("board")).board;
    expect(cells.filter(({ value }) => value < 0)).toHaveLength(how === "resigned" ? 0 : 1);
    const message = (await server.itemsAbout(game.id)).find(({ sk }) => sk === "webhook");
    expect(JSON.parse(message.game)).toMatchObject({ status: "lost", stats: null });
    for (const what of ["replay", "analysis"]) {
      expectProblem(await player.get(`${game.path}/${what}`), 409, "game_not_over", concealedUntil);
    }

    setClock(concealedUntil);
    const shown = await player.get(`${game.path}?view=rows`, {
      "if-none-match": read.headers.etag,
    });
    expect(shown.body.gameState.rows.join("").match(/[*X]/g)).toHaveLength(40);
    expect(shown.body.gameState.concealedUntil).toBeUndefined();
    expect((await player.get("/me/games")).body.games[0].stats.threeBV).toBeGreaterThan(0);
    expect((await player.get(`${game.path}/replay`)).status).toBe(200);
  });
});

describe("a nameless row", () => {
  test("stays below the ranked ones when its player is deleted, on every page size", async () => {
    const [spy, late, player] = await guests(3);
    const challenge = await newChallenge(player);
    await challenge.finish(spy, 0, "won", 10);
    await challenge.finish(player, 0, "won", 500);
    await challenge.begin(late);
    await spy.delete("/me");
    const nameless = { rank: null, playerId: null, username: null, played: 1, won: 1, totalMs: 10 };
    const rows = [
      { rank: 1, playerId: player.playerId },
      { rank: 2, playerId: late.playerId },
      nameless,
    ];
    expect((await standings(challenge)).entries).toMatchObject(rows);

    for (const _ of times(2, String)) {
      setClock(Date.now() + 61_000);
      await sweep();
    }
    const first = await standings(challenge, "?limit=2");
    const second = await standings(challenge, `?limit=2&cursor=${first.nextCursor}`);
    expect([...first.entries, ...second.entries]).toMatchObject(rows);
    await player.delete(challenge.path);
    expect(
      (await server.itemsAbout(challenge.challengeId)).filter(({ sk }) => sk === "entry"),
    ).toEqual([]);
  });

  test.each([2, 99])(
    "goes on counting after a ban is lifted, unranked (crash at write %i)",
    async (nth) => {
      const player = await newAccount(server);
      const challenge = await newChallenge(await newGuest(server), { boards: 4 });
      for (const board of [0, 1, 2]) await challenge.finish(player, board, "won");
      await withFault(server.proxy, nth, () => ban(player));
      await ban(player, false);
      await challenge.finish(player, 3, "won");
      const row = {
        rank: null,
        playerId: null,
        username: null,
        played: 4,
        finished: 4,
        won: 4,
        totalMs: 4000,
        progress: 0,
      };
      expect((await player.get(`${challenge.path}/standings`)).body).toEqual({
        entries: [row],
        nextCursor: null,
        mine: row,
      });
      expectProblem(
        await player.get(`${challenge.path}/results/${player.playerId}`),
        404,
        "not_found",
      );
    },
  );
});

describe("seats", () => {
  test("are taken once each, however many ask at once", async () => {
    const players = await guests(6);
    const challenge = await newChallenge(players[0], { seats: 3 });
    const servers = [server, await server.another()];
    const answers = await Promise.all(
      players.map(({ token }, n) =>
        servers[n % 2].post(`${challenge.path}/games`, {}, { authorization: `Bearer ${token}` }),
      ),
    );
    expect(statuses(answers)).toEqual({ 201: 3, 409: 3 });
    expectProblem(
      answers.find(({ status }) => status === 409),
      409,
      "challenge_full",
      "3 seats",
    );
    expect((await server.get(challenge.path)).body).toMatchObject({ seats: 3, seatsTaken: 3 });
    expect((await standings(challenge)).entries).toHaveLength(3);
  });

  test("close a challenge with the move that finishes it, and both losers see all", async () => {
    const [a, b] = await guests(2);
    const challenge = await newChallenge(a, { seats: 2, boards: 2 });
    const first = await challenge.finish(a, 0, "lost");
    await challenge.finish(a, 1, "won");
    await challenge.finish(b, 0, "won");
    expect((await first.state()).concealedUntil).toBe(challenge.closesAt);
    const last = await (await challenge.nearTheEnd(b, 1, "lost"))();
    expect(last.body.gameState.stats).toBeDefined();
    expect((await server.get(challenge.path)).body.closed).toBe(true);
    expect((await first.state()).stats).toBeDefined();
    expect((await a.get(`${challenge.path}/results/${b.playerId}/1`)).body.status).toBe("lost");
  });

  test("stay taken by the nameless, for whom nobody waits", async () => {
    const [spy, player, third] = await guests(3);
    const challenge = await newChallenge(player, { seats: 2 });
    await challenge.begin(spy);
    await spy.delete("/me");
    await challenge.begin(player);
    expectProblem(await third.post(`${challenge.path}/games`), 409, "challenge_full");
    await challenge.finish(player, 0, "lost");
    expect((await server.get(challenge.path)).body.closed).toBe(true);
  });

  test.each(Object.keys(FAULTS))(
    "close it although a write of the last result %s",
    async (name) => {
      const [a, b] = await guests(2);
      for (const nth of [2, 3]) {
        const challenge = await newChallenge(a, { seats: 2 });
        await challenge.finish(a, 0, "lost");
        const win = await challenge.nearTheEnd(b, 0, "won");
        const fault = failWrite(server.proxy, nth, FAULTS[name]);
        await win();
        server.proxy.reset();
        await sweep();
        expect([fault.struck, (await server.get(challenge.path)).body.closed]).toEqual([
          true,
          true,
        ]);
        expect((await standings(challenge)).entries.map(({ won }) => won)).toEqual([1, 0]);
      }
    },
  );
});

describe("a challenge's title", () => {
  test.each(["deleted", "banned"])("goes for good once its organiser is %s", async (how) => {
    const organiser = await newAccount(server);
    const title = `rude words of the ${how}`;
    const challenge = await newChallenge(organiser, { title });
    await (how === "banned" ? ban(organiser) : organiser.delete("/me", { password: PASSWORD }));
    await ban(organiser, false);
    expect((await server.get(challenge.path)).body.title).toBe(null);
    expect(await server.itemsAbout(title)).toEqual([]);
  });

  test("is hidden before it has been removed", async () => {
    const organiser = await newAccount(server);
    const challenge = await newChallenge(organiser, { title: "rude" });
    await withFault(server.proxy, 2, () => ban(organiser));
    expect((await server.get(challenge.path)).body.title).toBe(null);
  });
});

test("an operator deletes a challenge, with its games", async () => {
  const player = await newGuest(server);
  const challenge = await newChallenge(player);
  const game = await challenge.begin(player);
  expect((await operator.delete(`/admin/challenges/${challenge.challengeId}`)).status).toBe(204);
  for (const { path } of [challenge, game]) expectProblem(await player.get(path), 404, "not_found");
});
