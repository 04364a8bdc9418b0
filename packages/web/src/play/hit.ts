// Judges a move that has cost a spare life, by the position that the player had before their eyes.

import { PRESSED, type Rows, symbolAt } from "@minesweeper/board/cells";
import { foresee } from "@minesweeper/board/moves";
import { percent } from "@minesweeper/board/strings";
import type { Position } from "@minesweeper/client";
import { type Move, pointOf } from "@minesweeper/engine";
import { useEffect, useRef, useState } from "preact/hooks";
import { report } from "../notices.ts";
import { ask } from "../worker/ask.ts";
import { type Hint, hintFor } from "./hint.ts";
import type { ShownGame } from "./shown-game.ts";

export interface Hit {
  readonly verdict: string;
  readonly why: string;
  /** The cell that was provably safe, if there was one. */
  readonly safeCell?: Hint;
}

interface Seen {
  readonly shown: ShownGame;
  readonly rows: Rows;
}

/** The judgement of the last hit, until another cell opens. */
export function useHit(shown: ShownGame, position: string): Hit | undefined {
  const [judged, setJudged] = useState<{ readonly position: string; readonly hit: Hit }>();
  const seen = useRef<Seen>(null);
  const { status, rows } = shown.state.value;

  useEffect(() => {
    if (status === "paused") return;
    const before = seen.current?.shown === shown ? seen.current.rows : rows;
    seen.current = { shown, rows };
    // A game against others can have lives too, and there the reason would be a forbidden hint.
    if (status !== "playing" || shown.game.value?.kind !== "solo") return;
    const cells = before.join("");
    const hit = [...rows.join("").matchAll(/X/g)].find(({ index }) => cells[index] !== "X");
    if (!hit) return;
    const cell = pointOf(shown.config, hit.index);
    // A chord opens several cells, so its risk is not that of the one that was a mine.
    const { move, rows: chorded } = shown.lastChord ?? {};
    const wasChord =
      move &&
      chorded &&
      symbolAt(chorded, cell) !== PRESSED &&
      symbolAt(foresee(chorded, move), cell) === PRESSED;
    judge(
      {
        mines: shown.config.mines,
        rows: wasChord ? chorded.map((row) => row.replaceAll(PRESSED, ".")) : before,
      },
      wasChord ? move : { kind: "reveal", ...cell },
    ).then((hit) => setJudged({ position, hit }), report);
  }, [shown, rows]);

  return judged?.position === position ? judged.hit : undefined;
}

async function judge(before: Position, move: Move): Promise<Hit> {
  const risk = await ask("analyseMove", [before, move]);
  const { mineProbability: taken, safestProbability: least } = risk;
  const verdict = risk.verdict === "mistake" ? "A mistake." : "Bad luck.";
  const about = risk.exact ? "" : "about ";
  const what = move.kind === "chord" ? "That chord" : "That cell";
  const certain = move.kind === "chord" ? "was sure to hit" : "was provably a mine";
  const why = `${what} ${taken === 1 ? certain : `had a risk of ${about}${percent(taken)}%`}`;

  if (risk.safeCellExisted) {
    return {
      verdict,
      why: `${why}, and another was provably safe:`,
      safeCell: await hintFor(before),
    };
  }
  const safest =
    percent(least) < percent(taken) ? ` The safest had ${about}${percent(least)}%.` : "";
  return {
    verdict,
    why: `${why}${taken === 1 ? "" : ", and no cell was provably safe"}.${safest}`,
  };
}
