import type { Pin } from "@minesweeper/board/grid";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useAdvice } from "../play/advice.ts";
import { BoardPicker } from "../play/board-picker.tsx";
import { Caption } from "../play/caption.tsx";
import { currentRound, openDaily, openRound, restart } from "../play/current-round.ts";
import { MineCounter, RunningClock } from "../play/gauges.tsx";
import { Result } from "../play/result.tsx";
import type { Round } from "../play/round.ts";
import { useShortcuts } from "../play/shortcuts.ts";
import { Tools, toggleZoom } from "../play/tools.tsx";
import { useWatch } from "../play/watch.ts";
import { flagMode } from "../preferences.ts";
import { hasAccount } from "../server.ts";
import { Board } from "../ui/board.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loading.tsx";
import { ifMissing } from "./missing-game.tsx";
import { SignIn } from "./sign-in.tsx";

export function PlayPage({ gameId }: { readonly gameId?: string }): VNode | null {
  const round = currentRound.value;
  if (gameId === undefined || gameId === round?.game.value?.id) {
    return round && <Playing round={round} />;
  }
  return <Loaded key={gameId} from={() => openRound(gameId)} ifFailed={ifMissing(gameId)} />;
}

export function DailyPage(): VNode {
  if (hasAccount.value) return <Loaded from={openDaily} />;
  return <SignIn>The daily board gives each account one try, so sign in first.</SignIn>;
}

function Playing({ round }: { readonly round: Round }): VNode {
  const advice = useAdvice(round);
  const isAsleep = useWatch(round);
  const game = round.game.value;
  const { status } = round.state.value;
  const pause = round.pause.value;
  const isOver = round.isOver.value;

  const start = round.awaitedStart();
  const startPins = useMemo(
    (): Pin[] | undefined => start && [{ ...start, kind: "target", spoken: "start here" }],
    [start],
  );

  useShortcuts({
    n: restart,
    f2: restart,
    p: () => round.togglePause(),
    h: advice.askForHint,
    o: advice.toggleOdds,
    z: toggleZoom,
  });

  const face = status === "won" || status === "lost" ? status : "smile";
  return (
    <section class="stage" aria-label="Game" data-status={pause ? "paused" : status}>
      <BoardPicker round={round} />
      <div class="gauges">
        <MineCounter>{round.minesLeft.value}</MineCounter>
        <Button class="face" icon={face} label="New game" onClick={restart} />
        <RunningClock round={round} />
      </div>
      <div class="field">
        <Board
          rows={round.rows.value}
          pins={(advice.hint ?? advice.hit?.safeCell)?.pins ?? startPins}
          flagMode={flagMode.value}
          chances={advice.odds?.chances}
          onGesture={isOver || pause ? undefined : (gesture, point) => round.act(gesture, point)}
        />
        {pause && (
          <div class="cover">
            <Button
              class="primary"
              icon="play"
              disabled={pause === "resuming"}
              onClick={() => round.togglePause()}
            >
              {pause === "paused" ? "Resume" : "Resuming…"}
            </Button>
          </div>
        )}
      </div>
      {game && isOver ? (
        <Result key={game.id} game={game} state={round.state.value} isNew={!round.wasOver} />
      ) : (
        <>
          <Caption round={round} advice={advice} isAsleep={isAsleep} />
          <Tools round={round} advice={advice} />
        </>
      )}
    </section>
  );
}
