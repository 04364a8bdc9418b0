// The figures of a finished game, which Help explains.
import type { Stats } from "@minesweeper/client";
import type { VNode } from "preact";
import { seconds } from "../wording.ts";

interface FiguresProps {
  readonly stats: Stats;
  readonly elapsedMs: number;
  /** The board's, once it has been worked out. */
  readonly zini: number | undefined;
}

export function Figures({ stats, elapsedMs, zini }: FiguresProps): VNode {
  const { threeBV, solvedThreeBV, threeBVPerSecond, clicks, efficiency } = stats;
  const isCleared = solvedThreeBV === threeBV;
  return (
    <FigureList
      figures={{
        Time: seconds(elapsedMs),
        "3BV": isCleared ? threeBV : `${solvedThreeBV}/${threeBV}`,
        "3BV/s": threeBVPerSecond?.toFixed(2),
        Clicks: clicks,
        IOE: efficiency?.toFixed(2),
        ZiNi: zini,
        // ZiNi is for the whole board, so the clicks on a part of it do not compare.
        "Clicks/ZiNi": zini && isCleared ? (clicks / zini).toFixed(2) : undefined,
      }}
    />
  );
}

interface FigureListProps {
  readonly figures: Readonly<Record<string, string | number | undefined>>;
}

export function FigureList({ figures }: FigureListProps): VNode {
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}
