// A game as the service keeps it, a request about one, and the part of it that a player may see.
import type { Description, GameAction, UnrankedReason, Writer } from "@minesweeper/contract/games";
import type { Game, LoggedMove, PlayerView } from "@minesweeper/engine";
import type { Caller } from "../platform/platform.ts";

/** The `api` of the main API's games. Each compatibility API has a name of its own. */
export const MAIN_API = "main";

/** The `api` of the copies that are kept as ranked replays. No route plays in it. */
export const REPLAYS = "replay";

/** The owner of games that are listed for anyone to play. No account has so short an id. */
export const PUBLIC = "public";

/** The API is part of the key, so a game is visible only through the one that made it. */
export interface GameKey {
  readonly api: string;
  readonly id: string;
}

/** What a game is played in. Each kind adds the fields that it needs, such as the id of its challenge. */
export interface Setting {
  readonly kind: string;
}

/** The engine's game, with all that the service keeps beside it. */
export interface SavedGame<Own extends Setting = Setting> extends GameKey {
  readonly game: Game;
  readonly setting: Own;
  /** Without one, the game belongs to whoever knows its id, unless its kind says otherwise. */
  readonly owner?: string;
  /** A guest began it. */
  readonly guest?: true;
  /** Its owner has taken it over from a guest, or from nobody. */
  readonly claimed?: true;
  /** A guest began it, but an account has it now, so it never expires. */
  readonly kept?: true;
  readonly label?: string;
  /** A game made with a `requestKey` can be deleted and made again under one id. This tells the two apart. */
  readonly nonce?: string;
  /** The digest of that request's settings. */
  readonly requestDigest?: string;
  /** The digest of the caller's seed. */
  readonly seed?: Uint8Array;
  readonly version: number;
  /** 1, unless the game has replaced another under the same id and counts on from its version. */
  readonly firstVersion: number;
  /** The ids of the latest writes, oldest first. The last one made this version. */
  readonly writeIds: readonly string[];
  /** The ids of the latest requests with an Idempotency-Key that changed nothing, oldest first. */
  readonly noOpIds?: readonly string[];
  /** How far those who number their changes have got. The last is the latest to have written. */
  readonly writers?: readonly KnownWriter[];
  /** The `version` of the last writer to be dropped from that list. */
  readonly forgotten?: number;
  /** The end of the move log. Earlier moves are in pages, which are items of their own. */
  readonly tail: readonly StoredMove[];
  /** If several people play it, those who have changed it, in the order of their first change. */
  readonly players?: readonly SharingPlayer[];
  /** Once a game that counts is begun, the id of the one that its owner began before it on that preset. */
  readonly previous?: string | null;
  readonly hinted?: true;
  readonly wasPaused?: true;
  /** The game is over, and the subjects may not all have recorded its result yet. */
  readonly uncounted?: true;
  /** The game has replaced another, whose pages may still be there. */
  readonly replacing?: true;
  readonly deleted?: true;
}

export interface StoredMove extends LoggedMove {
  /** Its player's index in `players`. Without one, it is the first's. */
  readonly seat?: number;
}

export interface KnownWriter {
  /** Six bytes of the hash of its id, in hex. */
  readonly id: string;
  /** The number after that of its last change. */
  readonly next: number;
  /** The game's version after that change. */
  readonly version: number;
  /** Which of its latest moves were skipped, a bit for each. The lowest is the last move's. */
  readonly skipped: number;
}

export interface SharingPlayer {
  readonly id: string;
  /** How many safe cells they have opened. */
  readonly opened: number;
  /** The game's own list of write ids covers only a second when many play. */
  readonly lastWrite?: string;
  readonly movedAt?: number;
  /** The move that ended the game was theirs. */
  readonly ended?: true;
}

/** A game that has not been saved yet. */
export type UnsavedGame<Own extends Setting = Setting> = Omit<
  SavedGame<Own>,
  "version" | "firstVersion" | "writeIds"
>;

export type Ownership = Pick<SavedGame, "api" | "owner" | "guest">;

/** Whose a game is that this caller begins. */
export function ownershipOf(caller: Caller | undefined, api = MAIN_API): Ownership {
  const { id: owner, kind } = caller?.player ?? {};
  return { api, owner, guest: kind === "guest" || undefined };
}

/** Who asks for a new game, with the guests who may have asked for it before a merge. */
export type Creator = Ownership & { readonly guests?: readonly string[] };

export function creatorOf(caller: Caller | undefined): Creator {
  return { ...ownershipOf(caller), guests: caller?.player.guests };
}

/** Tells a game's result from all others, even from that of an earlier game under the same id. */
export function resultIdOf({ id, nonce }: Pick<SavedGame, "id" | "nonce">): string {
  return nonce ? `${id}#${nonce}` : id;
}

export function gameIdIn(resultId: string): string {
  return resultId.replace(/#.*/, "");
}

/** What a kind of game can forbid. */
export type Action = Exclude<GameAction, "resign"> | "claim";

/** Which game a request is about, and who is asking. */
export interface GameRequest extends GameKey {
  /** The id of the caller's player. */
  readonly caller?: string;
  /** The guests who are being merged into the caller, whose games are the caller's already. */
  readonly merging?: readonly string[];
  /** The version that a change applies to. Without one, it applies to the latest. */
  readonly version?: number | null;
  readonly idempotencyKey?: string;
  readonly writer?: Writer;
  /** How many of the caller's earlier clicks changed nothing. */
  readonly wasted?: number;
  /** What the caller is about to do, if more than read. */
  readonly intent?: "move" | "resign" | Action;
}

/** What one write changes, and the moves that it adds to the log. */
export interface Edit extends Partial<SavedGame> {
  readonly logged?: readonly StoredMove[];
  /** It changes nothing that a player sees. */
  readonly keepsVersion?: boolean;
}

/** What a game's kind tells one caller about it. `forbids` adds to what it forbids everyone. */
export type Details = Pick<Description, "challenge" | "roomId"> & {
  readonly forbids?: readonly GameAction[];
};

/** What handlers get in place of a game. It holds no covered mine, so no answer can leak one. */
export interface Snapshot {
  readonly id: string;
  readonly version: number;
  readonly firstVersion: number;
  readonly nonce?: string;
  readonly label?: string;
  readonly view: PlayerView;
  readonly unrankedReason?: UnrankedReason;
  readonly assisted?: true;
  /** Set while a lost game shows only what was opened. It is `Infinity` if the end is not known. */
  readonly concealedUntil?: number;
}

/** For the answers that also say what the game is. */
export interface Described extends Snapshot {
  readonly description: Description;
}

export interface Change {
  readonly before: Snapshot;
  readonly after: Snapshot;
  /** An earlier try had made the change, so both snapshots show the game as it is now. */
  readonly repeated: boolean;
}

/** A change that has just been saved, with the games behind its two snapshots. */
export interface Written extends Change {
  readonly loaded: SavedGame;
  readonly saved: SavedGame;
  readonly by?: string;
}
