// Opening a room, and starting its rounds.
import { randomUUID } from "node:crypto";
import { ROOM_DAYS } from "@minesweeper/contract";
import { boardFields } from "@minesweeper/contract/board";
import type { RoomRequest, RoundRequest } from "@minesweeper/contract/rooms";
import { configOf, isGiven, refuseBeside, SIZE_FIELDS } from "@minesweeper/contract/settings";
import { checkNotOver, type GameConfig, safeCellsOpen } from "@minesweeper/engine";
import { saveNextVersion } from "../games/commit.ts";
import { MAIN_API, type SavedGame } from "../games/game.ts";
import { dealOnce } from "../games/hidden-board.ts";
import { kindOfGame } from "../games/kind.ts";
import { findGame } from "../games/read.ts";
import { ApiError } from "../platform/errors.ts";
import { DAY_MS } from "../platform/keys.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import { storeUnavailable } from "../platform/table.ts";
import type { Services } from "../services.ts";
import { finishAndAnnounce, NOT_A_MEMBER, readAndAnnounce } from "./announce.ts";
import { publicAnswer, type RoomState } from "./answers.ts";
import { boardOf, settingOf } from "./games.ts";
import { presentMembers } from "./members.ts";
import { closeRound } from "./rounds.ts";
import { saveSeat } from "./seats.ts";
import {
  changeRoom,
  findRoom,
  type InRoom,
  isMember,
  loadRoom,
  type Room,
  type Round,
  roomKey,
  type Times,
  timesOf,
  watchIdFor,
  withActive,
  withJob,
} from "./store.ts";

const COUNTDOWN_MS = 3000;
const BOARD_FIELDS = Object.keys(boardFields) as (keyof typeof boardFields)[];
const WAYS = "Send width, height and mines, or a preset, or a gameId.";

type Settings = Pick<Room, "mode" | "config" | "limitSeconds" | "idleSeconds">;

export async function createRoom(
  services: Services,
  host: string,
  body: RoomRequest,
): Promise<Room> {
  const { mode, gameId } = body;
  const times = timesFor(mode, body);
  if (gameId === undefined) {
    return openRoom(services, host, { mode, config: configOf(body, WAYS), ...times });
  }
  refuseBeside("gameId", body, BOARD_FIELDS, WAYS);
  if (mode === "coop") return adopt(services, host, gameId, times);
  throw new ApiError("invalid_request", 'gameId needs the mode "coop", as a race has a new board.');
}

function timesFor(mode: Room["mode"], asked: Times, kept: Times = {}): Times {
  const { limitSeconds = kept.limitSeconds, idleSeconds = kept.idleSeconds } = asked;
  if (mode !== "race" && asked.limitSeconds !== undefined)
    throw new ApiError("invalid_request", 'limitSeconds is only for the mode "race".');
  const limit = timesOf({ limitSeconds }).limitSeconds;
  if ((asked.idleSeconds ?? 0) > limit) {
    const message = `idleSeconds must be at most the limit, ${limit}; received ${idleSeconds}.`;
    throw new ApiError("invalid_request", message);
  }
  return { limitSeconds, idleSeconds };
}

async function openRoom(
  services: Services,
  host: string,
  settings: Settings,
  round?: Round,
): Promise<Room> {
  const roomId = randomUUID();
  const watchId = watchIdFor(roomId);
  const room = withJob({
    ...roomKey(watchId),
    ...settings,
    roomId,
    version: 1,
    members: [{ id: host, wins: 0, seat: 0, activeAt: services.clock() }],
    removed: [],
    connections: [],
    watchers: {},
    round,
    expiresAt: services.clock() + ROOM_DAYS * DAY_MS,
  });
  const saved = await services.table.revise(room);
  await saveSeat(services, room, host);
  // Nobody else has this id, so a write that failed its condition had landed before.
  return saved ?? findRoom(services, watchId);
}

/** The room is saved before the game points to it. If that fails, nobody knows the room, and it expires. */
function adopt(services: Services, host: string, id: string, times: Times): Promise<Room> {
  let opened: Room | undefined;
  return retryOnConflict<Room>(services, async () => {
    const saved = await findGame(services, { api: MAIN_API, id, caller: host });
    const { name, hasHiddenBoard } = await kindOfGame(services, saved);
    if (hasHiddenBoard) throw new ApiError("not_allowed", `${name} cannot be brought to a room.`);
    checkNotOver(saved.game);

    const place = saved.setting.kind === "coop" ? (saved.setting as InRoom) : undefined;
    const current = place && (await loadRoom(services, place.watchId));
    const isTaken = current?.members.length && current.round?.number === place?.round;
    // A request that is sent again gets the room that it opened.
    if (isTaken && isMember(current, host)) return current;
    if (isTaken || (place && saved.owner !== host)) {
      throw new ApiError("not_allowed", "This game belongs to another room.");
    }

    const round = { number: 1, startsAt: services.clock(), adopted: id };
    const config = configAfter(saved.game.config);
    const settings = { mode: "coop", config, ...times } as const;
    opened ??= await openRoom(services, host, settings, round);
    const claim = saved.owner ? {} : ({ owner: host, claimed: true } as const);
    const players = saved.players ?? soFar(saved, host);
    const edit = { ...claim, setting: settingOf(opened, round), players };
    return (await saveNextVersion(services, saved, edit)) ? opened : CONFLICT;
  });
}

/** Later rounds are dealt by the server, so they have neither the first game's layout nor its start. */
function configAfter({ start: _, ...config }: GameConfig): GameConfig {
  return { ...config, firstClick: "opening" };
}

/** The moves that were made before there was a room count as the host's. */
function soFar({ game }: SavedGame, host: string): SavedGame["players"] {
  return [{ id: host, opened: safeCellsOpen(game) }];
}

export async function startRound(
  services: Services,
  loaded: Room,
  caller: string,
  body: RoundRequest,
): Promise<RoomState> {
  if (!isMember(loaded, caller)) throw NOT_A_MEMBER;
  const state = await readAndAnnounce(services, loaded);
  const { room } = state;
  const { number } = body;
  const last = room.round?.number ?? 0;
  if (number <= last) return playable(state);
  if (number > last + 1) {
    throw new ApiError("invalid_request", `number must be ${last + 1}; received ${number}.`);
  }

  const isOn = room.round && !room.round.isOver;
  const { host, standIn } = publicAnswer(state);
  if (caller !== host && caller !== standIn) checkWithoutHost(body, !!isOn);
  const settings = settingsFor(room, body);
  // Dealing can fail, so it comes before anything that would end the round that is on.
  const board = boardOf(room, number, settings.config);
  const dealt = settings.mode === "race" ? await dealOnce(services, board) : undefined;
  let ended = state.stored;
  if (ended.round && !ended.round.isOver) {
    const closed = await closeRound(services, state);
    // Another request may have started the round meanwhile, and that one must not be ended.
    const isSame = closed.room.round?.number === last;
    ended = isSame ? (await finishAndAnnounce(services, closed.room)).stored : closed.room;
  }

  const started = await changeRoom(services, ended, async (room) => {
    if ((room.round?.number ?? 0) >= number) return undefined;
    const now = services.clock();
    const startsAt = dealt ? now + COUNTDOWN_MS : now;
    const { limitSeconds, idleSeconds } = timesOf(settings);
    const race = dealt && {
      racers: (await presentMembers(services, room)).map(({ id }) => id),
      start: dealt.start,
      endsAt: startsAt + limitSeconds * 1000,
      idleMs: idleSeconds * 1000,
      checkAt: startsAt + idleSeconds * 1000,
    };
    const expiresAt = now + ROOM_DAYS * DAY_MS;
    const round = { number, startsAt, race };
    return { ...withActive(room, [caller], now), ...settings, round, expiresAt };
  });
  return playable(await readAndAnnounce(services, started));
}

/** Whoever starts a round expects its games, so they are asked to try again if those are not there. */
function playable(state: RoomState): RoomState {
  if (state.lacksGames) throw storeUnavailable();
  return state;
}

function checkWithoutHost({ number: _, ...settings }: RoundRequest, isOn: boolean): void {
  if (Object.values(settings).some(isGiven)) {
    throw new ApiError("forbidden", "Only the host may change the mode or the board.");
  }
  if (isOn)
    throw new ApiError("forbidden", "Only the host may start a round before the last is over.");
}

/** A new size or preset is a whole new board. Anything else changes only what it names. */
function settingsFor(room: Room, body: RoundRequest): Settings {
  const { mode = room.mode } = body;
  const times = timesFor(mode, body, room);
  const hasSize = isGiven(body.preset) || SIZE_FIELDS.some((field) => isGiven(body[field]));
  if (hasSize) return { mode, ...times, config: configOf(body) };

  const { config } = room;
  const difficulty = body.difficulty ?? (body.noGuess === false ? undefined : config.difficulty);
  const noGuess = body.noGuess ?? (config.noGuess || isGiven(difficulty));
  const choice = { ...config, noGuess, difficulty, lives: body.lives ?? config.lives };
  return { mode, ...times, config: configOf(choice) };
}
