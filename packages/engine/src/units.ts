import { neighbours, type Size } from "./grid.ts";
import { type Minefield, numbersOf } from "./minefield.ts";

/** What 3BV counts, at one reveal each: the zeros of an opening, or a number that touches no zero. */
export function unitsOf(size: Size, minefield: Minefield): number[][] {
  const numbers = numbersOf(size, minefield);
  const isZero = (id: number): boolean => !minefield[id] && numbers[id] === 0;
  const units = groupsOf(size, [...minefield.keys()].filter(isZero));
  for (const id of minefield.keys()) {
    if (!minefield[id] && !isZero(id) && !neighbours(size, id).some(isZero)) units.push([id]);
  }
  return units;
}

/** Parts cells into groups that touch. */
export function groupsOf(size: Size, cells: readonly number[]): number[][] {
  const isLeft = new Uint8Array(size.width * size.height);
  for (const id of cells) isLeft[id] = 1;
  const groups: number[][] = [];
  for (const start of cells) {
    if (!isLeft[start]) continue;
    isLeft[start] = 0;
    const group = [start];
    // The loop also visits the cells that it appends.
    for (const id of group) {
      for (const near of neighbours(size, id)) {
        if (isLeft[near]) group.push(near);
        isLeft[near] = 0;
      }
    }
    groups.push(group);
  }
  return groups;
}
