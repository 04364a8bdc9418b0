import {
  boardStats,
  gameFromLayout,
  isOver,
  layoutOf,
  MOVE_KINDS,
  neighbours,
  play,
  pointOf,
  rowsOf,
  seededRandom,
  viewOf,
} from "@minesweeper/engine";
import { expect, test } from "vitest";
import { analyse, analyseMove } from "../index.ts";
import { allArrangements, randomMinefield, shareWithMine } from "../testing/oracle.ts";

const [reveal, flag, chord] = ["reveal", "flag", "chord"].map((kind) => (x, y) => ({ kind, x, y }));

/** Plays at random to the end, and works out each move's figures by brute force. */
function randomGame(random) {
  const dimensions = { width: 4, height: 4, mines: 2 + random(3) };
  const minefield = randomMinefield(dimensions, random);
  const layout = layoutOf(dimensions, minefield);
  const moves = [];
  const expected = [];
  const positions = [];
  let avoidable = false;
  const gameConfig = { firstClick: "unprotected", lives: random(2) ? 1 : 2 + random(2) };
  const patience = random(8) ? Infinity : random(6);
  let game = gameFromLayout(layout, 0, { lives: gameConfig.lives });
  while (!isOver(game) && moves.length < patience) {
    const id = random(16);
    const kind = random(2) ? "chord" : MOVE_KINDS[random(4)];
    // Mostly dodge the mines, so that games get long enough for chords.
    if (kind === "reveal" && minefield[id] && random(4)) continue;
    const played = play(game, [{ kind, ...pointOf(dimensions, id) }], 0);
    if (played.logged.length === 0) continue;

    if (kind === "reveal" || kind === "chord") {
      const rows = rowsOf(viewOf(game, 0));
      const cells = rows.join("");
      const hit = [...minefield.keys()].filter((at) => cells[at] === "X");
      const arrangements = allArrangements({ mines: dimensions.mines, rows }).filter((laid) =>
        hit.every((at) => laid.includes(at)),
      );
      const covered = [...minefield.keys()].filter((at) => /\D/.test(cells[at]));
      const safest = Math.min(...covered.map((at) => shareWithMine(arrangements, [at])));
      const stakes =
        kind === "reveal"
          ? [id]
          : neighbours(dimensions, id).filter((near) => /[.?]/.test(cells[near]));
      positions.push({ mines: dimensions.mines, rows });
      expected.push({
        index: moves.length,
        mineProbability: expect.closeTo(shareWithMine(arrangements, stakes), 10),
        safestProbability: expect.closeTo(safest, 10),
        safeCellExisted: safest === 0,
      });
      avoidable = expected.at(-1).safeCellExisted || shareWithMine(arrangements, stakes) === 1;
    }
    moves.push(...played.logged);
    game = played.game;
  }
  const lost = avoidable ? "mistake" : "forced_guess";
  const verdict = { won: "won", lost }[game.status] ?? "resigned";
  const replay = { layout, moves, gameConfig, resigned: !isOver(game) };
  return { replay, expected, positions, verdict, board: boardStats(dimensions, minefield) };
}

test("every reveal and chord of a random game, also past a lost life, matches brute force", () => {
  const random = seededRandom("analysis");
  const seen = new Set();
  for (let round = 0; round < 150; round++) {
    const { replay, expected, verdict, board } = randomGame(random);
    expect(analyse(replay)).toEqual({
      moves: expected,
      verdict,
      omitted: [],
      exact: true,
      board,
    });
    seen.add(replay.resigned ? verdict : `${verdict} by ${replay.moves.at(-1).kind}`);
  }
  expect(seen.size).toBe(7);
});

test("a move on a position has the risk that brute force gives it", () => {
  const random = seededRandom("one move");
  for (let round = 0; round < 60; round++) {
    const { replay, expected, positions } = randomGame(random);
    for (const [turn, { index, ...risk }] of expected.entries()) {
      expect(analyseMove(positions[turn], replay.moves[index])).toMatchObject(risk);
    }
  }
});

test("a chord risks all of its cells at once, not only the one that explodes", () => {
  const risk = {
    mineProbability: expect.closeTo(27 / 28, 10),
    safestProbability: expect.closeTo(1 / 7, 10),
    safeCellExisted: false,
  };
  const rows = [".F..", "F2..", "....", "...."];
  expect(analyseMove({ mines: 3, rows }, chord(1, 1))).toEqual({
    ...risk,
    exact: true,
    verdict: "forced_guess",
  });
  const layout = ["*.*.", "....", "....", "...*"];
  const moves = [reveal(1, 1), flag(1, 0), flag(0, 1), chord(1, 1)];
  expect(analyse({ layout, moves }).moves.at(-1)).toEqual({ index: 3, ...risk });
});

test.each([
  [["F1.."], reveal(0, 0), "opens no cell"],
  [[".1.."], reveal(1, 0), "opens no cell"],
  [[".1.."], chord(1, 0), "opens no cell"],
  [[".1.."], flag(0, 0), "opens no cell"],
  [[".1.."], reveal(4, 0), "x must be from 0 to 3"],
  [[".3.."], reveal(0, 0), "No arrangement"],
])("on %j, the move %j has no risk to tell", (rows, move, cause) => {
  expect(() => analyseMove({ mines: 1, rows }, move)).toThrow(cause);
});

test("a protected first reveal has no risk, even after a flag", () => {
  const game = { layout: ["*..."], moves: [flag(0, 0), reveal(3, 0)] };
  expect(analyse(game).moves).toEqual([
    {
      index: 1,
      mineProbability: expect.closeTo(0.25),
      safestProbability: expect.closeTo(0.25),
      safeCellExisted: false,
    },
  ]);
  expect(analyse({ ...game, firstClick: "safe" }).moves).toEqual([
    { index: 1, mineProbability: 0, safestProbability: 0, safeCellExisted: true },
  ]);
});

test.each([
  [{ firstClick: "opening" }, 0],
  [{ firstClick: "safe" }, 0],
  [{ firstClick: "unprotected", start: { x: 3, y: 0 } }, 0],
  [{ firstClick: "unprotected" }, 0.25],
])("a replay's first reveal under %j has the risk %d", (gameConfig, risk) => {
  const [first] = analyse({ gameConfig, layout: ["*..."], moves: [reveal(3, 0)] }).moves;
  expect(first.mineProbability).toBeCloseTo(risk);
});

test.each([
  ["a reveal", ["..*.*."], [reveal(0, 0), reveal(2, 0)]],
  [
    "a chord",
    ["..*..", "..*.*"],
    [reveal(0, 0), reveal(3, 0), flag(4, 0), flag(3, 1), flag(2, 0), chord(3, 0)],
  ],
])("with no safe cell, a certain mine is still a mistake: %s", (_, layout, moves) => {
  const analysis = analyse({ layout, moves });
  expect(analysis.moves.at(-1)).toMatchObject({ mineProbability: 1, safeCellExisted: false });
  expect(analysis.verdict).toBe("mistake");
});

test("a long game accounts for every move, and keeps the fatal one", () => {
  const dimensions = { width: 256, height: 256, mines: 26_000 };
  const minefield = randomMinefield(dimensions, seededRandom("long"));
  const layout = layoutOf(dimensions, minefield);
  const safe = [...minefield.keys()].filter((id) => !minefield[id]);
  const ids = [...safe.slice(0, -300), minefield.indexOf(1, 1000)];
  const { logged } = play(
    gameFromLayout(layout, 0),
    ids.map((id) => ({ kind: "reveal", ...pointOf(dimensions, id) })),
    0,
  );

  const analysis = analyse({ layout, moves: logged });
  const omitted = analysis.omitted.flatMap(({ from, to }) =>
    Array.from({ length: to - from + 1 }, (_, i) => from + i),
  );
  const indexes = [...analysis.moves.map(({ index }) => index), ...omitted];
  expect(omitted.length).toBeGreaterThan(0);
  expect(indexes.sort((a, b) => a - b).join()).toBe([...logged.keys()].join());
  expect(analysis.moves.at(-1)).toMatchObject({ index: logged.length - 1, mineProbability: 1 });
  expect(JSON.stringify(analysis).length).toBeLessThan(2_500_000);
});

test.each([
  [[reveal(1, 0)], "do not end the game"],
  [[reveal(1, 0), reveal(1, 0), reveal(0, 0)], "include one that changes nothing"],
])("moves that are no finished game's log are refused: %#", (moves, fault) => {
  expect(() => analyse({ layout: ["*..*"], moves })).toThrow(fault);
});
