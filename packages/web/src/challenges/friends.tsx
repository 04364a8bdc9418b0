// "Challenge a friend": one board like this one, with a seat for each friend and one for the player.
import type { GameConfig } from "@minesweeper/engine";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { ensurePlayer } from "../account.ts";
import { server } from "../server.ts";
import { Dialog } from "../ui/dialog.tsx";
import { type Fields, Form } from "../ui/form.tsx";
import { boardTitle } from "../wording.ts";
import { announce } from "./challenges.ts";

const MOST_FRIENDS = 199;

/** The board that the dialog offers, while it is open. */
const offered = signal<GameConfig | null>(null);

export function challengeFriend({ width, height, mines, noGuess, difficulty }: GameConfig): void {
  offered.value = { width, height, mines, noGuess, difficulty, firstClick: "opening" };
}

export function FriendsDialog(): VNode | null {
  const config = offered.value;
  if (!config) return null;
  const { firstClick: _, ...board } = config;

  async function make(field: Fields): Promise<void> {
    await ensurePlayer();
    const challenge = await server.createChallenge({
      ...board,
      seats: Number(field("friends")) + 1,
    });
    // This takes the player's own seat before anyone has the link. The clock waits for a first click.
    await challenge.play();
    offered.value = null;
    await announce(challenge);
  }

  return (
    <Dialog title="Challenge a friend" onClose={() => (offered.value = null)}>
      <Form submit="Make the link" onSubmit={make} ifUnanswered="Look for it under Challenges.">
        <p>
          {boardTitle(config)}: the same hidden board for all, with one try each. Its mines and the
          replays show as soon as you have all played.
        </p>
        <label>
          How many friends?
          <input
            type="number"
            name="friends"
            defaultValue="1"
            min={1}
            max={MOST_FRIENDS}
            required
          />
        </label>
      </Form>
    </Dialog>
  );
}
