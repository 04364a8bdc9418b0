// The figures by which players compare boards.
//
// ZiNi is the number of clicks of a greedy player who knows the mines. A number's premium is what
// a chord on it would save: the unsolved units in its 3×3 block, less a click for each flag that it
// lacks, one for the chord, and one more if it is covered.
import { COVERED, FLAGGED, OPEN } from "./game.ts";
import { neighbours, type Size } from "./grid.ts";
import { type Minefield, numbersOf } from "./minefield.ts";
import { groupsOf, unitsOf } from "./units.ts";

export interface BoardStats {
  /** The fewest reveals that clear the board. */
  readonly threeBV: number;
  readonly openings: number;
  /** Groups of touching numbers that no opening uncovers. */
  readonly islands: number;
  /** The clicks that a greedy player needs with flags and chords, knowing the mines. */
  readonly zini: number;
  /** The same if the openings come first, and only open cells are chorded. */
  readonly humanZini: number;
}

interface Survey {
  readonly size: Size;
  readonly minefield: Minefield;
  readonly numbers: Uint8Array;
  readonly units: readonly Unit[];
}

interface Unit {
  readonly cells: readonly number[];
  readonly isOpening: boolean;
  /** The cells that have it in their 3×3 block. */
  readonly reach: readonly number[];
}

export function boardStats(size: Size, minefield: Minefield): BoardStats {
  const board = survey(size, minefield);
  const loneNumbers = board.units.flatMap(({ cells, isOpening }) => (isOpening ? [] : cells));
  return {
    threeBV: board.units.length,
    openings: board.units.length - loneNumbers.length,
    islands: groupsOf(board.size, loneNumbers).length,
    zini: ziniOf(board, false),
    humanZini: ziniOf(board, true),
  };
}

/** ZiNi settles ties column by column. With the board transposed, that is the order of the ids. */
function survey({ width, height }: Size, given: Minefield): Survey {
  const size = { width: height, height: width };
  const minefield = given.map(
    (_, id) => given[(id % height) * width + Math.floor(id / height)] as number,
  );
  const numbers = numbersOf(size, minefield);
  const lastUnit = new Int32Array(minefield.length).fill(-1);
  const units = unitsOf(size, minefield).map((cells, index) => {
    const reach: number[] = [];
    for (const cell of cells) {
      for (const id of [cell, ...neighbours(size, cell)]) {
        if (lastUnit[id] !== index) reach.push(id);
        lastUnit[id] = index;
      }
    }
    return { cells, reach, isOpening: numbers[cells[0] as number] === 0 };
  });
  return { size, minefield, numbers, units };
}

function ziniOf({ size, minefield, numbers, units }: Survey, isHuman: boolean): number {
  const states = new Uint8Array(minefield.length);
  const unitAt = new Array<Unit | undefined>(minefield.length);
  const premiums = Int8Array.from(numbers, (mines) => -mines - 2);
  const ranking = new Ranking(minefield.length);
  let clicks = 0;

  function adjust(id: number, change: number): void {
    const premium = (premiums[id] as number) + change;
    premiums[id] = premium;
    if (!minefield[id] && (!isHuman || states[id] === OPEN)) ranking.set(id, premium);
  }

  function uncover(id: number): void {
    if (states[id] !== COVERED) return;
    states[id] = OPEN;
    adjust(id, 1);
  }

  function open(id: number): void {
    if (states[id] !== COVERED) return;
    uncover(id);
    const unit = unitAt[id];
    for (const near of unit?.reach ?? []) {
      if (unit?.isOpening) uncover(near);
      adjust(near, -1);
    }
  }

  function click(id: number): void {
    if (states[id] === COVERED) clicks++;
    open(id);
  }

  function flag(id: number): void {
    if (states[id] === FLAGGED) return;
    clicks++;
    states[id] = FLAGGED;
    for (const near of neighbours(size, id)) adjust(near, 1);
  }

  function chordWhileItPays(): void {
    for (let id = ranking.best(); id !== undefined; id = ranking.best()) {
      click(id);
      for (const near of neighbours(size, id)) (minefield[near] ? flag : open)(near);
      clicks++;
    }
  }

  for (const unit of units) {
    for (const id of unit.cells) unitAt[id] = unit;
    for (const id of unit.reach) adjust(id, 1);
  }
  if (isHuman) for (const { cells, isOpening } of units) if (isOpening) click(cells[0] as number);
  for (const id of minefield.keys()) {
    chordWhileItPays();
    if (unitAt[id]) click(id);
  }
  return clicks;
}

/** A tournament tree, so that finding the highest premium does not take a pass over the board. */
class Ranking {
  readonly #leaves: number;
  /** A node holds the higher of its two children. Premiums are stored plus 1, and 0 if negative. */
  readonly #nodes: Uint8Array;

  constructor(cells: number) {
    this.#leaves = 2 ** Math.ceil(Math.log2(cells));
    this.#nodes = new Uint8Array(2 * this.#leaves);
  }

  set(id: number, premium: number): void {
    let value = Math.max(premium + 1, 0);
    for (let node = this.#leaves + id; node >= 1 && this.#nodes[node] !== value; node >>= 1) {
      this.#nodes[node] = value;
      value = Math.max(value, this.#nodes[node ^ 1] as number);
    }
  }

  /** The first cell with the highest premium, unless that is negative. */
  best(): number | undefined {
    const highest = this.#nodes[1];
    if (highest === 0) return undefined;
    let node = 1;
    while (node < this.#leaves) node = this.#nodes[2 * node] === highest ? 2 * node : 2 * node + 1;
    return node - this.#leaves;
  }
}
