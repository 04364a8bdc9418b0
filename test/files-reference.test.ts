import { gameFromLayout, play, RuleError, statsOf } from "@minesweeper/engine";
import { readBoard, readReplay } from "@minesweeper/files";
import { describe, expect, test } from "vitest";
import { hasReferenceData, referenceData, referenceFile } from "./support/reference-data.ts";

describe.skipIf(!hasReferenceData)("the files that other programs saved", () => {
  const files = hasReferenceData ? Object.entries(referenceData("files/expected.json")) : [];

  test("give their boards, and only AVF and EVF need a name for that", () => {
    expect(files).not.toEqual([]);
    for (const [name, { threeBV: _, ...expected }] of files) {
      const bytes = referenceFile(`files/${name}`);
      expect(readBoard(bytes, name), name).toEqual(expected);
      if (!/[ae]vf$/.test(name)) expect(readBoard(bytes), name).toEqual(expected);
    }
  });
});

describe.skipIf(!hasReferenceData)("the games that people played in other programs", () => {
  const games = hasReferenceData ? Object.entries(referenceData("files/games.json")) : [["", {}]];

  test.each(games)("%s plays to a win, in its time and with its clicks", (name, expected) => {
    const bytes = referenceFile(`files/${name}`);
    const { layout, moves, resigned } = readReplay(bytes, name);
    expect(readBoard(bytes, name)).toEqual({ layout: expected.layout ?? layout });

    const { game, applied } = play(gameFromLayout(layout, 0), moves, 0);
    expect([game.status, applied, resigned]).toEqual(["won", moves.length, undefined]);
    expect(Math.abs(moves.at(-1).atMs - expected.timeMs)).toBeLessThanOrEqual(30);
    const clicks = expected.left + expected.right + expected.double;
    expect(Math.abs(moves.length - clicks)).toBeLessThanOrEqual(2);
    expect(moves.some(({ kind }) => kind === "flag")).toBe(expected.flagsUsed);
    if (expected.threeBV) expect(statsOf(game, game.minefield).threeBV).toBe(expected.threeBV);
  });

  // RAWVF is left out, as a file that does not state its time cannot show a cut between two lines.
  test.each(games.filter(([name]) => !name.endsWith(".rawvf")))(
    "%s, cut short, is refused or has lost nothing of the game",
    (name) => {
      const bytes = referenceFile(`files/${name}`);
      const whole = readReplay(bytes, name);
      for (let lost = 1; lost < bytes.length; lost += lost < 200 ? 1 : 101) {
        let replay = whole;
        try {
          replay = readReplay(bytes.subarray(0, -lost), name);
        } catch (error) {
          expect(error).toBeInstanceOf(RuleError);
        }
        if (replay !== whole) expect(replay, `without ${lost} bytes`).toEqual(whole);
      }
    },
  );
});
