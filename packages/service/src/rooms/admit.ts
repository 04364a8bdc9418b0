// What the routes of a game ask of its room: who may do what with it, and whom to tell of a change.
import type { MovesMessage, ServerMessage } from "@minesweeper/contract/rooms";
import { changesBetween, countMoves, isOver, progressOf } from "@minesweeper/engine";
import { stateWithoutCells } from "../games/answers.ts";
import type { Written } from "../games/change.ts";
import { KINDS, type SavedGame } from "../games/game.ts";
import { type Admission, type GameRequest, isOpenTo, noSuchGame } from "../games/read.ts";
import { ApiError } from "../platform/errors.ts";
import type { Services } from "../services.ts";
import { ifItFits, NOT_A_MEMBER, post, quietly, readAndAnnounce } from "./announce.ts";
import { sharesOf } from "./answers.ts";
import { endOfRace } from "./games.ts";
import { presentMembers } from "./members.ts";
import { racerProgress } from "./rounds.ts";
import { closingOf, isMember, listenersOf, loadRoom, type Room, type Round } from "./store.ts";

/** For a game that has been played in a room. It throws unless the caller may do as they intend. */
export async function admitToRoom(
  services: Services,
  saved: SavedGame,
  request: GameRequest,
): Promise<Admission> {
  const { caller, intent } = request;
  const room = saved.room && (await loadRoom(services, saved.room.watchId));
  const round = room?.round?.number === saved.room?.round ? room?.round : undefined;
  const closedAt = round && closingOf(round, services.clock());
  const isOn = room && round && closedAt === undefined;

  // A game that was brought to a room is its owner's again once the room has gone.
  const isOwn = isOpenTo(caller, saved) && (!KINDS[saved.origin].ofItsRoom || !!room);
  const isIn = !!room && isMember(room, caller);
  if (saved.origin === "race") {
    if (!isOwn && (!isIn || (saved.concealed && closedAt === undefined))) throw noSuchGame();
    if (intent && isOn && !isIn) throw NOT_A_MEMBER;
  } else {
    if (!isOwn && !isIn) throw noSuchGame();
    const isHeld = isOn && room.members.length > 0;
    if (intent === "delete" && (isHeld || !isOwn)) {
      throw new ApiError("not_allowed", "A game cannot be deleted while a room has it.");
    }
    if (intent && isHeld && !isIn) throw NOT_A_MEMBER;
    if (intent && !isOwn && !isOn && !isOver(saved.game)) {
      throw new ApiError("closed", "The room has gone on to another round.");
    }
    if (intent === "resign" && isOn) await checkMayResign(services, room, caller);
  }

  if (isOn) return { saved, announce: (change) => quietly(tell(services, room, round, change)) };
  if (!saved.concealed || closedAt === undefined) return { saved };
  // The round has closed, and nobody has written that yet. The caller sees what will be written.
  return {
    saved: { ...saved, ...endOfRace(services, saved, closedAt), version: saved.version + 1 },
  };
}

async function checkMayResign(services: Services, room: Room, caller?: string): Promise<void> {
  const [host] = await presentMembers(services, room);
  if (!host || caller === host.id) return;
  throw new ApiError("forbidden", "Only the room's host may resign its game.");
}

async function tell(services: Services, room: Room, round: Round, written: Written): Promise<void> {
  const { loaded, saved } = written;
  const text = round.race ? progressText(round, loaded, saved) : movesText(round, written);
  if (text) await post(services, room, listenersOf(room), () => text);
  if (!isOver(saved.game)) return;
  // A racer may have left since the room was read, and this game may then be the last.
  const latest = saved.room && (await loadRoom(services, saved.room.watchId));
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
