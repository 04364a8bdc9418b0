// The grid of a challenge's levels, with the visitor's result on each.
import type { Challenge, ChallengeResult, ListedBoard } from "@minesweeper/client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { SignIn } from "../pages/sign-in.tsx";
import { links } from "../route.ts";
import { hasAccount, session } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loading.tsx";
import { counted } from "../wording.ts";
import { isFull, mayPlay, nextUnfinished, ownResultsIn } from "./challenges.ts";
import { Heading } from "./heading.tsx";
import { outcomeOf } from "./words.ts";

const PAGE_SIZE = 50;

interface Props {
  readonly challenge: Challenge;
}

export function Levels({ challenge }: Props): VNode {
  const { id, details } = challenge;
  const load = () => Promise.all([session.value && challenge.myEntry(), nextUnfinished(challenge)]);
  return (
    <>
      <section class="card">
        <Heading details={details} />
        <Loaded from={load}>
          {([mine, next]) => {
            const hasNoSeat = !mine && isFull(challenge);
            const isOpen = mayPlay(challenge) && !hasNoSeat;
            return (
              <>
                <div class="actions leading">
                  {isOpen && next !== undefined && (
                    <a class="button primary" href={links.board(id, next)}>
                      Play level {next + 1}
                    </a>
                  )}
                  <a class="button" href={links.standings(id)}>
                    Standings
                  </a>
                </div>
                {hasNoSeat && <p>Every seat is taken, so you can only look on.</p>}
                {mine && (
                  <p>
                    You have won {mine.won} of {details.boards}
                    {mine.rank && `, and have rank ${mine.rank}`}.
                  </p>
                )}
                <Grid challenge={challenge} isOpen={isOpen} shownFirst={next ?? 0} />
              </>
            );
          }}
        </Loaded>
      </section>
      {!details.closed && !mayPlay(challenge) && !hasAccount.value && (
        <SignIn>If you are one of the entrants, sign in to play.</SignIn>
      )}
    </>
  );
}

interface GridProps extends Props {
  readonly isOpen: boolean;
}

function Grid({
  challenge,
  isOpen,
  shownFirst,
}: GridProps & { readonly shownFirst: number }): VNode {
  const [from, setFrom] = useState(shownFirst - (shownFirst % PAGE_SIZE));
  const { boards } = challenge.details;
  const end = Math.min(from + PAGE_SIZE, boards);

  async function listed(): Promise<ListedBoard[]> {
    const levels = [];
    for await (const level of challenge.boards({ from, pageSize: PAGE_SIZE })) {
      if (levels.push(level) === end - from) break;
    }
    return levels;
  }

  return (
    <>
      {boards > PAGE_SIZE && (
        <div class="filters">
          <Button disabled={from === 0} onClick={() => setFrom(from - PAGE_SIZE)}>
            Earlier
          </Button>
          <span role="status">
            {from + 1} to {end}
          </span>
          <Button disabled={end === boards} onClick={() => setFrom(end)}>
            Later
          </Button>
        </div>
      )}
      <Loaded key={from} from={() => Promise.all([listed(), ownResultsIn(challenge, from, end)])}>
        {([levels, results]) => (
          <ol class="levels" aria-label="Levels">
            {levels.map((level) => (
              <Tile
                key={level.board}
                challenge={challenge}
                isOpen={isOpen}
                level={level}
                result={results.get(level.board)}
              />
            ))}
          </ol>
        )}
      </Loaded>
    </>
  );
}

interface TileProps extends GridProps {
  readonly level: ListedBoard;
  readonly result?: ChallengeResult;
}

function Tile({ challenge: { id, details }, isOpen, level, result }: TileProps): VNode {
  const { board, title, gameConfig } = level;
  const { width, height, mines } = gameConfig;
  return (
    <li data-status={result?.status}>
      <a href={isOpen ? links.board(id, board) : undefined}>
        <strong class="name">
          {board + 1}
          {title && ". "}
          <bdi>{title}</bdi>
        </strong>{" "}
        <small>
          {result
            ? outcomeOf(result, details.closed)
            : `${width}×${height}, ${counted(mines, "mine")}`}
        </small>{" "}
        {result && details.tries > 1 && (
          <small>
            {result.tries} of {details.tries} tries
          </small>
        )}
      </a>
      <a href={links.standings(id, board)} aria-label={`Winners of level ${board + 1}`}>
        Winners
      </a>
    </li>
  );
}
