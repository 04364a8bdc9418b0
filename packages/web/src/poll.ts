import { useEffect } from "preact/hooks";

const POLL_MS = 5000;
/** Every poll costs a read, so a forgotten tab must fall silent. */
const AWAKE_MS = 30 * 60_000;

/** Asks again and again while the tab is visible, for a page that waits on other players. */
export function usePoll(isWaiting: boolean, ask: () => Promise<unknown>): void {
  useEffect(() => {
    if (!isWaiting) return undefined;
    const watching = new AbortController();
    let seenAt = Date.now();
    let isAsking = false;

    async function poll(): Promise<void> {
      if (isAsking || document.hidden || Date.now() - seenAt > AWAKE_MS) return;
      isAsking = true;
      // The next poll tries again.
      await ask().catch(() => {});
      isAsking = false;
    }

    const timer = setInterval(poll, POLL_MS);
    for (const sign of ["pointermove", "pointerdown", "keydown", "visibilitychange"]) {
      document.addEventListener(sign, () => (seenAt = Date.now()), { signal: watching.signal });
    }
    return () => {
      clearInterval(timer);
      watching.abort();
    };
  }, [isWaiting]);
}
