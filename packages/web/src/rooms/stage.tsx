// A room on the screen. The frame is the same for all: a player of co-op or of a race, and whoever waits
// or watches. Only the field and a few tools differ.

import { withMinesFlagged } from "@minesweeper/board/cells";
import type { Pin } from "@minesweeper/board/grid";
import { isOver } from "@minesweeper/engine";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useAdvice } from "../play/advice.ts";
import { Legend, Reason } from "../play/caption.tsx";
import { Clock, MineCounter } from "../play/gauges.tsx";
import { useShortcuts } from "../play/shortcuts.ts";
import type { ShownGame } from "../play/shown-game.ts";
import { FlagButton, toggleZoom, ZoomButton } from "../play/tools.tsx";
import { flagMode } from "../preferences.ts";
import { go, links } from "../route.ts";
import { Board } from "../ui/board.tsx";
import { Button } from "../ui/button.tsx";
import { boardTitle, counted, duration, seconds } from "../wording.ts";
import { InviteDialog, isInviting } from "./invite.tsx";
import { RoomDialog } from "./room-dialog.tsx";
import { ordinal, Roster } from "./roster.tsx";
import { MODE_TITLES, ruleOf } from "./round-form.tsx";
import type { Visit } from "./visit.ts";
import { isRunningOut, TimeLeft, useRedraw } from "./waiting.tsx";

interface StageProps {
  readonly visit: Visit;
}

export function RoomStage({ visit }: StageProps): VNode {
  const shown = visit.shown.value;
  const [isManaging, setManaging] = useState(false);
  useEffect(
    () => () => {
      isInviting.value = false;
    },
    [],
  );
  const tools = (
    <>
      <Button icon="share" onClick={() => (isInviting.value = true)}>
        Invite
      </Button>
      {visit.room.playerId && (
        <Button icon="people" onClick={() => setManaging(true)}>
          Room
        </Button>
      )}
    </>
  );
  return (
    <>
      {shown ? (
        <Playing visit={visit} shown={shown} tools={tools} />
      ) : (
        <LookingOn visit={visit} tools={tools} />
      )}
      {isInviting.value && <InviteDialog visit={visit} />}
      {isManaging && <RoomDialog visit={visit} onClose={() => setManaging(false)} />}
    </>
  );
}

interface PartProps extends StageProps {
  readonly tools: ComponentChildren;
}

function Playing({ visit, shown, tools }: PartProps & { readonly shown: ShownGame }): VNode {
  const { mode, round } = visit.state.value;
  const advice = useAdvice(shown);
  const countdown = useCountdown(visit);
  const { status, livesLeft } = shown.state.value;
  const isOn = !shown.isOver.value && round?.status === "playing";
  const isIdle = !shown.isRunning.value;
  const isPaused = shown.pause.value !== undefined;

  // The start of a race is the same safe cell for all, so nobody need hunt for it.
  const start = shown.awaitedStart();
  useEffect(() => {
    if (mode === "race" && start && isOn && !countdown) shown.act("open", start);
  }, [shown, countdown]);
  const startPins = useMemo(
    (): Pin[] | undefined => start && [{ ...start, kind: "target", spoken: "start here" }],
    [start],
  );
  useShortcuts({
    z: toggleZoom,
    ...(mode === "coop" && { h: advice.askForHint, o: advice.toggleOdds }),
  });

  const words =
    (advice.hint && <Reason hint={advice.hint} rows={shown.rows.value} />) ||
    (mode === "race" && isOver({ status }) && (status === "won" ? "Cleared!" : "You are out."));
  return (
    <section
      class="stage room"
      aria-label="Room"
      data-status={isPaused ? "paused" : status}
      data-round={round?.status}
    >
      <Gauges visit={visit} minesLeft={shown.minesLeft.value} />
      <div class="field">
        <Board
          rows={shown.rows.value}
          pins={advice.hint?.pins ?? startPins}
          tags={visit.tags.value}
          flagMode={flagMode.value}
          chances={advice.odds?.chances}
          onGesture={
            isOn && !isPaused && !countdown ? (how, cell) => shown.act(how, cell) : undefined
          }
        />
        {countdown > 0 && <Countdown count={countdown} />}
        {isPaused && (
          <div class="cover">
            <Button class="primary" icon="play" onClick={() => shown.togglePause()}>
              Resume
            </Button>
          </div>
        )}
      </div>
      <Caption visit={visit} livesLeft={livesLeft} words={words}>
        {advice.wantsOdds && isOn && !advice.hint && <Legend odds={advice.odds} />}
        <Roster visit={visit} />
      </Caption>
      <div class="tools">
        <StartButton visit={visit} />
        {isOn && <FlagButton />}
        {isOn && mode === "coop" && (
          <>
            <Button icon="hint" title="H" disabled={isIdle} onClick={advice.askForHint}>
              Hint
            </Button>
            <Button
              icon="odds"
              title="O"
              disabled={isIdle}
              pressed={advice.wantsOdds}
              onClick={advice.toggleOdds}
            >
              Odds
            </Button>
          </>
        )}
        {isOn && (mode === "race" || visit.mayLead.value) && (
          <Button icon="lost" disabled={isIdle} onClick={() => shown.resign()}>
            Resign
          </Button>
        )}
        {shown.isOver.value && mode === "coop" && (
          <Button icon="play" onClick={() => go(links.review(round?.gameId ?? ""))}>
            Replay
          </Button>
        )}
        <ZoomButton />
        {tools}
      </div>
    </section>
  );
}

/** For a watcher, and for a member who has no game in this round. */
function LookingOn({ visit, tools }: PartProps): VNode {
  const { round, gameConfig } = visit.state.value;
  const countdown = useCountdown(visit);
  const { playerId } = visit.room;
  const isLate =
    !!playerId &&
    round?.endsAt !== undefined &&
    !round.standings.some((one) => one.playerId === playerId);
  const game = round?.gameState;
  const rows = game?.status === "won" ? withMinesFlagged(game.rows) : game?.rows;
  return (
    <section
      class="stage room"
      aria-label="Room"
      data-status={game?.status}
      data-round={round?.status}
    >
      <Gauges visit={visit} minesLeft={game?.minesLeft ?? gameConfig.mines} />
      <div class="field">
        {rows ? (
          <Board rows={rows} tags={visit.tags.value} />
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a full room scrolls.
          <div class="lobby" tabIndex={0}>
            {countdown > 0 && <h3>Starting in {countdown}…</h3>}
            {isLate && <h3>A race is on, and you play in the next round.</h3>}
            <Roster visit={visit} />
          </div>
        )}
      </div>
      <Caption visit={visit} livesLeft={game?.livesLeft}>
        {rows && <Roster visit={visit} />}
      </Caption>
      <div class="tools">
        <StartButton visit={visit} />
        {rows && <ZoomButton />}
        {tools}
      </div>
    </section>
  );
}

function StartButton({ visit }: StageProps): VNode | null {
  const { round } = visit.state.value;
  if (!visit.room.playerId || round?.status === "playing") return null;
  // It names the round, so that a press just after another player's does not start a second.
  const number = (round?.number ?? 0) + 1;
  return (
    <Button
      class="primary"
      icon="plus"
      disabled={visit.isStarting.value}
      onClick={() => visit.startRound({ number })}
    >
      {round ? "Play again" : "Start"}
    </Button>
  );
}

interface CaptionProps extends StageProps {
  readonly livesLeft: number | undefined;
  readonly words?: ComponentChildren;
  readonly children: ComponentChildren;
}

function Caption({ visit, livesLeft, words, children }: CaptionProps): VNode {
  const { mode, gameConfig, round, limitSeconds } = visit.state.value;
  const facts = [
    !visit.room.playerId && "you are watching",
    boardTitle(gameConfig),
    livesLeft && `${livesLeft} left`,
    limitSeconds && `up to ${duration(limitSeconds * 1000)}`,
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a full room scrolls.
    <div class="caption" tabIndex={0}>
      <p role="status" aria-label="Round">
        {round?.status === "over" ? (
          <strong>{outcomeOf(visit)}</strong>
        ) : isRunningOut(visit) ? (
          <>
            {words} <TimeLeft visit={visit} />
          </>
        ) : (
          words || (
            <>
              <strong>{MODE_TITLES[mode]}</strong> · {facts.filter(Boolean).join(" · ")}
            </>
          )
        )}
      </p>
      {!round && (
        <p class="quiet">
          {ruleOf(mode, gameConfig.lives)}{" "}
          {visit.room.playerId && "Press Start when everyone is here."}
        </p>
      )}
      {children}
    </div>
  );
}

function outcomeOf(visit: Visit): string {
  const { mode, round } = visit.state.value;
  const me = visit.room.playerId;
  const [first] = round?.standings ?? [];
  if (!first || !isOver(first)) return "The round is over.";
  if (mode === "coop") {
    if (first.status === "won") return `Cleared together in ${seconds(first.elapsedMs)}!`;
    const who = round?.endedBy && (round.endedBy === me ? "You" : visit.nameOf(round.endedBy));
    const how = who ? `${who} ${round.resigned ? "resigned" : "hit a mine"}. ` : "";
    return `${how}The game is lost.`;
  }
  const place = round?.standings.find(({ playerId }) => playerId === me)?.place;
  const mine = place
    ? ` You came ${ordinal(place)} of ${counted(round?.standings.length ?? 0, "player")}.`
    : "";
  if (first.status !== "won") return `Nobody cleared the board.${mine}`;
  return first.playerId === me ? "You won!" : `${first.username} won.${mine}`;
}

function Gauges({ visit, minesLeft }: StageProps & { readonly minesLeft: number }): VNode {
  const { round } = visit.state.value;
  return (
    <div class="gauges">
      <MineCounter>{minesLeft}</MineCounter>
      <h2>{round ? `Round ${round.number}` : "Room"}</h2>
      <RoomClock visit={visit} />
    </div>
  );
}

function RoomClock({ visit }: StageProps): VNode {
  const { elapsedMs, isTicking } = clockOf(visit);
  useRedraw(isTicking ? 1000 - (((elapsedMs % 1000) + 1000) % 1000) : undefined);
  return <Clock elapsedMs={Math.max(0, elapsedMs)} />;
}

function clockOf(visit: Visit): { elapsedMs: number; isTicking: boolean } {
  const { round } = visit.state.value;
  const { sinceStartMs } = visit.room;
  const mine = visit.shown.value;
  if (sinceStartMs !== undefined && !mine?.isOver.value)
    return { elapsedMs: sinceStartMs, isTicking: true };
  if (mine) return { elapsedMs: mine.elapsedMs(), isTicking: mine.isTicking.value };

  const [first] = round?.standings ?? [];
  const isTicking =
    first?.status === "playing" && !!round?.standings.some(({ progress }) => progress > 0);
  return {
    elapsedMs: (first?.elapsedMs ?? 0) + (isTicking ? Date.now() - visit.heardAt : 0),
    isTicking,
  };
}

/** The whole seconds until a race starts, or 0. */
function useCountdown({ room }: Visit): number {
  const leftMs = Math.max(0, -(room.sinceStartMs ?? 0));
  useRedraw(leftMs > 0 ? leftMs % 1000 || 1000 : undefined);
  return Math.ceil(leftMs / 1000);
}

function Countdown({ count }: { readonly count: number }): VNode {
  return (
    <div class="cover">
      <p class="countdown" role="alert" aria-label={`Starting in ${count}`}>
        {count}
      </p>
    </div>
  );
}
