// The moves of a replay that could have hit a mine, as marks on its scrubber and in words.

import { percent } from "@minesweeper/board/strings";
import type { MoveAnalysis } from "@minesweeper/client";
import type { VNode } from "preact";
import { counted } from "../wording.ts";

interface RisksProps {
  readonly risks: readonly MoveAnalysis[];
}

/** A guess is a risk that could not be avoided. */
function kindOf({ safeCellExisted, mineProbability }: MoveAnalysis): "guess" | "needless" {
  return safeCellExisted || mineProbability === 1 ? "needless" : "guess";
}

export function RiskMarks({ risks, moves }: RisksProps & { readonly moves: number }): VNode {
  return (
    <div class="marks" aria-hidden="true">
      {risks.map((risk) => (
        <i
          key={risk.index}
          class={kindOf(risk)}
          style={{ left: `${((risk.index + 1) / moves) * 100}%` }}
        />
      ))}
    </div>
  );
}

/** It is the key to the marks, too. */
export function RiskCounts({ risks }: RisksProps): VNode {
  const guesses = risks.filter((risk) => kindOf(risk) === "guess").length;
  return (
    <p class="quiet">
      <i class="guess" /> {guesses} {guesses === 1 ? "guess" : "guesses"} <i class="needless" />{" "}
      {counted(risks.length - guesses, "needless risk")}
    </p>
  );
}

export function riskInWords(risk: MoveAnalysis): string {
  const { mineProbability, safestProbability, safeCellExisted } = risk;
  if (mineProbability === 0) return "safe";
  const taken = `a risk of ${percent(mineProbability)}%`;
  if (safeCellExisted) return `${taken} though a safe cell was provable`;
  const least = percent(safestProbability);
  const safest = least < percent(mineProbability) ? `. The safest had ${least}%` : "";
  return `${taken} when no cell was provably safe${safest}`;
}
