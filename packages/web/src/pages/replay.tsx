import { count, type Rows, withMinesFlagged } from "@minesweeper/board/cells";
import type { Pin } from "@minesweeper/board/grid";
import type { Analysis, Game as PlayedGame, Replay, UnrankedReason } from "@minesweeper/client";
import {
  type Game,
  gameFromLayout,
  parseLayout,
  play,
  resign,
  rowsOf,
  viewOf,
} from "@minesweeper/engine";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { analysePosition } from "../analyser/position.ts";
import { boardOf } from "../files/board-file.ts";
import { SaveBoard } from "../files/file-buttons.tsx";
import { report } from "../notices.ts";
import { playBoard } from "../play/current-game.ts";
import { Clock, MineCounter } from "../play/gauges.tsx";
import { Figures } from "../play/result.tsx";
import { ZoomButton } from "../play/tools.tsx";
import { usePoll } from "../poll.ts";
import { RiskCounts, RiskMarks, riskInWords } from "../replay/risks.tsx";
import { links } from "../route.ts";
import { server } from "../server.ts";
import { storedInTab } from "../stored.ts";
import { Board } from "../ui/board.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loading.tsx";
import { boardTitle, dateOf, seconds, whyConcealed } from "../wording.ts";
import { ask } from "../worker/ask.ts";
import { ifMissing } from "./missing-game.tsx";

const SLOWEST = 0.5;
const FASTEST = 8;
/** A long think would look like a replay that has stuck. */
const LONGEST_WAIT_MS = 3000;
const FRAME_MS = 16;

/** Where a replay was left for the analyser, so that Back returns to that move. */
const leftAt = storedInTab<{ address: string; played: number } | null>("replayLeftAt", null);

interface Recording {
  readonly replay: Replay;
  /** The server analyses only one's own games. The worker does the others. */
  readonly analysis?: Analysis;
  readonly unrankedReason?: UnrankedReason;
}

export function ReviewPage({ gameId }: { readonly gameId: string }): VNode {
  return (
    <Loaded from={() => server.openGame(gameId)} ifFailed={ifMissing(gameId)}>
      {(game) => <Review game={game} />}
    </Loaded>
  );
}

function Review({ game }: { readonly game: PlayedGame }): VNode {
  const [{ concealedUntil, unrankedReason }, setState] = useState(game.state);
  usePoll(concealedUntil !== undefined, () => game.refresh().then(setState));

  async function load(): Promise<Recording> {
    return {
      replay: await game.replay(),
      analysis: await game.analysis(),
      unrankedReason,
    };
  }

  if (!concealedUntil)
    return <Loaded from={load}>{(recording) => <Player {...recording} />}</Loaded>;
  return (
    <section class="card narrow">
      <h2>This replay is still hidden</h2>
      <p>{whyConcealed(concealedUntil, !!game.challenge)}</p>
      <a href={links.play(game.id)}>Back to the game</a>
    </section>
  );
}

export function RankedReplayPage({ replayId }: { readonly replayId: string }): VNode {
  return (
    <Loaded from={() => server.rankedReplay(replayId)}>
      {(replay) => <Player replay={replay} />}
    </Loaded>
  );
}

export function Player({ replay, analysis: given, unrankedReason }: Recording): VNode {
  const { gameConfig, moves, stats } = replay;
  const [resumeAt] = useState(takeResumePoint);
  const [played, setPlayed] = useState(resumeAt ?? 0);
  const [wantsToPlay, setWantsToPlay] = useState(resumeAt === undefined);
  const [analysis, setAnalysis] = useState(given);
  const risks = useMemo(
    () => analysis?.moves.filter((move) => move.mineProbability > 0) ?? [],
    [analysis],
  );
  const marks = useMemo(() => <RiskMarks risks={risks} moves={moves.length} />, [risks]);
  const [speed, setSpeed] = useState(1);
  const stopTimer = useRef<() => void>(null);
  const rows = useMemo(() => rowsAfter(replay, played), [replay, played]);
  const last = moves[played - 1];
  const pins = useMemo(
    (): Pin[] | undefined => last && [{ ...last, kind: "target", spoken: "last move" }],
    [last],
  );
  const next = moves[played];
  const isPlaying = wantsToPlay && next !== undefined;

  useEffect(() => {
    if (!given) ask("analyse", [replay]).then(setAnalysis, report);
  }, []);

  // By the clock rather than move by move, so that slow drawing skips moves and does not lag.
  useEffect(() => {
    if (!isPlaying) return undefined;
    const start = performance.now();
    let due = played;
    let dueAt = 0;
    const timer = setInterval(() => {
      const now = (performance.now() - start) * speed;
      while (dueAt + waitBefore(moves, due) <= now) dueAt += waitBefore(moves, due++);
      setPlayed(due);
    }, FRAME_MS);
    stopTimer.current = () => clearInterval(timer);
    return stopTimer.current;
  }, [isPlaying, speed]);

  function togglePlaying(): void {
    if (!next) setPlayed(0);
    setWantsToPlay(!isPlaying);
  }

  function scrubTo(move: number): void {
    // At once, or one more tick would take the replay back to where it was.
    stopTimer.current?.();
    setWantsToPlay(false);
    setPlayed(move);
  }

  function scrubToNextRisk(): void {
    const risk = risks.find(({ index }) => index >= played) ?? risks[0];
    if (risk) scrubTo(risk.index + 1);
  }

  /** The position in which the move on show was made, or in which the player resigned. */
  function analyse(): void {
    const before = gameAfter(replay, replay.resigned && !next ? played : Math.max(0, played - 1));
    leftAt.value = { address: location.hash, played };
    const seen = rowsOf(viewOf(before, 0)).map((row) => row.replaceAll("?", "."));
    analysePosition({ mines: gameConfig.mines, rows: seen });
  }

  const caption = captionOf({ replay, analysis }, played);
  return (
    <section class="stage replay" aria-label="Replay">
      <div class="gauges">
        <MineCounter>
          {gameConfig.mines - count(rows, gameConfig.lives ? /[FWX]/ : /[FW]/)}
        </MineCounter>
        <h2>Replay</h2>
        <Clock elapsedMs={last?.atMs ?? 0} />
      </div>
      <div class="field">
        <Board rows={rows} pins={pins} />
      </div>
      <div class="caption">
        <div class="scrubber">
          <input
            type="range"
            aria-label="Move"
            aria-valuetext={caption}
            max={moves.length}
            value={played}
            onInput={(event) => scrubTo(event.currentTarget.valueAsNumber)}
          />
          {marks}
        </div>
        <p>
          <strong class="name">
            {boardTitle(gameConfig, unrankedReason)}
            {replay.username && (
              <>
                , by <bdi>{replay.username}</bdi>
              </>
            )}
            {replay.wonAt && `, ${dateOf(replay.wonAt)}`}.
          </strong>{" "}
          {caption}
        </p>
        {analysis && <RiskCounts risks={risks} />}
        <Figures stats={stats} elapsedMs={moves.at(-1)?.atMs ?? 0} />
      </div>
      <div class="tools">
        <Button class="primary" icon={isPlaying ? "pause" : "play"} onClick={togglePlaying}>
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <Button
          icon="speed"
          title="Speed"
          onClick={() => setSpeed(speed < FASTEST ? speed * 2 : SLOWEST)}
        >
          {speed}×
        </Button>
        <Button
          icon="odds"
          title="Go to the next risk"
          disabled={risks.length === 0}
          onClick={scrubToNextRisk}
        >
          Next risk
        </Button>
        <Button
          icon="hint"
          title="Analyse the position in which this move was made"
          onClick={analyse}
        >
          Analyse
        </Button>
        <Button
          icon="again"
          title="Play this board yourself"
          onClick={() => playBoard(boardOf(replay))}
        >
          Try it
        </Button>
        <ZoomButton />
        <SaveBoard board={async () => boardOf(replay)} />
      </div>
    </section>
  );
}

function waitBefore(moves: Replay["moves"], index: number): number {
  const move = moves[index];
  return move ? Math.min(LONGEST_WAIT_MS, move.atMs - (moves[index - 1]?.atMs ?? 0)) : Infinity;
}

function takeResumePoint(): number | undefined {
  const left = leftAt.peek();
  leftAt.value = null;
  return left?.address === location.hash ? left.played : undefined;
}

function gameAfter({ gameConfig, layout, moves }: Replay, played: number): Game {
  const { minefield } = parseLayout(layout);
  const start = gameFromLayout(layout, 0, { lives: gameConfig.lives });
  return play(start, moves.slice(0, played), 0, () => minefield).game;
}

function rowsAfter(replay: Replay, played: number): Rows {
  const game = gameAfter(replay, played);
  const hasResigned = replay.resigned && played === replay.moves.length;
  const rows = rowsOf(viewOf(hasResigned ? resign(game, 0) : game, 0));
  return game.status === "won" ? withMinesFlagged(rows) : rows;
}

function captionOf(
  { replay: { moves, resigned, players }, analysis }: Recording,
  played: number,
): string {
  const move = moves[played - 1];
  const ending = resigned && played === moves.length ? " The game was left unfinished here." : "";
  if (!move) return `Before the first move.${ending}`;
  const name = players?.find(({ playerId }) => playerId === move.by)?.username;
  const what = name ? `${move.kind} by ${name}` : move.kind;
  const caption = `Move ${played} of ${moves.length}, at ${seconds(move.atMs)}: ${what}`;
  const risk = analysis?.moves.find(({ index }) => index === played - 1);
  return `${caption}${risk ? `, ${riskInWords(risk)}` : ""}.${ending}`;
}
