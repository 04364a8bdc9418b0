import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSettings } from "@minesweeper/local";
import { startDynalite } from "@minesweeper/local/dynalite";
import { expect, onTestFinished, test } from "vitest";
import { gameOf } from "../support/http.ts";
import { launch, launchServer, launchSource, scratchFolder, serverOf } from "../support/process.ts";
import { startStoreProxy } from "../support/store-proxy.ts";

test.for(["SIGINT", "SIGKILL"])("a game is still there after %s and a restart", async (signal) => {
  const DATA_DIR = join(scratchFolder(), "new földer");
  const first = await launchServer({ DATA_DIR });
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const game = await first.newGame({ layout: ["*..", "..*"] });
  await game.post("reveal", { x: 1, y: 0 });

  const clean = signal === "SIGINT";
  expect(await first.stop(signal)).toBe(clean ? 0 : null);
  expect(existsSync(join(DATA_DIR, "minesweeper.sqlite-wal"))).toBe(!clean);

  const second = await launchServer({ DATA_DIR });
  expect(await gameOf(second, game.id).state()).toMatchObject({ version: 2, rows: [".2.", "..."] });
});

test("the source, which `npm start` runs, serves the page and solves in its threads", async () => {
  const server = await serverOf(launchSource("bin/minesweeper.ts", { DATA_DIR: scratchFolder() }));
  expect((await server.get("/")).text).toContain("<title>Minesweeper</title>");
  expect((await server.post("/solve", { mines: 1, rows: ["1.."] })).body.best.x).toBe(2);
  expect(await server.stop()).toBe(0);
});

test("a port or a data folder that cannot be used is said in one line", async () => {
  const DATA_DIR = scratchFolder();
  const running = await launchServer({ DATA_DIR });
  const PORT = new URL(running.url).port;
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");

  for (const [variables, complaint] of [
    [{ PORT, DATA_DIR: scratchFolder() }, `Port ${PORT} is already in use.`],
    [{ DATA_DIR }, `The data folder ${DATA_DIR} is in use by another server.`],
    [{ DATA_DIR: file }, `Cannot open the data folder ${file}`],
  ]) {
    const refused = launch(variables);
    expect(await refused.exited).toBe(1);
    expect(refused.output.trim().split("\n")).toEqual([expect.stringContaining(complaint)]);
  }
  expect((await running.get("/health")).status).toBe(200);
});

test("DYNAMODB_ENDPOINT gets the table, and never the user's credentials", async () => {
  const store = await startDynalite();
  const proxy = await startStoreProxy(store.url);
  onTestFinished(() => proxy.stop().then(store.stop));
  const DATA_DIR = join(scratchFolder(), "unused");
  const server = await launchServer({
    DATA_DIR,
    DYNAMODB_ENDPOINT: proxy.url,
    TABLE_NAME: "elsewhere",
    AWS_PROFILE: "production",
    AWS_ACCESS_KEY_ID: "the-users-own",
    AWS_USE_FIPS_ENDPOINT: "true",
  });
  await server.newGame({ preset: "beginner" });

  expect(proxy.calls.find(({ input }) => input.Item)).toMatchObject({
    operation: "PutItem",
    input: { TableName: "elsewhere" },
  });
  for (const { headers } of proxy.calls)
    expect(headers.authorization).toContain("Credential=local/");
  expect(existsSync(DATA_DIR)).toBe(false);
});

test.each([
  [{ PORT: "http" }, 'PORT must be a whole number from 0 to 65535; received "http".'],
  [{ GUEST_GAME_DAYS: "0" }, "GUEST_GAME_DAYS must be"],
  [{ ALLOWED_ORIGINS: "example.com" }, "ALLOWED_ORIGINS must be"],
  [{ PORT: "65536" }, "PORT must be"],
  [{ DYNAMODB_ENDPOINT: "localhost:8000" }, "must be a URL"],
  [{ DYNAMODB_ENDPOINT: "https://dynamodb.eu-west-1.amazonaws.com" }, "is at AWS"],
])("the setting %j is refused", (variables, complaint) => {
  expect(() => readSettings(variables)).toThrow(complaint);
});

test("only the APIs in COMPAT_APIS are served, and their games survive a restart", async () => {
  const variables = { DATA_DIR: scratchFolder(), COMPAT_APIS: "board" };
  const first = await launchServer(variables);
  const { paths } = (await first.get("/openapi.json")).body;
  expect(["/board" in paths, "/games" in paths]).toEqual([true, false]);
  expect((await first.get("/games")).body).toEqual({ message: "Not Found" });
  const { body } = await first.post("/board", { height: 2, width: 3, bombs_count: 1 });
  await first.stop();
  expect((await (await launchServer(variables)).get("/board")).body).toEqual(body);
});
