import { percent } from "@minesweeper/board/strings";
import type { Analysis, Game, State, UnrankedReason } from "@minesweeper/client";
import type { GameConfig } from "@minesweeper/engine";
import type { Board } from "@minesweeper/files";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Place, WaysOn } from "../challenges/in-game.tsx";
import { boardOf } from "../files/board-file.ts";
import { SaveBoard } from "../files/file-buttons.tsx";
import { entryOfWin, leaderboardOf } from "../leaderboards.ts";
import { report } from "../notices.ts";
import { usePoll } from "../poll.ts";
import { go, links } from "../route.ts";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loading.tsx";

import { nextDaily, whyConcealed } from "../wording.ts";
import { ask } from "../worker/ask.ts";
import { playBoard, restart } from "./current-game.ts";
import { Figures } from "./figures.tsx";

import { ZoomButton } from "./tools.tsx";

const WHY_UNRANKED: Readonly<Partial<Record<UnrankedReason, string>>> = {
  guest: "it was played without an account",
  custom: "only the three presets and the daily board have leaderboards",
  seed: "the board came from a seed",
  layout: "the board was known beforehand",
  first_click: "the first click had another rule",
  hint: "it had a hint",
  paused: "it was paused",
  three_bv: "the board was too easy",
  late: "its day was over",
  imported: "it was timed by a device or another program",
};

interface ResultProps {
  readonly game: Game;
  readonly state: State;
  /** Whether it ended before the player's eyes. */
  readonly isNew: boolean;
}

export function Result({ game, state, isNew }: ResultProps): VNode {
  const { status, stats, elapsedMs, exploded, livesLeft, concealedUntil } = state;
  usePoll(concealedUntil !== undefined, () => game.refresh());
  const concealment = whyConcealed(game);
  const zini = useZini(state);
  const hasResigned = status === "lost" && Boolean(livesLeft || !exploded?.length);
  const wasDaily = game.kind === "daily";
  const board = (): Promise<Board> => game.replay().then(boardOf);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long result scrolls. */}
      <section class="caption" aria-label="Result" tabIndex={0}>
        <div role="alert" class="outcome">
          <h2>
            {status === "won" ? "Cleared!" : hasResigned ? "You resigned." : "You hit a mine."}
          </h2>{" "}
          {status === "won" && !game.challenge && (
            <Standing game={game} state={state} isNew={isNew} />
          )}
          {concealment && <p>{concealment}</p>}
          {status === "lost" && !hasResigned && !concealment && (
            <Loaded from={() => game.analysis()}>{(analysis) => <Verdict {...analysis} />}</Loaded>
          )}{" "}
          {game.challenge && <Place key={concealment} game={game} {...game.challenge} />}
          {wasDaily && <p>{nextDaily()}</p>}
        </div>
        {stats && <Figures stats={stats} elapsedMs={elapsedMs} zini={zini} />}
      </section>
      <div class="tools">
        {game.challenge ? (
          <WaysOn game={game} {...game.challenge} />
        ) : (
          <Button class="primary" icon="plus" onClick={restart}>
            {wasDaily ? "Ordinary game" : "Play again"}
          </Button>
        )}
        <Button icon="play" disabled={!!concealment} onClick={() => go(links.review(game.id))}>
          Replay
        </Button>
        {!game.challenge && !concealment && (
          <Button
            icon="again"
            title="Play the same board"
            onClick={() => board().then(playBoard, report)}
          >
            Retry
          </Button>
        )}
        <ZoomButton />
        {!concealment && <SaveBoard board={board} />}
      </div>
    </>
  );
}

/** A game that has its figures shows all of its mines too, so the server need not be asked. */
function useZini({ rows, stats }: State): number | undefined {
  const [zini, setZini] = useState<number>();
  useEffect(() => {
    if (!stats) return;
    const layout = rows.map((row) =>
      row.replace(/./g, (cell) => ("*XF".includes(cell) ? "*" : ".")),
    );
    // Nobody asked for this figure, so a lost connection only leaves it out.
    ask("zini", [layout]).then(setZini, () => {});
  }, [!stats]);
  return zini;
}

/** The server's reason `practice` stands for any of these. */
function whyPractice({ lives = 1, difficulty, firstClick }: GameConfig): string | undefined {
  if (lives > 1) return "it had spare lives";
  if (difficulty) return "it had a grade of logic";
  // A retry or a file brings its start with it, which the player did not choose.
  return firstClick === "unprotected" ? WHY_UNRANKED.layout : "it had a chosen start";
}

function Standing({ game: { config, kind }, state, isNew }: ResultProps): VNode {
  if (state.unrankedReason) {
    const why =
      state.unrankedReason === "practice"
        ? whyPractice(config)
        : WHY_UNRANKED[state.unrankedReason];
    return <p>This win is not ranked{why && `: ${why}`}.</p>;
  }
  if (!state.ranked) return <p>This win is not ranked: it was played on this device.</p>;
  const board = leaderboardOf(config, kind);
  return (
    <Loaded from={() => entryOfWin(board, state.elapsedMs)}>
      {(entry) =>
        entry && (
          <p>
            {isNew ? "New best" : "Your best"}
            {entry.rank && (
              <>
                , and <a href={links.leaderboard(board)}>rank {entry.rank}</a>
              </>
            )}
            .
          </p>
        )
      }
    </Loaded>
  );
}

function Verdict({ verdict, moves, exact }: Analysis): VNode {
  const last = moves.at(-1);
  const risk = `${exact ? "" : "about "}${percent(last?.mineProbability ?? 1)}%`;
  const isMistake = verdict === "mistake";
  return (
    <p>
      <strong>{isMistake ? "A mistake." : "Bad luck."}</strong>{" "}
      {last?.safeCellExisted ? "Another cell was provably safe" : "No cell was provably safe"},{" "}
      {isMistake && !last?.safeCellExisted ? "but" : "and"} this move had a risk of {risk}.
    </p>
  );
}
