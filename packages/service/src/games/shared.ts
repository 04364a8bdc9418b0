// A game that several people play keeps a list of its `players`, and which of them did what.
import { isOver, type LoggedMove, safeCellsOpen } from "@minesweeper/engine";
import type { Edit, SavedGame, StoredMove } from "./game.ts";
import { LAST_SEAT } from "./packing.ts";

/** The seat of a caller without a token, and of any who come after all the others are taken. */
const NOBODY = LAST_SEAT;

/** Puts a change down to its player: its moves, the cells that it opens, and its write. */
export function credited(
  { game, players }: SavedGame,
  edit: Edit,
  caller: string | undefined,
  lastWrite: string,
): Edit {
  if (!players) return edit;
  const known = players.findIndex(({ id }) => id === caller);
  const seat = caller === undefined ? NOBODY : known < 0 ? players.length : known;
  const logged = edit.logged?.map((move) => ({ ...move, seat }));
  if (caller === undefined || seat === NOBODY) return { ...edit, logged };

  const gained = edit.game ? safeCellsOpen(edit.game) - safeCellsOpen(game) : 0;
  const opened = (players[seat]?.opened ?? 0) + gained;
  const { updatedAt: movedAt } = edit.game ?? game;
  const ended = isOver(edit.game ?? game) || undefined;
  const player = { id: caller, opened, lastWrite, movedAt, ended };
  return { ...edit, logged, players: players.toSpliced(seat, 1, player) };
}

export function isLastWriteOfAPlayer({ players }: SavedGame, writeId: string): boolean {
  return players?.some(({ lastWrite }) => lastWrite === writeId) ?? false;
}

export function withPlayers(
  { players }: SavedGame,
  log: StoredMove[],
): (LoggedMove & { readonly by?: string })[] {
  return players ? log.map(({ seat = 0, ...move }) => ({ ...move, by: players[seat]?.id })) : log;
}
