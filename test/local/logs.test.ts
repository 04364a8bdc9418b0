import { startDynalite } from "@minesweeper/local/dynalite";
import { expect, onTestFinished, test } from "vitest";
import { bearer, PASSWORD, signUp } from "../support/players.ts";
import { launchServer } from "../support/process.ts";
import { startStoreProxy } from "../support/store-proxy.ts";

test("each request is one JSON line that names its route and holds no secret", async () => {
  const store = await startDynalite();
  const proxy = await startStoreProxy(store.url);
  onTestFinished(() => proxy.stop().then(store.stop));
  const server = await launchServer({ DYNAMODB_ENDPOINT: proxy.url });

  const game = await server.newGame({ preset: "beginner", seed: "secret-seed" });
  await game.post("reveal", { x: 0, y: 0 }, { "idempotency-key": "secret-key" });
  await game.post("flag", '{"secret-body');
  const player = await signUp(server, "secret-name");
  await player.put("/me/password", `{"password":${PASSWORD}}`);
  await server.get("/me", bearer(`${player.token}x`));
  // A store's error may quote what it was sent.
  proxy.intercept = ({ input }) => ({
    status: 400,
    output: { __type: "#ValidationException", message: `Bad:\n    at ${JSON.stringify(input)}` },
  });
  await server.get(game.path);
  await server.post("/account", { username: "secret-name", password: PASSWORD });
  await server.stop();

  const lines = server.output.split("\n").filter((line) => line.startsWith("{"));
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { level: "INFO", route: "POST /game", status: 201, requestId: expect.any(String) },
    { level: "INFO", route: "POST /game/{gameId}/reveal", status: 200 },
    { level: "INFO", route: "POST /game/{gameId}/flag", status: 400, code: "invalid_request" },
    { route: "POST /account", status: 201 },
    { route: "PUT /me/password", status: 400 },
    { route: "GET /me", status: 401 },
    { level: "ERROR", route: "GET /game/{gameId}", failure: { name: "ValidationException" } },
    { level: "ERROR", route: "POST /account", status: 500 },
  ]);
  for (const secret of [game.id, "secret", PASSWORD, player.token, "scrypt$"])
    expect(server.output).not.toContain(secret);
});
