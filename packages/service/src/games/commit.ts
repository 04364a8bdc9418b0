// Saves the next version of a game, on the condition that the stored one has not changed.
//
// A write can land while its reply is lost. The SDK then sends it again, and it fails its own
// condition. So each write has an id, and a game keeps the ids of its latest writes. They tell a
// writer whether its first try landed, and they recognise a caller's retry with an Idempotency-Key.
import { createHash, randomBytes } from "node:crypto";
import { REMEMBERED_WRITES } from "@minesweeper/contract";
import { isOver } from "@minesweeper/engine";
import { RetryableError } from "../platform/errors.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import type { Services } from "../services.ts";
import type { Edit, GameKey, GameRequest, SavedGame, UnsavedGame } from "./game.ts";
import { isLastWriteOfAPlayer } from "./shared.ts";
import { discardPage, hasFullTail, loadGame, saveGame, savePage } from "./store.ts";

/**
 * Loads a game, applies a rule and saves it, with none of `changeGame`'s checks or announcements. `rule`
 * gives nothing to leave the game as it is, and runs again after a conflict or a lost reply. Given a game
 * in place of its key, it reads only after a conflict.
 */
export function editGame(
  services: Services,
  from: GameKey | SavedGame,
  rule: (saved: SavedGame) => Edit | undefined | Promise<Edit | undefined>,
): Promise<SavedGame | undefined> {
  let known = "game" in from ? from : undefined;
  return retryOnConflict<SavedGame | undefined>(services, async () => {
    const saved = known ?? (await loadGame(services, from));
    known = undefined;
    const edit = saved && (await rule(saved));
    if (!edit) return saved;
    const save = edit.keepsVersion ? saveSameVersion : saveNextVersion;
    return (await save(services, saved, edit)) ?? CONFLICT;
  });
}

/** Saves a new game and returns it, or nothing if its id is in use. */
export function saveFirstVersion(
  services: Services,
  game: UnsavedGame,
  version = 1,
): Promise<SavedGame | undefined> {
  const write = newWrite();
  return commit(services, { ...game, version, firstVersion: version, writeIds: [write.id] }, write);
}

/** Saves the version after `loaded` and returns it, or nothing if another writer got there first. */
export async function saveNextVersion(
  services: Services,
  loaded: SavedGame,
  { logged = [], keepsVersion: _, ...changes }: Edit,
  write: Write = newWrite(),
): Promise<SavedGame | undefined> {
  // A log that is about to be removed gets no new page, which could arrive after the removal.
  const startsPage = hasFullTail(loaded) && !changes.deleted && !changes.replacing;
  if (startsPage) await savePage(services.table, loaded);
  const next: SavedGame = {
    ...loaded,
    version: loaded.version + 1,
    writeIds: [...loaded.writeIds, write.id].slice(-REMEMBERED_WRITES),
    tail: startsPage ? logged : [...loaded.tail, ...logged],
    ...changes,
  };
  const saved = await commit(services, next, write, loaded);
  // If the game was deleted meanwhile, the deletion may have missed the page that we just stored.
  if (!saved && startsPage && (await isGone(services, loaded)))
    await discardPage(services.table, loaded);
  return saved;
}

/** A lost reply counts as a conflict, since the rule finds its own work in the game. */
export async function saveSameVersion(
  services: Services,
  loaded: SavedGame,
  { keepsVersion: _, ...changes }: Edit,
): Promise<SavedGame | undefined> {
  const next = { ...loaded, ...changes };
  services.recentGames.delete(memoryKey(next));
  const isWritten = (await saveGame(services, next, loaded)) === "written";
  return isWritten ? remember(services, next) : undefined;
}

async function isGone(services: Services, loaded: SavedGame): Promise<boolean> {
  const stored = await loadGame(services, loaded);
  if (!stored || stored.deleted) return true;
  return stored.firstVersion !== loaded.firstVersion || stored.nonce !== loaded.nonce;
}

/** Writes `next`. Returns the game as it was saved, or nothing if the condition failed. */
async function commit(
  services: Services,
  next: SavedGame,
  write: Write,
  loaded?: SavedGame,
): Promise<SavedGame | undefined> {
  services.recentGames.delete(memoryKey(next));
  const outcome = await saveGame(services, next, loaded);
  if (outcome === "written") return remember(services, next);
  if (outcome === "refused") return undefined;

  // The reply to our first try was lost. The stored game has one write id for each of its latest
  // versions, so counting back from the newest tells whose write made this one.
  const stored = await loadGame(services, next);
  if (!stored || stored.version < next.version) return undefined;
  const author = isLastWriteOfAPlayer(stored, write.id)
    ? write.id
    : stored.writeIds.at(next.version - stored.version - 1);
  if (author === undefined) {
    const message = "The move may or may not have been saved. Read the game to find out.";
    throw new RetryableError("unavailable", message);
  }
  if (author !== write.id) return undefined;
  // The caller's retry has the same key, so it may be the author, and may have dealt another board.
  return write.isKeyed ? stored : next;
}

/** With the number of games that are kept, this bounds the memory to some 50 MB. */
const MOST_REMEMBERED_CELLS = 10_000;

function remember({ recentGames }: Services, saved: SavedGame): SavedGame {
  // The write after a full tail stores a page first, which no condition guards, so it must read.
  const isOfUse = !isOver(saved.game) && !hasFullTail(saved);
  if (isOfUse && saved.game.cells.length <= MOST_REMEMBERED_CELLS)
    recentGames.set(memoryKey(saved), saved);
  return saved;
}

export function memoryKey({ api, id }: GameKey): string {
  return `${api} ${id}`;
}

export interface Write {
  /** Eight bytes, in hex. */
  readonly id: string;
  /** The id is the hash of an Idempotency-Key, rather than random. */
  readonly isKeyed: boolean;
  /** The player who asked for it. */
  readonly by?: string;
}

/** In a shared game each player has keys of their own, since two programs may well count alike. */
export function writeFor(
  { idempotencyKey: key, caller }: GameRequest,
  { players }: SavedGame,
): Write {
  return { ...newWrite(key && players && caller ? `${caller}\n${key}` : key), by: caller };
}

function newWrite(idempotencyKey?: string): Write {
  const bytes = idempotencyKey
    ? createHash("sha256").update(idempotencyKey).digest()
    : randomBytes(8);
  return { id: bytes.toString("hex", 0, 8), isKeyed: Boolean(idempotencyKey) };
}

export function hasWrite(saved: SavedGame, { id }: Write): boolean {
  const { writeIds, version, firstVersion } = saved;
  // A game that has replaced another also holds that one's write ids, and those do not count.
  const ownWrites = version - firstVersion + 1;
  return writeIds.slice(-ownWrites).includes(id) || isLastWriteOfAPlayer(saved, id);
}
