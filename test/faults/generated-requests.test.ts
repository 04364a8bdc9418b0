import { routeKey } from "@minesweeper/contract";
import { parametersOf, requestBodyOf } from "@minesweeper/reference";
import { gamePage } from "@minesweeper/web/page";
import fc from "fast-check";
import { generateSync } from "json-schema-faker";
import { beforeAll, expect, test } from "vitest";
import { newChallenge } from "../support/challenges.ts";
import { ROUTES } from "../support/openapi-check.ts";
import {
  nearTheEnd,
  newAccount,
  newGuest,
  PASSWORD,
  playToTheEnd,
  rankableGame,
} from "../support/players.ts";
import { startProvider } from "../support/provider.ts";
import { OPERATOR, setClock, useServer } from "../support/server.ts";

const server = useServer();
const numRuns = Number(process.env.RUNS ?? 16);
const seed = Number(process.env.SEED ?? 1);
let account;
let user;
let provider;

beforeAll(async () => {
  account = await newAccount(server);
  user = (await server.post("/users", { username: "generated", password: PASSWORD })).body;
  provider = await startProvider();
  return provider.stop;
});

const odd = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.string({ unit: "binary" }),
  fc.integer({ min: -2, max: 10 }),
  fc.constantFrom("__proto__", "constructor", "%", "#", "\0", "\ud800", "x".repeat(3000)),
  fc.constantFrom(2 ** 31, 2 ** 53, -1e308, 0.5, "1e3", "0x10", " 1", "", null, true, [], {}),
);

/** Ways to spoil a request. Each gets a number to choose with, and an odd value. */
const MANGLES = [
  ({ body }, choice, value) => replaceOne(body, choice, value),
  ({ body }, choice) => replaceOne(body, choice, undefined),
  ({ params }, choice, value) => replaceOne(params, choice, value),
  ({ query }, choice, value) => replaceOne(query, choice, value),
  (request, _, value) => Object.assign(request, { body: JSON.stringify(value) }),
  (request, choice) =>
    Object.assign(request, { body: JSON.stringify(request.body).slice(0, choice % 40) }),
  (request, _, value) => Object.assign(request, { body: { ...request.body, [textOf(value)]: 1 } }),
  ({ headers }, choice, value) => {
    const names = [
      "authorization",
      "content-type",
      "idempotency-key",
      "if-none-match",
      "x-session-id",
    ];
    headers[names[choice % names.length]] = `Bearer ${inUrl(value).slice(0, 4000)}`;
  },
];

function replaceOne(fields, choice, value) {
  const names = Object.keys(fields);
  if (names.length === 0) return;
  const name = names[choice % names.length];
  const inner = fields[name];
  if (inner && typeof inner === "object" && choice % 3 > 0) replaceOne(inner, choice >> 2, value);
  else fields[name] = value;
}

const textOf = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const inUrl = (value) => encodeURIComponent(textOf(value).toWellFormed());

const SIZE = {
  width: 9,
  height: 7,
  rows: 7,
  cols: 9,
  columns: 9,
  mines: 9,
  mines_count: 9,
  bombs_count: 9,
};

/** Things that exist, so that requests get past the lookup. */
async function idsFor({ path }) {
  const created = async (path) => (await account.post(path, SIZE)).body;
  if (/\/(replay|analysis)$/.test(path))
    return { gameId: (await playToTheEnd(account, "lost")).id };
  if (path.endsWith("/resign")) return { gameId: (await account.newGame({ layout: ["*.."] })).id };
  if (path.endsWith("/bot")) {
    const winner = await newAccount(server);
    const win = await nearTheEnd(await rankableGame(winner, { preset: "beginner" }), "won");
    setClock(Date.now() + 10_000);
    await win();
    return { board: "beginner", playerId: winner.playerId };
  }
  if (path.startsWith("/game/"))
    return { gameId: (await account.newGame({ preset: "expert" })).id };
  if (path === "/me/merge") return { guestToken: (await newGuest(server)).token };
  if (path === "/session/oidc") return { idToken: await provider.idToken("generated") };
  if (path.startsWith("/games/")) return { id: (await created("/games")).id };
  if (path.startsWith("/users/")) {
    return { id: user.id, gameId: (await created(`/users/${user.id}/games`)).id };
  }
  if (path.endsWith("/turn")) return { game_id: (await created("/new")).game_id };
  if (/^\/(flag|play|board|status)$/.test(path)) await created("/board");
  if (path.startsWith("/replay/")) {
    await (await nearTheEnd(await rankableGame(account, { preset: "expert" }), "won"))();
    const boards = ["expert", "expert-bot"].map((board) => account.get(`/leaderboard/${board}`));
    return (await Promise.all(boards)).map(({ body }) => body.mine).find(Boolean);
  }
  if (/^\/(room|watch)\//.test(path)) {
    const { roomId, watchId } = (await account.post("/room", { mode: "race", preset: "beginner" }))
      .body;
    const member = await newGuest(server);
    await member.post(`/room/${roomId}/join`);
    return { roomId, watchId, playerId: member.playerId };
  }
  if (path.includes("{challengeId}")) {
    const challenge = await newChallenge(account, { boards: 4 });
    await (await challenge.nearTheEnd(account, 0, "won"))();
    const { challengeId } = challenge;
    return { challengeId, playerId: account.playerId, ...(path.endsWith("}") && { board: 0 }) };
  }
  if (path.startsWith("/parts/")) return { file: Object.keys(gamePage().parts)[0] };
  return { board: "expert", week: "current", file: "viewer.css" };
}

/** What the route's schemas allow. A number without bounds stays small, to be on the board. */
function validRequest(route, ids, seed) {
  const isSensible = seed % 2 === 1;
  const draw = (schema) => {
    const small = (_, part) =>
      part?.type === "integer"
        ? { ...part, minimum: part.minimum ?? 0, maximum: Math.min(part.maximum ?? 6, 12) }
        : part;
    return generateSync(JSON.parse(JSON.stringify(schema, small)), { seed: seed++, maxItems: 5 });
  };
  const fieldsIn = (place) =>
    Object.fromEntries(
      parametersOf(route)
        .filter((parameter) => parameter.in === place && (parameter.required || seed++ % 2))
        .filter(({ name }) => !isSensible || name !== "cursor")
        .map(({ name, schema }) => [name, ids[name] ?? draw(schema)]),
    );
  const schema = requestBodyOf(route)?.content["application/json"].schema;
  const drawn = schema ? draw(schema) : {};
  // Every other request is also put right in the ways that a schema cannot express.
  const body = isSensible ? sensible(drawn, route) : drawn;
  for (const name of Object.keys(body)) body[name] = ids[name] ?? body[name];
  return { params: fieldsIn("path"), query: fieldsIn("query"), headers: {}, body };
}

function sensible({ version: _, ...body }, { method, path }) {
  if (path === "/game") return { preset: body.preset ?? "beginner", seed: body.seed };
  if (path === "/challenge") return { preset: "beginner", boards: body.boards, title: body.title };
  if (path.endsWith("}/games") && "board" in body) return { board: body.board % 4 };
  if (path === "/room") return { mode: body.mode, preset: "beginner", lives: body.lives };
  if (path.endsWith("/rounds")) return { number: 1, mode: body.mode, lives: body.lives };
  if (path === "/game/import")
    return { layout: ["*.."], moves: [], resigned: true, label: body.label };
  if (path === "/solve") return { mines: 1, rows: ["1.", ".."] };
  if (path === "/me") return { ...body, ...(method === "DELETE" && { password: PASSWORD }) };
  if (body.moves) return { moves: body.moves.map(({ kind, x, y }) => ({ kind, x, y })) };
  const fitting = Object.entries(SIZE).filter(([name]) => name in body);
  return { ...body, ...Object.fromEntries(fitting) };
}

function send(client, { method, path }, { params, query, headers, body }) {
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => inUrl(params[name] ?? "x"));
  const search = Object.entries(query).map(([name, value]) => `${name}=${inUrl(value)}`);
  const payload = method === "GET" ? undefined : body;
  return client.send(method, `${filled}?${search.join("&")}`, payload, headers);
}

const changesAccount = ({ method, path }) => /^\/(session|me)/.test(path) && method !== "GET";

function credentialsFor({ path, token }, { username, playerId }) {
  if (token === "operator") return { username, playerId };
  if (path === "/account") return { username: "generated" };
  if (path === "/users") return {};
  return { username: path === "/users/sign-in" ? user.username : username, password: PASSWORD };
}

test.each(ROUTES.map((route) => [routeKey(route), route]))(
  "%s serves valid requests, and never answers 5xx",
  async (_, route) => {
    server.configure(provider.settings);
    const isOperators = route.token === "operator";
    const player = changesAccount(route) || isOperators ? await newAccount(server) : account;
    const client = isOperators ? { ...player, ...server.with(OPERATOR) } : player;
    const known = { ...credentialsFor(route, client), ...(await idsFor(route)) };
    let served = 0;
    // Hashing a password takes as long as a hundred moves.
    const hashes = JSON.stringify(requestBodyOf(route) ?? "").includes("password");
    const mangle = fc.option(fc.constantFrom(...MANGLES), { freq: 4 });
    await fc.assert(
      fc.asyncProperty(fc.nat(), mangle, odd, async (choice, spoil, value) => {
        const request = validRequest(route, known, choice);
        spoil?.(request, choice, value);
        const { status, text } = await send(client, route, request);
        if (status < 400) served++;
        expect(status, `${JSON.stringify(request)} got ${text}`).toBeLessThan(500);
      }),
      {
        seed: seed + ROUTES.indexOf(route),
        numRuns: hashes ? Math.ceil(numRuns / 4) : numRuns,
        endOnFailure: true,
        // One is left whole, since a few runs might all be spoilt.
        examples: [[2 * seed + 1, null, null]],
      },
    );
    // Refusals alone would show nothing of the code behind the checks.
    expect(served).toBeGreaterThan(0);
  },
);
