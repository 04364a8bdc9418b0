import { useEffect, useState } from "preact/hooks";
import type { ShownGame } from "./shown-game.ts";

const SHARED_POLL_MS = 600;
/** Any game may go on elsewhere: in another tab or browser, or through its copied address. */
const POLL_MS = 3000;
const LIVELY_MS = 3 * 60_000;
/** Every poll costs a read, so a forgotten tab must fall silent. */
const AWAKE_MS = 30 * 60_000;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown"];

/** Polls for moves made elsewhere while the tab is visible. Tells whether it has fallen asleep. */
export function useWatch(shown: ShownGame): boolean {
  const [isAsleep, setAsleep] = useState(false);
  const game = shown.isOver.value ? null : shown.game.value;

  useEffect(() => {
    if (!game) return undefined;
    const watching = new AbortController();
    const { signal } = watching;
    let livelyAt = Date.now();
    /** When the game was last known to be up to date. */
    let currentAt = Date.now();
    let isPolling = false;

    function wake(): void {
      livelyAt = Date.now();
      setAsleep(false);
    }

    async function poll(): Promise<void> {
      if (isPolling || document.hidden) return;
      isPolling = true;
      currentAt = Date.now();
      await shown.refresh();
      isPolling = false;
    }

    function tick(): void {
      const idleMs = Date.now() - livelyAt;
      const isLively = shown.isShared.value && idleMs < LIVELY_MS;
      if (idleMs > AWAKE_MS) setAsleep(true);
      else if (isLively || Date.now() - currentAt >= POLL_MS) poll();
    }

    function onReturn(): void {
      wake();
      poll();
    }

    const timer = setInterval(tick, SHARED_POLL_MS);
    const unsubscribe = game.subscribe(() => {
      currentAt = Date.now();
      wake();
    });
    for (const sign of SIGNS_OF_LIFE) addEventListener(sign, wake, { signal });
    addEventListener("focus", onReturn, { signal });
    document.addEventListener("visibilitychange", onReturn, { signal });
    return () => {
      clearInterval(timer);
      unsubscribe();
      watching.abort();
    };
  }, [game]);

  return isAsleep && game !== null;
}
