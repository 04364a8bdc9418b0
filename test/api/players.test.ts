import { describe, expect, test } from "vitest";
import { delayNext, FAULTS, failWrite, sweep } from "../support/faults.ts";
import { expectProblem, gameOf, statuses, times, toggles } from "../support/http.ts";
import {
  bearer,
  nearTheEnd,
  newAccount,
  newGuest,
  PASSWORD,
  playToTheEnd,
} from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";

const server = useServer();
const DAY = 86_400_000;
const layout = ["*....", "...*."];
const signUp = (client, username) => client.post("/account", { username, password: PASSWORD });
const signIn = (username) => server.post("/session", { username, password: PASSWORD });
const idsIn = async (player) =>
  (await player.get("/me/games")).body.games.map((game) => game.gameId);
const writesPlayer = (name) => (call) => call.input.Item?.username?.S === name;

async function sweepAt(...moments) {
  for (const moment of moments) {
    setClock(moment);
    await sweep();
  }
}

describe("a guest", () => {
  test("owns games and has statistics, but cannot rank, play the daily or have a password", async () => {
    const guest = await newGuest(server);
    const game = await playToTheEnd(guest, "won");
    expect(await game.state()).toMatchObject({ ranked: false, unrankedReason: "guest" });
    expect((await server.get(game.path)).status).toBe(404);
    expect(await idsIn(guest)).toEqual([game.id]);
    expect((await guest.get("/me")).body).toMatchObject({
      playerId: guest.playerId,
      username: expect.stringMatching(/^player-\d{8}$/),
      kind: "guest",
      stats: { intermediate: { won: 1, streak: 1 } },
    });
    expectProblem(await guest.post("/daily"), 403, "forbidden");
    const change = { password: PASSWORD, newPassword: PASSWORD };
    expectProblem(await guest.put("/me/password", change), 403, "forbidden");
    expectProblem(await signIn(guest.username), 401, "wrong_credentials");
    expect((await guest.delete("/me")).status).toBe(204);
    expect(await server.itemsAbout(game.id)).toEqual([]);
  });

  test("keeps one token, a year from its last renewal, and is then removed", async () => {
    const start = Date.now();
    setClock(start);
    const guest = await newGuest(server);
    await guest.newGame({ layout });
    await sweepAt(start + 364 * DAY);
    expect((await guest.put("/session")).body).toMatchObject({
      token: guest.token,
      expiresAt: new Date(start + 729 * DAY).toISOString(),
    });
    await sweepAt(start + 728 * DAY);
    expect(await idsIn(guest)).toHaveLength(1);
    await sweepAt(start + 729 * DAY, start + 730 * DAY);
    expect(await server.itemsAbout(guest.playerId)).toEqual([]);
  });

  test("becomes an account, with the same id, games and statistics", async () => {
    const guest = await newGuest(server);
    const [won, begun] = [
      await playToTheEnd(guest, "won"),
      await guest.newGame({ preset: "expert" }),
    ];
    const { body } = await signUp(guest, "grown-up");
    expect(body).toMatchObject({
      playerId: guest.playerId,
      username: "grown-up",
      kind: "password",
    });
    const account = server.with(bearer(body.token));
    expect(await idsIn(account)).toEqual([begun.id, won.id]);
    expect((await account.get("/me")).body.stats.intermediate.won).toBe(1);
    expect((await gameOf(account, begun.id).state()).unrankedReason).toBe("guest");

    expectProblem(await guest.get("/me"), 401, "unauthorized");
    expectProblem(await signUp(guest, "a-second-name"), 401, "unauthorized");
    expect((await signUp(account, "a-second-name")).body.playerId).not.toBe(guest.playerId);
  });

  test("who signs up under two names at once gets one, and the other stays free", async () => {
    const guest = await newGuest(server);
    const names = ["either", "or"];
    const answers = await Promise.all(names.map((name) => signUp(guest, name)));
    expect(statuses(answers)).toEqual({ 201: 1, 401: 1 });
    const again = await Promise.all(names.map((name) => signUp(server, name)));
    expect(again.map(({ status }) => status === 409)).toEqual(
      answers.map(({ status }) => status === 201),
    );
  });

  test("loses idle games to GUEST_GAME_DAYS, but not once it is an account", async () => {
    server.configure({ GUEST_GAME_DAYS: "7" });
    const [stays, joins] = [await newGuest(server), await newGuest(server)];
    for (const guest of [stays, joins]) await guest.newGame({ layout });
    const account = server.with(bearer((await signUp(joins, "joiner")).body.token));
    await sweepAt(Date.now() + 9 * DAY);
    expect([(await idsIn(stays)).length, (await idsIn(account)).length]).toEqual([0, 1]);
    expect((await server.itemsAbout(joins.playerId)).filter(({ pk3 }) => pk3)).toEqual([]);
  });
});

describe("a name", () => {
  test("can be changed, and the old one is reserved for 30 days", async () => {
    const start = Date.now();
    setClock(start);
    const player = await newAccount(server, "before");
    const { body } = await player.patch("/me", { username: " After " });
    expect(body).toMatchObject({ playerId: player.playerId, username: "After" });
    expect((await player.get("/me")).body).toEqual(body);
    expect([(await signIn("before")).status, (await signIn("after")).status]).toEqual([401, 201]);

    setClock(start + 30 * DAY - 1);
    expectProblem(await signUp(server, "BEFORE"), 409, "username_taken");
    expect((await player.patch("/me", { username: "AFTER" })).body.username).toBe("AFTER");
    setClock(start + 30 * DAY);
    expect((await signUp(server, "before")).status).toBe(201);
  });

  test("that is reserved can be taken back, and another's cannot be taken", async () => {
    const [player, other] = [await newAccount(server, "first"), await newGuest(server)];
    await player.patch("/me", { username: "second" });
    expectProblem(await other.patch("/me", { username: "second" }), 409, "username_taken");
    expect((await player.patch("/me", { username: "first" })).status).toBe(200);
    expect((await signIn("first")).body.playerId).toBe(player.playerId);
  });

  const TAKERS = {
    "signing up": async () => (name) => signUp(server, name),
    "becoming an account": async () => signUp.bind(null, await newGuest(server)),
    renaming: async () => {
      const player = await newAccount(server);
      return (username) => player.patch("/me", { username });
    },
  };
  let names = 0;

  test("has one winner among all kinds of takers at once", async () => {
    const takers = await Promise.all(
      [1, 2].flatMap(() => Object.values(TAKERS).map((make) => make())),
    );
    const answers = await Promise.all(takers.map((take) => take("wanted")));
    expect(answers.filter(({ status }) => status === 409)).toHaveLength(5);
    const winner = answers.find(({ status }) => status < 300).body.playerId;
    expect((await server.items()).filter(({ username }) => username === "wanted")).toMatchObject([
      { id: winner },
    ]);
  });

  test.for(Object.keys(TAKERS))(
    "is held by its taker or is free, whichever write of %s fails",
    async (way) => {
      const left = [];
      for (const fault of Object.values(FAULTS)) {
        for (let nth = 1, struck = true; struck; nth++) {
          const [take, name] = [await TAKERS[way](), `name-${names++}`];
          const failure = failWrite(server.proxy, nth, fault);
          const { status } = await take(name);
          struck = failure.struck;
          server.proxy.reset();
          left.push({ name, status });
        }
      }
      const held = new Set((await server.items()).map(({ username }) => username));
      expect(left.filter(({ status }) => status === 503).length).toBeGreaterThan(4);
      await Promise.all(
        left.map(async ({ name, status }) => {
          expect(status === 503 || held.has(name)).toBe(true);
          expect((await signUp(server, name)).status, name).toBe(held.has(name) ? 409 : 201);
        }),
      );
    },
  );

  test("is not given to a taker who stalled while another took it", async () => {
    const slow = await newAccount(server);
    let quick;
    delayNext(server.proxy, writesPlayer("contested"), async () => {
      quick = await signUp(server, "contested");
    });
    expectProblem(await slow.patch("/me", { username: "contested" }), 409, "username_taken");
    expect((await signIn("contested")).body.playerId).toBe(quick.body.playerId);
  });

  test("that was refused leaves nothing behind", async () => {
    await server.emptyTable();
    await newAccount(server, "taken");
    await signUp(server, "taken");
    await sweepAt(...[2, 4].map((minutes) => Date.now() + minutes * 60_000));
    expect((await server.items()).filter(({ username }) => username === "")).toEqual([]);
  });
});

test("DELETE /me/sessions ends all other tokens", async () => {
  const player = await newAccount(server);
  const other = bearer((await signIn(player.username)).body.token);
  expect((await player.delete("/me/sessions")).status).toBe(204);
  expect([(await player.get("/me")).status, (await server.get("/me", other)).status]).toEqual([
    200, 401,
  ]);
});

test("an account is not deleted without its password", async () => {
  expectProblem(
    await (await newAccount(server)).delete("/me"),
    400,
    "invalid_request",
    "password is missing",
  );
});

test("SIGN_IN turns the other ways away", async () => {
  const { username } = await newAccount(server);
  server.configure({ SIGN_IN: "guest" });
  for (const answer of [await signUp(server, "new"), await signIn(username)]) {
    expectProblem(answer, 403, "forbidden", "only guest");
  }
  server.configure({ SIGN_IN: "Password" });
  expectProblem(await server.post("/guest"), 403, "forbidden", "only password");
  expect(() => server.configure({ SIGN_IN: "oidc" })).toThrow("with OIDC_ISSUER");
});

describe("claiming a game", () => {
  test("lists it, keeps it out of the statistics, and closes it to everyone else", async () => {
    const [player, rival] = [await newAccount(server), await newAccount(server)];
    const game = await server.newGame({ preset: "intermediate" });
    await game.post("reveal", { x: 0, y: 0 });
    for (let tries = 0; tries < 2; tries++) {
      const { body } = await player.post(`${game.path}/claim`);
      expect(body.gameState).toMatchObject({ version: 3, unrankedReason: "guest" });
    }
    expectProblem(await rival.post(`${game.path}/claim`), 404, "not_found");
    for (const stranger of [server, rival]) {
      expectProblem(await stranger.get(game.path), 404, "not_found");
      expectProblem(await stranger.post(`${game.path}/resign`, { version: 3 }), 404, "not_found");
      expectProblem(await stranger.delete(game.path), 404, "not_found");
    }
    expect((await player.post(`${game.path}/resign`)).status).toBe(200);
    expect(await idsIn(player)).toEqual([game.id]);
    expect((await player.get("/me")).body.stats.intermediate.played).toBe(0);
  });

  test("from a guest takes that guest's token, and outlasts the guest", async () => {
    const [player, guest, other] = [
      await newAccount(server),
      await newGuest(server),
      await newGuest(server),
    ];
    const game = await guest.newGame({ layout });
    const claim = (guestToken) => player.post(`${game.path}/claim`, { guestToken });
    for (const wrong of [undefined, other.token])
      expectProblem(await claim(wrong), 404, "not_found");
    for (const wrong of ["nonsense", player.token])
      expectProblem(await claim(wrong), 403, "forbidden");

    expect(statuses(await Promise.all(times(3, () => claim(guest.token))))).toEqual({ 200: 3 });
    expectProblem(await game.post("flag", { version: 1, x: 0, y: 0 }), 404, "not_found");
    await guest.delete("/me");
    expect((await claim(guest.token)).status).toBe(200);
    expect(await idsIn(player)).toEqual([game.id]);
  });
});

test("an export has every game once, in pages, and no secret or hidden mine", async () => {
  const player = await newAccount(server);
  const running = await player.newGame({ preset: "expert", seed: "secret-seed", label: "mine" });
  await running.post("moves", { moves: toggles(30) });
  await running.post("reveal", { x: 9, y: 9 });
  const won = await playToTheEnd(player, "won", { preset: "expert" });
  await player.post("/games", { rows: 2, cols: 2, mines: 1 });
  await Promise.all(times(50, () => player.newGame({ layout })));

  const pages = [await player.get("/me/export")];
  while (pages.at(-1).body.nextCursor)
    pages.push(await player.get(`/me/export?cursor=${pages.at(-1).body.nextCursor}`));
  const games = pages.flatMap(({ body }) => body.games);
  expect([pages.length, new Set(games.map(({ gameId }) => gameId)).size, games.length]).toEqual([
    2, 53, 53,
  ]);
  expect(pages[0].body.profile).toMatchObject({
    playerId: player.playerId,
    username: player.username,
  });
  expect(pages[0].body.standings[0].board).toMatch(/^expert/);
  const exported = (game) => games.find(({ gameId }) => gameId === game.id);
  expect(exported(running)).toMatchObject({ label: "mine", rows: (await running.state()).rows });
  expect(exported(running).moves).toHaveLength(31);
  expect(exported(won).moves).toEqual((await player.get(`${won.path}/replay`)).body.moves);
  expect(pages.map(({ text }) => text).join()).not.toMatch(
    /scrypt|secret-seed|"(seed|hash|field)":/,
  );
  expectProblem(await player.get("/me/export?cursor=%23"), 400, "invalid_request", "cursor");
});

describe("a requestKey", () => {
  const requestKey = "0123456789abcdef";

  test("gives one caller one game, however many ask at once", async () => {
    const player = await newGuest(server);
    const body = { preset: "beginner", requestKey, label: "<b>Level 1</b> 💣" };
    const answers = await Promise.all(times(5, () => player.post("/game", body)));
    expect(statuses(answers)).toEqual({ 200: 4, 201: 1 });
    const { gameId } = answers[0].body;
    expect((await player.get("/me/games")).body.games).toMatchObject([
      { gameId, label: body.label },
    ]);
    const sized = { width: 9, height: 9, mines: 10, requestKey, label: body.label };
    expect((await player.post("/game", sized)).body).toMatchObject({ gameId, label: body.label });
    for (const other of [{ preset: "expert" }, { label: "" }, { seed: "a" }]) {
      expectProblem(
        await player.post("/game", { ...body, ...other }),
        400,
        "invalid_request",
        "requestKey",
      );
    }
    expect((await server.post("/game", body)).body.gameId).not.toBe(gameId);
  });

  test("plays the moves that come with it once", async () => {
    const body = { layout, requestKey: requestKey.repeat(8), moves: toggles(3) };
    const [first, second] = [await server.post("/game", body), await server.post("/game", body)];
    expect([first.body.applied, second.body]).toEqual([3, { ...first.body, applied: 0 }]);
  });

  test("makes a game after a deletion that shares nothing with the first", async () => {
    const player = await newAccount(server);
    const settings = { preset: "expert", requestKey };
    const seen = [];
    for (let round = 0; round < 2; round++) {
      // The second win is the faster, and so takes the standing.
      setClock(Date.now());
      const game = await player.newGame(settings);
      const win = await nearTheEnd(game, "won");
      setClock(Date.now() + 200_000 / (round + 1));
      await win();
      const { replayId } = (await player.get("/leaderboard/expert")).body.mine;
      const { layout } = (await player.get(`/replay/${replayId}`)).body;
      seen.push({ replayId, layout, etag: (await player.get(game.path)).headers.etag });
      await player.delete(game.path);
    }
    for (const part of Object.keys(seen[0])) expect(seen[1][part], part).not.toEqual(seen[0][part]);
    expect((await player.get("/me")).body.stats.expert.won).toBe(2);
  });
});
