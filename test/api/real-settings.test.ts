// Other tests pass in a cheap hash and short timeouts. This one has the values that a server runs with.
import { expect, test } from "vitest";
import { expectProblem } from "../support/http.ts";
import { PASSWORD, signUp } from "../support/players.ts";
import { useServerOnDynamoDb } from "../support/server.ts";

const server = useServerOnDynamoDb({});

test("a password is hashed at full cost, and signs in", async () => {
  const { username } = await signUp(server);
  const { passwordHash } = (await server.itemsAbout(username)).find((item) => item.passwordHash);
  expect(passwordHash).toMatch(/^scrypt\$32768\$8\$3\$/);
  expect((await server.post("/session", { username, password: PASSWORD })).status).toBe(201);
});

test("a store that hangs is given up on before the function's time is, and the service recovers", async () => {
  server.proxy.intercept = () => new Promise(() => {});
  for (const answer of await Promise.all([
    server.get("/health"),
    server.post("/game", { layout: ["*."] }),
  ])) {
    expectProblem(answer, 503, "unavailable", "The store did not answer");
    expect(answer.headers["retry-after"]).toBe("1");
  }
  server.proxy.reset();
  expect(await server.get("/health")).toMatchObject({ status: 200, body: { status: "ok" } });
});
