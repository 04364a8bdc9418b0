// A game as the service keeps it, what its kind allows, and the part of it that a player may see.
import { LEAST_RANKED_THREE_BV } from "@minesweeper/contract";
import {
  type ChallengeBoard,
  UNRANKED_REASONS,
  type UnrankedReason,
} from "@minesweeper/contract/games";
import {
  type Game,
  hasSpareLives,
  isOver,
  type LoggedMove,
  type PlayerView,
  presetOf,
  type Stats,
  viewOf,
} from "@minesweeper/engine";
import { ApiError } from "../platform/errors.ts";
import { dayOf } from "../platform/keys.ts";
import type { Services, Session } from "../services.ts";

/** The `api` of the main API's games. Each compatibility API has a name of its own. */
export const MAIN_API = "main";

/** The owner of games that are listed for anyone to play. No account has so short an id. */
export const PUBLIC = "public";

/** The API is part of the key, so a game is visible only through the one that made it. */
export interface GameKey {
  readonly api: string;
  readonly id: string;
}

/** Who chose the board. */
export type Origin = "server" | "daily" | "challenge" | "seed" | "layout" | "coop" | "race";

/** The engine's game, with all that the service keeps beside it. */
export interface SavedGame extends GameKey {
  readonly game: Game;
  /** Without one, the game belongs to whoever knows its id. */
  readonly owner?: string;
  /** The owner's name, as version 1.0 stored it. It shows only until their account moves over. */
  readonly player?: string;
  /** A guest began it. */
  readonly guest?: true;
  /** Its owner has taken it over from a guest, or from nobody. */
  readonly claimed?: true;
  /** A guest began it, but an account has it now, so it never expires. */
  readonly kept?: true;
  readonly label?: string;
  /** A game made with a `requestKey` can be deleted and made again under one id. This tells the two apart. */
  readonly nonce?: string;
  /** The digest of what that request asked for. */
  readonly asked?: string;
  readonly origin: Origin;
  readonly challenge?: ChallengeBoard;
  /** The digest of the caller's seed. */
  readonly seed?: Uint8Array;
  readonly version: number;
  /** 1, unless the game has replaced another under the same id and counts on from its version. */
  readonly firstVersion: number;
  /** The ids of the latest writes, oldest first. The last one made this version. */
  readonly writeIds: readonly string[];
  /** The end of the move log. Earlier moves are in pages, which are items of their own. */
  readonly tail: readonly StoredMove[];
  /** The room that it is, or was last, played in. */
  readonly room?: { readonly watchId: string; readonly round: number };
  /** In a co-op game, those who have changed it, in the order of their first change. */
  readonly players?: readonly CoopPlayer[];
  /** Others are still racing on its board, so its end shows no more than was opened. */
  readonly concealed?: true;
  /** Once a game that counts is begun, the id of the one that its owner began before it on that preset. */
  readonly previous?: string | null;
  readonly hinted?: true;
  readonly wasPaused?: true;
  /** The game is over, and its result may not be in its owner's records yet. The sweeper looks for these. */
  readonly uncounted?: true;
  /** The game has replaced another, whose pages may still be there. */
  readonly replacing?: true;
  readonly deleted?: true;
}

export interface StoredMove extends LoggedMove {
  /** In a co-op game, its player's index in `players`. Without one, it is the first's. */
  readonly seat?: number;
}

export interface CoopPlayer {
  readonly id: string;
  /** How many safe cells they have opened. */
  readonly opened: number;
  /** The game's own list of write ids covers only a second of a busy room. */
  readonly lastWrite?: string;
}

/** A game that has not been saved yet. */
export type UnsavedGame = Omit<SavedGame, "version" | "firstVersion" | "writeIds">;

export type Ownership = Pick<SavedGame, "api" | "owner" | "guest">;

/** Whose a game is that this caller begins. */
export function ownershipOf(session: Session | undefined, api = MAIN_API): Ownership {
  const { id: owner, kind } = session?.account ?? {};
  return { api, owner, guest: kind === "guest" || undefined };
}

/** What no other game's result has, not even that of an earlier game under the same id. */
export function resultIdOf({ id, nonce }: Pick<SavedGame, "id" | "nonce">): string {
  return nonce ? `${id}#${nonce}` : id;
}

/** What a player may do besides moving, each with the end of a sentence that forbids it. */
const ACTIONS = {
  hint: "has no hints",
  pause: "cannot be paused",
  resign: "cannot be resigned",
  delete: "cannot be deleted",
  claim: "cannot be claimed",
} as const;
export type Action = keyof typeof ACTIONS;

interface Kind {
  /** What a refusal calls it. */
  readonly name: string;
  readonly forbids?: readonly Action[];
  /** Why no game of this kind ranks. Such games stay out of the statistics too. */
  readonly unranked?: UnrankedReason;
  /** The board was dealt beforehand for several players, so its `start` is nobody's choice. */
  readonly hiddenBoard?: true;
  /** It ranks on a leaderboard of its day, and only until that day ends. */
  readonly ofItsDay?: true;
  /** It is made for a room, and goes with it. */
  readonly ofItsRoom?: true;
}

export const KINDS: Readonly<Record<Origin, Kind>> = {
  server: { name: "A game" },
  seed: { name: "A seeded game", unranked: "seed" },
  layout: { name: "A game on a layout", unranked: "layout" },
  daily: { name: "A daily game", forbids: ["delete"], hiddenBoard: true, ofItsDay: true },
  coop: { name: "A co-op game", forbids: ["delete"], ofItsRoom: true },
  race: {
    name: "A race game",
    forbids: ["hint", "pause", "delete"],
    hiddenBoard: true,
    ofItsRoom: true,
  },
  challenge: {
    name: "A game of a challenge",
    forbids: ["hint", "pause", "delete", "claim"],
    unranked: "challenge",
    hiddenBoard: true,
  },
};

export function checkAllowed(
  { origin, room }: Pick<SavedGame, "origin" | "room">,
  action: Action,
): void {
  if (room && action === "claim") {
    throw new ApiError("not_allowed", `A room's game ${ACTIONS[action]}.`);
  }
  const { name, forbids } = KINDS[origin];
  if (!forbids?.includes(action)) return;
  const refusal = `${name} ${ACTIONS[action]}`;
  // This refusal had a code of its own before there were others.
  if (origin === "daily" && action === "delete")
    throw new ApiError("daily_game", `${refusal}: each account gets one try.`);
  throw new ApiError("not_allowed", `${refusal}.`);
}

/** Whether its player has chosen how hard it is, so that its time compares with no other. */
export function isPractice({ game, origin }: Pick<SavedGame, "game" | "origin">): boolean {
  const { config } = game;
  const choseStart = config.start !== undefined && !KINDS[origin].hiddenBoard;
  return hasSpareLives(config) || config.difficulty !== undefined || choseStart;
}

export function countsInRecords(saved: Omit<UnsavedGame, "id">): boolean {
  const { api, owner, origin, hinted, game } = saved;
  if (api !== MAIN_API || owner === undefined || !presetOf(game.config)) return false;
  return !KINDS[origin].unranked && !saved.room && !hinted && !saved.claimed && !isPractice(saved);
}

/** `stats` is `null` until the game is over, since the 3BV would tell something about covered cells. */
export function unrankedReasonOf(
  saved: SavedGame,
  stats: Stats | null,
  now: number,
): UnrankedReason | undefined {
  const { owner, game } = saved;
  const kind = KINDS[saved.origin];
  const preset = presetOf(game.config);
  const holds: Partial<Record<UnrankedReason, boolean>> = {
    room: saved.room !== undefined,
    practice: isPractice(saved),
    guest: !owner || saved.guest || saved.claimed,
    custom: !preset,
    first_click: game.config.firstClick !== "opening",
    hint: saved.hinted,
    paused: saved.wasPaused,
    lost: game.status === "lost",
    three_bv: Boolean(preset && stats && stats.threeBV < LEAST_RANKED_THREE_BV[preset]),
    late: kind.ofItsDay && dayOf(isOver(game) ? game.updatedAt : now) > dayOf(game.createdAt),
  };
  return UNRANKED_REASONS.find((reason) => reason === kind.unranked || holds[reason]);
}

/** What handlers get in place of a game. It holds no covered mine, so no answer can leak one. */
export interface Snapshot {
  readonly id: string;
  readonly version: number;
  readonly firstVersion: number;
  readonly nonce?: string;
  readonly label?: string;
  readonly challenge?: ChallengeBoard;
  readonly view: PlayerView;
  readonly unrankedReason?: UnrankedReason;
  readonly assisted?: true;
  /** Set while a lost game shows only what was opened. It is `Infinity` if the end is not known. */
  readonly concealedUntil?: number;
}

export async function snapshotOf(
  services: Services,
  saved: SavedGame,
  now: number,
): Promise<Snapshot> {
  const { id, version, firstVersion, hinted: assisted } = saved;
  const concealedUntil = await concealmentOfLoss(services, saved);
  const view = concealedUntil ? viewAsIfPlaying(saved.game) : viewOf(saved.game, now);
  return {
    id,
    version,
    firstVersion,
    nonce: saved.nonce,
    label: saved.label,
    challenge: saved.challenge,
    view,
    unrankedReason: unrankedReasonOf(saved, view.stats, now),
    assisted,
    concealedUntil,
  };
}

/** A winner has seen the whole board, so there is nothing to keep from them. */
export async function concealmentOfLoss(
  services: Services,
  saved: SavedGame,
): Promise<number | undefined> {
  return saved.game.status === "lost" ? services.concealedUntil(services, saved) : undefined;
}

function viewAsIfPlaying(game: Game): PlayerView {
  return { ...viewOf({ ...game, status: "playing" }, game.updatedAt), status: game.status };
}
