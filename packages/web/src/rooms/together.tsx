// The way into a room: bringing the game on the table, or opening a new room.
import type { NewRoom } from "@minesweeper/client";
import { batch, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ensurePlayer } from "../account.ts";
import { report } from "../notices.ts";
import { dropGame } from "../play/current-game.ts";
import type { ShownGame } from "../play/shown-game.ts";
import { go, links } from "../route.ts";
import { server } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { isInviting } from "./invite.tsx";
import { RoundForm } from "./round-form.tsx";
import { enter } from "./visit.ts";

export function TogetherButton({ shown }: { readonly shown: ShownGame }): VNode {
  const isOpening = useSignal(false);
  const [isAsking, setAsking] = useState(false);

  async function open(choose: () => Promise<NewRoom | undefined>): Promise<void> {
    if (isOpening.value) return;
    isOpening.value = true;
    await openRoom(choose).catch(report);
    isOpening.value = false;
    setAsking(false);
  }

  async function thisGame(): Promise<NewRoom | undefined> {
    const gameId = (await shown.created())?.id;
    return gameId ? { mode: "coop", gameId } : undefined;
  }

  return (
    <>
      <Button icon="people" onClick={() => setAsking(true)}>
        Play together
      </Button>
      {(isAsking || isOpening.value) && (
        <Dialog title="Play together" onClose={() => setAsking(false)}>
          {!shown.isDaily.value && !(shown.game.value && shown.isLocal.value) && (
            <>
              <Button class="primary" disabled={isOpening.value} onClick={() => open(thisGame)}>
                Invite others to this game
              </Button>
              <p class="quiet">
                It then stays out of the statistics. Or open a room with a new board:
              </p>
            </>
          )}
          <RoundForm
            mode="race"
            config={shown.config}
            submit={isOpening.value ? "Opening…" : "Open a room"}
            onSubmit={(settings) => open(async () => settings)}
          />
        </Dialog>
      )}
    </>
  );
}

async function openRoom(choose: () => Promise<NewRoom | undefined>): Promise<void> {
  await ensurePlayer();
  const settings = await choose();
  if (!settings) return;
  const room = await server.createRoom(settings);
  // Others can join a co-op game at any time, but a race must wait for them.
  if (settings.mode === "coop" && !room.state.round) await room.startRound().catch(report);
  batch(() => {
    enter(room);
    isInviting.value = true;
    // The game is the room's now, so neither Play nor Back may show it as the player's own.
    const isBrought = "gameId" in settings;
    go(links.room(room.state.roomId ?? ""), isBrought ? "replaceState" : "pushState");
    if (isBrought) dropGame(settings.gameId);
  });
}
