import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { expectProblem, times } from "../support/http.ts";
import { launchServer, scratchFolder, start } from "../support/process.ts";
import { DATABASE } from "./stores.ts";

const LOG = `${DATABASE}-wal`;
const hasPrlimit = spawnSync("prlimit", ["--version"]).status === 0;

test.runIf(hasPrlimit)(
  "a full disk refuses moves and /health, serves reads, and loses nothing",
  async () => {
    const DATA_DIR = scratchFolder();
    const server = await launchServer({ DATA_DIR });
    const limitFiles = (bytes) =>
      execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
    const game = await server.newGame({ layout: ["*...."] });
    await game.post("flag", { x: 1, y: 0 });

    // The next write leaves half a record in the log.
    limitFiles(statSync(join(DATA_DIR, LOG)).size + 50);
    expectProblem(await game.post("flag", { x: 2, y: 0 }), 503, "unavailable");
    expect((await game.state()).version).toBe(2);
    await server.printed(/The store failed: .*minesweeper.sqlite: disk I\/O error/);
    expectProblem(await server.get("/health"), 503, "unavailable");

    limitFiles("unlimited");
    expect((await server.get("/health")).status).toBe(200);
    expect((await game.post("flag", { x: 3, y: 0 })).status).toBe(200);
    await server.stop("SIGKILL");
    expect(server.output).not.toContain(game.id);

    const { body } = await (await launchServer({ DATA_DIR })).get(game.path);
    expect(body.gameState.flagged).toEqual([1, 3]);
  },
);

test("the server lives on when nobody reads its output", async () => {
  const server = await launchServer({ DATA_DIR: scratchFolder() });
  server.closeOutput();
  for (let request = 0; request < 3; request++) await server.newGame({ preset: "beginner" });
  expect(await server.stop()).toBe(0);
});

describe.skipIf(process.platform === "win32")("a signal", () => {
  test("stops the server cleanly while players hang up on their moves", async () => {
    const DATA_DIR = scratchFolder();
    const server = await launchServer({ DATA_DIR });
    const game = await server.newGame({ preset: "expert" });
    const sockets = times(30, (x) => {
      const socket = connect(new URL(server.url).port, "127.0.0.1").on("error", () => {});
      onTestFinished(() => socket.destroy());
      const body = JSON.stringify({ x, y: 0 });
      socket.write(
        `POST ${game.path}/flag HTTP/1.1\r\nhost: a\r\ncontent-length: ${body.length}\r\n\r\n${body}`,
      );
      return socket;
    });
    await Promise.any(sockets.map((socket) => once(socket, "data")));
    for (const socket of sockets) socket.destroy();

    expect(await server.stop("SIGTERM")).toBe(0);
    expect(existsSync(join(DATA_DIR, LOG))).toBe(false);
  });

  /** A command whose stop never finishes. */
  async function stuck(milliseconds) {
    const program = `
      import { interrupted, limitStopping } from "./bin/command.ts";
      setInterval(() => {}, 1000);
      interrupted().then(() => { limitStopping(${milliseconds}); console.log("stopping"); });
      console.log("ready");`;
    const args = ["--import", "tsx", "--input-type=module", "--eval", program];
    const launched = start(process.execPath, args, {});
    await launched.printed(/ready/);
    launched.stop("SIGINT");
    await launched.printed(/stopping/);
    return launched;
  }

  test("that npm repeats is one signal, and a later one ends the process at once", async () => {
    const launched = await stuck(100_000);
    launched.stop("SIGINT");
    await sleep(300);
    expect(await launched.stop("SIGTERM")).toBe(143);
  });

  test("ends a stop that takes too long", async () => {
    const launched = await stuck(50);
    expect(await launched.exited).toBe(1);
    expect(launched.output).toContain("Stopped without waiting any longer.");
  });
});
