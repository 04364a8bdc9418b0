// How a player's results on each preset have gone over time.
import type { Analysis } from "@minesweeper/client";
import { PRESET_NAMES, type Preset } from "@minesweeper/engine";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../errors.ts";
import { FigureList } from "../play/figures.tsx";
import { catchUp, judge, readingFor } from "../progress/fetching.ts";
import { type GameResult, history } from "../progress/history.ts";
import { type Measure, Plot } from "../progress/plot.tsx";
import { RATE_GAMES, type Row, TREND_WINS, withTrends } from "../progress/trends.ts";
import { links } from "../route.ts";
import { session } from "../server.ts";
import { stored, storedInTab } from "../stored.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/checkbox.tsx";
import { Complaint } from "../ui/form.tsx";
import { Table } from "../ui/table.tsx";
import { counted, PRESET_TITLES, seconds, timeOf } from "../wording.ts";

/** As many analyses as a deployed server gives at once by default. */
const LATEST_LOSSES = 10;
const TABLE_ROWS = 50;
const NO_RESULTS: readonly GameResult[] = [];

const WINS_KEY = `Each win, and the median of the last ${TREND_WINS}.`;
const TIME: Measure = {
  title: "Time",
  key: WINS_KEY,
  point: "seconds",
  line: "secondsTrend",
  inWords: (value) => seconds(value * 1000),
};
const SPEED: Measure = {
  title: "3BV/s",
  key: WINS_KEY,
  point: "threeBVPerSecond",
  line: "speedTrend",
  inWords: (value) => value.toFixed(2),
};
const WIN_RATE: Measure = {
  title: "Win rate",
  key: `In percent, over the last ${RATE_GAMES} games.`,
  line: "winPercent",
  max: 100,
  inWords: (value) => `${Math.round(value)}%`,
};

const VERDICTS: Readonly<Partial<Record<Analysis["verdict"], string>>> = {
  mistake: "A mistake",
  forced_guess: "Bad luck",
  resigned: "Resigned",
};

/** Kept, so that Back from a replay finds the same plots. */
const chosenPreset = storedInTab<Preset | null>("progressPreset", null);
const showsImported = stored("showsImported", true);

export function ProgressPage(): VNode {
  const playerId = session.value?.playerId;
  const [complaint, setComplaint] = useState("");
  const [hasBegun, setBegun] = useState(false);
  useEffect(() => {
    if (playerId) catchUp(playerId).catch((error) => setComplaint(messageOf(error)));
    setBegun(true);
  }, [playerId]);

  const held = history.value;
  const results = held && held.playerId === playerId ? held.results : NO_RESULTS;
  const isReading = !hasBegun || (!!playerId && readingFor.value === playerId);
  const preset = chosenPreset.value ?? results.at(-1)?.preset ?? "beginner";
  const shown = results.filter(
    (result) => result.preset === preset && (showsImported.value || !result.imported),
  );
  // A verdict that arrives changes no plot.
  const rows = useMemo(() => withTrends(shown), [shown.map(({ gameId }) => gameId).join()]);

  return (
    <section class="card">
      <div class="filters">
        <h2>Progress</h2>
        <p class="quiet" role="status">
          {isReading && "Loading your games…"}
        </p>
      </div>
      <div class="filters">
        <div class="segments">
          {PRESET_NAMES.map((name) => (
            <Button
              key={name}
              pressed={name === preset}
              onClick={() => (chosenPreset.value = name)}
            >
              {PRESET_TITLES[name]}
            </Button>
          ))}
        </div>
        <Checkbox checked={showsImported.value} onChange={(shows) => (showsImported.value = shows)}>
          Imported games
        </Checkbox>
      </div>
      <Complaint>{complaint}</Complaint>
      {rows.length > 0 && (
        <>
          <Summary rows={rows} />
          {[TIME, SPEED, WIN_RATE]
            .filter(({ line }) => rows.some((row) => row[line] !== undefined))
            .map((measure) => (
              <Plot key={measure.title} measure={measure} rows={rows} />
            ))}
          <p class="quiet">
            Games run from your first to your latest. Press a point to watch its replay. A square is
            an imported game, and a triangle lies above the plot.
          </p>
          <Losses key={preset} losses={shown.filter(({ won }) => !won).slice(-LATEST_LOSSES)} />
          <Games key={`table ${preset}`} rows={rows} />
        </>
      )}
      {!isReading && !complaint && rows.length === 0 && (
        <p class="quiet">
          No finished {PRESET_TITLES[preset]} game counts yet. <a href={links.play()}>Play one</a>{" "}
          without hints, or <a href={links.replay("")}>open a replay file</a> and keep it.
        </p>
      )}
    </section>
  );
}

function Summary({ rows }: { readonly rows: readonly Row[] }): VNode {
  const times = rows.flatMap((row) => row.seconds ?? []);
  const speeds = rows.flatMap((row) => row.threeBVPerSecond ?? []);
  const wins = rows.filter(({ won }) => won).length;
  return (
    <FigureList
      figures={{
        Played: rows.length.toLocaleString(),
        Won: WIN_RATE.inWords((100 * wins) / rows.length),
        "Best time": times.length > 0 ? TIME.inWords(Math.min(...times)) : undefined,
        "Best 3BV/s": speeds.length > 0 ? SPEED.inWords(Math.max(...speeds)) : undefined,
      }}
    />
  );
}

function Losses({ losses }: { readonly losses: readonly GameResult[] }): VNode | null {
  const [complaint, setComplaint] = useState("");
  const ids = losses.map(({ gameId }) => gameId).join();
  useEffect(() => {
    const wanted = new AbortController();
    judge(losses.toReversed(), wanted.signal).catch((error) => setComplaint(messageOf(error)));
    return () => wanted.abort();
  }, [ids]);

  if (losses.length === 0) return null;
  const count = (verdict?: string): number =>
    losses.filter((loss) => loss.verdict === verdict).length;
  const sums = [
    counted(count("mistake"), "mistake"),
    `${count("forced_guess")} by bad luck`,
    count("resigned") > 0 && `${count("resigned")} resigned`,
    count(undefined) > 0 && `${count(undefined)} not judged yet`,
  ];
  return (
    <section class="losses">
      <h3>Your latest {losses.length === 1 ? "loss" : `${losses.length} losses`}</h3>
      <p>{sums.filter(Boolean).join(", ")}.</p>
      <ol>
        {losses.map(({ gameId, createdAt, verdict }) => {
          const words = `${(verdict && VERDICTS[verdict]) ?? "Not judged yet"}, ${timeOf(createdAt)}`;
          return (
            <li key={gameId}>
              <a
                href={links.review(gameId)}
                data-verdict={verdict}
                title={words}
                aria-label={words}
              >
                {verdict === "mistake" && <i class="needless" />}
                {verdict === "forced_guess" && <i class="guess" />}
              </a>
            </li>
          );
        })}
      </ol>
      <p class="quiet">
        <i class="needless" /> A mistake: a cell was provably safe, or the move was sure to hit.
        <br />
        <i class="guess" /> Bad luck: you had to guess.
      </p>
      <Complaint>{complaint}</Complaint>
    </section>
  );
}

function Games({ rows }: { readonly rows: readonly Row[] }): VNode {
  const [most, setMost] = useState(TABLE_ROWS);
  return (
    <details class="plotted">
      <summary>The same as a table</summary>
      <Table headings={["Game", "Time (trend)", "3BV/s (trend)", "Win rate"]}>
        {rows
          .slice(-most)
          .toReversed()
          .map((row) => (
            <tr key={row.gameId}>
              <th scope="row">
                <a href={links.review(row.gameId)}>
                  {row.number}: {row.won ? "won" : "lost"}
                </a>
                {row.imported && ", imported"}
                <small>{timeOf(row.createdAt)}</small>
              </th>
              <Cell measure={TIME} row={row} />
              <Cell measure={SPEED} row={row} />
              <td>{WIN_RATE.inWords(row.winPercent)}</td>
            </tr>
          ))}
      </Table>
      {most < rows.length && <Button onClick={() => setMost(most * 2)}>Show more</Button>}
    </details>
  );
}

function Cell({ measure, row }: { readonly measure: Measure; readonly row: Row }): VNode {
  const value = measure.point && row[measure.point];
  if (value === undefined) return <td>–</td>;
  return (
    <td class="unbroken">
      {measure.inWords(value)} <small>({measure.inWords(row[measure.line] ?? value)})</small>
    </td>
  );
}
