import { Minesweeper } from "@minesweeper/client";
import { localGame } from "@minesweeper/client/local";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { peek } from "../support/players.ts";
import { useServer } from "../support/server.ts";

const server = useServer();
/** The command's own start-up, which loads the whole server, is left to the tests of the package. */
const START =
  'import("@minesweeper/agents").then((agents) => agents.runCommand("mcp", process.argv.slice(1), "1"))';

async function connect(flags, env = {}) {
  const client = new Client({ name: "test", version: "1" });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  const args = ["--import", "tsx", "--eval", START, "--", ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  onTestFinished(async () => {
    await client.close();
    expect(faults).toEqual([]);
  });
  const { tools } = await client.listTools();
  async function call(name, given) {
    const { content, structuredContent, isError } = await client.callTool({
      name,
      arguments: given,
    });
    return { ...structuredContent, [isError ? "error" : "text"]: content[0].text };
  }
  return { call, tools };
}

test("a model plays local games, and is told why a move does nothing", async () => {
  const { call, tools } = await connect(["--seed", "s", "--hints"]);
  expect(tools.map(({ name }) => name).join()).toBe("new_game,reveal,flag,unmark,chord,show,hint");
  expect(tools[1].inputSchema).toMatchObject({
    properties: { x: { type: "integer" } },
    required: ["x", "y"],
  });
  expect((await call("show")).error).toContain("Call new_game");
  expect((await call("new_game", { seed: "mine" })).error).toContain('"seed" is not a known field');
  expect((await call("new_game", { layout: ["*."] })).error).toContain(
    '"layout" is not a known field',
  );
  expect((await call("new_game", { width: 5 })).error).toContain("Missing: height, mines");

  const same = localGame({ preset: "beginner", seed: "s", noGuess: true });
  const [, first] = await Promise.all([
    call("new_game", { noGuess: true }),
    call("reveal", { x: 4, y: "4" }),
  ]);
  const { rows } = await same.reveal(4, 4);
  expect(first).toMatchObject({ status: "playing", rows, minesLeft: 10 });
  expect(first.text).toContain(` x= 0 1 2 3 4 5 6 7 8\ny=0 ${[...rows[0]].join(" ")}`);
  expect((await call("reveal", { x: 4, y: 4 })).error).toContain("already revealed");
  expect((await call("chord", { x: 4, y: 4 })).error).toContain("no covered neighbour");
  expect((await call("flag", { x: 9, y: 0 })).error).toContain("x is 0 to 8");

  let state = first;
  while (state.status === "playing") {
    const [, x, y] = /Reveal x (\d), y (\d)/.exec((await call("hint")).text);
    state = await call("reveal", { x, y });
  }
  expect(state.status).toBe("won");
  expect((await call("flag", { x: 0, y: 0 })).error).toContain("The game is over");
  await call("new_game", { noGuess: true });
  expect((await call("reveal", { x: 4, y: 4 })).rows).not.toEqual(rows);
});

test("it plays on a server as a guest, with no hint unless that is asked for", async () => {
  const { call, tools } = await connect(["--url", server.url]);
  expect(tools.map(({ name }) => name)).not.toContain("hint");
  await call("new_game", { preset: "expert", label: "by a model" });
  expect((await call("flag", { x: 0, y: 0 })).minesLeft).toBe(98);
  expect((await call("flag", { x: 0, y: 0 })).error).toContain("already has that mark");
  expect(await server.items()).toContainEqual(
    expect.objectContaining({ label: "by a model", guest: true }),
  );
});

test("it plays a challenge's boards in order, as the token's player", async () => {
  const player = new Minesweeper(server.url);
  const { token } = await player.playAsGuest();
  const challenge = await player.createChallenge({ preset: "expert", boards: 2 });
  const { call } = await connect(["--url", server.url, "--challenge", challenge.id], {
    MINESWEEPER_TOKEN: token,
  });
  expect((await call("new_game", { preset: "beginner" })).error).toContain("no arguments");
  for (const board of [0, 1]) {
    await call("new_game");
    const { text, error } = await call("new_game");
    expect(text ?? error).toContain(`This is board ${board} of`);
    const [, x, y] = /Reveal x (\d+), y (\d+) first/.exec(text);
    await call("reveal", { x, y });
    const [mine] = (await peek((await challenge.play(board)).id)).mines;
    const { status, rows } = await call("reveal", { x: mine.x, y: mine.y });
    expect([status, rows.join("").includes("*")]).toEqual(["lost", false]);
  }
  expect((await call("new_game")).error).toContain("finished every board");
});
