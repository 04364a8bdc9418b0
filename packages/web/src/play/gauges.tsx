import { clockFace } from "@minesweeper/board/strings";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../ui/icon.tsx";
import type { ShownGame } from "./shown-game.ts";

export function MineCounter({ children }: { readonly children: ComponentChildren }): VNode {
  return (
    <div class="gauge mines" role="status" aria-label="Mines left">
      <Icon name="flag" />
      {children}
    </div>
  );
}

export function Clock({ elapsedMs }: { readonly elapsedMs: number }): VNode {
  return (
    <div class="gauge clock" role="timer" aria-label="Time">
      {clockFace(elapsedMs)}
      <Icon name="clock" />
    </div>
  );
}

export function RunningClock({ shown }: { readonly shown: ShownGame }): VNode {
  const [, setTicks] = useState(0);
  const isTicking = shown.isTicking.value;

  useEffect(() => {
    if (!isTicking) return undefined;
    const untilNextSecond = 1000 - (shown.elapsedMs() % 1000);
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), untilNextSecond);
    return () => clearTimeout(timer);
  });

  return <Clock elapsedMs={shown.elapsedMs()} />;
}
