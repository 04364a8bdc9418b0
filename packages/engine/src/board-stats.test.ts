import { expect, test } from "vitest";
import { boardStats, neighbours, numbersOf, parseLayout, seededRandom } from "./index.ts";

test.each([
  [["*."], { threeBV: 1, openings: 0, islands: 1, zini: 1, humanZini: 1 }],
  [["..*.."], { threeBV: 2, openings: 2, islands: 0, zini: 2, humanZini: 2 }],
  [[".*.*."], { threeBV: 3, openings: 0, islands: 3, zini: 3, humanZini: 3 }],
  [["...", ".*.", "..."], { threeBV: 8, openings: 0, islands: 1, zini: 5, humanZini: 6 }],
])("%j has the figures %j", (layout, expected) => {
  const { minefield, ...size } = parseLayout(layout);
  expect(boardStats(size, minefield)).toEqual(expected);
});

/** ZiNi straight from its definition, working out every premium afresh at each step. */
function plainZini(size, minefield, isHuman) {
  const numbers = numbersOf(size, minefield);
  const around = (id) => neighbours(size, id);
  const isZero = (id) => !minefield[id] && numbers[id] === 0;
  const isUnit = (id) => isZero(id) || (!minefield[id] && !around(id).some(isZero));
  const flood = (id, found) => {
    if (found.has(id)) return found;
    found.add(id);
    if (isZero(id)) for (const near of around(id)) flood(near, found);
    return found;
  };
  const safe = [...minefield.keys()]
    .filter((id) => !minefield[id])
    .sort((a, b) => (a % size.width) - (b % size.width) || a - b);
  const names = new Map(
    safe.map((id) => [id, isZero(id) ? [...flood(id, new Set())].filter(isZero).sort()[0] : id]),
  );
  const [open, flags] = [new Set(), new Set()];
  const isUnsolved = (id) => isUnit(id) && !open.has(id);
  const unflagged = (id) => around(id).filter((near) => minefield[near] && !flags.has(near));
  const premium = (id) =>
    new Set([id, ...around(id)].filter(isUnsolved).map((cell) => names.get(cell))).size -
    unflagged(id).length -
    (open.has(id) ? 1 : 2);
  let clicks = 0;
  const click = (id) => {
    if (!open.has(id)) clicks++;
    flood(id, open);
  };

  if (isHuman) safe.filter(isZero).forEach(click);
  while (open.size < safe.length) {
    const [best] = safe
      .filter((id) => !isZero(id) && (!isHuman || open.has(id)) && premium(id) >= 0)
      .sort((a, b) => premium(b) - premium(a));
    click(best ?? safe.find(isUnsolved));
    if (best === undefined) continue;
    clicks += unflagged(best).length + 1;
    for (const near of around(best)) minefield[near] ? flags.add(near) : flood(near, open);
  }
  return clicks;
}

test("both kinds of ZiNi match their definition on random boards", () => {
  const random = seededRandom("zini");
  for (let round = 0; round < 200; round++) {
    const size = { width: 1 + random(10), height: 2 + random(9) };
    const odds = 3 + random(8);
    const minefield = Uint8Array.from({ length: size.width * size.height }, () => !random(odds));
    expect(boardStats(size, minefield)).toMatchObject({
      zini: plainZini(size, minefield, false),
      humanZini: plainZini(size, minefield, true),
    });
  }
});
