import { base64url, decodeJwt, importJWK, SignJWT, UnsecuredJWT } from "jose";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { FAULTS, failWrite } from "../support/faults.ts";
import { expectProblem, statuses, times } from "../support/http.ts";
import { bearer, newGuest, PASSWORD } from "../support/players.ts";
import { newKey, startProvider } from "../support/provider.ts";
import { setClock, useServer } from "../support/server.ts";

const server = useServer();
let provider;
const send = (idToken, client = server) => client.post("/session/oidc", { idToken });
const signIn = async (subject, client) => send(await provider.idToken(subject), client);

beforeEach(async () => {
  provider = await startProvider();
  server.configure(provider.settings, { outsideCallMs: 1000 });
});
afterEach(() => provider.stop());

test("a subject is one player, however many first sign-ins race", async () => {
  const answers = await Promise.all(times(4, () => signIn("ada")));
  expect(statuses(answers)).toEqual({ 201: 4 });
  const [{ playerId, username }] = answers.map(({ body }) => body);
  for (const { body } of answers) {
    const me = (await server.get("/me", bearer(body.token))).body;
    expect(me).toMatchObject({ playerId, username, kind: "oidc" });
  }
  expect((await signIn("Ada")).body.playerId).not.toBe(playerId);
});

test("a new subject takes a guest over, and a known one leaves the guest alone", async () => {
  const [first, second] = [await newGuest(server), await newGuest(server)];
  for (const guest of [first, second]) {
    expect((await signIn("ada", guest)).body).toMatchObject({
      playerId: first.playerId,
      kind: "oidc",
    });
  }
  expect([(await first.get("/me")).status, (await second.get("/me")).status]).toEqual([401, 200]);
  expectProblem(await signIn("bob", first), 401, "unauthorized");
});

test.for(Object.keys(FAULTS))("linking can be tried again after a write that %s", async (name) => {
  for (let nth = 1, struck = true; struck; nth++) {
    const guest = await newGuest(server);
    const fault = failWrite(server.proxy, nth, FAULTS[name]);
    await signIn(`subject ${nth}`, guest);
    struck = fault.struck;
    server.proxy.reset();
    const isStillGuest = (await guest.get("/me")).status === 200;
    const { body } = await signIn(`subject ${nth}`, isStillGuest ? guest : server);
    expect(body.playerId).toBe(guest.playerId);
  }
});

test("a token is refused for its signature, issuer, audience or age", async () => {
  const good = await provider.idToken("ada");
  const claims = decodeJwt(good);
  const signed = async (key, changes) =>
    new SignJWT({ ...claims, ...changes })
      .setProtectedHeader({ alg: "ES256", kid: key.kid })
      .sign(await importJWK(key));
  expect((await send(await signed(provider.key))).status).toBe(201);

  const [header, , signature] = good.split(".");
  for (const bad of [
    "not a token",
    [header, base64url.encode(JSON.stringify({ ...claims, sub: "bob" })), signature].join("."),
    new UnsecuredJWT(claims).encode(),
    await new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(new Uint8Array(32)),
    await signed(await newKey("first")),
    await signed(await newKey("unknown")),
    await signed(provider.key, { iss: "https://elsewhere.example" }),
    await signed(provider.key, { exp: undefined }),
    await signed(provider.key, { sub: undefined }),
    await provider.idToken("ada", "another-app"),
  ]) {
    expectProblem(await send(bad), 401, "wrong_credentials", "idToken is refused");
  }
  setClock((claims.exp + 31) * 1000);
  expectProblem(await send(good), 401, "wrong_credentials", '"exp"');
});

test("keys rotate", async () => {
  const old = await provider.idToken("ada");
  const { playerId } = (await send(old)).body;
  provider.useKeys(await newKey("second"));
  setClock(Date.now() + 2000);
  expect((await signIn("ada")).body.playerId).toBe(playerId);
  expectProblem(await send(old), 401, "wrong_credentials");
});

test.for([
  ["hangs up", (request) => request.socket.destroy()],
  ["hangs", () => {}],
  ["fails", (_, response) => response.writeHead(500).end("{}")],
])("a provider that %s is a 503, until it is back", async ([, answer]) => {
  const idToken = await provider.idToken("ada");
  provider.answer = answer;
  expectProblem(await send(idToken), 503, "unavailable", "identity provider");
  provider.answer = undefined;
  expect((await send(idToken)).status).toBe(201);
});

test("deleting such a player takes a fresh token of their own", async () => {
  const stale = await provider.idToken("ada");
  const { token, playerId } = (await send(stale)).body;
  const ada = server.with(bearer(token));
  expectProblem(
    await ada.put("/me/password", { password: PASSWORD, newPassword: PASSWORD }),
    403,
    "forbidden",
  );
  expectProblem(await ada.delete("/me"), 400, "invalid_request", "idToken is missing");
  setClock(Date.now() + 11 * 60_000);
  for (const idToken of [stale, await provider.idToken("bob")]) {
    expectProblem(await ada.delete("/me", { idToken }), 401, "wrong_credentials");
  }
  expect((await ada.delete("/me", { idToken: await provider.idToken("ada") })).status).toBe(204);
  expect((await signIn("ada")).body.playerId).not.toBe(playerId);
});

test("without a provider the route is forbidden, and half its settings are refused", async () => {
  server.configure({});
  expectProblem(await signIn("ada"), 403, "forbidden");
  expect(() => server.configure({ OIDC_AUDIENCE: "app" })).toThrow("Set both");
});

test.each(["", " ", 7])("a token whose subject is %j signs nobody in", async (sub) => {
  const claims = { ...decodeJwt(await provider.idToken("ada")), sub };
  const header = { alg: "ES256", kid: provider.key.kid };
  const idToken = await new SignJWT(claims)
    .setProtectedHeader(header)
    .sign(await importJWK(provider.key));
  expectProblem(await send(idToken), 401, "wrong_credentials", "names nobody");
});

test("several providers sign in side by side, and one subject at two is two players", async () => {
  const other = await startProvider();
  onTestFinished(other.stop);
  server.configure({
    ...provider.settings,
    OIDC_ISSUER: `${provider.settings.OIDC_ISSUER}, ${other.settings.OIDC_ISSUER}`,
  });
  const answers = [await signIn("ada"), await send(await other.idToken("ada"))];
  expect([statuses(answers), new Set(answers.map(({ body }) => body.playerId)).size]).toEqual([
    { 201: 2 },
    2,
  ]);
});

test.each([
  [
    "https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_a",
    "https://issuer-cognito-idp.eu-west-1.amazonaws.com/eu-west-1_a",
  ],
  ["https://accounts.google.com", "accounts.google.com"],
])("%s and %s are one issuer", async (...forms) => {
  // The tests' provider answers for these hosts, so that no request leaves this machine.
  const { OIDC_ISSUER: own } = provider.settings;
  const realFetch = fetch;
  vi.stubGlobal("fetch", (url, init) =>
    realFetch(String(url).replace(/^https:.*(?=\/\.well-known)/, own), init),
  );
  onTestFinished(() => vi.unstubAllGlobals());
  const claims = decodeJwt(await provider.idToken("ada"));
  const key = await importJWK(provider.key);
  const tokenOf = (iss) =>
    new SignJWT({ ...claims, iss })
      .setProtectedHeader({ alg: "ES256", kid: provider.key.kid })
      .sign(key);

  const sessions = [];
  for (const OIDC_ISSUER of forms) {
    server.configure({ ...provider.settings, OIDC_ISSUER });
    for (const iss of forms) sessions.push((await send(await tokenOf(iss))).body);
  }
  expect(sessions.map(({ playerId }) => playerId)).toEqual(
    times(4, () => sessions[0].playerId ?? "none"),
  );
  expectProblem(await send(await tokenOf(`${forms[0]}b`)), 401, "wrong_credentials", "iss");
  expect(
    (await server.delete("/me", { idToken: await tokenOf(forms[1]) }, bearer(sessions[3].token)))
      .status,
  ).toBe(204);
});
