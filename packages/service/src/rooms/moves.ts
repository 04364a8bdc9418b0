// Tells a room of a change to one of its games.
import type { MovesMessage, ServerMessage } from "@minesweeper/contract/rooms";
import { changesBetween, countMoves, isOver, progressOf } from "@minesweeper/engine";
import { stateWithoutCells } from "../games/answers.ts";
import type { Written } from "../games/game.ts";
import type { Services } from "../services.ts";
import { ifItFits, post, readAndAnnounce } from "./announce.ts";
import { sharesOf } from "./answers.ts";
import { idleEndAfter, racerProgress } from "./rounds.ts";
import { listenersOf, loadRoom, type Race, type Room, type Round, watchIdFor } from "./store.ts";

export async function announceMoves(
  services: Services,
  room: Room,
  round: Round,
  written: Written,
): Promise<void> {
  const { saved } = written;
  const text = round.race ? progressText(round, round.race, written) : movesText(round, written);
  if (text) await post(services, room, listenersOf(room), () => text);
  if (!isOver(saved.game)) return;
  // A racer may have left since the room was read, and this game may then be the last.
  const latest = await loadRoom(services, watchIdFor(room.roomId));
  if (latest) await readAndAnnounce(services, latest);
}

/** Gives nothing for a move that only marks a cell. */
function progressText({ number }: Round, race: Race, written: Written): string | undefined {
  const { loaded, saved, by = "" } = written;
  const [was, is] = [loaded.game, saved.game];
  const isSame = was.livesLost === is.livesLost && progressOf(was) === progressOf(is);
  if (isSame && !isOver(is)) return undefined;
  const progress = racerProgress(by, saved, is.updatedAt);
  const idleAt = new Date(idleEndAfter(race, is.updatedAt)).toISOString();
  return JSON.stringify({
    type: "progress",
    round: number,
    ...progress,
    idleAt,
  } satisfies ServerMessage);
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
