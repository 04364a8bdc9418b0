import { routeKey } from "@minesweeper/contract";
import { beforeEach, expect, test } from "vitest";
import { expectProblem, statuses, times } from "../support/http.ts";
import { ROUTES } from "../support/openapi-check.ts";
import { newAccount, newGuest } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";

const server = useServer();
const limit = () => server.configure({ CALLER_LIMIT: "5", TRUSTED_PROXIES: "loopback" });
const create = (client, headers) => client.post("/game", { layout: ["*.."] }, headers);
let minute = Date.UTC(2027, 0, 1);

beforeEach(() => {
  minute += 3_600_000;
  setClock(minute + 15_000);
});

test("one caller's flood is refused across servers, while others are served", async () => {
  const account = await newAccount(server);
  limit();
  const callers = [server, await server.another()];
  const answers = await Promise.all(times(21, (n) => create(callers[n % 2])));
  expect(statuses(answers)).toEqual({ 201: 5, 429: 16 });
  const refused = await server.post("/guest");
  expectProblem(refused, 429, "rate_limited", "5 such requests a minute");
  expect(refused.headers["retry-after"]).toBe("45");

  expect((await create(server, { "x-forwarded-for": "192.0.2.1" })).status).toBe(201);
  const from = (n) => create(account, { "x-forwarded-for": `192.0.2.${n}` });
  expect(statuses(await Promise.all(times(7, from)))).toEqual({ 201: 5, 429: 2 });
  setClock(minute + 60_000);
  expect((await create(server)).status).toBe(201);
});

test("each guest has a share, and all at one address ten shares", async () => {
  const guests = await Promise.all(times(11, () => newGuest(server)));
  server.configure({ CALLER_LIMIT: "2" });
  const answers = [];
  for (const guest of guests) for (const _ of times(3, String)) answers.push(await create(guest));
  expect(answers.slice(0, 3).map(({ status }) => status)).toEqual([201, 201, 429]);
  expect(statuses(answers)).toEqual({ 201: 20, 429: 13 });
  expectProblem(answers[30], 429, "rate_limited", "The guests at one address may send 20");
  expect((await create(server)).status).toBe(201);
});

test("a challenge's board counts a tenth", async () => {
  const account = await newAccount(server);
  const { challengeId } = (await account.post("/challenge", { preset: "beginner", boards: 11 }))
    .body;
  server.configure({ CALLER_LIMIT: "1" });
  const begin = (board) => account.post(`/challenge/${challengeId}/games`, { board });
  expect(statuses(await Promise.all(times(11, begin)))).toEqual({ 201: 10, 429: 1 });
});

test.each([
  [{}, {}, 121],
  [{}, { "x-forwarded-for": "192.0.2.1" }, 120],
  [{ CALLER_LIMIT: " Off" }, { "x-forwarded-for": "192.0.2.1" }, 121],
])(
  "with the settings %j and the headers %j, %i of 121 are served",
  async (settings, headers, served) => {
    server.configure(settings);
    const answers = [];
    for (const _ of times(121, String))
      answers.push(await server.post("/solve", { mines: 1, rows: ["1."] }, headers));
    expect(statuses(answers)[200]).toBe(served);
  },
);

test("a move is not counted, and costs no more", async () => {
  limit();
  const game = await server.newGame({ preset: "expert" });
  server.proxy.reset();
  for (let x = 0; x < 8; x++) expect((await game.post("flag", { x, y: 0 })).status).toBe(200);
  expect(server.proxy.calls.map(({ operation }) => operation)).toEqual(
    times(8, () => ["GetItem", "PutItem"]).flat(),
  );
});

test("every route that answers 201 is counted", () => {
  const uncounted = ROUTES.filter(({ answers, limited }) => answers[201] && !limited);
  expect(uncounted.map(routeKey)).toEqual([]);
});
