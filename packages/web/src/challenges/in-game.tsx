// What a game shows of the challenge that it belongs to.
import type { Challenge, ChallengeBoard, Game } from "@minesweeper/client";
import { isOver } from "@minesweeper/engine";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { report } from "../notices.ts";
import { showGame } from "../play/current-game.ts";
import { go, links, route } from "../route.ts";
import { server, session } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loading.tsx";
import { nextUnfinished, tryAfter } from "./challenges.ts";
import { hasLevels, nounOf, titleOf } from "./words.ts";

interface Props extends ChallengeBoard {
  readonly game: Game;
}

/** The API tells nobody else about a game, so its address names the challenge for whoever is sent it. */
export function useChallengeAddress(game: Game | null | undefined): void {
  const at = route.value;
  useLayoutEffect(() => {
    if (!game?.challenge || !("gameId" in at) || at.gameId !== game.id || at.challengeId) return;
    const link = at.page === "review" ? links.review(game.id) : links.play(game.id);
    go(link.replace("#", links.challenge(game.challenge.challengeId)), "replaceState");
  }, [at, game]);
}

export function ToStandings({ challengeId }: { readonly challengeId: string }): null {
  useLayoutEffect(() => go(links.standings(challengeId), "replaceState"), []);
  return null;
}

export function ChallengeTitle(on: ChallengeBoard): ComponentChildren {
  async function load(): Promise<VNode> {
    const challenge = await server.openChallenge(on.challengeId);
    const { details } = challenge;
    const { title } = hasLevels(details) ? await challenge.board(on.board) : { title: null };
    return (
      <>
        <bdi>{titleOf(details)}</bdi>
        {details.boards > 1 && `, ${nounOf(details)} ${on.board + 1} of ${details.boards}`}
        {title && ": "}
        <bdi>{title}</bdi>
        {on.practice ? ", practice" : on.try && `, try ${on.try} of ${details.tries}`}
        {details.closed && " (closed, so this game no longer counts)"}
      </>
    );
  }

  const plain = <strong>Challenge</strong>;
  return (
    <Loaded from={load} meanwhile={plain} ifFailed={() => plain}>
      {(words) => <strong class="name">{words}</strong>}
    </Loaded>
  );
}

export function StandingsButton(props: ChallengeBoard & { readonly class?: string }): VNode {
  return (
    <Button
      class={props.class}
      icon="standings"
      onClick={() => go(links.standings(props.challengeId))}
    >
      Standings
    </Button>
  );
}

/** The ways on from a finished board. */
export function WaysOn({ game, ...on }: Props): ComponentChildren {
  const { challengeId, board } = on;

  async function retry(challenge: Challenge, attempt: number): Promise<void> {
    const wanted = route.value;
    const next = await challenge.play(board, attempt);
    if (route.value === wanted) showGame(next);
  }

  async function load(): Promise<VNode> {
    const challenge = await server.openChallenge(challengeId);
    const { details } = challenge;
    const isLast = details.closed || board + 1 === details.boards;
    const next = isLast ? undefined : await nextUnfinished(challenge, board + 1);
    const attempt = tryAfter(game, details);
    const isToWin = attempt && game.state.status === "lost" && !on.practice;
    const overview = isToWin || next !== undefined ? undefined : "primary";
    return (
      <>
        {hasLevels(details) ? (
          <Button class={overview} icon="boards" onClick={() => go(links.challenge(challengeId))}>
            Levels
          </Button>
        ) : (
          <StandingsButton {...on} class={overview} />
        )}
        {attempt && (
          <Button
            class={isToWin ? "primary" : undefined}
            icon="again"
            onClick={() => retry(challenge, attempt).catch(report)}
          >
            {isToWin ? "Try again" : "Practise"}
          </Button>
        )}
        {next !== undefined && (
          <Button
            class={isToWin ? undefined : "primary"}
            icon="plus"
            onClick={() => go(links.board(challengeId, next))}
          >
            Next {nounOf(details)}
          </Button>
        )}
      </>
    );
  }

  const standings = <StandingsButton {...on} class="primary" />;
  return (
    <Loaded from={load} meanwhile={standings} ifFailed={() => standings}>
      {(buttons) => buttons}
    </Loaded>
  );
}

/** What a finished game has done for its player's standing. */
export function Place({ game, challengeId, board, practice }: Props): ComponentChildren {
  async function load(): Promise<ComponentChildren> {
    const challenge = await server.openChallenge(challengeId);
    const { details } = challenge;
    const isWon = game.state.status === "won";
    const level = isWon && hasLevels(details) ? board : undefined;
    const [mine, result] = await Promise.all([
      challenge.myEntry(level),
      challenge.result(session.value?.playerId ?? "", board),
    ]);
    if (result && (isWon ? result.status !== "won" : !isOver(result) && details.closed)) {
      const why = details.closed ? "ended after the close" : "is not the one in the standings";
      return <p>This game {why}, so it does not count.</p>;
    }
    return (
      mine?.rank && (
        <p>
          You have <a href={links.standings(challengeId, level)}>rank {mine.rank}</a>{" "}
          {level === undefined ? "in the challenge" : "on this level"}.
        </p>
      )
    );
  }

  if (practice) return <p>This was practice. Your first win stands.</p>;
  return <Loaded from={load}>{(words) => words}</Loaded>;
}
