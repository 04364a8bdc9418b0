// One figure over a player's games: a point for each game that leads to its replay, and a line for the trend.
import {
  Chart,
  type ChartDataset,
  type ChartOptions,
  LinearScale,
  LineElement,
  PointElement,
  ScatterController,
  Tooltip,
} from "chart.js";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { theme } from "../preferences.ts";
import { go, links } from "../route.ts";
import { timeOf } from "../wording.ts";
import type { Row } from "./trends.ts";

Chart.register(LinearScale, LineElement, PointElement, ScatterController, Tooltip);

/** A point above this many times the trend's peak sits on the top edge, or it would flatten the rest. */
const HEADROOM = 2.5;
/** Past this many points, they are drawn small. */
const CROWD = 300;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export interface Measure {
  readonly title: string;
  /** Says what the points and the line are. */
  readonly key: string;
  readonly point?: "seconds" | "threeBVPerSecond";
  readonly line: "secondsTrend" | "speedTrend" | "winPercent";
  readonly max?: number;
  inWords(value: number): string;
}

interface Spot {
  readonly x: number;
  readonly y: number;
  readonly value: number;
  readonly row: Row;
}

interface PlotProps {
  readonly measure: Measure;
  readonly rows: readonly Row[];
}

export function Plot({ measure, rows }: PlotProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isDark, setDark] = useState(darkScheme.matches);
  useEffect(() => {
    const follow = (): void => setDark(darkScheme.matches);
    darkScheme.addEventListener("change", follow);
    return () => darkScheme.removeEventListener("change", follow);
  }, []);

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const top = measure.max ?? topOf(measure, rows);
    const chart = new Chart(element, {
      type: "scatter",
      data: { datasets: datasetsOf(measure, rows, top, element) },
      options: optionsOf(measure, rows, top, element),
    });
    return () => chart.destroy();
  }, [rows, isDark, theme.value]);

  const trend = rows.flatMap((row) => row[measure.line] ?? []);
  const course = `from ${measure.inWords(trend[0] ?? 0)} to ${measure.inWords(trend.at(-1) ?? 0)}`;
  return (
    <figure class="plot">
      <figcaption>
        <h3>{measure.title}</h3> <small class="quiet">{measure.key}</small>
      </figcaption>
      <div>
        <canvas ref={canvas} role="img" aria-label={`${measure.title}, ${course}`} />
      </div>
    </figure>
  );
}

function topOf({ point, line }: Measure, rows: readonly Row[]): number {
  const limit = HEADROOM * Math.max(...rows.map((row) => row[line] ?? 0));
  const values = rows.flatMap((row) => [row[line] ?? 0, (point && row[point]) ?? 0]);
  return 1.1 * Math.max(...values.filter((value) => value <= limit));
}

function datasetsOf(
  { point, line }: Measure,
  rows: readonly Row[],
  top: number,
  element: HTMLElement,
): ChartDataset<"scatter", Spot[]>[] {
  const spotsOf = (field: typeof point | typeof line): Spot[] =>
    rows.flatMap((row) => {
      const value = field && row[field];
      return value === undefined ? [] : { x: row.number, y: value, value, row };
    });
  const trend = spotsOf(line);
  const spots = spotsOf(point);
  const within = spots.filter(({ y }) => y <= top);
  const dots = {
    pointRadius: spots.length > CROWD ? 1.5 : 3.5,
    pointHitRadius: 8,
    pointHoverRadius: 6,
    pointBorderWidth: 0,
  };
  const own = colourOf(element, "--accent");
  return [
    {
      data: trend,
      showLine: true,
      borderColor: colourOf(element, "--ink"),
      backgroundColor: colourOf(element, "--ink"),
      borderWidth: 2,
      borderJoinStyle: "round",
      pointRadius: trend.length === 1 && !point ? 3.5 : 0,
      // Where there are points, a press beside the line should find one of them.
      pointHitRadius: point ? 0 : 8,
    },
    { ...dots, data: within.filter(({ row }) => !row.imported), backgroundColor: own },
    {
      ...dots,
      data: within.filter(({ row }) => row.imported),
      backgroundColor: colourOf(element, "--imported"),
      pointStyle: "rect",
    },
    {
      ...dots,
      data: spots.filter(({ y }) => y > top).map((spot) => ({ ...spot, y: top })),
      backgroundColor: own,
      pointStyle: "triangle",
      pointRadius: 5,
    },
  ];
}

function optionsOf(
  measure: Measure,
  rows: readonly Row[],
  top: number,
  element: HTMLElement,
): ChartOptions<"scatter"> {
  const grid = { color: colourOf(element, "--sunken") };
  const ticks = { color: colourOf(element, "--quiet"), maxTicksLimit: 7, includeBounds: false };
  return {
    animation: false,
    parsing: false,
    maintainAspectRatio: false,
    datasets: { scatter: { clip: false } },
    interaction: { mode: "nearest", intersect: true },
    scales: {
      x: {
        min: 0,
        max: rows.length + 1,
        grid,
        ticks: { ...ticks, precision: 0 },
      },
      y: { min: 0, max: top, grid, ticks },
    },
    plugins: {
      tooltip: {
        displayColors: false,
        filter: (_, index) => index === 0,
        callbacks: {
          title: ([item]) => (item ? timeOf((item.raw as Spot).row.createdAt) : ""),
          label: ({ raw }) => {
            const { row, value } = raw as Spot;
            return `Game ${row.number}: ${measure.inWords(value)}`;
          },
        },
      },
    },
    onHover(_, under) {
      element.style.cursor = under.length > 0 ? "pointer" : "";
    },
    onClick(_, [under], { data }) {
      const spot = under && (data.datasets[under.datasetIndex]?.data[under.index] as Spot);
      if (spot) go(links.review(spot.row.gameId));
    },
  };
}

/** A canvas knows neither `var()` nor `light-dark()`, so an element works the colour out. */
function colourOf(element: HTMLElement, name: string): string {
  element.style.color = `var(${name})`;
  return getComputedStyle(element).color;
}
