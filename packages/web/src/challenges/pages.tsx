// Which page an address of a challenge shows, and the list of the player's challenges.
import { type Challenge, hasCode } from "@minesweeper/client";
import type { ComponentChildren, VNode } from "preact";
import { ensurePlayer } from "../account.ts";
import { SignIn } from "../pages/sign-in.tsx";
import { currentGame } from "../play/current-game.ts";
import { boardSize } from "../preferences.ts";
import { type ChallengeRoute, links } from "../route.ts";
import { hasAccount, server, session } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { Loaded, PagedTable } from "../ui/loading.tsx";
import { accepted, isFull, mayPlay, playBoard } from "./challenges.ts";
import { challengeFriend } from "./friends.tsx";
import { ToStandings } from "./in-game.tsx";
import { Levels } from "./levels.tsx";
import { Results, Watch, Winners } from "./results.tsx";
import { SetUp } from "./set-up.tsx";
import { SetUpLevels } from "./set-up-levels.tsx";
import { Standings } from "./standings.tsx";
import { boardsOf, closingOf, hasLevels, seatsOf, titleOf } from "./words.ts";

export function ChallengesPage(): VNode {
  const usual = { ...boardSize.value, firstClick: "opening", noGuess: false } as const;
  return (
    <section class="card">
      <h2>Challenges</h2>
      <p>
        Everyone in a challenge gets the same hidden boards, and no hints. Then you compare times
        and watch each other's replays.
      </p>
      <div class="actions leading">
        <Button class="primary" onClick={() => challengeFriend(currentGame.value?.config ?? usual)}>
          Challenge a friend
        </Button>
        <a class="button" href={links.newChallenge}>
          Set up a contest
        </a>
        <a class="button" href={links.newLevels}>
          Make a set of levels
        </a>
      </div>
      {session.value && (
        <PagedTable
          from={() => server.myChallenges({ pageSize: 50 })}
          headings={["Challenge", "Boards"]}
          ifEmpty="The challenges that you make or play in are kept here."
        >
          {(challenge) => (
            <tr key={challenge.challengeId}>
              <th scope="row" class="name">
                <a href={links.standings(challenge.challengeId)}>
                  <bdi>{titleOf(challenge)}</bdi>
                </a>
                <small>{closingOf(challenge)}</small>
              </th>
              <td>{boardsOf(challenge)}</td>
            </tr>
          )}
        </PagedTable>
      )}
    </section>
  );
}

export function ChallengePage({ at }: { readonly at: ChallengeRoute }): ComponentChildren {
  const { challengeId, view, playerId, board } = at;
  if (challengeId === "new") {
    return (
      <AsPlayer>
        <SetUp />
      </AsPlayer>
    );
  }
  if (challengeId === "new-levels") {
    return hasAccount.value ? <SetUpLevels /> : <SignIn>A set of levels takes an account.</SignIn>;
  }

  function pageOf(challenge: Challenge): VNode {
    if (board === undefined) {
      if (playerId) return <Results challenge={challenge} playerId={playerId} />;
      if (view === "results") return <Standings challenge={challenge} />;
      if (hasLevels(challenge.details)) return <Levels challenge={challenge} />;
      return <Entrance challenge={challenge} />;
    }
    if (!(board < challenge.details.boards)) return <ToStandings challengeId={challenge.id} />;
    if (playerId) return <Watch challenge={challenge} playerId={playerId} board={board} />;
    if (view === "results") return <Winners challenge={challenge} board={board} />;
    return <Entrance challenge={challenge} board={board} />;
  }
  return (
    <Loaded
      key={JSON.stringify(at)}
      from={() => server.openChallenge(challengeId)}
      ifFailed={(error) => hasCode(error, "not_found") && <Missing />}
    >
      {pageOf}
    </Loaded>
  );
}

/** Where the link leads: to a board, or to the standings for one who cannot play. */
function Entrance({
  challenge,
  board,
}: {
  readonly challenge: Challenge;
  readonly board?: number;
}): VNode {
  if (!mayPlay(challenge)) return <ToStandings challengeId={challenge.id} />;
  const toBoard = (
    <AsPlayer>
      <Loaded
        from={() => playBoard(challenge, board)}
        ifFailed={(error) =>
          hasCode(error, "challenge_full") && <ToStandings challengeId={challenge.id} />
        }
      />
    </AsPlayer>
  );
  if (challenge.details.seats === undefined || accepted.value === challenge.id) return toBoard;
  return (
    <Loaded from={async () => session.value && challenge.myEntry()}>
      {(mine) => {
        if (mine) return toBoard;
        return isFull(challenge) ? (
          <ToStandings challengeId={challenge.id} />
        ) : (
          <Invitation challenge={challenge} />
        );
      }}
    </Loaded>
  );
}

/** A seat is never given back, so a look at the link must not take one. */
function Invitation({ challenge }: { readonly challenge: Challenge }): VNode {
  const { details } = challenge;
  return (
    <>
      <section class="card narrow">
        <h2 class="name">
          <bdi>{titleOf(details)}</bdi>
        </h2>
        <p>
          {boardsOf(details)}, with {details.tries === 1 && "one try and "}no hints.{" "}
          {seatsOf(details)} A seat stays yours, so take one only if this link was meant for you.
        </p>
        <Button class="primary" onClick={() => (accepted.value = challenge.id)}>
          Take a seat
        </Button>
        <a href={links.standings(challenge.id)}>Just look at the standings</a>
      </section>
      {!hasAccount.value && <SignIn>If you have an account, sign in first.</SignIn>}
    </>
  );
}

/** Makes a visitor a guest first, or on a server that has no guests asks them to sign in. */
function AsPlayer({ children }: { readonly children: VNode }): ComponentChildren {
  if (session.value) return children;
  const signIn = <SignIn>Challenges on this server take an account.</SignIn>;
  return (
    <Loaded
      key="guest"
      from={ensurePlayer}
      ifFailed={(error) => hasCode(error, "forbidden") && signIn}
    />
  );
}

function Missing(): VNode {
  return (
    <section class="card narrow">
      <h2>No challenge at this address</h2>
      <p>The link may be cut short, or the organiser has deleted the challenge.</p>
      <a class="button" href={links.challenges}>
        Make one of your own
      </a>
    </section>
  );
}
