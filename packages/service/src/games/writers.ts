// A caller that numbers its changes can send each at once, together with all that are unanswered.
// The game remembers how far that writer has got, and plays only what lies beyond. So requests may
// overlap, overtake each other or come twice, and each change is still played once and in order.
import { createHash } from "node:crypto";
import type { Writer } from "@minesweeper/contract/games";
import { VersionConflict } from "./change.ts";
import type { Edit, KnownWriter, SavedGame, Snapshot } from "./game.ts";

/** Each takes 16 bytes of an item that should stay under 1 KB. */
const MOST_WRITERS = 4;
const MOST_WRITERS_WHEN_SHARED = 32;
const SKIPPED_BITS = 16;

/** Some changes at the start of a request. */
export interface Done {
  readonly count: number;
  /** The indexes of those whose condition did not hold. */
  readonly skipped: readonly number[];
}

/** What earlier requests have played of this one. If they got further, `count` is past its end. */
export function doneBefore(saved: SavedGame, before: Snapshot, writer?: Writer): Done {
  const known = writer && knownAs(saved, writer);
  if (!known) {
    if (writer && mayBeForgotten(saved, writer)) throw new VersionConflict(writer.version, before);
    return { count: 0, skipped: [] };
  }
  const count = Math.max(0, known.next - writer.first);
  const skipped: number[] = [];
  for (let index = Math.max(0, count - SKIPPED_BITS); index < count; index++) {
    if ((known.skipped >> (count - 1 - index)) & 1) skipped.push(index);
  }
  return { count, skipped };
}

/** If the game is still at the writer's version, its changes did nothing, and are safe to play again. */
function mayBeForgotten({ forgotten = -1, version }: SavedGame, writer: Writer): boolean {
  return writer.version <= forgotten && writer.version !== version;
}

/**
 * Adds to an edit how far its writer has got. That is saved even if nothing else has changed, or a
 * late copy of a useless move could be played on a board where it does harm.
 */
export function withProgress(
  saved: SavedGame,
  writer: Writer,
  { count, skipped }: Done,
  edit: Edit = { keepsVersion: true },
): Edit {
  const known = knownAs(saved, writer);
  const next = writer.first + count;
  const shift = Math.min(SKIPPED_BITS, next - (known?.next ?? 0));
  let bits = (known?.skipped ?? 0) << shift;
  for (const index of skipped) if (count - index <= SKIPPED_BITS) bits |= 1 << (count - 1 - index);

  const version = saved.version + (edit.keepsVersion ? 0 : 1);
  const latest = { id: idOf(writer), next, version, skipped: bits & (2 ** SKIPPED_BITS - 1) };
  const writers = [...(saved.writers ?? []).filter((other) => other !== known), latest];
  const isOverfull = writers.length > (saved.players ? MOST_WRITERS_WHEN_SHARED : MOST_WRITERS);
  const forgotten = isOverfull ? writers.shift()?.version : saved.forgotten;
  return { ...edit, writers, forgotten };
}

function knownAs({ writers }: SavedGame, writer: Writer): KnownWriter | undefined {
  const id = idOf(writer);
  return writers?.find((known) => known.id === id);
}

function idOf({ id }: Writer): string {
  return createHash("sha256").update(id).digest().toString("hex", 0, 6);
}
