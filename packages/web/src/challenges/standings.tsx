import type { Challenge, ChallengeEntry, ChallengeResult } from "@minesweeper/client";
import { isOver } from "@minesweeper/engine";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { withCurrentName } from "../account.ts";
import { notify, report } from "../notices.ts";
import { SignIn } from "../pages/sign-in.tsx";
import { currentGame } from "../play/current-game.ts";
import { usePoll } from "../poll.ts";
import { go, links } from "../route.ts";
import { hasAccount, server, session } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { confirmed } from "../ui/dialog.tsx";
import { Form } from "../ui/form.tsx";
import { Loaded, PAGE_SIZE, PagedTable } from "../ui/loading.tsx";
import { seconds } from "../wording.ts";
import {
  accepted,
  boardsOf,
  closingOf,
  copyLink,
  isFull,
  linkTo,
  mayPlay,
  openingOf,
  seatsOf,
  titleOf,
} from "./challenges.ts";

interface Props {
  readonly challenge: Challenge;
}

export function Standings({ challenge }: Props): VNode {
  const [loads, setLoads] = useState(0);
  const { details } = challenge;
  const { organiser, players, closed } = details;

  function reload(): void {
    challenge.refresh().then(() => setLoads((count) => count + 1), report);
  }
  // Friends play while this tab is in the background.
  useEffect(() => {
    const onReturn = (): void => void (document.hidden || reload());
    document.addEventListener("visibilitychange", onReturn);
    return () => document.removeEventListener("visibilitychange", onReturn);
  }, []);
  // The last player to finish closes it, which opens the replays.
  usePoll(!closed && details.seats !== undefined, async () => {
    const before = JSON.stringify(challenge.details);
    if (JSON.stringify(await challenge.refresh()) !== before) setLoads((count) => count + 1);
  });

  return (
    <>
      <section class="card">
        <h2 class="name">
          <bdi>{titleOf(details)}</bdi>
        </h2>
        <p class="quiet name">
          {boardsOf(details)}. {closingOf(details)}. {seatsOf(challenge)}{" "}
          {details.title && organiser && (
            <>
              By <bdi>{organiser.username}</bdi>.
            </>
          )}
        </p>
        {!closed && <ShareLink challenge={challenge} />}
        {players && (
          <p class="quiet name">Only for {players.map(({ username }) => username).join(", ")}.</p>
        )}
        <div class="filters">
          <h3>Standings</h3>
          <Button class="plain" icon="again" onClick={reload}>
            Refresh
          </Button>
        </div>
        <Loaded key={loads} from={async () => session.value && challenge.myEntry()}>
          {(mine) => <Entries challenge={challenge} mine={mine} />}
        </Loaded>
        {session.value?.kind === "guest" && <ChooseName />}
        {organiser && organiser.playerId === session.value?.playerId && (
          <Organising challenge={challenge} onClosed={reload} />
        )}
      </section>
      {!closed && !mayPlay(challenge) && !hasAccount.value && (
        <SignIn>If you are one of the entrants, sign in to play.</SignIn>
      )}
    </>
  );
}

function ShareLink({ challenge: { id } }: Props): VNode {
  // There is no clipboard over plain HTTP, or without leave.
  const copy = () => copyLink(id).catch(() => notify("Select the link, and copy it by hand."));
  return (
    <div class="beside">
      <input
        aria-label="Link"
        readOnly
        value={linkTo(id)}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button icon="share" onClick={copy}>
        Copy link
      </Button>
    </div>
  );
}

function Entries({ challenge, mine }: Props & { readonly mine: ChallengeEntry | null }): VNode {
  const { boards, closed } = challenge.details;
  const finished = mine?.finished ?? 0;
  const mayWatch = closed || (mine?.won ?? 0) > 0;
  const hasNoSeat = !mine && isFull(challenge);

  function cellsOf({ playerId, username, played, finished, won, totalMs }: ChallengeEntry): VNode {
    if (boards > 1) {
      return (
        <>
          <td class="unbroken">
            {won} of {played}
          </td>
          <td class="unbroken">{won > 0 ? seconds(totalMs) : "–"}</td>
          <td>
            {playerId && (
              <a href={links.results(challenge.id, playerId)} aria-label={`Boards of ${username}`}>
                Boards
              </a>
            )}
          </td>
        </>
      );
    }
    const status = won ? "won" : finished ? "lost" : "playing";
    return (
      <>
        <td>{outcomeOf({ status, elapsedMs: totalMs }, closed || !playerId)}</td>
        <td>
          {playerId && finished > 0 && mayWatch && (
            <a href={links.results(challenge.id, playerId, 0)} aria-label={`Watch ${username}`}>
              Watch
            </a>
          )}
        </td>
      </>
    );
  }

  const headings = boards > 1 ? ["Won", "Time", "Results"] : ["Result", "Replay"];
  return (
    <>
      <PagedTable
        from={() => challenge.standings({ pageSize: 100 })}
        headings={["Rank", "Player", ...headings]}
        ifEmpty={closed ? "Nobody played." : "Nobody has played yet."}
      >
        {(entry, index) => (
          <tr key={index} aria-current={entry.playerId === mine?.playerId}>
            <td>{entry.rank ?? "–"}</td>
            <td class="name">
              {entry.username === null ? (
                <i class="quiet">A former player</i>
              ) : (
                <bdi>{entry.username}</bdi>
              )}
            </td>
            {cellsOf(entry)}
          </tr>
        )}
      </PagedTable>
      {mine && (mine.rank ?? Infinity) > PAGE_SIZE && (
        <p>
          You have won {mine.won} of {mine.played}
          {mine.rank && `, and have rank ${mine.rank}`}.
        </p>
      )}
      {!mayWatch && (
        <p class="quiet">
          A board's replays are for those who have won it. They open to all {openingOf(challenge)}.
        </p>
      )}
      {mayPlay(challenge) && hasNoSeat && <p>Every seat is taken, so you can only look on.</p>}
      {mayPlay(challenge) && !hasNoSeat && finished < boards && (
        <a
          class="button primary"
          href={links.challenge(challenge.id)}
          onClick={() => (accepted.value = challenge.id)}
        >
          {mine ? "Play on" : "Play the challenge"}
        </a>
      )}
    </>
  );
}

function outcomeOf(
  { status, elapsedMs }: Pick<ChallengeResult, "status" | "elapsedMs">,
  closed: boolean,
): string {
  if (status === "won") return `Won in ${seconds(elapsedMs)}`;
  if (status === "lost") return "Lost";
  return closed ? "Unfinished" : "In play";
}

function ChooseName(): VNode {
  return (
    <details>
      <summary>
        You play as <bdi>{session.value?.username}</bdi>. Choose a name
      </summary>
      <Form
        submit="Rename"
        onSubmit={async (field) => void (await withCurrentName(server.rename(field("username"))))}
      >
        <label>
          Your name
          <input name="username" autocapitalize="none" autocomplete="nickname" required />
        </label>
      </Form>
    </details>
  );
}

function Organising({ challenge, onClosed }: Props & { readonly onClosed: () => void }): VNode {
  async function close(): Promise<void> {
    const isSure = await confirmed({
      title: "Close this challenge now?",
      detail: "Unfinished games no longer count, and anyone with the link can watch the replays.",
      yes: "Close it",
    });
    if (isSure) await challenge.close().then(onClosed, report);
  }

  async function remove(): Promise<void> {
    const isSure = await confirmed({
      title: "Delete this challenge?",
      detail: "Its boards, its standings and everyone's games go for good.",
      yes: "Delete it",
    });
    if (!isSure) return;
    await challenge.delete().then(() => {
      const shown = currentGame.value;
      if (shown?.game.value?.challenge?.challengeId === challenge.id) shown.isGone.value = true;
      go(links.challenges, "replaceState");
    }, report);
  }

  return (
    <div class="actions">
      {!challenge.details.closed && <Button onClick={close}>Close now</Button>}
      <Button icon="trash" onClick={remove}>
        Delete
      </Button>
    </div>
  );
}

/** One player's boards, each with its replay. */
export function Results({ challenge, playerId }: Props & { readonly playerId: string }): VNode {
  const { details } = challenge;
  return (
    <section class="card">
      <h2 class="name">
        <bdi>{titleOf(details)}</bdi>
      </h2>
      <Loaded from={() => entryOf(challenge, playerId)}>
        {(entry) =>
          entry && (
            <h3 class="name">
              The boards of <bdi>{entry.username}</bdi>
            </h3>
          )
        }
      </Loaded>
      <PagedTable
        from={() => challenge.results(playerId, { pageSize: 100 })}
        headings={["Board", "Result", "Replay"]}
        ifEmpty="No board has been begun."
      >
        {(result) => (
          <tr key={result.board}>
            <td>{result.board + 1}</td>
            <td>{outcomeOf(result, details.closed)}</td>
            <td>
              {isOver(result) && (
                <a
                  href={links.results(challenge.id, playerId, result.board)}
                  aria-label={`Watch board ${result.board + 1}`}
                >
                  Watch
                </a>
              )}
            </td>
          </tr>
        )}
      </PagedTable>
      <a href={links.standings(challenge.id)}>Back to the standings</a>
    </section>
  );
}

/** A link to a player's boards comes from the standings, so the search ends where the reader's did. */
async function entryOf(
  challenge: Challenge,
  playerId: string,
): Promise<ChallengeEntry | undefined> {
  for await (const entry of challenge.standings({ pageSize: 100 })) {
    if (entry.playerId === playerId) return entry;
  }
  return undefined;
}
