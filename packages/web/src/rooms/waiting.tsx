// What a room's clocks mean for somebody who waits, or is waited for.
import { isOver } from "@minesweeper/engine";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { links, route } from "../route.ts";
import { Button } from "../ui/button.tsx";
import { duration } from "../wording.ts";
import { type Visit, visit } from "./visit.ts";

export function useRedraw(afterMs: number | undefined): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (afterMs === undefined) return undefined;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), afterMs);
    return () => clearTimeout(timer);
  });
}

/** Whether a race is on in which somebody has finished. */
export function isRunningOut({ state }: Visit): boolean {
  const { round } = state.value;
  return round?.endsAt !== undefined && round.standings.some(isOver);
}

export function TimeLeft({ visit }: { readonly visit: Visit }): VNode {
  const leftMs = visit.room.endsInMs ?? 0;
  useRedraw(leftMs % 1000 || 1000);
  const left = leftMs > 120_000 ? duration(leftMs) : `${Math.ceil(leftMs / 1000)} s`;
  // A screen reader would otherwise speak every second.
  return <span aria-live="off">The race ends in {left} if nobody moves.</span>;
}

/** Among the page's messages: a line that has gone quiet, or the way back to a round that is on. */
export function RoomMessage(): VNode | null {
  const [dismissed, setDismissed] = useState("");
  const current = visit.value;
  if (!current || current.status.value === "closed") return null;
  if (route.value.page === "room" || route.value.page === "watch")
    return current.isCutOff.value ? <p class="trouble">Reconnecting to the room…</p> : null;

  const { roomId, round } = current.state.value;
  if (!roomId || round?.status !== "playing" || current.shown.value?.isOver.value !== false)
    return null;
  const isAwaited = isRunningOut(current);
  const call = `${roomId} ${round.number} ${isAwaited}`;
  if (call === dismissed) return null;
  return (
    <p>
      <span>
        {isAwaited ? <TimeLeft visit={current} /> : `Round ${round.number} is on in your room.`}{" "}
        <a href={links.room(roomId)}>Go to the room</a>
      </span>
      <Button class="plain" icon="close" label="Dismiss" onClick={() => setDismissed(call)} />
    </p>
  );
}
