// The words beside a running game. Their place has a fixed size, so the board never moves for them.

import { type Rows, symbolAt } from "@minesweeper/board/cells";
import { percent } from "@minesweeper/board/strings";
import type { VNode } from "preact";
import { ChallengeTitle } from "../challenges/in-game.tsx";
import { links } from "../route.ts";
import { connection } from "../server.ts";
import { boardTitle } from "../wording.ts";
import type { Advice } from "./advice.ts";
import { runningGame } from "./current-game.ts";
import type { Hint } from "./hint.ts";
import type { Hit } from "./hit.ts";
import type { Odds } from "./odds.ts";
import type { ShownGame } from "./shown-game.ts";

interface CaptionProps {
  readonly shown: ShownGame;
  readonly advice: Advice;
}

export function Caption({ shown, advice: { hint, hit, odds, wantsOdds } }: CaptionProps): VNode {
  const { assisted, livesLeft, unrankedReason } = shown.state.value;
  const game = shown.game.value;

  function words(): VNode {
    const awaited = shown.awaited.value;
    if (awaited === "resign") return <p>The game ends once the server hears that you resign.</p>;
    if (awaited === "pause")
      return <p class="quiet">The board is hidden. The clock runs until the server hears of it.</p>;
    if (shown.pause.value)
      return <p class="quiet">The clock stands still, and the board is hidden.</p>;
    if (shown.isAwaitingAdvice.value && connection.value !== "fine")
      return <p>Advice comes once the connection is back.</p>;
    if (hint)
      return (
        <p>
          <Reason hint={hint} rows={shown.rows.value} />
        </p>
      );
    if (hit) return <Judgement hit={hit} rows={shown.rows.value} />;
    if (wantsOdds) return <Legend odds={odds} />;
    if (game?.challenge) {
      const start = shown.awaitedStart() && " Start at the ringed cell.";
      return (
        <p>
          The same board for all, with {!game.challenge.try && "one try and "}no hints.{start}
        </p>
      );
    }
    if (shown.awaitedStart()) {
      return (
        <p>{shown.isDaily.value && "One try a day, the same for all. "}Start at the ringed cell.</p>
      );
    }
    if (shown.isBlank.value && (runningGame.value || !shown.isLocal.value)) return <WayBack />;
    return <Warning shown={shown} />;
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long hint scrolls.
    <div class="caption" role="status" aria-label="Advice" tabIndex={0}>
      <p>
        {game?.challenge ? (
          <ChallengeTitle key={game.id} {...game.challenge} />
        ) : assisted && unrankedReason !== "practice" ? (
          <span class="quiet">Assisted: left out of statistics and rankings</span>
        ) : (
          <strong>{boardTitle(shown.config, game?.kind)}</strong>
        )}
        {shown.isLocal.value && " · on this device"}
        {livesLeft && ` · ${livesLeft} ${livesLeft === 1 ? "life" : "lives"} left`}
      </p>
      {words()}
    </div>
  );
}

function WayBack(): VNode {
  const left = runningGame.value;
  if (!left) {
    return (
      <p class="quiet">
        <span class="for-touch">Tap a cell to open it, and hold one to flag it.</span>
        <span class="for-mouse">Click a cell to open it, and right-click one to flag it.</span>
      </p>
    );
  }
  return (
    <a class="button" href={links.play(left.gameId)}>
      Back to your game: {left.title}, {percent(left.progress)}%
    </a>
  );
}

function Warning({ shown }: { readonly shown: ShownGame }): VNode {
  const { assisted, unrankedReason } = shown.state.value;
  if (shown.isLocal.value) {
    return (
      <p class="quiet">
        {connection.value === "lost" ? "You are offline." : "It is uploaded when it ends."} Games
        played on this device do not rank.
      </p>
    );
  }
  if (unrankedReason === "practice")
    return <p class="quiet">This game stays out of the statistics, so hints cost nothing.</p>;
  return (
    <p class="quiet">{!assisted && "A hint or the odds take a game out of the statistics."}</p>
  );
}

function Judgement({ hit, rows }: { readonly hit: Hit; readonly rows: Rows }): VNode {
  return (
    <p>
      <strong>{hit.verdict}</strong> {hit.why}{" "}
      {hit.safeCell && <Reason hint={hit.safeCell} rows={rows} />}
    </p>
  );
}

export function Reason({ hint, rows }: { readonly hint: Hint; readonly rows: Rows }): VNode {
  const { phrases, best } = hint;
  const isFlagged = symbolAt(rows, best) === "F";
  return (
    <>
      {phrases.map((phrase) =>
        typeof phrase === "string" ? phrase : <b class={phrase.kind}>{phrase.letter}</b>,
      )}
      {isFlagged && (
        <strong>
          {best.mineProbability === 0
            ? " Its flag is wrong: take it off."
            : " Take its flag off first."}
        </strong>
      )}
    </>
  );
}

export function Legend({ odds }: { readonly odds: Odds | undefined }): VNode {
  return (
    <p>
      The {odds?.exact === false && "estimated "}chance of a mine, in percent. Only green is safe.
      {odds?.elsewhere !== undefined &&
        ` The other covered cells have ${percent(odds.elsewhere)}%.`}
    </p>
  );
}
