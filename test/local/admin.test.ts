import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newGuest } from "../support/players.ts";
import { launch, launchServer, scratchFolder } from "../support/process.ts";

async function admin(variables, args, typed = "") {
  const launched = launch(variables, ["admin", ...args]);
  launched.type(typed);
  return { status: await launched.exited, output: launched.output };
}

test("the command needs no set-up beside a local server, and asks before it deletes", async () => {
  const DATA_DIR = scratchFolder();
  const server = await launchServer({ DATA_DIR });
  const guest = await newGuest(server);
  const run = (...args) => admin({ DATA_DIR }, ...args);

  const label = "\u009b2J\u202e\u{e0001}";
  await guest.newGame({ layout: ["*."], label });
  expect(JSON.parse((await run(["rename", guest.username, ".."])).output).username).toBe("..");
  const [exported, missing, unanswered] = await Promise.all([
    run(["export", "--id", "--", guest.playerId]),
    run(["ban", "nobody"]),
    run(["delete", ".."]),
  ]);
  expect(JSON.parse(exported.output)).toMatchObject({
    profile: { username: ".." },
    games: [{ label }],
  });
  expect(exported.output).toMatch(/^[\n -~]+$/);
  expect((await run(["stats", "1"])).output).toMatch(/newPlayers.*\n.*\n│ [\d-]{10} │ 0 +│ 1 /);
  const { challengeId } = (await guest.post("/challenge", { preset: "expert" })).body;
  await Promise.all([
    run(["strike", "..", "expert"]),
    run(["delete-challenge", challengeId, "-y"]),
  ]);
  expect((await guest.get(`/challenge/${challengeId}`)).status).toBe(404);
  expect(missing).toEqual({ status: 1, output: 'No player has the name "nobody".\n' });
  expect(unanswered).toEqual({ status: 1, output: expect.stringContaining("Nothing was deleted") });
  expect((await guest.get("/me")).status).toBe(200);
  expect((await run(["delete", ".."], "y\n")).status).toBe(0);
  expect((await guest.get("/me")).status).toBe(401);

  await server.stop();
  const file = join(DATA_DIR, "operator.json");
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(server.output).not.toContain(JSON.parse(readFileSync(file)).key);
  const lines = server.output.split("\n").filter((line) => line.includes('"operator"'));
  const actions = lines.map((line) => JSON.parse(line)).filter(({ action }) => action !== "show");
  expect(actions.filter(({ playerId }) => playerId)).toMatchObject(
    ["rename", "export", "strike", "delete"].map((action) => ({
      action,
      playerId: guest.playerId,
    })),
  );
  expect(actions.map(({ board, challengeId }) => board ?? challengeId)).toEqual(
    expect.arrayContaining(["expert", challengeId]),
  );
});

test("it works against any URL, with a key that it has made", async () => {
  const [{ output }, help] = await Promise.all([admin({}, ["key"]), admin({}, ["--help"])]);
  expect(help.output).toContain("strike <player> <board>");
  const { ADMIN_KEY, ADMIN_KEY_HASH } = Object.fromEntries(
    output.split("\n").map((line) => line.split("=")),
  );
  const server = await launchServer({ DATA_DIR: scratchFolder(), ADMIN_KEY_HASH });
  const guest = await newGuest(server);
  const ban = (key) =>
    admin({ ADMIN_KEY: key }, ["ban", guest.username, "--url", `${server.url}/`]);

  expect((await ban("wrong")).output).toContain("refuses this operator's key");
  expect(JSON.parse((await ban(ADMIN_KEY)).output).banned).toBe(true);
  expect((await guest.get("/me")).status).toBe(403);
});
