// The two kinds of game that a room has. Who may do what with one is read from its room for every request.
import { GAME_ACTIONS } from "@minesweeper/contract/games";
import { isOver } from "@minesweeper/engine";
import type { GameRequest, SavedGame } from "../games/game.ts";
import { noSuchGame } from "../games/read.ts";
import { ApiError } from "../platform/errors.ts";
import type { Admission, Kind, Services } from "../services.ts";
import { NOT_A_MEMBER, quietly } from "./announce.ts";
import { asEnded, racerGames, racerKeys, storedGames } from "./games.ts";
import { findHost, standInFor } from "./host.ts";
import { announceMoves } from "./moves.ts";
import { endsAtOf, idleEndAfter } from "./rounds.ts";
import { closingOf, type InRoom, isMember, loadRoom, type Room, type Round } from "./store.ts";

/** One that was brought to its room has an owner, whose it is again once the room has done with it. */
export const coop: Kind<InRoom> = {
  name: "A room's game",
  forbids: ["claim"],
  unranked: () => "room",
  mayExpire: ({ owner }) => owner !== undefined,

  async admit(services, saved, { caller, intent }) {
    const place = await placeOf(services, saved, caller);
    if (!place.isOwn && !place.isIn) throw noSuchGame();
    const refusal = intent && (await coopRefusal(services, saved, place, intent));
    if (refusal) throw refusal;
    return admission(services, saved, place);
  },

  async describe(services, saved, caller) {
    const place = await placeOf(services, saved, caller);
    const refusals = await Promise.all(
      GAME_ACTIONS.map((action) => coopRefusal(services, saved, place, action)),
    );
    const isGivenBack = place.isOwn && !place.on && !isOver(saved.game);
    return {
      roomId: place.isIn && !isGivenBack ? place.room?.roomId : undefined,
      forbids: GAME_ACTIONS.filter((_, index) => refusals[index]),
    };
  },
};

async function coopRefusal(
  services: Services,
  saved: SavedGame,
  { on, caller, isOwn, isIn }: Place,
  intent: GameRequest["intent"],
): Promise<ApiError | undefined> {
  const isHeld = !!on && on.room.members.length > 0;
  if (intent === "delete" && (isHeld || !isOwn))
    return new ApiError("not_allowed", "A game cannot be deleted while a room has it.");
  if (isHeld && !isIn) return NOT_A_MEMBER;
  if (!isOwn && !on && !isOver(saved.game))
    return new ApiError("closed", "The room has gone on to another round.");
  if (intent !== "resign" || !on) return undefined;

  const host = await findHost(services, on.room);
  if (!host || caller === host.id) return undefined;
  if (caller === standInFor(host, on.room, [saved], services.clock())) return undefined;
  return new ApiError("forbidden", "Only the room's host may resign its game.");
}

export const race: Kind<InRoom> = {
  name: "A race game",
  forbids: ["hint", "pause", "delete", "claim"],
  hasHiddenBoard: true,
  unranked: () => "room",

  /** The move that ends a race is answered before that is written, and already shows the mines. */
  async concealedUntil(services, saved) {
    if (!saved.setting.concealed) return undefined;
    const { on } = await placeOf(services, saved);
    if (!on) return Infinity;
    const games = await gamesThatCount(services, on);
    const hasAll = games.length === racerKeys(on.room, on.round).size;
    return hasAll && games.every(({ game }) => isOver(game)) ? undefined : Infinity;
  },

  async admit(services, saved, { caller, intent }) {
    const place = await placeOf(services, saved, caller);
    const { room, on, closedAt, isOwn, isIn } = place;
    const mayLook = isIn && (!saved.setting.concealed || closedAt !== undefined);
    if (!room || (!isOwn && !mayLook)) throw noSuchGame();
    const refusal = intent && raceRefusal(saved, place);
    if (refusal) throw refusal;
    // The round has closed, and perhaps nobody has written that yet. The caller sees what will be written.
    if (closedAt !== undefined) return { saved: asEnded(saved, closedAt) };
    const idleAt = on && (await idleEndOf(services, saved, on));
    if (!idleAt) return admission(services, saved, place);
    // Until this end is written, a move that is under way could put it off. So the mines stay hidden.
    return { saved: { ...asEnded(saved, idleAt), setting: saved.setting } };
  },

  async describe(services, saved, caller) {
    const place = await placeOf(services, saved, caller);
    const mayPlay = place.isOwn && !raceRefusal(saved, place);
    return {
      roomId: place.isIn ? place.room?.roomId : undefined,
      forbids: mayPlay ? [] : ["resign"],
    };
  },
};

function raceRefusal({ id }: SavedGame, { on, caller = "", isIn }: Place): ApiError | undefined {
  if (!on) return undefined;
  if (!isIn) return NOT_A_MEMBER;
  // A player whom no merge has touched has only one game in a race.
  if (!on.round.race?.merged || racerKeys(on.room, on.round).get(caller)?.id === id)
    return undefined;
  return new ApiError(
    "closed",
    "You had two seats in this race, and the earlier one's game counts.",
  );
}

/** When the race ended for want of moves, if it has. */
async function idleEndOf(
  services: Services,
  { game }: SavedGame,
  on: On,
): Promise<number | undefined> {
  const { race } = on.round;
  const now = services.clock();
  // If this racer has moved lately the race is not idle, so the other games need not be read.
  if (!race || isOver(game) || now < idleEndAfter(race, game.updatedAt)) return undefined;
  const endsAt = endsAtOf(race, await gamesThatCount(services, on));
  return now >= endsAt ? endsAt : undefined;
}

async function gamesThatCount(services: Services, { room, round }: On): Promise<SavedGame[]> {
  return [...racerGames(room, round, await storedGames(services, room, round)).values()];
}

interface On {
  readonly room: Room;
  readonly round: Round;
}

/** Where a game stands in its room, and the caller with it. */
interface Place {
  readonly room?: Room;
  /** Set while the game's round takes moves. */
  readonly on?: On;
  /** Set from then until the next round. */
  readonly closedAt?: number;
  readonly caller?: string;
  readonly isOwn: boolean;
  readonly isIn: boolean;
}

async function placeOf(
  services: Services,
  { setting, owner }: SavedGame<InRoom>,
  caller?: string,
): Promise<Place> {
  const room = await loadRoom(services, setting.watchId);
  const isOwn = caller !== undefined && owner === caller;
  const place = { room, caller, isOwn, isIn: !!room && isMember(room, caller) };
  if (room?.round?.number !== setting.round) return place;
  const closedAt = closingOf(room.round, services.clock());
  return {
    ...place,
    closedAt,
    on: closedAt === undefined ? { room, round: room.round } : undefined,
  };
}

function admission(services: Services, saved: SavedGame, { on }: Place): Admission {
  return {
    saved,
    announce:
      on && ((change) => quietly(services, announceMoves(services, on.room, on.round, change))),
  };
}
