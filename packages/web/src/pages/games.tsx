import { percent } from "@minesweeper/board/strings";
import { type GameFilter, hasCode, type ListedGame, type Status } from "@minesweeper/client";
import { isOver } from "@minesweeper/engine";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { report } from "../notices.ts";
import { dropGame } from "../play/current-game.ts";
import {
  deleteLocalGame,
  isLocal,
  type KeptGame,
  localGames,
  uploads,
} from "../play/local-games.ts";
import { forgetResult } from "../progress/history.ts";
import { MyRooms } from "../rooms/my-rooms.tsx";
import { links } from "../route.ts";
import { hasAccount, server, session } from "../server.ts";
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
  const [deleted, setDeleted] = useState<readonly string[]>([]);
  const onDeleted = (gameId: string): void => setDeleted((before) => [...before, gameId]);
  const onDevice = localGames().filter(
    (game) => !filter || filter === (isOver(game) ? game.status : "unfinished"),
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
      {onDevice.length > 0 && (
        <>
          <h3>On this device</h3>
          <Table headings={HEADINGS}>
            {onDevice.map((kept) => (
              <SavedGame
                key={kept.game.requestKey}
                game={listed(kept)}
                note={noteOn(kept)}
                onDeleted={onDeleted}
              />
            ))}
          </Table>
          <h3>On the server</h3>
        </>
      )}
      {!session.value && <p class="quiet">{ifEmpty}</p>}
      {session.value && (
        <PagedTable
          key={`${filter} ${uploads.value.at(-1)}`}
          from={() => server.myGames({ status: filter, pageSize: 50 })}
          headings={HEADINGS}
          ifEmpty={ifEmpty}
          isGone={({ gameId }) => deleted.includes(gameId)}
        >
          {(game) => <SavedGame key={game.gameId} game={game} onDeleted={onDeleted} />}
        </PagedTable>
      )}
      {session.value && <MyRooms />}
      {!hasAccount.value && (
        <p class="quiet">
          {session.value && "As a guest, you reach these only from this browser. "}
          <a href={links.account}>Sign in</a> to have your games on every device.
        </p>
      )}
    </section>
  );
}

type Listed = Pick<
  ListedGame,
  | "gameId"
  | "kind"
  | "allows"
  | "roomId"
  | "gameConfig"
  | "status"
  | "progress"
  | "elapsedMs"
  | "updatedAt"
>;

function listed({ game, status, progress }: KeptGame): Listed {
  const { requestKey: gameId, gameConfig, elapsedMs, playedAt: updatedAt } = game;
  const figures = { status, progress, elapsedMs, updatedAt };
  return { gameId, kind: "solo", allows: ["delete"], gameConfig, ...figures };
}

function noteOn(kept: KeptGame): string | undefined {
  return kept.refusal ?? (isOver(kept) ? "Not uploaded yet" : undefined);
}

interface SavedGameProps {
  readonly game: Listed;
  readonly note?: string;
  readonly onDeleted: (gameId: string) => void;
}

function SavedGame({ game, note, onDeleted }: SavedGameProps): VNode {
  const { gameId, allows, status, progress, elapsedMs, updatedAt } = game;

  async function deleteIfConfirmed(): Promise<void> {
    const isSure = await confirmed({
      title: "Delete this game?",
      detail: "It goes for good. Your statistics and rankings stay as they are.",
      yes: "Delete",
    });
    if (!isSure) return;
    try {
      if (isLocal(gameId)) deleteLocalGame(gameId);
      else await (await server.openGame(gameId)).delete();
    } catch (error) {
      if (!hasCode(error, "not_found")) return report(error);
    }
    dropGame(gameId);
    forgetResult(gameId);
    onDeleted(gameId);
  }

  return (
    <tr class="saved" data-status={status}>
      <th scope="row">
        {gameTitle(game)}
        <small>{timeOf(updatedAt)}</small>
        {note && <small>{note}</small>}
      </th>
      <td>
        {STATUS_TITLES[status]}
        {status === "won" ? ` in ${seconds(elapsedMs)}` : progress > 0 && `, ${percent(progress)}%`}
        <progress value={progress} aria-label="Safe cells opened" />
      </td>
      <td>
        <a href={links.play(gameId)}>{isOver(game) ? "View" : "Resume"}</a>
        {allows.includes("delete") && (
          <Button class="plain" icon="trash" label="Delete game" onClick={deleteIfConfirmed} />
        )}
      </td>
    </tr>
  );
}
