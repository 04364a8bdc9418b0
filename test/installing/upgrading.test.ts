// Runs each released version itself, from this repository's history: its server on a folder, and its packed client.
import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { bearer, PASSWORD } from "../support/players.ts";
import { launch, launchServer, scratchFolder, serverOf, start } from "../support/process.ts";

const RELEASES = [
  { version: "1.0", commit: "a948a8a", hasBackups: false },
  { version: "1.1", commit: "e4055ce", hasBackups: true },
].filter(({ commit }) => spawnSync("git", ["cat-file", "-e", `${commit}^{commit}`]).status === 0);
const run = (cwd, command, ...args) => promisify(execFile)(command, args, { cwd });

async function releasedVersion(commit) {
  const folder = scratchFolder();
  const checkout = join(folder, "checkout");
  mkdirSync(checkout);
  await run(".", "git", "archive", "--output", join(folder, "source.tar"), commit);
  await run(checkout, "tar", "-xf", "../source.tar");
  await run(
    checkout,
    "npm",
    "pack",
    "--workspace",
    "packages/client",
    "--pack-destination",
    folder,
  );
  await run(
    folder,
    "tar",
    "-xf",
    readdirSync(folder).find((name) => name.endsWith(".tgz")),
  );
  return {
    client: await import(pathToFileURL(join(folder, "package/dist/index.js"))),
    launchOld: (variables, args = []) =>
      start(process.execPath, ["--import", "tsx", "bin/minesweeper.ts", ...args], {
        cwd: checkout,
        variables,
      }),
  };
}

async function win(client, game) {
  await game.reveal(game.config.start?.x ?? 0, game.config.start?.y ?? 0);
  while (!game.isOver) {
    const { probabilities } = await client.solve({
      mines: game.config.mines,
      rows: game.state.rows,
    });
    await Promise.all(
      probabilities.flatMap((row, y) =>
        row.flatMap((chance, x) => (chance === 0 ? game.reveal(x, y) : [])),
      ),
    );
  }
  return game;
}

async function collect(list) {
  const items = [];
  for await (const item of list) items.push(item);
  return items;
}

test.for(RELEASES)(
  "the data folder of $version opens whole, and its client goes on playing",
  async ({ commit, hasBackups }) => {
    const {
      client: { Minesweeper, hasCode },
      launchOld,
    } = await releasedVersion(commit);
    const DATA_DIR = scratchFolder();
    const old = await serverOf(launchOld({ DATA_DIR }));
    const before = new Minesweeper(old.url);
    const { token } = await before.signUp("Zoë", PASSWORD);
    const won = await win(before, await before.createGame({ preset: "expert", noGuess: true }));
    const daily = await win(before, await before.daily());
    const paused = await before.createGame({ preset: "intermediate", noGuess: true });
    await paused.reveal(0, 0);
    await paused.pause();
    const anyones = await old.newGame({ layout: ["*..", "..*"] });
    await old.post("/board", { height: 3, width: 3, bombs_count: 2 });

    const board = won.state.stats.threeBVPerSecond > 15 ? "expert-no-guess-bot" : "expert-no-guess";
    const { replayId } = await before.myBest(board);
    const paths = [
      ...[won, daily, paused, anyones].map(({ id }) => `/game/${id}`),
      ...[
        "/me",
        "/me/games",
        `/game/${won.id}/replay`,
        `/leaderboard/${board}`,
        `/replay/${replayId}`,
      ],
    ];
    const answersOf = (server) =>
      Promise.all(
        [server.get("/board"), ...paths.map((path) => server.get(path, bearer(token)))].map(
          async (answer) => {
            const { status, body } = await answer;
            return { status, body };
          },
        ),
      );
    const answers = await answersOf(old);
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
    if (hasBackups) {
      const [file, copy] = [join(scratchFolder(), "backup"), { DATA_DIR: scratchFolder() }];
      expect(await launchOld({ DATA_DIR }, ["backup", file]).exited).toBe(0);
      expect(await launch(copy, ["restore", file]).exited).toBe(0);
      expect(await answersOf(await launchServer(copy))).toMatchObject(answers);
    }
    const tooEarly = launch({ DATA_DIR });
    expect([await tooEarly.exited, tooEarly.output]).toEqual([
      1,
      expect.stringContaining("in use"),
    ]);
    expect(await old.stop()).toBe(0);

    const server = await launchServer({ DATA_DIR });
    expect(await answersOf(server)).toMatchObject(answers);
    const after = new Minesweeper(server.url, { token });
    const resumed = await after.openGame(paused.id);
    await resumed.resume();
    expect((await win(after, resumed)).state.status).toBe("won");
    expect((await after.daily()).id).toBe(daily.id);
    await after.signIn("zoë", PASSWORD);
    await after.renewToken();
    expect((await collect(after.myGames({ status: "won", pageSize: 2 }))).length).toBe(3);
    expect((await after.me()).stats).toMatchObject({
      expert: { won: 1 },
      intermediate: { won: 2 },
    });
    expect(
      hasCode(await after.signUp("ZOË", PASSWORD).catch((error) => error), "username_taken"),
    ).toBe(true);

    expect(await launch({ DATA_DIR }, ["admin", "rename", "Zoë", "Chloë"]).exited).toBe(0);
    expect(await collect(after.leaderboard(board))).toMatchObject([
      { username: "Chloë", replayId },
    ]);
    expect((await server.get("/me", bearer(token))).body.username).toBe("Chloë");

    await server.stop("SIGKILL");
    const refused = launchOld({ DATA_DIR });
    expect([await refused.exited, refused.output]).toEqual([
      1,
      expect.stringContaining("Cannot open the data folder"),
    ]);
    expect((await (await launchServer({ DATA_DIR })).get("/me", bearer(token))).body.username).toBe(
      "Chloë",
    );
  },
);
