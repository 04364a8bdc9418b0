// What an item keeps for each board of a challenge, packed, since there can be ten thousand.

/** A bit for each board. */
export type BoardSet = Uint8Array;

export function hasBoard(set: BoardSet | undefined, board: number): boolean {
  return ((set?.[board >> 3] ?? 0) & bitOf(board)) !== 0;
}

export function withBoard(set: BoardSet | undefined, board: number): BoardSet {
  const byte = board >> 3;
  const larger = new Uint8Array(Math.max(set?.length ?? 0, byte + 1));
  larger.set(set ?? []);
  larger[byte] = (larger[byte] ?? 0) | bitOf(board);
  return larger;
}

/** In rising order. */
export function boardsIn(set: BoardSet | undefined): number[] {
  const possible = Array.from({ length: (set?.length ?? 0) * 8 }, (_, board) => board);
  return possible.filter((board) => hasBoard(set, board));
}

function bitOf(board: number): number {
  return 1 << (board & 7);
}

export function withBoards(
  set: BoardSet | undefined,
  boards: readonly number[],
): BoardSet | undefined {
  return boards.reduce<BoardSet | undefined>(withBoard, set);
}

/** A number below 65,536 for each board, in two bytes. It is 0 until it is set. */
export type BoardNumbers = Uint8Array;

export function numberOn(numbers: BoardNumbers | undefined, board: number): number {
  return ((numbers?.[board * 2] ?? 0) << 8) | (numbers?.[board * 2 + 1] ?? 0);
}

export function withNumber(
  numbers: BoardNumbers | undefined,
  board: number,
  value: number,
): BoardNumbers {
  const larger = new Uint8Array(Math.max(numbers?.length ?? 0, board * 2 + 2));
  larger.set(numbers ?? []);
  larger.set([value >> 8, value & 0xff], board * 2);
  return larger;
}
