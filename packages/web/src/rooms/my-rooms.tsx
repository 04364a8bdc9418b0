import type { RoomState } from "@minesweeper/client";
import type { VNode } from "preact";
import { links } from "../route.ts";
import { server } from "../server.ts";
import { PAGE_SIZE, PagedTable } from "../ui/loading.tsx";
import { boardTitle } from "../wording.ts";
import { MODE_TITLES } from "./round-form.tsx";
import { forgetLeaving } from "./visit.ts";

const MOST_NAMED = 3;

/** The rooms where the player has a seat, from whichever device they took it. */
export function MyRooms(): VNode {
  return (
    <>
      <h3>Your rooms</h3>
      <PagedTable
        from={() => server.myRooms({ pageSize: PAGE_SIZE + 1 })}
        headings={["Room", "With", "Actions"]}
        ifEmpty="You have a seat in no room."
      >
        {(room) => <Row key={room.roomId} room={room} />}
      </PagedTable>
    </>
  );
}

function Row({ room }: { readonly room: RoomState }): VNode {
  const { roomId = "", mode, gameConfig, members, round, you } = room;
  const others = members.filter(({ playerId }) => playerId !== you).map(({ username }) => username);
  const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : "";
  return (
    <tr class="saved">
      <th scope="row">
        {MODE_TITLES[mode]}: {boardTitle(gameConfig)}
        <small>
          {round
            ? `Round ${round.number} is ${round.status === "over" ? "over" : "on"}`
            : "Not begun"}
        </small>
      </th>
      <td>{others.slice(0, MOST_NAMED).join(", ") + more || "Nobody yet"}</td>
      <td>
        <a href={links.room(roomId)} onClick={() => forgetLeaving(roomId)}>
          Go to the room
        </a>
      </td>
    </tr>
  );
}
