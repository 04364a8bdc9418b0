// Turns a file into what the page does with it: a board to play, a position to study or a game to watch.
import {
  cellId,
  digestSeed,
  gameFromLayout,
  inRows,
  isOver,
  type LoggedMove,
  type Minefield,
  numbersOf,
  play,
  RuleError,
  rowsOf,
  statsOf,
  viewOf,
} from "@minesweeper/engine";
import { Board as Cells } from "@minesweeper/engine/board";
import {
  type Board,
  isReplay,
  type Position,
  type Replay,
  readBoard,
  readReplay,
} from "@minesweeper/files";
import type { HeldReplay } from "../replay/held.ts";

interface OnlyBoard extends Board {
  /** Why a replay gave no more than its board. */
  readonly fault?: string;
}

export function readFile(bytes: Uint8Array, name: string): HeldReplay | OnlyBoard | Position {
  const content = readBoard(bytes, name);
  if (!isReplay(bytes, name)) return content;
  try {
    return played(readReplay(bytes, name));
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return { ...content, fault: error.message };
  }
}

/** Gives a file's game as the server would: the moves that changed the board, and a count of the rest. */
function played({ layout, moves: clicks, wasted: unlisted = 0, playedAt }: Replay): HeldReplay {
  const fresh = gameFromLayout(layout, 0);
  const minefield = fresh.minefield as Minefield;
  const board = new Cells(fresh, () => minefield);
  const useful = clicks.filter((click) => board.apply(click));
  const first = useful.find(({ kind }) => kind === "reveal");
  const moves: LoggedMove[] = useful.map((move) => ({
    ...move,
    atMs: first ? Math.max(0, move.atMs - first.atMs) : 0,
  }));
  const wasted = clicks.length - moves.length + unlisted;
  // These programs keep mines off the first click, so as a start it is not taken for a guess.
  const start =
    first && !minefield[cellId(fresh.config, first)] ? { x: first.x, y: first.y } : undefined;
  const elapsedMs = moves.at(-1)?.atMs ?? 0;
  const ended = { ...fresh, cells: board.cells, clicks: moves.length + wasted, elapsedMs };
  return {
    replay: {
      gameConfig: { ...fresh.config, start },
      layout: [...layout],
      moves,
      wasted,
      status: board.status === "won" ? "won" : "lost",
      resigned: isOver(board) ? undefined : true,
      stats: statsOf(ended, minefield),
    },
    playedAt,
    // It follows from the game alone, so a copy of the file under another name is the same game.
    requestKey: `file-${digestSeed(JSON.stringify([layout, moves])).join("-")}`,
  };
}

/** A board as it stands after its first click, or solved if it names none. */
export function positionOf({ layout, start }: Board): Position {
  const fresh = gameFromLayout(layout, 0);
  const { config } = fresh;
  const minefield = fresh.minefield as Minefield;
  if (start) {
    const { game } = play(fresh, [{ kind: "reveal", ...start }], 0, () => minefield);
    return {
      mines: config.mines,
      rows: rowsOf(viewOf(game, 0)).map((row) => row.replaceAll("*", ".")),
    };
  }
  const cells = Array.from(numbersOf(config, minefield), (number, id) =>
    minefield[id] ? "X" : number,
  );
  return { mines: config.mines, rows: inRows(config, cells).map((row) => row.join("")) };
}
