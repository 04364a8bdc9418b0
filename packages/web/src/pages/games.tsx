import { percent } from "@minesweeper/board/strings";
import { type GameFilter, hasCode, type Status } from "@minesweeper/client";
import { isOver } from "@minesweeper/engine";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isDaily } from "../daily.ts";
import { report } from "../notices.ts";
import { dropGame } from "../play/current-game.ts";
import { type GameSummary, recentGames } from "../recent-games.ts";
import { MyRooms } from "../rooms/my-rooms.tsx";
import { links } from "../route.ts";
import { hasAccount, server, username } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { confirmed } from "../ui/dialog.tsx";
import { PagedTable } from "../ui/loading.tsx";
import { Table } from "../ui/table.tsx";
import { gameTitle, seconds, timeOf } from "../wording.ts";

const FILTERS = { All: undefined, Unfinished: "unfinished", Won: "won", Lost: "lost" } as const;
const HEADINGS = ["Board", "Progress", "Actions"];

const STATUS_TITLES: Readonly<Record<Status, string>> = {
  new: "Not begun",
  playing: "In play",
  paused: "Paused",
  won: "Won",
  lost: "Lost",
};

export function GamesPage(): VNode {
  const [filter, setFilter] = useState<GameFilter>();
  const guestGames = recentGames.value.filter(
    (game) => !game.owner && (!filter || filter === (isOver(game) ? game.status : "unfinished")),
  );
  const ifEmpty = filter
    ? `You have no ${filter} games.`
    : "The games that you start are kept here.";
  return (
    <section class="card">
      <h2>Saved games</h2>
      <div class="segments">
        {Object.entries(FILTERS).map(([title, status]) => (
          <Button key={title} pressed={filter === status} onClick={() => setFilter(status)}>
            {title}
          </Button>
        ))}
      </div>
      {username.value && (
        <PagedTable
          key={filter}
          from={() => server.myGames({ status: filter, pageSize: 50 })}
          headings={HEADINGS}
          ifEmpty={ifEmpty}
        >
          {(game) => <SavedGame key={game.gameId} game={game} />}
        </PagedTable>
      )}
      {username.value && guestGames.length > 0 && <h3>Played here without an account</h3>}
      {guestGames.length > 0 && (
        <Table headings={HEADINGS}>
          {guestGames.map((game) => (
            <SavedGame key={game.gameId} game={game} isGuests />
          ))}
        </Table>
      )}
      {username.value && <MyRooms />}
      {!hasAccount.value && (
        <p class="quiet">
          {guestGames.length > 0 || username.value ? "Only this browser remembers these." : ifEmpty}{" "}
          <a href={links.account}>Sign in</a> to have your games on every device.
        </p>
      )}
    </section>
  );
}

interface SavedGameProps {
  readonly game: GameSummary;
  readonly isGuests?: boolean;
}

function SavedGame({ game, isGuests }: SavedGameProps): VNode | null {
  const { gameId, gameConfig, status, progress, elapsedMs, updatedAt } = game;
  const [isDeleted, setDeleted] = useState(false);

  async function deleteIfConfirmed(): Promise<void> {
    const isSure = await confirmed({
      title: "Delete this game?",
      detail: isGuests
        ? "It goes for good, also for anyone who has its link."
        : "It goes for good. Your statistics and rankings stay as they are.",
      yes: "Delete",
    });
    if (!isSure) return;
    try {
      await (await server.openGame(gameId)).delete();
    } catch (error) {
      if (!hasCode(error, "not_found")) return report(error);
    }
    dropGame(gameId);
    setDeleted(true);
  }

  if (isDeleted) return null;
  return (
    <tr class="saved" data-status={status}>
      <th scope="row">
        {gameTitle(game)}
        <small>{timeOf(updatedAt)}</small>
      </th>
      <td>
        {STATUS_TITLES[status]}
        {status === "won" ? ` in ${seconds(elapsedMs)}` : progress > 0 && `, ${percent(progress)}%`}
        <progress value={progress} aria-label="Safe cells opened" />
      </td>
      <td>
        <a href={links.play(gameId)}>{isOver(game) ? "View" : "Resume"}</a>
        {!isDaily(gameConfig, game.unrankedReason) && !game.challenge && (
          <Button class="plain" icon="trash" label="Delete game" onClick={deleteIfConfirmed} />
        )}
      </td>
    </tr>
  );
}
