import { boardStats, parseLayout } from "@minesweeper/engine";
import { solve } from "@minesweeper/solver";
import { describe, expect, test } from "vitest";
import { autoplay } from "../packages/solver/src/guessing/autoplay.ts";
import { hasReferenceData, referenceData } from "./support/reference-data.ts";

describe.skipIf(!hasReferenceData)("reference data (needs REFERENCE_DATA)", () => {
  test("every position's probabilities match to 1e-6", () => {
    const positions = referenceData("positions.json");
    expect(positions.length).toBeGreaterThan(0);
    for (const { id, mines, rows, probabilities } of positions) {
      const solution = solve({ mines, rows });
      const expected = probabilities.flat();
      const errors = solution.probabilities
        .flat()
        .map((chance, cell) => Math.abs((chance ?? 0) - expected[cell]));
      expect(solution.exact, id).toBe(true);
      expect(errors.length, id).toBe(expected.length);
      expect(Math.max(...errors), id).toBeLessThan(1e-6);
    }
  });

  test("every board's 3BV, openings, islands and ZiNi match", () => {
    const boards = referenceData("zini.json");
    expect(boards.length).toBeGreaterThan(0);
    for (const { layout, ...expected } of boards) {
      const { minefield, ...size } = parseLayout(layout);
      expect(boardStats(size, minefield), layout.join("\n")).toEqual(expected);
    }
  });

  test("every no-guess board is won without a guess", () => {
    const boards = referenceData("boards.json").filter((board) => board.noGuess);
    expect(boards.length).toBeGreaterThan(0);
    for (const { id, rows, firstClick } of boards) {
      const { minefield, ...dimensions } = parseLayout(rows);
      expect(autoplay(dimensions, minefield, firstClick), id).toEqual({ won: true, guesses: [] });
    }
  });
});
