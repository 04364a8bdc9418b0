import { useEffect, useState } from "preact/hooks";
import { report } from "../notices.ts";
import { type Hint, hintFor } from "./hint.ts";
import { type Hit, useHit } from "./hit.ts";
import { type Odds, oddsFor } from "./odds.ts";
import type { ShownGame } from "./shown-game.ts";

const RETRY_MS = 3000;

export interface Advice {
  readonly hint: Hint | undefined;
  readonly hit: Hit | undefined;
  readonly wantsOdds: boolean;
  readonly odds: Odds | undefined;
  askForHint(): Promise<void>;
  toggleOdds(): Promise<void>;
}

/** Advice is shown only on the very position that it was worked out for. */
interface Given<Value> {
  readonly position: string;
  readonly value: Value;
}

export function useAdvice(shown: ShownGame): Advice {
  const [hint, setHint] = useState<Given<Hint | undefined>>();
  const [odds, setOdds] = useState<Given<Odds>>();
  const [oddsWantedIn, wantOddsIn] = useState<ShownGame>();
  const { mines } = shown.config;
  const position = positionOf(shown);
  const isRunning = shown.isRunning.value;
  const wantsOdds = oddsWantedIn === shown;
  const [tries, setTries] = useState(0);
  const hit = useHit(shown, position);

  useEffect(() => {
    if (!wantsOdds || !isRunning) return undefined;
    const wanted = new AbortController();
    let timer: number | undefined;
    oddsFor({ mines, rows: shown.state.value.rows }, wanted.signal).then(
      (value) => setOdds({ position, value }),
      (error) => {
        if (wanted.signal.aborted) return;
        if (tries === 0) report(error);
        // The solver could not be fetched, and the odds are still wanted.
        timer = setTimeout(() => setTries(tries + 1), RETRY_MS);
      },
    );
    return () => {
      wanted.abort();
      clearTimeout(timer);
    };
  }, [wantsOdds, isRunning, position, tries]);

  return {
    hint: isRunning && hint?.position === position ? hint.value : undefined,
    odds: isRunning && wantsOdds && odds?.position === position ? odds.value : undefined,
    hit: isRunning ? hit : undefined,
    wantsOdds,

    async askForHint() {
      if (!(await shown.assist())) return;
      const position = positionOf(shown);
      await hintFor({ mines, rows: shown.state.value.rows }).then(
        (value) => setHint({ position, value }),
        report,
      );
    },

    async toggleOdds() {
      if (wantsOdds) wantOddsIn(undefined);
      else if (await shown.assist()) wantOddsIn(shown);
    },
  };
}

/** The solver ignores marks, so advice holds until a cell opens. */
function positionOf({ game, state }: ShownGame): string {
  return `${game.value?.id} ${state.value.rows.join("").replace(/[F?]/g, ".")}`;
}
