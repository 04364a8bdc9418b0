import { describe, expect, test } from "vitest";
import { delayNext, FAULTS, failWrite } from "../support/faults.ts";
import { expectProblem, statuses, times } from "../support/http.ts";
import { bearer, newAccount, PASSWORD, signUp } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";
import { isWrite } from "../support/store-proxy.ts";

const server = useServer();
const DAY = 86_400_000;
const signIn = (username, password = PASSWORD) => server.post("/session", { username, password });
const works = async (token) => (await server.get("/me", bearer(token))).status === 200;

describe("signing up", () => {
  test("gives a token, and stores neither it nor the password", async () => {
    setClock(Date.UTC(2027, 0, 1));
    const ada = await signUp(server, "Ada");
    expect(ada).toMatchObject({ username: "Ada", expiresAt: "2027-01-31T00:00:00.000Z" });
    expect((await ada.get("/me")).body.username).toBe("Ada");

    const [item] = await server.itemsAbout("Ada");
    expect(item.passwordHash).toMatch(/^scrypt\$16\$8\$1\$/);
    for (const secret of [PASSWORD, ada.token.slice(-43)]) {
      expect(await server.itemsAbout(secret)).toEqual([]);
    }
  });

  test.each([
    ["Zoë", "ZOE\u0308"],
    ["straße", "STRASSE"],
    ["ｗｉｄｅ", "wi\u034Fde"],
    ["𠀀".repeat(32), "𠀀".repeat(32)],
  ])("%s is the same name as %s", async (name, twin) => {
    const { username } = await signUp(server, name);
    const taken = await server.post("/account", { username: twin, password: PASSWORD });
    expectProblem(taken, 409, "username_taken");
    const { body } = await signIn(twin);
    expect([body.username, await works(body.token)]).toEqual([username, true]);
  });

  test("ignores spaces around the name, as signing in does", async () => {
    expect((await signUp(server, " spaced\u00a0")).username).toBe("spaced");
  });

  test("has one winner among simultaneous tries at one name", async () => {
    const tries = times(4, (n) =>
      server.post("/account", { username: "rush", password: `password ${n}` }),
    );
    const answers = await Promise.all(tries);
    expect(statuses(answers)).toEqual({ 201: 1, 409: 3 });
    expect(await works(answers.find(({ status }) => status === 201).body.token)).toBe(true);
  });

  test.each([
    [{ username: "two words" }, 'username must be 1 to 32 letters, digits, "_", "-" or "."'],
    [{ username: "\u3164\u3164" }, "username must be a name that can be seen"],
    ...["\u0301", "´", "\u3164\u0301", "\u0301a"].map((username) => [
      { username },
      "no accent first",
    ]),
    [{ username: "<b>" }, "username must be"],
    [{ username: "a".repeat(33) }, "username must be"],
    [{ username: `a${"\u0301\u0316".repeat(50_000)}` }, "username must be"],
    [
      { password: "hunter2" },
      "password must be a string of 8 to 256 characters; received a string of 7",
    ],
    [{ password: "🔑".repeat(257) }, "received a string of 257"],
    [{ password: 20_000_002 }, "received a number"],
    [{ pasword: "hunter2" }, '"pasword" is not a known field'],
  ])("refusal %# names the field and never the password", async (change, detail) => {
    const answer = await server.post("/account", {
      username: "bob",
      password: PASSWORD,
      ...change,
    });
    expectProblem(answer, 400, "invalid_request", detail);
    expect(answer.text).not.toMatch(/hunter2|🔑|20000002/u);
  });

  test.each(['{"password":hunter2}', '"hunter2"', "password=hunter2"])(
    "the malformed body %s is not quoted back",
    async (body) => {
      const answer = await server.post("/account", body);
      expect([answer.status, answer.text.includes("hunter2")]).toEqual([400, false]);
    },
  );
});

describe("signing in", () => {
  test("answers a wrong name just as a wrong password, after the same calls", async () => {
    const { username } = await signUp(server);
    const attempt = async (name) => {
      server.proxy.reset();
      const { status, text } = await signIn(name, "wrong");
      return { status, text, calls: server.proxy.calls.map(({ operation }) => operation) };
    };
    expect(await attempt("no such name")).toEqual(await attempt(username));
    expectProblem(await signIn(username, "wrong"), 401, "wrong_credentials");
  });

  test("takes a password however its accents are spelt, and ignores a stale token", async () => {
    const stale = bearer("stale");
    await server.post("/account", { username: "rene", password: "déjà vu 🔑" }, stale);
    const password = "déjà vu 🔑".normalize("NFD");
    expect((await server.post("/session", { username: "rene", password }, stale)).status).toBe(201);
  });

  test("takes a name that normalising makes too long for a key as just wrong", async () => {
    for (const repeats of [70, 256]) {
      expectProblem(await signIn("\uFDFA".repeat(repeats)), 401, "wrong_credentials");
    }
    const keys = server.proxy.calls.map(({ input }) => Buffer.byteLength(input.Key.pk.S));
    expect(Math.max(...keys)).toBeLessThanOrEqual(2048);
  });

  test("takes a name with spaces around it", async () => {
    const { username } = await newAccount(server);
    expect((await signIn(` ${username} `)).body.username).toBe(username);
    expectProblem(await signIn(" "), 401, "wrong_credentials");
  });

  test("on several devices at once gives each a token", async () => {
    const { username } = await newAccount(server);
    const answers = await Promise.all(times(4, () => signIn(username)));
    expect(await Promise.all(answers.map(({ body }) => works(body.token)))).toEqual(
      times(4, () => true),
    );
  });

  test("fails if the password changes while it is being checked", async () => {
    const player = await newAccount(server);
    const change = () =>
      player.put("/me/password", { password: PASSWORD, newPassword: "brand new" });
    delayNext(server.proxy, ({ operation }) => operation === "PutItem", change);
    expectProblem(await signIn(player.username), 401, "wrong_credentials");
  });
});

describe("a token", () => {
  test("lasts 30 days, and can be traded for a fresh one", async () => {
    const start = Date.now();
    setClock(start);
    const player = await newAccount(server);
    setClock(start + 30 * DAY - 1);
    const { status, body: fresh } = await player.put("/session");
    setClock(start + 30 * DAY);
    expect([status, await works(player.token), await works(fresh.token)]).toEqual([
      200,
      false,
      true,
    ]);

    setClock(Date.parse(fresh.expiresAt) - 1);
    expect(await works(fresh.token)).toBe(true);
    setClock(start + 60 * DAY - 1);
    expect(await works(fresh.token)).toBe(false);
  });

  test("that was traded lasts one minute more, however often it is traded", async () => {
    const start = Date.now();
    setClock(start);
    const player = await newAccount(server);
    await player.put("/session");
    setClock(start + 59_999);
    expect((await player.put("/session")).status).toBe(200);
    setClock(start + 60_000);
    expect(await works(player.token)).toBe(false);
  });

  test("that is signed out takes its predecessors with it, and leaves its successor", async () => {
    const renew = async (token) => (await server.put("/session", {}, bearer(token))).body.token;
    const first = (await newAccount(server)).token;
    const second = await renew(first);
    const third = await renew(second);
    const fourth = await renew(third);
    await server.delete("/session", undefined, bearer(third));
    expect(await Promise.all([first, second, third, fourth].map(works))).toEqual([
      false,
      false,
      false,
      true,
    ]);
    expectProblem(await server.put("/session", {}, bearer(first)), 401, "unauthorized");
  });

  test("stops at sign-out, and the others stop at a change of password", async () => {
    const phone = await newAccount(server);
    const laptop = (await signIn(phone.username)).body.token;
    const tablet = (await signIn(phone.username)).body.token;
    expect((await server.delete("/session", undefined, bearer(tablet))).status).toBe(204);
    expect([await works(tablet), await works(laptop)]).toEqual([false, true]);

    const change = { password: PASSWORD, newPassword: "brand new" };
    expect((await phone.put("/me/password", change)).status).toBe(204);
    expect([await works(phone.token), await works(laptop)]).toEqual([true, false]);
    expect((await signIn(phone.username)).status).toBe(401);
    expect((await signIn(phone.username, "brand new")).status).toBe(201);
  });

  test("of one account does not open another", async () => {
    const [one, other] = [await newAccount(server), await newAccount(server)];
    expect(await works(other.token.slice(0, -43) + one.token.slice(-43))).toBe(false);
    expect((await server.get("/me", { authorization: `bearer  ${one.token}` })).status).toBe(200);
  });
});

test("every change to an account survives the loss of its reply", async () => {
  async function resent(nth, request) {
    const fault = failWrite(server.proxy, nth, FAULTS["lands, and is sent again"]);
    server.proxy.calls = [];
    const answer = await request();
    const writes = server.proxy.calls.filter(isWrite);
    expect([fault.struck, writes[nth - 1].input.Item.sk.S]).toEqual([true, "player"]);
    return answer;
  }
  const player = await resent(3, () => signUp(server));
  const second = (await resent(3, () => signIn(player.username))).body.token;
  const third = (await resent(1, () => server.put("/session", {}, bearer(second)))).body.token;
  const owner = server.with(bearer(third));
  expect((await resent(1, () => player.delete("/session"))).status).toBe(204);
  expect([await works(player.token), await works(third)]).toEqual([false, true]);

  const change = { password: PASSWORD, newPassword: "brand new" };
  expect((await resent(3, () => owner.put("/me/password", change))).status).toBe(204);
  expect((await resent(3, () => owner.delete("/me", { password: "brand new" }))).status).toBe(204);
  expect(await works(third)).toBe(false);
});

describe("guessing", () => {
  test("gets ten tries in 15 minutes, however parallel, and locks out no other address", async () => {
    const start = Date.now();
    setClock(start);
    const player = await signUp(server);
    const { username } = player;
    await signIn(username, "first guess");
    setClock(start + 600_000);
    const answers = await Promise.all(
      times(25, (n) => signIn(username.toUpperCase(), `guess ${n}`)),
    );
    expect(statuses(answers)).toEqual({ 401: 9, 429: 16 });

    for (const refused of [
      await signIn(username),
      await player.put("/me/password", { password: PASSWORD, newPassword: PASSWORD }),
      await player.delete("/me", { password: PASSWORD }),
      await server.post("/session", { username, password: PASSWORD }, { "x-forwarded-for": "::2" }),
    ]) {
      expectProblem(refused, 429, "rate_limited");
      expect(refused.headers["retry-after"]).toBe("300");
    }
    const elsewhere = await server.invoke(
      "POST /session",
      { username, password: PASSWORD },
      { sourceIp: "192.0.2.7" },
    );
    expect(elsewhere.status).toBe(201);

    // Only the first guess has lapsed, and a right password does not use up the try.
    setClock(start + 900_000);
    const later = [await signIn(username), await signIn(username, "wrong"), await signIn(username)];
    expect(later.map(({ status }) => status)).toEqual([201, 401, 429]);
  });

  test("is counted on every route that checks a password, and for a whole IPv6 network", async () => {
    const { username, token } = await newAccount(server);
    const routes = [
      ["POST /session", { username, password: "wrong" }],
      ["PUT /me/password", { password: "wrong", newPassword: PASSWORD }],
      ["DELETE /me", { password: "wrong" }],
    ];
    const guess = (sourceIp, n) =>
      server.invoke(...routes[n % 3], { sourceIp, headers: bearer(token) });
    const answers = await Promise.all(times(12, (n) => guess(`2001:db8::${n}:1`, n)));
    expect(statuses(answers)).toEqual({ 401: 10, 429: 2 });
    expect((await guess("2001:0DB8:0:0:1:2:3:4", 0)).status).toBe(429);
    expect((await guess("2001:db8:0:1::1", 0)).status).toBe(401);
  });
});
