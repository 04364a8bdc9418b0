// A challenge's results in detail: one player's boards, one board's winners, and a replay.
import { type Challenge, hasCode } from "@minesweeper/client";
import { isOver } from "@minesweeper/engine";
import type { ComponentChildren, VNode } from "preact";
import { Player } from "../pages/replay.tsx";
import { links } from "../route.ts";
import { session } from "../server.ts";
import { Loaded } from "../ui/loading.tsx";
import { Table } from "../ui/table.tsx";
import { seconds } from "../wording.ts";
import { ownEntry, ownResultsIn } from "./challenges.ts";
import { Heading } from "./heading.tsx";
import { useLive } from "./live.tsx";
import { hasLevels, nounOf, openingOf, outcomeOf } from "./words.ts";

interface Props {
  readonly challenge: Challenge;
}

export function Results({ challenge, playerId }: Props & { readonly playerId: string }): VNode {
  const {
    rows,
    extra: own,
    footer,
  } = useLive(
    challenge,
    (options) => challenge.results(playerId, options),
    (results) => ownResultsIn(challenge, 0, (results.at(-1)?.board ?? 0) + 1),
  );
  const { id, details } = challenge;
  const { closed, tries } = details;
  const first = hasLevels(details) ? "Level" : "Board";
  return (
    <section class="card">
      <Heading details={details} />
      <Loaded from={() => nameOf(challenge, playerId)}>
        {(name) =>
          name && (
            <h3 class="name">
              The results of <bdi>{name}</bdi>
            </h3>
          )
        }
      </Loaded>
      {rows && (
        <Table headings={[first, "Result", ...(tries > 1 ? ["Tries"] : []), "Replay"]}>
          {rows.map((result) => {
            const { board } = result;
            const hasMoves = isOver(result) && result.progress > 0;
            return (
              <tr key={board}>
                <td>{board + 1}</td>
                <td>{outcomeOf(result, closed)}</td>
                {tries > 1 && <td>{result.tries}</td>}
                <td>
                  {hasMoves && (closed || own?.get(board)?.status === "won") && (
                    <WatchLink
                      href={links.results(id, playerId, board)}
                      what={`${nounOf(details)} ${board + 1}`}
                    />
                  )}
                </td>
              </tr>
            );
          })}
        </Table>
      )}
      {footer}
      {!closed && <WhoWatches challenge={challenge} />}
      <a href={links.standings(id)}>Back to the standings</a>
    </section>
  );
}

/** A link to a player's boards comes from the standings, so the search ends where the reader's did. */
async function nameOf(challenge: Challenge, playerId: string): Promise<string | null> {
  for await (const entry of challenge.standings({ pageSize: 100 })) {
    if (entry.playerId === playerId) return entry.username;
  }
  return null;
}

export function Winners({ challenge, board }: Props & { readonly board: number }): VNode {
  const {
    rows,
    extra: mine,
    footer,
  } = useLive(
    challenge,
    (options) => challenge.standings({ ...options, board }),
    (entries) => ownEntry(challenge, entries, board),
  );
  const { id, details } = challenge;
  const mayWatch = details.closed || !!mine;
  return (
    <section class="card">
      <Heading details={details} />
      <h3>
        The winners of {nounOf(details)} {board + 1}
      </h3>
      {rows?.length === 0 && <p class="quiet">Nobody has won it.</p>}
      {!!rows?.length && (
        <Table headings={["Rank", "Player", "Try", "Time", "Replay"]}>
          {rows.map((entry) => (
            <tr key={entry.playerId} aria-current={entry === mine}>
              <td>{entry.rank}</td>
              <td class="name">
                <bdi>{entry.username}</bdi>
              </td>
              <td>{entry.try}</td>
              <td class="unbroken">{seconds(entry.elapsedMs ?? 0)}</td>
              <td>
                {entry.playerId && mayWatch && (
                  <WatchLink
                    href={links.results(id, entry.playerId, board)}
                    what={entry.username}
                  />
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
      {footer}
      {mine && !rows?.includes(mine) && (
        <p>
          You won it at try {mine.try}, in {seconds(mine.elapsedMs ?? 0)}.
        </p>
      )}
      {rows && !mayWatch && <WhoWatches challenge={challenge} />}
      {hasLevels(details) ? (
        <a href={links.challenge(id)}>Back to the levels</a>
      ) : (
        <a href={links.standings(id)}>Back to the standings</a>
      )}
    </section>
  );
}

export function Watch(
  props: Props & { readonly playerId: string; readonly board: number },
): ComponentChildren {
  const { challenge, playerId, board } = props;

  function refusal(error: unknown): VNode | false {
    if (!hasCode(error, "forbidden", "game_not_over", "not_found")) return false;
    const isOwn = playerId === session.value?.playerId && !challenge.details.closed;
    const isHidden = error.code === "forbidden" || (isOwn && error.code === "game_not_over");
    return (
      <section class="card narrow">
        <h2>{isHidden ? "This replay is still hidden" : "No replay at this address"}</h2>
        {isHidden ? (
          <WhoWatches challenge={challenge} />
        ) : (
          <p>This player has no finished game on this {nounOf(challenge.details)} that counts.</p>
        )}
        <a href={links.standings(challenge.id)}>Back to the standings</a>
      </section>
    );
  }

  return (
    <Loaded from={() => challenge.replay(playerId, board)} ifFailed={refusal}>
      {(replay) => <Player replay={replay} kind="challenge" />}
    </Loaded>
  );
}

export function WatchLink({
  href,
  what,
}: {
  readonly href: string;
  readonly what: string | null;
}): VNode {
  return (
    <a href={href} aria-label={`Watch ${what}`}>
      Watch
    </a>
  );
}

function WhoWatches({ challenge: { details } }: Props): VNode {
  return (
    <p class="quiet">
      A {nounOf(details)}'s replays are for those who have won it. They open to all{" "}
      {openingOf(details)}.
    </p>
  );
}
