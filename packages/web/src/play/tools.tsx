import type { VNode } from "preact";
import { StandingsButton } from "../challenges/in-game.tsx";
import { flagMode, largeCells } from "../preferences.ts";
import { TogetherButton } from "../rooms/together.tsx";
import { Button } from "../ui/button.tsx";
import type { Advice } from "./advice.ts";
import type { ShownGame } from "./shown-game.ts";

const ASSISTS = "It takes this game out of statistics and leaderboards.";

interface ToolsProps {
  readonly shown: ShownGame;
  readonly advice: Advice;
}

export function Tools({ shown, advice }: ToolsProps): VNode {
  const isIdle = !shown.isRunning.value;
  const challenge = shown.game.value?.challenge;
  return (
    <div class="tools">
      <FlagButton />
      {shown.allows("hint") && <Aids shown={shown} advice={advice} />}
      {shown.allows("pause") && (
        <Button
          icon="pause"
          title="P. It keeps this game off the leaderboards."
          disabled={isIdle}
          onClick={() => shown.togglePause()}
        >
          Pause
        </Button>
      )}
      {shown.allows("resign") && (
        <Button icon="lost" disabled={isIdle && !shown.pause.value} onClick={() => shown.resign()}>
          Resign
        </Button>
      )}
      <ZoomButton />
      {challenge ? <StandingsButton {...challenge} /> : <TogetherButton shown={shown} />}
    </div>
  );
}

function Aids({ shown, advice }: ToolsProps): VNode {
  const isIdle = !shown.isRunning.value;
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
