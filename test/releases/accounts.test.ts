// The account in the first fixture is as version 1.0 stored it, under its name.
import { createServices } from "@minesweeper/service/app";
import { afterEach, beforeEach, expect, test } from "vitest";
import { delayNext, FAULTS, failWrite } from "../support/faults.ts";
import { statuses, times } from "../support/http.ts";
import { bearer, PASSWORD, playToTheEnd } from "../support/players.ts";
import { OPERATOR, services, setClock, useServer } from "../support/server.ts";
import { isWrite } from "../support/store-proxy.ts";
import { readFixture } from "./fixtures.ts";

const server = useServer();
const { now, items, exchanges } = readFixture("format-1.json");
const account = items.find(({ username, sk }) => username === "Zoë" && sk === "account");
const token = exchanges.find(({ request }) => request[1] === "/me").request[3].authorization;
const zoe = server.with({ authorization: token });
const signIn = (username = "zoë") => server.post("/session", { username, password: PASSWORD });
const create = () => zoe.post("/game", { preset: "beginner" });
const entries = async () => (await server.get("/leaderboard/beginner")).body.entries;

async function restore() {
  await server.emptyTable();
  const hers = items.filter((item) => JSON.stringify(item).includes(account.id));
  await Promise.all(hers.map(server.putItem));
  server.proxy.reset();
}

async function expectMovedOver() {
  const stored = await server.itemsAbout(account.passwordHash);
  expect(stored).toMatchObject([{ pk: `player#${account.id}`, username: "Zoë" }]);
  expect((await zoe.get("/me")).body).toMatchObject({
    playerId: account.id,
    stats: { beginner: { won: 1 } },
  });
  expect(await entries()).toMatchObject([{ username: "Zoë", playerId: account.id }]);
}

beforeEach(() => {
  setClock(now);
  return restore();
});
afterEach(() => server.proxy.reset());

test("a function that may not write reads it where it is", async () => {
  const reader = createServices(server.store, services.settings, undefined, false);
  const { player } = await reader.authenticate(reader, token.replace("Bearer ", ""));
  expect(player).toMatchObject({ id: account.id, username: "Zoë" });
  expect(server.proxy.calls.filter(isWrite)).toEqual([]);
});

test.for([
  ["a wrong password", 401, () => server.post("/session", { username: "zoë", password: "wrong" })],
  [
    "a forged token",
    401,
    () =>
      server.get("/me", bearer(`${Buffer.from("zoë").toString("base64url")}.${"A".repeat(43)}`)),
  ],
  [
    "a rival for the name",
    409,
    () => server.post("/account", { username: "zoë", password: PASSWORD }),
  ],
])("%s gets nothing of it", async ([, status, request]) => {
  expect((await request()).status).toBe(status);
  await expectMovedOver();
});

test("a stranger sees its name on its replay", async () => {
  const { replayId } = items.find(({ sk }) => sk === "standing");
  expect((await server.get(`/replay/${replayId}`)).body.username).toBe("Zoë");
});

test("its statistics gain streaks, and a game that it began before the upgrade ends none", async () => {
  const lost = items.find(({ uncounted }) => uncounted);
  await server.putItem({
    ...lost,
    status: "playing",
    uncounted: undefined,
    pk3: undefined,
    sk3: undefined,
  });
  await playToTheEnd(zoe, "won");
  await zoe.delete(`/game/${lost.pk.split("#")[2]}`);
  expect((await zoe.get("/me")).body.stats).toMatchObject({
    beginner: { won: 1, streak: 0, bestStreak: 0 },
    intermediate: { streak: 1 },
  });
});

test.for(Object.keys(FAULTS))("it moves over although one of the three writes %s", async (name) => {
  for (const nth of [1, 2, 3]) {
    await restore();
    const fault = failWrite(server.proxy, nth, FAULTS[name]);
    await create();
    server.proxy.reset();
    expect([fault.struck, (await zoe.get("/me/games")).status]).toEqual([true, 200]);
    expect((await entries())[0].username).toBe("Zoë");
    expect((await create()).status).toBe(201);
    await expectMovedOver();
  }
});

test("it moves over once under several requests at a time", async () => {
  const answers = await Promise.all(times(6, (n) => (n % 2 ? create() : signIn())));
  expect(statuses(answers)).toEqual({ 201: 6 });
  for (const { body } of answers.filter(({ body }) => body.token)) {
    expect((await server.get("/me", bearer(body.token))).status).toBe(200);
  }
  await expectMovedOver();
});

test("a request that stalls in the move brings back no token", async () => {
  delayNext(
    server.proxy,
    ({ input }) => input.Item?.sk.S === "player",
    () => zoe.delete("/session"),
  );
  expect([(await create()).status, (await zoe.get("/me")).status]).toEqual([401, 401]);
});

test("its token works after a rename, and the stored copies of the old name stay hidden", async () => {
  await zoe.patch("/me", { username: "Chloë" });
  expect((await zoe.get("/me")).body.username).toBe("Chloë");
  const [entry] = await entries();
  expect([entry.username, (await server.get(`/replay/${entry.replayId}`)).body.username]).toEqual([
    "Chloë",
    "Chloë",
  ]);
  expect([(await signIn()).status, (await signIn("chloë")).status]).toEqual([401, 201]);
});

test("an operator can ban it by the id on the leaderboard", async () => {
  const [{ playerId }] = await entries();
  await server.patch(`/admin/players/${playerId}`, { banned: true }, OPERATOR);
  expect([await entries(), (await zoe.get("/me")).status]).toEqual([[], 403]);
});
