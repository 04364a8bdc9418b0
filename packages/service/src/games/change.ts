// The loop behind every change that a player makes to a game: load it, apply a rule, and write it
// back on the condition that its version is still the same.
//
// A process remembers the games that it wrote last. If a request names the remembered version, the read
// is skipped: a conditional write that succeeds proves that the memory was current. Nothing else proves
// that, so every other outcome is decided on a fresh read. It follows that any change to who may play
// a game must raise its version, unless its kind's `admit` reads that afresh each time.
import { type Problem, REMEMBERED_WRITES } from "@minesweeper/contract";
import { viewQuery } from "@minesweeper/contract/games";
import { isOver, RuleError } from "@minesweeper/engine";
import { ApiError, RetryableError } from "../platform/errors.ts";
import { orLeaveToSweeper } from "../platform/jobs.ts";
import { validate } from "../platform/pipeline.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import type { Admission, Services } from "../services.ts";
import { gameState } from "./answers.ts";
import {
  hasWrite,
  memoryKey,
  saveNextVersion,
  saveSameVersion,
  type Write,
  writeFor,
} from "./commit.ts";
import type { Change, Edit, GameRequest, SavedGame, Snapshot } from "./game.ts";
import { admit } from "./read.ts";
import { recordResult } from "./results.ts";
import { credited } from "./shared.ts";
import { snapshotOf } from "./snapshot.ts";
import { loadGame } from "./store.ts";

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

    const wanted = await rule(loaded, before, now);
    // Its first try changed nothing, so this one must not.
    if (loaded.noOpIds?.includes(write.id)) return { before, after: before, repeated: !!wanted };
    const edit = wanted ?? keepKey(loaded, request, write);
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
  const noOpIds = [...(loaded.noOpIds ?? []), write.id].slice(-REMEMBERED_WRITES);
  return { noOpIds, keepsVersion: true };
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
  const isRetry = hasWrite(remembered, write) || remembered.noOpIds?.includes(write.id);
  if (remembered.version !== expected || isRetry) return undefined;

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
