// Moves that the server has not confirmed are kept, so that a reload does not lose them.

import type { Rows } from "@minesweeper/board/cells";
import { changes } from "@minesweeper/board/moves";
import type { Game, Move } from "@minesweeper/client";
import { notify } from "../notices.ts";
import { storedInTab } from "../stored.ts";

export const CALLED_OFF =
  "Someone else played while you were cut off, so your last moves were called off.";

interface Unsent {
  readonly version: number;
  readonly moves: readonly Move[];
  readonly wasted?: number;
}

const unsent = storedInTab<Readonly<Record<string, Unsent | undefined>>>("unsent", {});

export function keepUnsent({
  id,
  state: { version },
  pending: moves,
  pendingWasted: wasted,
}: Game): void {
  const { [id]: _, ...others } = unsent.peek();
  const hasAny = moves.length > 0 || wasted > 0;
  unsent.value = hasAny ? { ...others, [id]: { version, moves, wasted } } : others;
}

/** The moves to send again. Sending one twice does the board no harm, as each says what its player saw. */
export function takeUnsent(game: Game): readonly Move[] {
  const kept = unsent.peek()[game.id];
  const { version, rows } = game.state;
  // A request that got through has told of the wasted clicks.
  if (kept?.version === version) game.waste(kept.wasted ?? 0);
  keepUnsent(game);
  if (!kept?.moves.length || game.isOver) return [];
  if (version <= kept.version) return kept.moves;
  // The request that was under way has added one version.
  if (version === kept.version + 1) return notYetPlayed(kept.moves, rows);
  notify(CALLED_OFF);
  return [];
}

/** One that has been played would count as a second click. */
function notYetPlayed(moves: readonly Move[], rows: Rows): readonly Move[] {
  const first = moves.findIndex((move) => changes(rows, move));
  return first === -1 ? [] : moves.slice(first);
}
