import { routeKey } from "@minesweeper/contract";
import { describe, expect, test } from "vitest";
import { delayNext, FAULTS, failWrite, sweep } from "../support/faults.ts";
import { expectProblem } from "../support/http.ts";
import { ROUTES } from "../support/openapi-check.ts";
import {
  bearer,
  nearTheEnd,
  newAccount,
  newGuest,
  PASSWORD,
  rankableGame,
} from "../support/players.ts";
import { ADMIN_KEY_HASH, OPERATOR, setClock, useServer } from "../support/server.ts";

const server = useServer();
const operator = server.with(OPERATOR);
const pathOf = ({ playerId }) => `/admin/players/${playerId}`;
const signIn = ({ username }, password = PASSWORD) =>
  server.post("/session", { username, password });

async function entriesOf({ playerId }, board = "expert") {
  const { entries } = (await server.get(`/leaderboard/${board}?limit=100`)).body;
  return entries.filter((entry) => entry.playerId === playerId);
}

async function slowWin(player, preset = "expert") {
  const win = await nearTheEnd(await rankableGame(player, { preset }), "won");
  setClock(Date.now() + 100_000);
  return win;
}

async function champion() {
  const player = await newAccount(server);
  await (await slowWin(player))();
  const [{ replayId }] = await entriesOf(player);
  return { ...player, replay: `/replay/${replayId}` };
}

test.each(
  ROUTES.filter(({ path }) => path.startsWith("/admin/")).map((route) => [routeKey(route), route]),
)(
  "%s is refused with no key, a wrong key, the key's hash or a player's token",
  async (_, { method, path }) => {
    const player = await champion();
    const { challengeId } = (await player.post("/challenge", { preset: "expert" })).body;
    const params = { playerId: player.playerId, board: "expert", challengeId };
    const url = `${path.replace(/\{(\w+)\}/g, (_, name) => params[name])}?username=${player.username}`;
    server.proxy.reset();
    for (const headers of [
      {},
      bearer("a-wrong-key"),
      bearer(ADMIN_KEY_HASH),
      bearer(player.token),
    ]) {
      expectProblem(await server.send(method, url, undefined, headers), 401, "unauthorized");
    }
    expect(server.proxy.calls).toEqual([]);
    expect((await operator.send(method, url)).status).toBeLessThan(300);
  },
);

test("the operator's key is no player's token", async () => {
  expectProblem(await operator.get("/me"), 401, "unauthorized");
});

test("a player is found by id, and by a name that no path could hold", async () => {
  const player = await newAccount(server, "..");
  const { body } = await operator.get("/admin/players?username=..");
  expect(body).toMatchObject({ ...(await player.get("/me")).body, banned: false });
  expect((await operator.get(pathOf(player))).body).toEqual(body);
  expect((await operator.get(`${pathOf(player)}/export`)).body).toEqual(
    (await player.get("/me/export")).body,
  );
  for (const path of ["?username=nobody", "/nobody", `/${"x".repeat(3000)}`]) {
    expectProblem(await operator.get(`/admin/players${path}`), 404, "not_found");
  }
});

test("after a rename the old name shows nowhere, not even through a game begun under it", async () => {
  const player = await champion();
  const win = await slowWin(player, "intermediate");
  expect((await operator.patch(pathOf(player), { username: "polite" })).body.username).toBe(
    "polite",
  );
  await win();
  for (const board of ["expert", "intermediate"]) {
    expect(await entriesOf(player, board)).toMatchObject([{ username: "polite" }]);
  }
  expect((await server.get(player.replay)).body.username).toBe("polite");
  expect((await player.get("/me/export")).text).not.toContain(player.username);
});

describe("a ban", () => {
  const ban = (player, banned = true) => operator.patch(pathOf(player), { banned });

  async function sweepTwice() {
    for (let sweeps = 0; sweeps < 2; sweeps++) {
      setClock(Date.now() + 61_000);
      await sweep();
    }
  }

  test("locks the player out and takes their standings for good, and the name stays taken", async () => {
    const player = await champion();
    expect((await ban(player)).body.banned).toBe(true);
    for (const answer of [
      await player.get("/me"),
      await player.post("/game", { preset: "expert" }),
      await signIn(player),
    ]) {
      expectProblem(answer, 403, "banned");
    }
    expectProblem(await signIn(player, "wrong"), 401, "wrong_credentials");
    const { username } = player;
    expectProblem(
      await server.post("/account", { username, password: PASSWORD }),
      409,
      "username_taken",
    );

    await ban(player, false);
    expect((await player.get("/me/games")).body.games).not.toEqual([]);
    expect([await entriesOf(player), (await server.get(player.replay)).status]).toEqual([[], 404]);
  });

  test("shows at once though its clean-up fails, and takes a win that was under way", async () => {
    const player = await champion();
    const win = await slowWin(player, "intermediate");
    delayNext(
      server.proxy,
      ({ input }) => input.Item?.sk.S === "standing",
      () => ban(player),
    );
    await win();
    const other = await champion();
    failWrite(server.proxy, 2, FAULTS["is where the function crashes"]);
    await ban(other);
    server.proxy.reset();
    expect([await entriesOf(other), await entriesOf(player, "intermediate")]).toEqual([[], []]);
    expect((await server.get(other.replay)).status).toBe(404);

    await sweepTwice();
    for (const { playerId } of [player, other]) {
      const left = await server.itemsAbout(playerId);
      expect(left.filter(({ sk1, job }) => job || /^(standing|replay)#/.test(sk1))).toEqual([]);
    }
  });

  test("keeps a guest from becoming an account", async () => {
    const guest = await newGuest(server);
    await ban(guest);
    expectProblem(
      await guest.post("/account", { username: "new", password: PASSWORD }),
      403,
      "banned",
    );
  });
});

test("a new password ends all sessions, and a guest can have none", async () => {
  const player = await newAccount(server);
  const { password } = (await operator.post(`${pathOf(player)}/password`)).body;
  const answers = [await player.get("/me"), await signIn(player), await signIn(player, password)];
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 201]);
  expectProblem(
    await operator.post(`${pathOf(await newGuest(server))}/password`),
    403,
    "forbidden",
  );
});

test("striking takes one board's standings and their replays", async () => {
  const player = await champion();
  await (await slowWin(player, "intermediate"))();
  expect((await operator.delete(`/admin/leaderboard/expert/${player.playerId}`)).status).toBe(204);
  expect([await entriesOf(player), (await server.get(player.replay)).status]).toEqual([[], 404]);
  expect(await entriesOf(player, "intermediate")).toHaveLength(1);
  expectProblem(
    await operator.delete(`/admin/leaderboard/exprt/${player.playerId}`),
    404,
    "not_found",
  );
});

test("deleting frees the name", async () => {
  const player = await champion();
  expect((await operator.delete(pathOf(player))).status).toBe(204);
  expect([(await player.get("/me")).status, await entriesOf(player)]).toEqual([401, []]);
  expectProblem(await operator.get(pathOf(player)), 404, "not_found");
  await newAccount(server, player.username);
});
