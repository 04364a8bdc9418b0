// What stands in for a game that cannot be shown. Each has a way on.
import { hasCode } from "@minesweeper/client";
import type { ComponentChildren, VNode } from "preact";
import { ToStandings } from "../challenges/in-game.tsx";
import { messageOf } from "../errors.ts";
import { restart, runningGame } from "../play/current-game.ts";
import { links, route } from "../route.ts";
import { connection, hasAccount } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { SignIn } from "./sign-in.tsx";

/** It keeps the game's address, so that signing in leads on to the game. */
export function ifMissing(error: unknown): VNode {
  if (!hasCode(error, "not_found")) {
    return <Instead title="This game cannot be opened">{messageOf(error)}</Instead>;
  }
  const challengeId = "challengeId" in route.value && route.value.challengeId;
  if (challengeId) return <ToStandings challengeId={challengeId} />;
  return (
    <>
      <Instead title="No game at this address">
        The link may be cut short, or the game is gone or is another player's. To share a game, use
        “Play together”.
      </Instead>
      {!hasAccount.value && <SignIn>If the game is yours, signing in opens it.</SignIn>}
    </>
  );
}

export function GameInRoom(): VNode {
  return (
    <Instead title="This game is in a room">
      Others are playing it, in a room that you have left.
    </Instead>
  );
}

export function AwaitedGame(): VNode {
  if (connection.value !== "lost") return <p class="quiet loading">Loading…</p>;
  return (
    <Instead title="This game is on the server">
      It opens as soon as the connection is back. Until then you can play new games on this device.
    </Instead>
  );
}

function Instead(props: { readonly title: string; readonly children: ComponentChildren }): VNode {
  const other = runningGame.value?.gameId;
  const isThis = "gameId" in route.value && route.value.gameId === other;
  return (
    <section class="card narrow">
      <h2>{props.title}</h2>
      <p>{props.children}</p>
      {other && !isThis ? (
        <a class="button" href={links.play(other)}>
          Back to your game
        </a>
      ) : (
        <Button onClick={restart}>Play a new game</Button>
      )}
    </section>
  );
}
