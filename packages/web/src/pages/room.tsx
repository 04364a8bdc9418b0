import { hasCode } from "@minesweeper/client";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../errors.ts";
import { RoomStage } from "../rooms/stage.tsx";
import {
  forgetLeaving,
  join,
  lastRoomId,
  leftRoomIds,
  type Visit,
  visit,
  watch,
} from "../rooms/visit.ts";
import { links } from "../route.ts";
import { username } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loading.tsx";
import { SignIn } from "./sign-in.tsx";

export function RoomPage({ roomId }: { readonly roomId: string }): VNode {
  const current = visit.value;
  if (current?.state.value.roomId === roomId) return <Visiting current={current} />;
  if (leftRoomIds.value.includes(roomId)) {
    return (
      <Card title="You have left this room">
        <Button class="primary" onClick={() => forgetLeaving(roomId)}>
          Join it again
        </Button>
        <a class="button" href={links.play()}>
          Play on your own
        </a>
      </Card>
    );
  }
  const ifFailed = (error: unknown): VNode => {
    if (hasCode(error, "not_found", "forbidden") && lastRoomId.peek() === roomId)
      lastRoomId.value = null;
    if (username.value || !hasCode(error, "forbidden")) return <Refusal error={error} />;
    return <SignIn>This server takes no guests. Sign in to join the room.</SignIn>;
  };
  return <Loaded key={roomId} from={() => join(roomId)} ifFailed={ifFailed} />;
}

export function WatchPage({ watchId }: { readonly watchId: string }): VNode {
  const current = visit.value;
  const isThis = current?.state.value.watchId === watchId && !current.room.playerId;
  // Nothing calls a watcher back, so their place is freed when they go elsewhere.
  useEffect(() => {
    if (!isThis) return undefined;
    return () => {
      current.room.close();
      if (visit.peek() === current) visit.value = null;
    };
  }, [isThis && current]);
  if (isThis) return <Visiting current={current} />;
  return (
    <Loaded
      key={watchId}
      from={() => watch(watchId)}
      ifFailed={(error) => <Refusal error={error} />}
    />
  );
}

function Visiting({ current }: { readonly current: Visit }): VNode {
  // Whoever follows the link again tries afresh.
  useEffect(
    () => () => {
      if (current.status.peek() === "closed" && visit.peek() === current) visit.value = null;
    },
    [current],
  );
  if (current.status.value !== "closed") return <RoomStage visit={current} />;
  if (current.room.error) return <Refusal error={current.room.error} />;
  return (
    <Card title="The room has been quiet for a while">
      <Button class="primary" onClick={() => (visit.value = null)}>
        Back to the room
      </Button>
    </Card>
  );
}

function Refusal({ error }: { readonly error: unknown }): VNode {
  const isMissing = hasCode(error, "not_found");
  return (
    <Card title={isMissing ? "No room at this address" : "You are not in this room"}>
      <p>
        {isMissing
          ? "The link may be cut short, or the room has gone. A room goes a week after its last round."
          : messageOf(error)}
      </p>
      <a class="button" href={links.play()}>
        Play on your own
      </a>
    </Card>
  );
}

function Card({
  title,
  children,
}: {
  readonly title: string;
  readonly children: ComponentChildren;
}): VNode {
  return (
    <section class="card narrow">
      <h2>{title}</h2>
      {children}
    </section>
  );
}
