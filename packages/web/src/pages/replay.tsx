import { count, type Rows, withMinesFlagged } from "@minesweeper/board/cells";
import type { Pin } from "@minesweeper/board/grid";
import {
  type Analysis,
  type GameKind,
  hasCode,
  type Game as PlayedGame,
  type Replay,
} from "@minesweeper/client";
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
import { ensurePlayer } from "../account.ts";
import { analysePosition } from "../analyser/position.ts";
import { useChallengeAddress } from "../challenges/in-game.tsx";
import { boardOf } from "../files/board-file.ts";
import { SaveBoard } from "../files/file-buttons.tsx";
import { OpenBoard } from "../files/open.tsx";
import { notify, report } from "../notices.ts";
import { playBoard } from "../play/current-game.ts";
import { Figures } from "../play/figures.tsx";
import { Clock, MineCounter } from "../play/gauges.tsx";
import { findGame } from "../play/local-games.ts";
import { ZoomButton } from "../play/tools.tsx";
import { usePoll } from "../poll.ts";
import { forgetResult } from "../progress/history.ts";
import { type HeldReplay, heldReplay, leftAt } from "../replay/held.ts";
import { RiskCounts, RiskMarks, riskInWords } from "../replay/risks.tsx";
import { links } from "../route.ts";
import { server } from "../server.ts";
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

interface Recording {
  readonly replay: Replay;
  /** The server analyses only one's own games. The worker does the others. */
  readonly analysis?: Analysis;
  readonly kind?: GameKind;
  /** The game's own clock, which ran on after the last move if it was resigned. */
  readonly elapsedMs?: number;
  readonly playedAt?: string;
  readonly onKeep?: () => void;
}

export function ReviewPage({ gameId }: { readonly gameId: string }): VNode {
  return (
    <Loaded from={() => open(gameId)} ifFailed={ifMissing}>
      {(game) => <Review game={game} />}
    </Loaded>
  );
}

/** A point on the Progress page may stand for a game that has since been deleted. */
async function open(gameId: string): Promise<PlayedGame> {
  try {
    return await findGame(gameId);
  } catch (error) {
    if (hasCode(error, "not_found")) forgetResult(gameId);
    throw error;
  }
}

/** It takes a local game as well as the server's. */
export function Review({ game }: { readonly game: PlayedGame }): VNode {
  const [{ concealedUntil, elapsedMs }, setState] = useState(game.state);
  usePoll(concealedUntil !== undefined, () => game.refresh().then(setState));
  useChallengeAddress(game);
  const concealment = whyConcealed(game);

  async function load(): Promise<Recording> {
    const [replay, analysis] = await Promise.all([game.replay(), game.analysis()]);
    return { replay, analysis, kind: game.kind, elapsedMs };
  }

  if (!concealment) return <Loaded from={load}>{(recording) => <Player {...recording} />}</Loaded>;
  return (
    <section class="card narrow">
      <h2>This replay is still hidden</h2>
      <p>{concealment}</p>
      <a href={links.play(game.id)}>Back to the game</a>
    </section>
  );
}

/** Without an id, it shows the replay that this tab holds. */
export function RankedReplayPage({ replayId }: { readonly replayId: string }): VNode {
  if (!replayId) return <Held />;
  return (
    <Loaded from={() => server.rankedReplay(replayId)}>
      {/* Of the games that rank, only the daily one has a given start. */}
      {(replay) => <Player replay={replay} kind={replay.gameConfig.start ? "daily" : "solo"} />}
    </Loaded>
  );
}

function Held(): VNode {
  const held = heldReplay.value;
  if (!held) {
    return (
      <section class="card narrow">
        <h2>Watch a replay</h2>
        <p>Open an AVF, RMV, EVF, MVF or RAWVF file, or drop it here. It stays on this device.</p>
        <OpenBoard />
      </section>
    );
  }
  const onKeep = held.requestKey ? () => keep(held).catch(report) : undefined;
  return <Player key={held} replay={held.replay} playedAt={held.playedAt} onKeep={onKeep} />;
}

async function keep({ replay, playedAt, requestKey }: HeldReplay): Promise<void> {
  await ensurePlayer();
  await server.importGame({ ...replay, playedAt, requestKey });
  notify("This game is among your saved games.");
}

export function Player(recording: Recording): VNode {
  const { replay, analysis: given, elapsedMs = elapsedOf(replay), onKeep } = recording;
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

  const caption = captionOf({ ...recording, analysis, elapsedMs }, played);
  return (
    <section class="stage replay" aria-label="Replay">
      <div class="gauges">
        <MineCounter>
          {gameConfig.mines - count(rows, gameConfig.lives ? /[FWX]/ : /[FW]/)}
        </MineCounter>
        <h2>Replay</h2>
        <Clock elapsedMs={next ? (last?.atMs ?? 0) : elapsedMs} />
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
          <Title {...recording} /> {caption}
        </p>
        {analysis && <RiskCounts risks={risks} />}
        <Figures stats={stats} elapsedMs={elapsedMs} zini={analysis?.board.zini} />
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
        {onKeep && (
          <Button icon="plus" title="Keep it among your saved games" onClick={onKeep}>
            Keep
          </Button>
        )}
      </div>
    </section>
  );
}

function Title({ replay, kind, playedAt = replay.wonAt }: Recording): VNode {
  const { gameConfig, username } = replay;
  // A daily board has the same date for everyone.
  const zone = kind === "daily" ? "UTC" : undefined;
  return (
    <strong class="name">
      {boardTitle(gameConfig, kind)}
      {username && (
        <>
          , by <bdi>{username}</bdi>
        </>
      )}
      {playedAt && `, ${dateOf(playedAt, zone)}`}.
    </strong>
  );
}

/** A replay does not say when it was resigned, but its 3BV/s was worked out from that time. */
function elapsedOf({
  moves,
  resigned,
  stats: { solvedThreeBV, threeBVPerSecond },
}: Replay): number {
  if (resigned && threeBVPerSecond) return Math.round((solvedThreeBV / threeBVPerSecond) * 1000);
  return moves.at(-1)?.atMs ?? 0;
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
  { replay: { moves, resigned, players }, analysis, kind, elapsedMs = 0 }: Recording,
  played: number,
): string {
  const move = moves[played - 1];
  // A race also ends for those who are still playing.
  const how = kind === "race" || kind === "coop" ? "The game ended" : "Resigned";
  const ending = resigned && played === moves.length ? ` ${how} at ${seconds(elapsedMs)}.` : "";
  if (!move) return `Before the first move.${ending}`;
  const name = players?.find(({ playerId }) => playerId === move.by)?.username;
  const what = name ? `${move.kind} by ${name}` : move.kind;
  const caption = `Move ${played} of ${moves.length}, at ${seconds(move.atMs)}: ${what}`;
  const risk = analysis?.moves.find(({ index }) => index === played - 1);
  return `${caption}${risk ? `, ${riskInWords(risk)}` : ""}.${ending}`;
}
