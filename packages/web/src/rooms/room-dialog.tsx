// What is seldom needed in a room: one's name, leaving, and for the host the next board and removals.
import type { Member } from "@minesweeper/client";
import type { VNode } from "preact";
import { withCurrentName } from "../account.ts";
import { report } from "../notices.ts";
import { server, username } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { confirmed, Dialog } from "../ui/dialog.tsx";
import { Form } from "../ui/form.tsx";
import { RoundForm } from "./round-form.tsx";
import type { Visit } from "./visit.ts";

interface RoomDialogProps {
  readonly visit: Visit;
  readonly onClose: () => void;
}

export function RoomDialog({ visit, onClose }: RoomDialogProps): VNode {
  const { mode, gameConfig, round, members } = visit.state.value;
  const others = members.filter(({ playerId }) => playerId !== visit.room.playerId);

  async function remove({ playerId, username }: Member): Promise<void> {
    const asked = {
      title: `Remove ${username}?`,
      detail: "They cannot join this room again.",
      yes: "Remove",
    };
    if (await confirmed(asked)) await visit.room.remove(playerId).catch(report);
  }

  return (
    <Dialog title="This room" onClose={onClose}>
      {visit.mayLead.value && (
        <RoundForm
          mode={mode}
          config={gameConfig}
          submit={
            round?.status === "playing" ? "End this round and start another" : "Start a round"
          }
          onSubmit={(settings) => visit.startRound(settings).then(onClose)}
        />
      )}
      {visit.isHost.value &&
        others.map((member) => (
          <p key={member.playerId} class="member">
            <bdi>{member.username}</bdi>
            <Button label={`Remove ${member.username}`} onClick={() => remove(member)}>
              Remove
            </Button>
          </p>
        ))}
      <div class="naming">
        <Form
          submit="Rename"
          onSubmit={(field) => withCurrentName(server.rename(field("name").trim())).then(onClose)}
        >
          <label>
            Your name
            <input name="name" defaultValue={username.value} autocomplete="nickname" required />
          </label>
        </Form>
      </div>
      <Button onClick={() => visit.leave()}>Leave the room</Button>
    </Dialog>
  );
}
