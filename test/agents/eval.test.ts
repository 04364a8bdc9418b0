import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { localGame } from "@minesweeper/client/local";
import { analyse } from "@minesweeper/solver";
import { describe, expect, test } from "vitest";
import { boardsOf, file, LEVEL, levels, linesOf, run } from "./support.ts";

const evaluate = (out, ...args) => run("eval", "--out", out, ...args);
const program = (source) => ["--command", `"${process.execPath}" "${file("bot.cjs", source)}"`];
/** A program that answers with these lines in turn, and writes down what it is told. */
const saying = (lines, log = file("log")) =>
  program(`const lines = ${JSON.stringify(lines)}; let turn = 0;
    require("readline").createInterface(process.stdin).on("line", (line) => {
      require("fs").appendFileSync(${JSON.stringify(log)}, line + "\\n");
      const said = lines[turn++ % lines.length];
      console.log(typeof said === "string" ? said : JSON.stringify(said));
    });`);

test("a seed gives the boards that it always has, which are those of a game with that seed", async () => {
  const out = file("run.jsonl");
  await evaluate(
    out,
    "--agent",
    "solver",
    "--boards",
    2,
    "--seed",
    "s",
    "--width",
    5,
    "--height",
    4,
    "--mines",
    3,
  );
  const boards = boardsOf(out);
  expect(boards.map(({ layout }) => layout.join("/"))).toEqual([
    "..**./...../*..../.....",
    "*..*./...../....*/.....",
  ]);
  const start = { x: 2, y: 2 };
  const game = localGame({
    width: 5,
    height: 4,
    mines: 3,
    seed: "s/1",
    moves: [{ kind: "reveal", ...start }],
  });
  expect(boards[1]).toMatchObject({ start, layout: game.toJSON().layout });
});

test.each(["random", "simple", "solver"])(
  "%s is scored as an analysis of its games has it",
  async (agent) => {
    const out = file("run.jsonl");
    await evaluate(
      out,
      "--agent",
      agent,
      "--boards",
      12,
      "--width",
      8,
      "--height",
      8,
      "--mines",
      14,
      "--lives",
      2,
    );
    for (const { layout, start, moves, status } of boardsOf(out)) {
      const gameConfig = { start, lives: 2 };
      const analysis = analyse({
        layout,
        gameConfig,
        moves: [{ kind: "reveal", ...start }, ...moves],
      });
      expect(analysis.verdict === "won").toBe(status === "won");
      expect(moves).toMatchObject(
        analysis.moves.slice(1).map(({ mineProbability, safestProbability }) => ({
          mineProbability: expect.closeTo(mineProbability, 9),
          safestProbability: expect.closeTo(safestProbability, 9),
        })),
      );
    }
  },
);

test.each([
  ["easy", 8, []],
  ["medium", undefined, ["medium"]],
  ["hard", undefined, ["hard", "medium"]],
])(
  "on %s boards, one number at a time fails only for want of more",
  async (difficulty, won, grades) => {
    const out = file("run.jsonl");
    await evaluate(out, "--agent", "simple", "--boards", 8, "--difficulty", difficulty);
    const boards = boardsOf(out);
    const needed = new Set(
      boards.flatMap(({ moves }) => moves.flatMap(({ logic }) => logic ?? [])),
    );
    expect([...needed].sort()).toEqual(grades);
    if (won) expect(boards.filter(({ status }) => status === "won")).toHaveLength(won);
  },
);

test("a run goes on from a file that was cut anywhere, and refuses other settings", async () => {
  const out = file("run.jsonl");
  const args = ["--agent", "random", "--boards", 4];
  await evaluate(out, ...args);
  const whole = readFileSync(out, "utf8");
  const second = whole.indexOf('{"board":2');
  for (const end of [second - 1, second, second + 30]) {
    writeFileSync(out, whole.slice(0, end));
    expect((await evaluate(out, ...args)).err).toContain("has 2 of the boards already");
    expect(readFileSync(out, "utf8")).toBe(whole);
  }
  const { code, err } = await evaluate(out, ...args, "--seed", "other");
  expect([code, readFileSync(out, "utf8")]).toEqual([1, whole]);
  expect(err).toContain('seed is "0" there, and "other" now');

  const notes = file("notes.txt", "my notes");
  expect([(await evaluate(notes, ...args)).code, readFileSync(notes, "utf8")]).toEqual([
    1,
    "my notes",
  ]);
});

test("levels come as a challenge's answer, its pages or a list, in any encoding", async () => {
  const entry = (board) => ({
    board,
    title: null,
    gameConfig: { start: LEVEL.start },
    layout: LEVEL.layout,
  });
  const forms = [
    levels({ boards: [entry(0), entry(1)], nextCursor: null }),
    levels([{ boards: [entry(0)], nextCursor: "a" }, { boards: [entry(1)] }]),
    [
      "--levels",
      file("list.json", Buffer.from(`\ufeff${JSON.stringify([LEVEL, LEVEL])}`, "utf16le")),
    ],
  ];
  for (const form of forms) {
    const out = file("run.jsonl");
    await evaluate(out, "--agent", "solver", ...form);
    const won = { ...LEVEL, status: "won", progress: 1, moves: [{ x: 2, y: 3 }] };
    expect(boardsOf(out)).toMatchObject([
      { board: 0, ...won },
      { board: 1, ...won },
    ]);
  }
});

test.each([
  [() => [], "Give one of --agent"],
  [() => ["--agent", "clever"], "--agent must be one of random, simple, solver"],
  [() => ["--model", "m"], "needs the --base-url"],
  [() => ["--agent", "solver", "--boards", "0"], "--boards must be an integer from 1"],
  [() => ["--agent", "solver", "--width", "5"], "Missing: height, mines"],
  [() => ["--agent", "solver", "--levels", "none.json"], "Cannot read none.json"],
  [
    () => ["--agent", "solver", "--preset", "expert", ...levels([LEVEL])],
    "--preset cannot go with --levels",
  ],
  [
    () => ["--agent", "solver", ...levels({ boards: [{ board: 0 }] })],
    "level 0 is not an object with a layout",
  ],
  [
    () => ["--agent", "solver", ...levels([LEVEL, { layout: ["*.", "."] }])],
    "level 1: layout[1] must have 2",
  ],
])("bad input %# is refused with its cause", async (args, cause) => {
  expect(await evaluate(file("run.jsonl"), ...args())).toMatchObject({
    code: 1,
    err: expect.stringContaining(cause),
  });
});

describe("a command", () => {
  test("is told why a move is invalid, and loses by three in a row", async () => {
    const [out, log] = [file("run.jsonl"), file("log")];
    const moves = [
      "thinking",
      { kind: "reveal", x: 0, y: 0 },
      { kind: "flag", x: 2, y: 3 },
      { kind: "reveal", x: 2, y: 3 },
      { kind: "reveal", x: 3, y: 0 },
      { kind: "chord", x: 1, y: 1 },
      { kind: "reveal", x: 2, y: 2 },
    ];
    const { code, err } = await evaluate(out, ...levels([LEVEL, LEVEL]), ...saying(moves, log));
    expect([code, err]).toEqual([0, expect.stringMatching(/no move.*\nthinking/)]);
    expect(linesOf(log)[0]).toEqual({ board: 0, mines: 1, rows: ["000", "011", "01.", "01."] });
    expect(linesOf(log).map(({ error }) => error)).toEqual([
      undefined,
      expect.stringContaining("not JSON"),
      "x 0, y 0 is already revealed.",
      undefined,
      "x 2, y 3 has a flag. Unmark it first.",
      expect.stringContaining("off the board"),
      undefined,
    ]);
    const [first, second] = boardsOf(out);
    expect(first).toMatchObject({ status: "lost", lostBy: "invalid_moves", progress: 10 / 11 });
    expect(first.moves[0]).toMatchObject({ kind: null, x: null, y: null, invalid: true });
    expect(second).toMatchObject({
      lostBy: "mine",
      moves: [{ mineProbability: 1, safestProbability: 0, logic: "easy" }],
    });
  });

  test("loses after three moves for each cell", async () => {
    const out = file("run.jsonl");
    const toggling = saying(["flag", "unmark"].map((kind) => ({ kind, x: 2, y: 2 })));
    await evaluate(out, ...levels([LEVEL]), ...toggling);
    expect(boardsOf(out)).toMatchObject([{ lostBy: "too_many_moves", moves: { length: 36 } }]);
  });

  test.each([
    ["crashes", 'throw new Error("my bug")', [], /exited with code 1.*my bug/s],
    ["hangs", "setInterval(() => {}, 1000)", ["--turn-seconds", 0.2], /no move within 0.2 s/],
    [
      "never ends its line",
      'process.stdout.write("x".repeat(2e6)); process.stdin.resume()',
      [],
      /without ending.*xxx/s,
    ],
  ])("that %s stops the run, and loses no board", async (_, source, flags, cause) => {
    const out = file("run.jsonl");
    const { code, err } = await evaluate(out, ...levels([LEVEL]), ...program(source), ...flags);
    expect([code, err, boardsOf(out)]).toEqual([1, expect.stringMatching(cause), []]);
  });

  test.skipIf(spawnSync("python3", ["--version"]).status !== 0)(
    "can be the manual's Python bot",
    async () => {
      const [out, bot] = [file("run.jsonl"), "packages/agents/examples/bot.py"];
      expect(readFileSync("docs/guides/agents.md", "utf8")).toContain(readFileSync(bot, "utf8"));
      await evaluate(out, ...levels([LEVEL, { layout: [".*"] }]), "--command", `python3 ${bot}`);
      expect(boardsOf(out).map(({ status, moves }) => [status, moves.length])).toEqual([
        ["lost", 1],
        ["won", 1],
      ]);
    },
  );
});
