// Driven by the route table, so that a new route is covered as soon as it is declared.

import { routeKey } from "@minesweeper/contract";
import { safeParse } from "valibot";
import { beforeAll, expect, test } from "vitest";
import { expectProblem, toggles } from "../support/http.ts";
import { ROUTES } from "../support/openapi-check.ts";
import { bearer, newAccount, peek } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { isWrite } from "../support/store-proxy.ts";

const server = useServer();
const named = (routes) => routes.map((route) => [routeKey(route), route]);
const filled = (path, id = "1") => path.replace(/\{\w+\}/g, id);
const BODIES = [{}, { x: 1, y: 0 }, { moves: toggles(1) }];

let owner;
let other;
beforeAll(async () => {
  [owner, other] = await Promise.all([newAccount(server), newAccount(server)]);
});

test.each(named(ROUTES.filter(({ path }) => path.startsWith("/game/{gameId}"))))(
  "%s answers a stranger and another account as if the game were not there",
  async (_, { method, path, token, body: schema }) => {
    const body = schema && BODIES.find((body) => safeParse(schema, body).success);
    const unfinished = await owner.newGame({ layout: ["*.."] });
    const finished = await owner.newGame({ layout: ["*.."] });
    await finished.post("reveal", { x: 0, y: 0 });
    const missing = await other.send(method, filled(path, crypto.randomUUID()), body);
    expectProblem(missing, 404, "not_found");

    server.proxy.reset();
    for (const intruder of token === "required" ? [other] : [server, other]) {
      for (const { id } of [unfinished, finished]) {
        const { status, text } = await intruder.send(method, filled(path, id), body, {
          "if-none-match": "*",
        });
        expect({ status, text }).toEqual({ status: 404, text: missing.text });
      }
    }
    expect(server.proxy.calls.filter(isWrite)).toEqual([]);

    const own = [unfinished, finished].map(({ id }) => owner.send(method, filled(path, id), body));
    expect((await Promise.all(own)).some(({ status }) => status < 300)).toBe(true);
  },
);

test.each(named(ROUTES.filter(({ token }) => token !== "ignored" && token !== "guest")))(
  "%s refuses a bad token before it reads the body",
  async (_, { method, path }) => {
    const body = method === "GET" ? undefined : "{ not JSON";
    for (const headers of [
      bearer(`${owner.token.slice(0, -6)}AAAAAA`),
      bearer(""),
      { authorization: owner.token },
    ]) {
      const answer = await server.send(method, filled(path), body, headers);
      expect([answer.status, answer.headers["www-authenticate"]]).toEqual([401, "Bearer"]);
    }
  },
);

test.each(named(ROUTES.filter(({ token }) => token === "required")))(
  "%s needs a token",
  async (_, { method, path }) => {
    expectProblem(await server.send(method, filled(path)), 401, "unauthorized");
  },
);

test("a guest's game is open to an account that knows its id, and stays a guest's", async () => {
  const game = await server.newGame({ layout: ["*.."] });
  expect((await other.post(`${game.path}/flag`, { x: 0, y: 0 })).status).toBe(200);
  expect((await game.state()).rows).toEqual(["F.."]);
  expect((await other.get("/me/games")).body).toEqual({ games: [], nextCursor: null });
});

test("a move costs an account one more read than a guest, and no more writes", async () => {
  const game = await owner.newGame({ preset: "expert" });
  await game.post("reveal", { x: 3, y: 3 });
  const [mine] = (await peek(game.id)).mines;
  server.proxy.reset();
  await game.post("flag", mine);
  expect(server.proxy.calls.map(({ operation }) => operation)).toEqual([
    "GetItem",
    "GetItem",
    "PutItem",
  ]);
});
