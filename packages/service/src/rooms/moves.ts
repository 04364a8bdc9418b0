// Tells a room of a change to one of its games.
import type { MovesMessage, ServerMessage } from "@minesweeper/contract/rooms";
import { changesBetween, countMoves, isOver, progressOf } from "@minesweeper/engine";
import { stateWithoutCells } from "../games/answers.ts";
import type { SavedGame, Written } from "../games/game.ts";
import type { Services } from "../services.ts";
import { ifItFits, post, readAndAnnounce } from "./announce.ts";
import { sharesOf } from "./answers.ts";
import { racerProgress } from "./rounds.ts";
import { listenersOf, loadRoom, type Room, type Round, watchIdFor } from "./store.ts";

export async function announceMoves(
  services: Services,
  room: Room,
  round: Round,
  written: Written,
): Promise<void> {
  const { loaded, saved } = written;
  const text = round.race ? progressText(round, loaded, saved) : movesText(round, written);
  if (text) await post(services, room, listenersOf(room), () => text);
  if (!isOver(saved.game)) return;
  // A racer may have left since the room was read, and this game may then be the last.
  const latest = await loadRoom(services, watchIdFor(room.roomId));
  if (latest) await readAndAnnounce(services, latest);
}

/** Gives nothing for a move that only marks a cell. */
function progressText({ number }: Round, loaded: SavedGame, saved: SavedGame): string | undefined {
  const [was, is] = [loaded.game, saved.game];
  const isSame = was.livesLost === is.livesLost && progressOf(was) === progressOf(is);
  if (isSame && !isOver(is)) return undefined;
  const progress = racerProgress(saved, is.updatedAt);
  return JSON.stringify({ type: "progress", round: number, ...progress } satisfies ServerMessage);
}

function movesText({ number }: Round, { before, after, loaded, saved, by }: Written): string {
  const last = countMoves(saved.game) > countMoves(loaded.game) ? saved.tail.at(-1) : undefined;
  const message: MovesMessage = {
    type: "moves",
    round: number,
    from: before.version,
    to: after.version,
    by,
    lastMove: last && { kind: last.kind, x: last.x, y: last.y },
    shares: sharesOf(saved),
    gameState: stateWithoutCells(after),
  };
  const gameState = { changes: changesBetween(before.view, after.view), ...message.gameState };
  return ifItFits(JSON.stringify({ ...message, gameState })) ?? JSON.stringify(message);
}
