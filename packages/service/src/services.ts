// What handlers are given, and what a subject or a kind of game declares about itself. games/ calls
// the subjects only through these declarations, and so imports none of them.
import type { ErrorCode } from "@minesweeper/contract";
import type { UnrankedReason } from "@minesweeper/contract/games";
import type { Export } from "@minesweeper/contract/players";
import type QuickLRU from "quick-lru";
import type {
  Action,
  Details,
  Edit,
  GameRequest,
  SavedGame,
  Setting,
  UnsavedGame,
  Written,
} from "./games/game.ts";
import type { Endpoint } from "./platform/endpoint.ts";
import type { Platform } from "./platform/platform.ts";
import type { Key } from "./platform/schema.ts";
import type { Settings } from "./platform/settings.ts";
import type { HasTime } from "./platform/time.ts";

export interface Services extends Platform {
  /** They are loaded when first needed, which a move in the middle of a solo game never does. */
  readonly subjects: () => Promise<readonly Subject[]>;
  /** The games that this process wrote last. games/change.ts says what for. */
  readonly recentGames: QuickLRU<string, SavedGame>;
}

/** How a kind of game differs from one that answers to its owner, allows everything, and ranks. */
export interface Kind<Own extends Setting = Setting> {
  /** What a refusal calls it, such as "A daily game". */
  readonly name: string;
  readonly forbids?: readonly Action[];
  /** The code of such a refusal, if not `not_allowed`. */
  readonly refusal?: ErrorCode;
  /** Its board was dealt beforehand for several players, so its `start` is nobody's choice. */
  readonly hasHiddenBoard?: true;
  /** The server did not see it played, so its result is counted apart and reported to nobody. */
  readonly isPlayedElsewhere?: true;
  /** Why it does not rank. It then stays out of the statistics too. */
  unranked?(saved: UnsavedGame<Own>): UnrankedReason | undefined;
  /** A game that ends after this time does not rank. */
  rankedUntil?(saved: UnsavedGame<Own>): number;
  /** Whether GUEST_GAME_DAYS may remove it. By default it stays. */
  mayExpire?(saved: UnsavedGame<Own>): boolean;
  /** What its own answer and its list entry add, for this caller. */
  describe?(services: Services, saved: SavedGame<Own>, caller?: string): Details | Promise<Details>;
  /** Throws unless the caller may do as they intend. */
  admit?(services: Services, saved: SavedGame<Own>, request: GameRequest): Promise<Admission>;
  /** For a finished game, the time until which it shows only what was opened. It is `Infinity` if not known. */
  concealedUntil?(services: Services, saved: SavedGame<Own>): Promise<number | undefined>;
}

export interface Admission {
  readonly saved: SavedGame;
  /** Follows a write, to tell others of it. It never fails. */
  readonly announce?: (change: Written) => Promise<void>;
}

/** Its jobs and hooks must be safe to repeat, even at the same time. `null` says that there is nothing to do. */
export interface Subject {
  /** By the `kind` in a game's setting. Stored games hold these names. */
  readonly kinds?: Readonly<Record<string, Kind>>;
  /** The `games` function serves these, and may query no index. For more, write a function of your own. */
  readonly endpoints?: readonly Endpoint[];
  /** By the names that its items give to `jobDue`. */
  readonly jobs: Readonly<Record<string, JobType>>;
  /** What the export shows of a player's items, by their kind. */
  readonly exports: Readonly<
    Record<string, (services: Services, item: never) => Promise<ExportPart>>
  >;
  /** A game with an owner has ended. */
  readonly onResult: ((services: Services, finished: SavedGame) => Promise<void>) | null;
  readonly onBan: PlayerHook | null;
  /** It must leave none of its items in the player's part of the owner index. */
  readonly onDeletion: PlayerHook | null;
  /** An account takes over a guest. It must leave none of its items with the guest, or they are deleted. */
  readonly onMerge: MergeHook | null;
  /** Others now see a player under another name, or see them again after a ban. No job repeats this. */
  readonly onRename?: PlayerHook;
  /** Some of a player's tokens have been ended. No job repeats this. */
  readonly onSignOut?: PlayerHook;
  /** A game that counts is about to get its first open cell. The edit is saved with that move. */
  readonly onBegin?: (services: Services, saved: UnsavedGame) => Promise<Edit>;
  /** An unfinished game that counts is about to be deleted, or given a hint. */
  readonly onWithdrawal?: (services: Services, saved: SavedGame) => Promise<void>;
}

/** For a subject that stores nothing but games, which games/ exports, merges and deletes. */
export const NO_ITEMS: Subject = {
  jobs: {},
  exports: {},
  onResult: null,
  onBan: null,
  onDeletion: null,
  onMerge: null,
};

/** It may stop when the time is up, and is then called again. */
export type PlayerHook = (services: Services, playerId: string, hasTime: HasTime) => Promise<void>;

/**
 * The request that asked for the merge calls it, and then the sweeper. Work that must be done before
 * that request is answered goes on even if the time is up.
 */
export type MergeHook = (
  services: Services,
  guestId: string,
  accountId: string,
  hasTime: HasTime,
) => Promise<void>;

export type ExportPart = Partial<Omit<Export, "profile" | "nextCursor">>;

export interface JobType {
  run(services: Services, item: Key, hasTime: HasTime): Promise<unknown>;
  /** How long past its time a job waits, where a setting decides that. */
  delayMs?(settings: Settings): number;
}
