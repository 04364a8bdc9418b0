import { isOver } from "@minesweeper/engine";
import { DAY_MS } from "../platform/keys.ts";
import type { HasTime } from "../platform/time.ts";
import type { ExportPart, JobType, Services, Subject } from "../services.ts";
import { editGame } from "./commit.ts";
import { type Edit, REPLAYS, type SavedGame } from "./game.ts";
import { solo } from "./kind.ts";
import { expireGame, removeGamesOf, removeReplacedGame, removeWithLog } from "./remove.ts";
import { recordResult } from "./results.ts";
import { exportedGame } from "./snapshot.ts";
import { forEachGameOf, fromItem, type GameItem } from "./store.ts";

export const games: Subject = {
  kinds: { solo },
  jobs: {
    "record-result": onGame(recordResult),
    "remove-game": onGame(removeWithLog),
    "remove-replaced-log": onGame(removeReplacedGame),
    "remove-page": { run: ({ table }, page) => table.delete(page) },
    "expire-game": {
      ...onGame(expireGame),
      // The job's time is the start of the day of the last move.
      delayMs: ({ guestGameDays = Infinity }) => (guestGameDays + 1) * DAY_MS,
    },
  },
  exports: { game: exportGame },
  onResult: null,
  onMerge: moveGames,
  onBan: null,
  onDeletion: removeGamesOf,
};

/** An unfinished game keeps its version, so that a move that is under way on the guest's device still applies. */
function moveGames(
  services: Services,
  guestId: string,
  owner: string,
  hasTime: HasTime,
): Promise<void> {
  const passOn = ({ owner: from, game }: SavedGame): Edit | undefined =>
    from === guestId ? { owner, keepsVersion: !isOver(game) } : undefined;
  const move = (saved: SavedGame) => editGame(services, saved, passOn);
  return forEachGameOf(services, guestId, "", move, hasTime);
}

function onGame(work: (services: Services, saved: SavedGame) => Promise<void>): JobType {
  return { run: (services, item: GameItem) => work(services, fromItem(item)) };
}

async function exportGame(services: Services, item: GameItem): Promise<ExportPart> {
  const saved = fromItem(item);
  return saved.api === REPLAYS ? {} : { games: [await exportedGame(services, saved)] };
}
