import type { Pin } from "@minesweeper/board/grid";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { takesGuests } from "../account.ts";
import { useChallengeAddress } from "../challenges/in-game.tsx";
import { useAdvice } from "../play/advice.ts";
import { BoardPicker } from "../play/board-picker.tsx";
import { Caption } from "../play/caption.tsx";
import { currentGame, openDaily, openOnTable, restart } from "../play/current-game.ts";
import { MineCounter, RunningClock } from "../play/gauges.tsx";
import { prepareNewGame } from "../play/new-game.ts";
import { Result } from "../play/result.tsx";
import { useShortcuts } from "../play/shortcuts.ts";
import type { ShownGame } from "../play/shown-game.ts";
import { Tools, toggleZoom } from "../play/tools.tsx";
import { flagMode } from "../preferences.ts";
import { hasAccount, session } from "../server.ts";
import { Board } from "../ui/board.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loading.tsx";
import { AwaitedGame, GameInRoom, ifMissing } from "./missing-game.tsx";
import { SignIn } from "./sign-in.tsx";

export function PlayPage({ gameId }: { readonly gameId?: string }): VNode | null {
  const shown = currentGame.value;
  if (gameId !== undefined && gameId !== shown?.game.value?.id) {
    return (
      <Loaded
        key={gameId}
        from={() => openOnTable(gameId)}
        meanwhile={<AwaitedGame />}
        ifFailed={ifMissing}
      >
        {(isForTable) => (isForTable ? <AwaitedGame /> : <GameInRoom />)}
      </Loaded>
    );
  }
  if (!shown?.game.value && !session.value && !takesGuests.value) {
    return <SignIn>This server takes no guests, so sign in to play.</SignIn>;
  }
  return shown && <Playing shown={shown} />;
}

export function DailyPage(): VNode {
  if (hasAccount.value) return <Loaded from={openDaily} />;
  return <SignIn>The daily board gives each account one try, so sign in first.</SignIn>;
}

function Playing({ shown }: { readonly shown: ShownGame }): VNode {
  const advice = useAdvice(shown);
  const game = shown.game.value;
  const { status } = shown.state.value;
  const pause = shown.pause.value;
  const isOver = shown.isOver.value;

  useEffect(() => void (game || prepareNewGame()), [shown]);

  useChallengeAddress(game);

  const start = shown.awaitedStart();
  const startPins = useMemo(
    (): Pin[] | undefined => start && [{ ...start, kind: "target", spoken: "start here" }],
    [start],
  );

  useShortcuts({
    n: restart,
    f2: restart,
    p: () => shown.togglePause(),
    h: advice.askForHint,
    o: advice.toggleOdds,
    z: toggleZoom,
  });

  const face = status === "won" || status === "lost" ? status : "smile";
  return (
    <section class="stage" aria-label="Game" data-status={pause ? "paused" : status}>
      <BoardPicker shown={shown} />
      <div class="gauges">
        <MineCounter>{shown.minesLeft.value}</MineCounter>
        <Button class="face" icon={face} label="New game" onClick={restart} />
        <RunningClock shown={shown} />
      </div>
      <div class="field">
        <Board
          rows={shown.rows.value}
          pins={(advice.hint ?? advice.hit?.safeCell)?.pins ?? startPins}
          flagMode={flagMode.value}
          chances={advice.odds?.chances}
          onGesture={isOver || pause ? undefined : (gesture, point) => shown.act(gesture, point)}
        />
        {pause && (
          <div class="cover">
            <Button
              class="primary"
              icon="play"
              disabled={pause === "resuming"}
              onClick={() => shown.togglePause()}
            >
              {pause === "paused" ? "Resume" : "Resuming…"}
            </Button>
          </div>
        )}
      </div>
      {game && isOver ? (
        <Result key={game.id} game={game} state={shown.state.value} isNew={!shown.wasOver} />
      ) : (
        <>
          <Caption shown={shown} advice={advice} />
          <Tools shown={shown} advice={advice} />
        </>
      )}
    </section>
  );
}
