import type { VNode } from "preact";
import { StandingsButton } from "../challenges/in-game.tsx";
import { flagMode, largeCells } from "../preferences.ts";
import { TogetherButton } from "../rooms/together.tsx";
import { Button } from "../ui/button.tsx";
import type { Advice } from "./advice.ts";
import type { Round } from "./round.ts";

const ASSISTS = "It takes this game out of statistics and leaderboards.";

interface ToolsProps {
  readonly round: Round;
  readonly advice: Advice;
}

export function Tools({ round, advice }: ToolsProps): VNode {
  const isIdle = !round.isRunning.value;
  const challenge = round.game.value?.challenge;
  return (
    <div class="tools">
      <FlagButton />
      {!challenge && <Aids round={round} advice={advice} />}
      <Button icon="lost" disabled={isIdle && !round.pause.value} onClick={() => round.resign()}>
        Resign
      </Button>
      <ZoomButton />
      {challenge ? <StandingsButton {...challenge} /> : <TogetherButton round={round} />}
    </div>
  );
}

function Aids({ round, advice }: ToolsProps): VNode {
  const isIdle = !round.isRunning.value;
  return (
    <>
      <Button icon="hint" title={`H. ${ASSISTS}`} disabled={isIdle} onClick={advice.askForHint}>
        Hint
      </Button>
      <Button
        icon="odds"
        title={`O. ${ASSISTS}`}
        disabled={isIdle}
        pressed={advice.wantsOdds}
        onClick={advice.toggleOdds}
      >
        Odds
      </Button>
      <Button
        icon="pause"
        title="P. It keeps this game off the leaderboards."
        disabled={isIdle}
        onClick={() => round.togglePause()}
      >
        Pause
      </Button>
    </>
  );
}

export function FlagButton(): VNode {
  return (
    <Button icon="flag" pressed={flagMode.value} onClick={() => (flagMode.value = !flagMode.value)}>
      Flag
    </Button>
  );
}

export function ZoomButton(): VNode {
  return (
    <Button icon="zoom" pressed={largeCells.value} onClick={toggleZoom}>
      Zoom
    </Button>
  );
}

export function toggleZoom(): void {
  largeCells.value = !largeCells.value;
}
