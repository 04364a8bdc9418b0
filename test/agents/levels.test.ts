import { expect, test } from "vitest";
import { bearer, newAccount } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { boardsOf, file, LEVEL, run } from "./support.ts";

const server = useServer();

test("an agent plays the levels that a server lists for their organiser", async () => {
  const organiser = server.with(bearer((await newAccount(server)).token));
  const levels = [
    { ...LEVEL, title: "First" },
    { layout: ["...*"], start: { x: 0, y: 0 } },
  ];
  const { challengeId } = (await organiser.post("/challenge", { levels })).body;
  const { text } = await organiser.get(`/challenge/${challengeId}/boards`);
  const out = file("run.jsonl");
  await run("eval", "--agent", "solver", "--levels", file("boards.json", text), "--out", out);
  expect(boardsOf(out)).toMatchObject(levels.map((level) => ({ ...level, status: "won" })));
});
