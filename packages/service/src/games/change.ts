// The one loop behind every change to a game: load it, apply a rule, and write it back on the
// condition that its version is still the same.
//
// A write can land while its reply is lost. The SDK then sends it again, and it fails its own
// condition. So each write has an id, and a game keeps the ids of its latest writes. They tell a
// writer whether its first try landed, and they recognise a caller's retry with an Idempotency-Key.
//
// A process remembers the games that it wrote last. If a request names the remembered version, the read
// is skipped: a conditional write that succeeds proves that the memory was current. Nothing else proves
// that, so every other outcome is decided on a fresh read. It follows that any change to who may play
// a game must raise its version, unless its kind's `admit` reads that afresh each time.
import { createHash, randomBytes } from "node:crypto";
import { type Problem, REMEMBERED_WRITES } from "@minesweeper/contract";
import { viewQuery } from "@minesweeper/contract/games";
import { isOver, RuleError } from "@minesweeper/engine";
import { ApiError, RetryableError } from "../platform/errors.ts";
import { orLeaveToSweeper } from "../platform/jobs.ts";
import { validate } from "../platform/pipeline.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import type { Admission, Services } from "../services.ts";
import { gameState } from "./answers.ts";
import type {
  Change,
  Edit,
  GameKey,
  GameRequest,
  SavedGame,
  Snapshot,
  UnsavedGame,
} from "./game.ts";
import { admit } from "./read.ts";
import { recordResult } from "./results.ts";
import { credited, isLastWriteOfAPlayer } from "./shared.ts";
import { snapshotOf } from "./snapshot.ts";
import { discardPage, hasFullTail, loadGame, saveGame, savePage } from "./store.ts";

/** Returns nothing to leave the game as it is. It runs again if another writer gets there first. */
export type Rule = (
  saved: SavedGame,
  before: Snapshot,
  now: number,
) => Edit | undefined | Promise<Edit | undefined>;

export async function changeGame(
  services: Services,
  sent: GameRequest,
  rule: Rule,
): Promise<Change> {
  const { turns, recentGames } = services;
  const request: GameRequest = { intent: "move", ...sent };
  const key = memoryKey(request);
  const attempt = async (): Promise<Unannounced> =>
    (await changeFromMemory(services, request, rule)) ?? changeFromStore(services, request, rule);

  // Requests that overlap, as a writer's and a shared game's do, would all load one version, so they
  // take turns. A shared game is out of the memory during a write, so a turn under way also counts.
  const mayOverlap = request.writer || turns.isTaken(key) || recentGames.get(key)?.players;
  const { announce, ...change } = await (mayOverlap ? turns.take(key, attempt) : attempt());
  await announce?.();
  return change;
}

/** Others are told after the turn has ended, so that the next move need not wait for that. */
type Unannounced = Change & { readonly announce?: () => Promise<void> };

function changeFromStore(
  services: Services,
  request: GameRequest,
  rule: Rule,
): Promise<Unannounced> {
  return retryOnConflict<Unannounced>(services, async () => {
    const admission = await admit(services, await loadGame(services, request), request);
    const { saved: loaded } = admission;
    const write = writeFor(request, loaded);
    const now = services.clock();
    const before = await snapshotOf(services, loaded, now);

    if (hasWrite(loaded, write)) return { before, after: before, repeated: true };
    const expected = request.version ?? loaded.version;
    if (expected !== loaded.version) throw new VersionConflict(expected, before);

    const edit = (await rule(loaded, before, now)) ?? keepKey(loaded, request, write);
    if (!edit) return { before, after: before, repeated: false };
    return (await saveChange(services, admission, before, edit, write)) ?? CONFLICT;
  });
}

/**
 * The key of a request that changes nothing is saved too, or a reveal that met a flag could open a mine
 * when it is retried. A version or a writer's number guards against that already.
 */
function keepKey(loaded: SavedGame, request: GameRequest, write: Write): Edit | undefined {
  const isGuarded = typeof request.version === "number" || request.writer;
  if (!write.isKeyed || isGuarded || isOver(loaded.game)) return undefined;
  const uselessIds = [...(loaded.uselessIds ?? []), write.id].slice(-REMEMBERED_WRITES);
  return { uselessIds, keepsVersion: true };
}

/** Gives nothing unless the change was written. */
async function changeFromMemory(
  services: Services,
  request: GameRequest,
  rule: Rule,
): Promise<Unannounced | undefined> {
  const remembered = services.recentGames.get(memoryKey(request));
  // A hint ends a streak before it is saved, which no condition could take back.
  if (!remembered || request.intent === "hint") return undefined;
  // Moves that overlap name no version, and follow each other so closely that the memory is worth a try.
  const { version, writer } = request;
  const mayBeCurrent = writer ? writer.version <= remembered.version : remembered.players;
  const expected = version ?? (mayBeCurrent ? remembered.version : undefined);
  const write = writeFor(request, remembered);
  if (remembered.version !== expected || hasWrite(remembered, write)) return undefined;

  const admission = await admit(services, remembered, request).catch(unlessRefused);
  if (!admission) return undefined;
  const now = services.clock();
  const before = await snapshotOf(services, admission.saved, now);
  let edit: Edit | undefined;
  try {
    edit = await rule(admission.saved, before, now);
  } catch (error) {
    unlessRefused(error);
  }
  return edit && saveChange(services, admission, before, edit, write);
}

/** A refusal may come of a stale memory, so it is dropped, and decided again on a fresh read. */
function unlessRefused(error: unknown): undefined {
  const isRefusal = error instanceof RuleError || error instanceof ApiError;
  if (!isRefusal || error instanceof RetryableError) throw error;
  return undefined;
}

async function saveChange(
  services: Services,
  { saved: loaded, announce }: Admission,
  before: Snapshot,
  edit: Edit,
  write: Write,
): Promise<Unannounced | undefined> {
  if (edit.keepsVersion) {
    const isSaved = await saveSameVersion(services, loaded, edit);
    return isSaved ? { before, after: before, repeated: false } : undefined;
  }
  const { by } = write;
  const saved = await saveNextVersion(
    services,
    loaded,
    credited(loaded, edit, by, write.id),
    write,
  );
  if (!saved) return undefined;
  if (saved.uncounted) await orLeaveToSweeper(recordResult(services, saved));
  // This comes second, since the result may be the one that lets everyone see the board.
  const after = await snapshotOf(services, saved, saved.game.updatedAt);
  // After a lost reply, others may have moved since. The caller then gets the whole current state.
  if (saved.version > loaded.version + 1) return { before: after, after, repeated: true };
  const change = { before, after, repeated: false };
  return { ...change, announce: announce && (() => announce({ ...change, loaded, saved, by })) };
}

/**
 * For a change that is no player's move. `rule` gives nothing to leave the game as it is, and runs
 * again after a conflict or a lost reply. A game that the caller has just `loaded` is not read again.
 */
export function editGame(
  services: Services,
  key: GameKey,
  rule: (saved: SavedGame) => Edit | undefined | Promise<Edit | undefined>,
  loaded?: SavedGame,
): Promise<SavedGame | undefined> {
  let known = loaded;
  return retryOnConflict<SavedGame | undefined>(services, async () => {
    const saved = known ?? (await loadGame(services, key));
    known = undefined;
    const edit = saved && (await rule(saved));
    if (!edit) return saved;
    const save = edit.keepsVersion ? saveSameVersion : saveNextVersion;
    return (await save(services, saved, edit)) ?? CONFLICT;
  });
}

/** A lost reply counts as a conflict, since the rule finds its own work in the game. */
async function saveSameVersion(
  services: Services,
  loaded: SavedGame,
  { keepsVersion: _, ...changes }: Edit,
): Promise<SavedGame | undefined> {
  const next = { ...loaded, ...changes };
  services.recentGames.delete(memoryKey(next));
  const isWritten = (await saveGame(services, next, loaded)) === "written";
  return isWritten ? remember(services, next) : undefined;
}

export class VersionConflict extends ApiError {
  readonly #current: Snapshot;

  constructor(sent: number, current: Snapshot) {
    super(
      "version_conflict",
      `version must be the current one, ${current.version}; received ${sent}.`,
    );
    this.#current = current;
  }

  override extensions(query: Record<string, string>): Partial<Problem> {
    return { gameState: gameState(this.#current, validate(viewQuery, query).view) };
  }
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

function memoryKey({ api, id }: GameKey): string {
  return `${api} ${id}`;
}

interface Write {
  /** Eight bytes, in hex. */
  readonly id: string;
  /** The id is the hash of an Idempotency-Key, rather than random. */
  readonly isKeyed: boolean;
  /** The player who asked for it. */
  readonly by?: string;
}

/** In a shared game each player has keys of their own, since two programs may well count alike. */
function writeFor({ idempotencyKey: key, caller }: GameRequest, { players }: SavedGame): Write {
  return { ...newWrite(key && players && caller ? `${caller}\n${key}` : key), by: caller };
}

function newWrite(idempotencyKey?: string): Write {
  const bytes = idempotencyKey
    ? createHash("sha256").update(idempotencyKey).digest()
    : randomBytes(8);
  return { id: bytes.toString("hex", 0, 8), isKeyed: Boolean(idempotencyKey) };
}

function hasWrite(saved: SavedGame, { id }: Write): boolean {
  const { writeIds, uselessIds = [], version, firstVersion } = saved;
  // A game that has replaced another also holds that one's write ids, and those do not count.
  const ownWrites = version - firstVersion + 1;
  return (
    [...writeIds.slice(-ownWrites), ...uselessIds].includes(id) || isLastWriteOfAPlayer(saved, id)
  );
}
