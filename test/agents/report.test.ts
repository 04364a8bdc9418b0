import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { times } from "../support/http.ts";
import { file, LEVEL, run } from "./support.ts";

const safe = { kind: "reveal", x: 2, y: 3, mineProbability: 0, safestProbability: 0 };
const needless = {
  ...safe,
  y: 2,
  mineProbability: 1,
  logic: "easy",
  reply: "<script>alert(1)</script>",
};
const guess = { ...safe, mineProbability: 0.5, safestProbability: 0.25 };
const won = { status: "won", progress: 1, moves: [guess, safe] };
const lost = {
  status: "lost",
  progress: 0.5,
  title: "<img src=x>",
  rows: ["000", "011", "01.", "01."],
  moves: [{ kind: null, x: null, y: null, invalid: true }, needless],
};

/** Of ten boards, it wins the first `wins`. */
function runWith(wins, level = LEVEL) {
  const lines = times(10, (board) =>
    JSON.stringify({ board, ...level, ...(board < wins ? won : lost) }),
  );
  return file("run.jsonl", `${lines.join("\r\n")}\r\n`);
}

test("a report counts each run, and pairs those on the same boards", async () => {
  const files = [runWith(8), runWith(5), runWith(5, { layout: ["*."] })];
  const { runs, pairs } = JSON.parse((await run("report", ...files, "--json")).out);
  const near = (...values) => values.map((value) => expect.closeTo(value, 3));
  expect(runs[0]).toMatchObject({
    boards: 10,
    won: 8,
    winRate: 0.8,
    interval: near(0.4902, 0.9433),
    meanProgress: 0.9,
    invalidMoves: 2,
    needlessRisks: 2,
    needlessRisksByLogic: { easy: 2, medium: 0, hard: 0 },
  });
  expect(pairs).toMatchObject([
    { second: files[1], boards: 10, difference: 0.3, interval: near(-0.0867, 0.5867) },
  ]);
  expect((await run("report", ...files)).out).toMatch(
    /49\.0% to 94\.3%.*10\.0% \(2 of 20\).*\+30\.0 points/s,
  );
});

test("the page shows each fatal move, fetches nothing, and keeps a model's text as text", async () => {
  const page = file("report.html");
  await run("report", runWith(8), "--html", page);
  const html = readFileSync(page, "utf8");
  expect(html.split("y=2 0 1 <mark>.</mark>\ny=3 0 1 <ins>.</ins>")).toHaveLength(3);
  expect(html).toContain("&#60;script&#62;alert(1)");
  expect(html).not.toMatch(/<script|<img|<link|https?:/);
});

test.each([
  ["", "holds no finished board"],
  ["hello\n", "line 1 is not JSON"],
  [
    '{"board": 0, "status": "drawn", "progress": 1, "moves": []}\n',
    "line 1: status must be one of won, lost",
  ],
  ['{"format": 2, "settings": {}}\n', "a newer release"],
  ['{"format": 1, "settings": {}}\n'.repeat(2), "line 2 begins a second run"],
])("the file %j is refused with its cause", async (content, cause) => {
  expect(await run("report", file("run.jsonl", content))).toMatchObject({
    code: 1,
    err: expect.stringContaining(cause),
  });
});

test("--html never writes over a run", async () => {
  expect((await run("report", "--html", runWith(1), runWith(2))).err).toContain("would write over");
});
