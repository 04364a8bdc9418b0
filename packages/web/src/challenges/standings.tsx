import type { Challenge, ChallengeEntry } from "@minesweeper/client";
import type { VNode } from "preact";
import { withCurrentName } from "../account.ts";
import { notify, report } from "../notices.ts";
import { SignIn } from "../pages/sign-in.tsx";
import { currentGame } from "../play/current-game.ts";
import { go, links } from "../route.ts";
import { hasAccount, server, session } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { confirmed } from "../ui/dialog.tsx";
import { Form } from "../ui/form.tsx";
import { Table } from "../ui/table.tsx";
import { seconds } from "../wording.ts";
import { accepted, copyLink, isFull, linkTo, mayPlay, ownEntry } from "./challenges.ts";
import { Heading } from "./heading.tsx";
import { useLive } from "./live.tsx";
import { WatchLink } from "./results.tsx";
import { hasLevels, nounOf, openingOf, outcomeOf } from "./words.ts";

interface Props {
  readonly challenge: Challenge;
}

export function Standings({ challenge }: Props): VNode {
  const {
    rows,
    extra: mine,
    footer,
    reload,
  } = useLive(
    challenge,
    (options) => challenge.standings(options),
    (entries) => ownEntry(challenge, entries),
  );
  const { details } = challenge;
  const { organiser, players, closed } = details;
  return (
    <>
      <section class="card">
        <Heading details={details} />
        {!closed && <ShareLink challenge={challenge} />}
        {players && (
          <p class="quiet name">Only for {players.map(({ username }) => username).join(", ")}.</p>
        )}
        {rows && <WayIn challenge={challenge} mine={mine} />}
        <h3>Standings</h3>
        {rows && <Entries challenge={challenge} rows={rows} mine={mine} />}
        {footer}
        {session.value?.kind === "guest" && <ChooseName onRenamed={reload} />}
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

interface AsEntrant extends Props {
  readonly mine?: ChallengeEntry | null;
}

function WayIn({ challenge, mine }: AsEntrant): VNode | null {
  const link = links.challenge(challenge.id);
  if (hasLevels(challenge.details)) {
    return (
      <a class="button primary" href={link}>
        Go to the levels
      </a>
    );
  }
  if (!mayPlay(challenge) || mine?.finished === challenge.details.boards) return null;
  if (!mine && isFull(challenge)) return <p>Every seat is taken, so you can only look on.</p>;
  return (
    <a class="button primary" href={link} onClick={() => (accepted.value = challenge.id)}>
      {mine?.finished ? "Play on" : "Play the challenge"}
    </a>
  );
}

function Entries({
  challenge: { id, details },
  rows,
  mine,
}: AsEntrant & { readonly rows: readonly ChallengeEntry[] }): VNode {
  const { boards, closed } = details;
  const mayWatch = closed || (mine?.won ?? 0) > 0;
  if (rows.length === 0) return <p class="quiet">Nobody {closed ? "played" : "has played yet"}.</p>;

  function cellsOf(entry: ChallengeEntry): VNode {
    const { playerId, username, played, finished, won, totalMs, progress } = entry;
    const name = username === null ? <i class="quiet">A former player</i> : <bdi>{username}</bdi>;
    if (boards > 1) {
      return (
        <>
          <td class="name">
            {playerId ? (
              <a href={links.results(id, playerId)} aria-label={`Results of ${username}`}>
                {name}
              </a>
            ) : (
              name
            )}
          </td>
          <td class="unbroken">
            {won} of {played}
          </td>
          <td class="unbroken">{won > 0 ? seconds(totalMs) : "–"}</td>
          <td>{progress > 0 ? `${Math.round(progress * 100)}%` : "–"}</td>
        </>
      );
    }
    const status = won ? "won" : finished || progress > 0 ? "lost" : "playing";
    return (
      <>
        <td class="name">{name}</td>
        <td>{outcomeOf({ status, elapsedMs: totalMs, progress }, closed || !playerId)}</td>
        <td>
          {playerId && finished > 0 && mayWatch && (
            <WatchLink href={links.results(id, playerId, 0)} what={username} />
          )}
        </td>
      </>
    );
  }

  const headings = boards > 1 ? ["Won", "Time", "Progress"] : ["Result", "Replay"];
  return (
    <>
      <Table headings={["Rank", "Player", ...headings]}>
        {rows.map((entry, index) => (
          <tr key={index} aria-current={entry === mine}>
            <td>{entry.rank ?? "–"}</td>
            {cellsOf(entry)}
          </tr>
        ))}
      </Table>
      {mine && !rows.includes(mine) && (
        <p>
          You have won {mine.won} of {mine.played}
          {mine.rank && `, and have rank ${mine.rank}`}.
        </p>
      )}
      {boards > 1 && (
        <p class="quiet">
          Most wins come first, then the least time, then progress: the shares opened of each{" "}
          {nounOf(details)} that was lost, added up.
        </p>
      )}
      {boards === 1 && !mayWatch && (
        <p class="quiet">
          The replays are for those who have won. They open to all {openingOf(details)}.
        </p>
      )}
    </>
  );
}

function ChooseName({ onRenamed }: { readonly onRenamed: () => void }): VNode {
  return (
    <details>
      <summary>
        You play as <bdi>{session.value?.username}</bdi>. Choose a name
      </summary>
      <Form
        submit="Rename"
        onSubmit={(field) => withCurrentName(server.rename(field("username"))).then(onRenamed)}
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
