// The two kinds of game that a room has. Who may do what with one is read from its room for every request.
import { isOver } from "@minesweeper/engine";
import type { SavedGame } from "../games/game.ts";
import { noSuchGame } from "../games/read.ts";
import { ApiError } from "../platform/errors.ts";
import type { Admission, Kind, Services } from "../services.ts";
import { NOT_A_MEMBER, quietly } from "./announce.ts";
import { endOfRace } from "./games.ts";
import { presentMembers } from "./members.ts";
import { announceMoves } from "./moves.ts";
import { closingOf, type InRoom, isMember, loadRoom, type Room, type Round } from "./store.ts";

/** One that was brought to its room has an owner, whose it is again once the room has done with it. */
export const coop: Kind<InRoom> = {
  name: "A room's game",
  forbids: ["claim"],
  unranked: () => "room",
  mayExpire: ({ owner }) => owner !== undefined,

  async admit(services, saved, { caller, intent }) {
    const { room, on } = await roomOf(services, saved);
    const isOwn = caller !== undefined && saved.owner === caller;
    const isIn = !!room && isMember(room, caller);
    const isHeld = !!on && on.room.members.length > 0;
    if (!isOwn && !isIn) throw noSuchGame();
    if (intent === "delete" && (isHeld || !isOwn)) {
      throw new ApiError("not_allowed", "A game cannot be deleted while a room has it.");
    }
    if (intent && isHeld && !isIn) throw NOT_A_MEMBER;
    if (intent && !isOwn && !on && !isOver(saved.game)) {
      throw new ApiError("closed", "The room has gone on to another round.");
    }
    if (intent === "resign" && on) await checkMayResign(services, on.room, caller);
    return admission(services, saved, on);
  },
};

export const race: Kind<InRoom> = {
  name: "A race game",
  forbids: ["hint", "pause", "delete", "claim"],
  hasHiddenBoard: true,
  unranked: () => "room",
  concealedUntil: async (_, { setting }) => (setting.concealed ? Infinity : undefined),

  async admit(services, saved, { caller, intent }) {
    const { room, on, closedAt } = await roomOf(services, saved);
    const { concealed } = saved.setting;
    const isIn = !!room && isMember(room, caller);
    const mayLook = isIn && (!concealed || closedAt !== undefined);
    if (!room || (saved.owner !== caller && !mayLook)) throw noSuchGame();
    if (intent && on && !isIn) throw NOT_A_MEMBER;
    if (!concealed || closedAt === undefined) return admission(services, saved, on);
    // The round has closed, and nobody has written that yet. The caller sees what will be written.
    return { saved: { ...saved, ...endOfRace(saved, closedAt), version: saved.version + 1 } };
  },
};

interface Place {
  readonly room?: Room;
  /** Set while the game's round takes moves. */
  readonly on?: { readonly room: Room; readonly round: Round };
  /** Set from then until the next round. */
  readonly closedAt?: number;
}

async function roomOf(services: Services, { setting }: SavedGame<InRoom>): Promise<Place> {
  const room = await loadRoom(services, setting.watchId);
  if (room?.round?.number !== setting.round) return { room };
  const closedAt = closingOf(room.round, services.clock());
  return closedAt === undefined ? { room, on: { room, round: room.round } } : { room, closedAt };
}

function admission(services: Services, saved: SavedGame, on: Place["on"]): Admission {
  return {
    saved,
    announce: on && ((change) => quietly(announceMoves(services, on.room, on.round, change))),
  };
}

async function checkMayResign(services: Services, room: Room, caller?: string): Promise<void> {
  const [host] = await presentMembers(services, room);
  if (!host || caller === host.id) return;
  throw new ApiError("forbidden", "Only the room's host may resign its game.");
}
