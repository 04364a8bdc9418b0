import { gameFromLayout, isOver, play, seededRandom } from "@minesweeper/engine";
import { describe, expect, test } from "vitest";
import { isReplay, readBoard, readReplay } from "./index.ts";
import { attempt, randomLayout } from "./testing/samples.ts";
import { evf, REPLAY_FORMATS, rawvf, rmv } from "./testing/writers.ts";

const FUZZ_ROUNDS = import.meta.env.MODE === "long" ? 30_000 : 200;
const layout = [".*..", "...*", "...."];

/** From a script such as "lc lr 0,0; rc rr 1,0", with 100 ms between its steps. */
const eventsOf = (script) =>
  script.split("; ").flatMap((step, index) => {
    const actions = step.split(" ");
    const cell = actions.pop().split(",").map(Number);
    return actions.map((action) => [index * 100, action, ...cell]);
  });
const told = ({ moves }) => moves.map(({ kind, x, y }) => `${kind} ${x},${y}`).join("; ");
const read = (content, name) => readReplay(Buffer.from(content), name);

const WIN = eventsOf(
  "lc 2,0; lr 0,2; mv 9,9; rc 1,0; lc lr rr 1,1; lc lr 0,0; lc rc rr lr 0,2; lc lr 3,0; lc lr 3,2",
);

/** The rules of an import. */
function expectValid(replay) {
  const { moves, resigned = false } = replay;
  const { game, applied } = play(gameFromLayout(replay.layout, 0), moves, 0);
  const isInOrder = moves.every(
    ({ atMs }, index) => Number.isSafeInteger(atMs) && atMs >= (moves[index - 1]?.atMs ?? 0),
  );
  expect([applied, isOver(game), isInOrder]).toEqual([moves.length, !resigned, true]);
}

describe.each(REPLAY_FORMATS)("$format", ({ format, name, write }) => {
  const played = (game) => read(write({ layout, ...game }), name);

  test("gives a move for each click, timed from the first reveal, and nothing of the player", () => {
    const hasDate = !/MVF 0\.(7.|96)/.test(format);
    expect(played({ events: WIN, won: true })).toEqual({
      layout,
      moves: [
        { kind: "reveal", x: 0, y: 2, atMs: 0 },
        { kind: "flag", x: 1, y: 0, atMs: 200 },
        { kind: "chord", x: 1, y: 1, atMs: 300 },
        { kind: "reveal", x: 0, y: 0, atMs: 400 },
        { kind: "chord", x: 0, y: 2, atMs: 500 },
        { kind: "reveal", x: 3, y: 0, atMs: 600 },
        { kind: "reveal", x: 3, y: 2, atMs: 700 },
      ],
      playedAt: hasDate ? new Date(2020, 1, 3, 4, 5, 6).toISOString() : undefined,
    });
  });

  test("ends at a mine, and is resigned if it stops sooner", () => {
    const lost = played({ events: eventsOf("lc lr 0,0; lc lr 1,0; lc lr 2,0") });
    expect([told(lost), lost.resigned]).toEqual(["reveal 0,0; reveal 1,0", undefined]);
    expect(played({ events: eventsOf("lc lr 0,0") }).resigned).toBe(true);
  });

  test("has no move for a click off the board", () => {
    const events = eventsOf("lc lr 0,0; lc lr -1,0; rc rr 0,-1; lc rc lr rr 4,0; mc mr 0,3");
    expect(told(played({ events }))).toBe("reveal 0,0");
  });

  test("has question marks if they were switched on", () => {
    const events = eventsOf("lc lr 0,0; rc rr 1,0; rc rr 1,0; rc rr 1,0");
    const kinds = (marks) => played({ events, marks }).moves.map(({ kind }) => kind);
    expect(kinds(false)).toEqual(["reveal", "flag", "unmark", "flag"]);
    if (format.startsWith("EVF")) return;
    expect(kinds(true)).toEqual(["reveal", "flag", "question", "unmark"]);
  });

  test("keeps the times of a game of ten minutes", () => {
    const times = [0, 200_010, 400_020, 600_030];
    const events = times.flatMap((ms) => ["lc", "lr"].map((action) => [ms, action, 0, 0]));
    expect(played({ events }).moves.map(({ atMs }) => atMs)).toEqual(times);
  });

  test("cut short at any byte, is refused or has lost nothing of the game", () => {
    const bytes = Buffer.from(write({ layout, events: WIN }));
    const whole = readReplay(bytes, name);
    for (let length = 0; length < bytes.length; length++) {
      const replay = attempt(readReplay, bytes.subarray(0, length), name);
      // Text cannot show a cut among the events of its last moment.
      if (format === "RAWVF" && replay?.moves.length === whole.moves.length - 1) continue;
      if (replay) expect(replay, `${length} bytes`).toEqual(whole);
    }
  });

  test("with bytes changed, added or lost, is refused or can be imported", {
    timeout: 600_000,
  }, () => {
    const random = seededRandom(format);
    let accepted = 0;
    for (let round = 0; round < FUZZ_ROUNDS; round++) {
      const events = Array.from({ length: 30 }, (_, index) => [
        index * 70,
        ["lc", "lr", "rc", "rr", "mc", "mr", "mv"][random(7)],
        random(6) - 1,
        random(6) - 1,
      ]);
      const game = { layout: randomLayout(random, 6), events, marks: random(2) === 0 };
      const bytes = [...Buffer.from(write(game))];
      for (let left = random(4); left > 0; left--) {
        const byte = [0, 255, random(256), bytes[random(bytes.length)]][random(4)];
        bytes.splice(random(bytes.length), random(5) ? 1 : random(9), ...(random(9) ? [byte] : []));
      }
      const replay = attempt(readReplay, Buffer.from(bytes), name);
      if (!replay) continue;
      accepted++;
      expectValid(replay);
    }
    expect(accepted).toBeGreaterThan(FUZZ_ROUNDS / 10);
  });
});

test.each([
  ["a drag reveals where it ends", "lc 0,0; lr 2,0", "reveal 2,0"],
  ["a flag is set where the press is", "rc 1,0; rr 2,0", "flag 1,0"],
  ["a recording may begin with a release", "lr 0,0; lr 2,0", "reveal 0,0"],
  ["left and then right is one chord", "lc rc lr rr 0,0", "chord 0,0"],
  ["a chord's last release opens nothing", "lc rc rr 0,0; lr 2,0", "chord 0,0"],
  ["right and then left on a number is one chord", "lr rc lc lr rr 0,0", "reveal 0,0; chord 0,0"],
  ["a right click on a number counts", "lr rc rr 0,0", "reveal 0,0; flag 0,0"],
  [
    "a held button chords again",
    "rc 1,0; lc lr 0,0; lc lr rr 0,1",
    "flag 1,0; chord 0,0; chord 0,1",
  ],
  ["the middle button chords", "mc mr 0,0", "chord 0,0"],
  ["Shift chords", "sc lr 0,0; lc lr 0,0", "chord 0,0; reveal 0,0"],
  ["marks can be switched on", "rc rr mt rc rr 1,0", "flag 1,0; question 1,0"],
  ["a flag guards its mine", "rc rr lc lr 1,0; lc lr 0,0", "flag 1,0; reveal 1,0; reveal 0,0"],
])("%s", (_, script, moves) => {
  expect(told(read(rawvf({ layout, events: eventsOf(script) })))).toBe(moves);
});

test("the clock starts at the first reveal that opens a cell, and never runs backwards", () => {
  const clicks = [
    [-900, "rc rr", 1],
    [-500, "lc lr", 1],
    [300, "lc lr", 0],
    [800, "lc lr", 2],
    [700, "lc lr", 3],
  ];
  const events = clicks.flatMap(([ms, both, x]) => both.split(" ").map((it) => [ms, it, x, 0]));
  expect(read(rawvf({ layout, events })).moves.map(({ atMs }) => atMs)).toEqual([
    0, 0, 0, 500, 500,
  ]);
});

test.each([rmv(1), rmv(2), evf(3), evf(4)])(
  "flags from before a recording are moves: %#",
  (write) => {
    const game = { layout, earlyFlags: [[1, 0]], events: eventsOf("lr 0,0; mc mr 0,0") };
    expect(told(read(write(game), "a.evf"))).toBe("flag 1,0; reveal 0,0; chord 0,0");
  },
);

test("EVF's events that do not name their button or direction give the same game", () => {
  const game = { layout, events: WIN };
  const toggles = evf(3, 0, { lc: 10, lr: 10, rc: 11, rr: 11 });
  expect(read(toggles(game), "a.evf")).toEqual(read(evf(3)(game), "a.evf"));
  const events = eventsOf("lc lr 0,0; rc 1,0; mc lr rr 0,0; lc mc rr lr 2,0");
  expect(told(read(evf(3, 0, { mc: 9 })({ layout, events }), "a.evf"))).toBe(
    "reveal 0,0; flag 1,0; chord 0,0; chord 2,0",
  );
});

test.each([
  ["Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
  ["decimal commas", (text) => text.replace(/(\d)\.(\d)/g, "$1,$2")],
  ["capitals", (text) => text.toUpperCase()],
  ["no cells before the pixels", (text) => text.replace(/\d+ \d+ \(/g, "(")],
  ["larger cells", (text) => `SquareSize: 160\n${text.replace(/\((\d+) (\d+)/g, "($10 $20")}`],
])("RAWVF with %s gives the same game", (_, change) => {
  const text = rawvf({ layout, events: WIN });
  expect(read(change(text))).toEqual(read(text));
});

const repeated = (count, button) =>
  rawvf({ layout, events: eventsOf("lr 0,0") }) +
  `1 ${button}c (40 8)\n1 ${button}r (40 8)\n`.repeat(count);

test("past 5,000 clicks, those that changed nothing are only counted", () => {
  expect(read(repeated(4999, "l")).moves).toHaveLength(5000);
  const replay = read(repeated(5000, "l"));
  expect([told(replay), replay.wasted]).toEqual(["reveal 0,0; reveal 2,0", 4999]);
});

test.each([
  ["5001 moves, and a replay may have 5000", repeated(5000, "r")],
  ["over 80000 clicks", repeated(80_000, "l")],
  ["it holds a board, and no moves", layout.join("\n")],
  ["it holds a position, and no moves", "2x1x1\n1H"],
  ["no click on it", rawvf({ layout })],
  ['"2.5 lc (1" is not an event', `${rawvf({ layout })}2.5 lc (1`],
  ["its clicks do not win it", rawvf({ layout, events: WIN.slice(0, -1), won: true })],
  ["its clicks do not win it", rmv(2)({ layout, events: WIN.slice(0, -1), won: true })],
  ["its clicks do not win it", evf(4)({ layout, events: WIN.slice(0, -1), won: true })],
  ["recursive chords", evf(4)({ layout, events: WIN, mode: 11 })],
  ["unknown kind 50", evf(3, 0, { mv: 50 })({ layout, events: WIN })],
  ["A flag, at x 9 and y 0, is off", rmv(1)({ layout, earlyFlags: [[9, 0]] })],
])("a replay is refused with the cause: %s", (cause, content) => {
  expect(() => read(content, "a.evf")).toThrow(cause);
});

test("a replay that is cut after its board is still a replay, and still gives its board", () => {
  const cut = Buffer.from(evf(4)({ layout, events: WIN }).slice(0, -40));
  expect([isReplay(cut, "a.evf"), readBoard(cut, "a.evf")]).toEqual([true, { layout }]);
  expect(() => readReplay(cut, "a.evf")).toThrow("It is cut short");
  expect(isReplay(Buffer.from(rawvf({ layout }).split("Events")[0]))).toBe(false);
  expect(isReplay(Buffer.from(layout.join("\n")))).toBe(false);
});
