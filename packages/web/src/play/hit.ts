// Judges a move that has cost a spare life, by the position that the player had before their eyes.

import type { Rows } from "@minesweeper/board/cells";
import { percent } from "@minesweeper/board/strings";
import type { Position } from "@minesweeper/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { report } from "../notices.ts";
import { solve } from "../worker/ask.ts";
import { type Hint, hintFor } from "./hint.ts";
import type { Round } from "./round.ts";

export interface Hit {
  readonly verdict: string;
  readonly why: string;
  /** The cell that was provably safe, if there was one. */
  readonly safeCell?: Hint;
}

interface Seen {
  readonly round: Round;
  readonly rows: Rows;
}

/** The judgement of the last hit, until another cell opens. */
export function useHit(round: Round, position: string): Hit | undefined {
  const [judged, setJudged] = useState<{ readonly position: string; readonly hit: Hit }>();
  const seen = useRef<Seen>(null);
  const { status, rows, unrankedReason } = round.state.value;

  useEffect(() => {
    if (status === "paused") return;
    const before = seen.current?.round === round ? seen.current.rows : rows;
    seen.current = { round, rows };
    // A game against others can have lives too, and there the reason would be a forbidden hint.
    if (status !== "playing" || unrankedReason !== "practice") return;
    const cells = before.join("");
    const hits = [...rows.join("").matchAll(/X/g)].flatMap(({ index }) =>
      cells[index] === "X" ? [] : index,
    );
    if (hits.length === 0) return;
    judge({ mines: round.config.mines, rows: before }, hits).then(
      (hit) => setJudged({ position, hit }),
      report,
    );
  }, [round, rows]);

  return judged?.position === position ? judged.hit : undefined;
}

async function judge(before: Position, hits: readonly number[]): Promise<Hit> {
  const { probabilities, exact } = await solve(before);
  const chances = probabilities.flat();
  const risk = Math.max(...hits.map((id) => chances[id] ?? 0));
  const least = chances.reduce((a: number, b) => Math.min(a, b ?? 1), 1);
  const about = exact ? "" : "about ";
  const why =
    risk === 1
      ? "That cell was provably a mine"
      : `That cell had a risk of ${about}${percent(risk)}%`;

  if (least === 0) {
    const safeCell = await hintFor(before);
    return { verdict: "A mistake.", why: `${why}, and another was provably safe:`, safeCell };
  }
  const safest =
    percent(least) < percent(risk) ? ` The safest had ${about}${percent(least)}%.` : "";
  return risk === 1
    ? { verdict: "A mistake.", why: `${why}.${safest}` }
    : { verdict: "Bad luck.", why: `${why}, and no cell was provably safe.${safest}` };
}
