// Writes replays from the formats' descriptions, for the tests of the readers.
import type { Layout } from "@minesweeper/engine";
import type { Action } from "../replays/mouse.ts";

/** Its time is in hundredths of a second, which every format can hold, and its place is a cell. */
export type Event = readonly [ms: number, action: Action | "mv", x: number, y: number];

export interface Game {
  readonly layout: Layout;
  readonly events?: readonly Event[];
  readonly marks?: boolean;
  readonly won?: boolean;
  /** Only for RMV and EVF. */
  readonly earlyFlags?: readonly (readonly [x: number, y: number])[];
  readonly mode?: number;
}

export const PLAYER = "Some Player";
const PLAYED_AT = new Date(2020, 1, 3, 4, 5, 6);
const CODES = { mv: 1, lc: 2, sc: 2, lr: 3, rc: 4, rr: 5, mc: 6, mr: 7 };

const int = (value: number, bytes: number): number[] =>
  Array.from({ length: bytes }, (_, at) => Math.floor(value / 256 ** (bytes - 1 - at)) & 255);
const filler = (count: number, byte = 9): number[] => Array(count).fill(byte);
const middle = (cell: number, pixels = 16): number => cell * pixels + pixels / 2;
export const ascii = (text: string): number[] => [...text].map((letter) => letter.charCodeAt(0));
export const sizeOf = (layout: Layout): [number, number] => [layout[0]?.length ?? 0, layout.length];

function minesOf(layout: Layout): [number, number][] {
  return layout.flatMap((row, y) =>
    [...row.matchAll(/\*/g)].map(({ index }): [number, number] => [index, y]),
  );
}

export function digitsOf(layout: Layout, bits: number): number[] {
  const cells = layout.join("").replace(/./g, (cell) => (cell === "*" ? "1" : "0"));
  const groups = cells.match(new RegExp(`.{1,${bits}}`, "g")) ?? [];
  return groups.map((group) => Number.parseInt(group.padEnd(bits, "0"), 2));
}

export function mbf(layout: Layout, origin = 0): number[] {
  const mines = minesOf(layout);
  return [...sizeOf(layout), ...int(mines.length, 2), ...mines.flat().map((at) => at + origin)];
}

export function avf({ layout, events = [], marks }: Game): number[] {
  const codes = { mv: 1, lc: 3, lr: 5, rc: 9, sc: 11, rr: 17, mc: 33, mr: 65 };
  const mines = minesOf(layout);
  return [
    ...[52, 1, 2, 3, 4, 6, ...sizeOf(layout).map((side) => side - 1), ...int(mines.length, 2)],
    ...mines.flatMap(([x, y]) => [y + 1, x + 1]),
    ...[7, ...ascii("["), 3, marks ? 17 : 127, 56],
    ...ascii("[3|W8H8M9|3.2.2020.04:05:06:0000|3.04:05:09:0000|B8T4.00]"),
    ...[12, 3, 4, 1],
    ...events.flatMap(([ms, action, column, row]) => {
      const [x, y, second] = [middle(column), middle(row), Math.floor(ms / 1000) + 1];
      const hundredths = (ms % 1000) / 10;
      const bytes = [codes[action], x >> 8, second, x, hundredths, y >> 8, second >> 8, y];
      return bytes.map((byte) => byte & 255);
    }),
    ...[1, ...filler(7, 0), ...ascii(`cs=0123\r${PLAYER}\r`)],
  ];
}

export function rmv(version: 1 | 2): (game: Game) => number[] {
  const isOld = version === 1;
  const pixels = isOld ? 16 : 24;
  const [left, top] = isOld ? [12, 56] : [0, 0];
  return ({ layout, events = [], marks, won, earlyFlags = [], mode = 0 }) => {
    const sections = [
      ...(isOld ? [ascii(`\nNAME:${PLAYER}#\n`)] : []),
      ascii("Vienna"),
      [0, 1, PLAYER.length, ...ascii(PLAYER)],
      [...int(PLAYED_AT.getTime() / 1000, 4), ...mbf(layout)],
      earlyFlags.length > 0 ? [...int(earlyFlags.length, 2), ...earlyFlags.flat()] : [],
      [marks ? 1 : 0, 0, mode, 3, ...(isOld ? [] : [0, 0, pixels])],
      ...(isOld ? [] : [[0, 1, 1, 97, 1, 98]]),
    ];
    const video = events.flatMap(([ms, action, x, y]) => [
      ...[CODES[action], ...int(ms, 3), 0],
      ...[...int(middle(x, pixels) + left, 2), ...int(middle(y, pixels) + top, 2)],
      ...[9, 0, 0, ...(isOld ? [0, 1, 2, 3, 4] : [28, 0, 0])],
    ]);
    const body = [
      ...sections.flatMap(({ length }) => int(length, 2)),
      ...[...int(video.length + 4, 4), 0, 2],
      ...[...sections.flat(), ...video, won ? 16 : 17, 0, 0, 0, 7, 7],
    ];
    const start = [...ascii("*rmv"), 0, version, ...(isOld ? [] : [1, 5])];
    return [...start, ...int(start.length + 4 + body.length, 4), ...body];
  };
}

/** `codes` can put EVF's vaguer events in the place of the usual ones. */
export function evf(version: number, summary = 0, codes = {}): (game: Game) => number[] {
  const pixels = 20;
  const microseconds = PLAYED_AT.getTime() * 1000;
  const strings = (count: number): number[] => ascii(`${PLAYER}\0`.repeat(count));
  const details =
    version === 4
      ? [
          ...filler(8),
          ...int(microseconds, 8),
          ...filler(8),
          ...strings(summary & 8 ? 6 : 4),
          0,
          2,
          0,
          0,
        ]
      : [
          ...filler(5),
          ...strings(4),
          ...ascii(`${microseconds}\0`),
          ...strings(version < 2 ? 2 : 3),
        ];

  return ({ layout, events = [], won, earlyFlags = [], mode = 0 }) => {
    const rows = [
      ...earlyFlags.map(([x, y]) => ({ code: 8, ms: 0, x, y })),
      ...events.map(([ms, action, x, y]) => ({ code: { ...CODES, ...codes }[action], ms, x, y })),
    ].map((row) => ({ ...row, x: middle(row.x, pixels), y: middle(row.y, pixels) }));
    const whole = rows.flatMap(({ code, ms, x, y }) => [
      code,
      ...int(ms, 3),
      ...int(x, 2),
      ...int(y, 2),
    ]);
    const changes = rows.flatMap(({ code, ms, x, y }, index) => {
      const last = rows[index - 1] ?? { ms: 0, x: 0, y: 0 };
      const gap = ms - last.ms;
      const pauses = filler(Math.floor(gap / 60_000)).flatMap(() => [255, ...int(60_000, 2)]);
      const rest = gap % 60_000;
      return [
        ...[...pauses, 255, ...int(rest - (rest % 200), 2)],
        ...[code, rest % 200, ...int(x - last.x, 2), ...int(y - last.y, 2)],
      ];
    });
    const others = [118, 0, 1, 1, 200, 0, ...filler(10), 201, 0, 39, 16, 97, 0, 82, 0];
    return [
      ...[version, summary | (won ? 0x80 : 0), ...(version >= 3 ? [0] : [])],
      ...[...sizeOf(layout).reverse(), ...int(minesOf(layout).length, 2), pixels, ...int(mode, 2)],
      ...details,
      ...digitsOf(layout, 8),
      ...(version === 4
        ? [0, 1, 97, 0, ...others, ...changes, 0, 0, 2, 7, 7]
        : [...whole, ...(version === 1 ? [255] : [0, ...filler(32)])]),
    ];
  };
}

/** MVF has the buttons that are down, in place of presses and releases. */
function samplesOf(events: readonly Event[]): Record<"ms" | "x" | "y" | "l" | "r" | "m", number>[] {
  const down = { l: 0, r: 0, m: 0 };
  return events.map(([ms, action, x, y]) => {
    if (action !== "mv") Object.assign(down, { [action.charAt(0)]: action.endsWith("c") ? 1 : 0 });
    return { ms, x: middle(x), y: middle(y), ...down };
  });
}

function plainMvf(ending: string): (game: Game) => number[] {
  return ({ layout, events = [], marks }) => {
    const time = (ms: number, bytes: number): number[] => [
      ...int(ms / 1000, bytes),
      (ms % 1000) / 10,
    ];
    return [
      ...[...mbf(layout), marks ? 1 : 0, 0],
      ...samplesOf(events).flatMap(({ ms, x, y, l, m, r }) => [
        ...[...time(ms, 1), l + 2 * m + 4 * r, ...int(x, 2), ...int(y, 2), 0],
      ]),
      ...time(events.at(-1)?.[0] ?? 0, 2),
      ...ascii(ending),
    ];
  };
}

/** The digits that the key 4,660 stands for. */
const KEY_DIGITS = "621866936824313229782338187903361947255798085776";

function shuffledMvf(header: string, sampleBytes: 5 | 6): (game: Game) => number[] {
  const digits = [...KEY_DIGITS.slice(0, 8 * sampleBytes)];
  const places = [..."0123456789"].flatMap((digit) =>
    digits.flatMap((found, place) => (found === digit ? [place] : [])),
  );
  const bitsOf = (value: number, count: number): number[] =>
    Array.from({ length: count }, (_, bit) => (value >> bit) & 1);

  return ({ layout, events = [], marks }) => [
    ...[...ascii(header), 2, 3, ...int(2020, 2), 4, 5, 6, ...filler(sampleBytes === 5 ? 15 : 5)],
    ...[marks ? 1 : 0, ...mbf(layout, 1), PLAYER.length, ...ascii(PLAYER)],
    ...[...int(4660, 2), ...int(events.length, 3)],
    ...samplesOf(events).flatMap(({ ms, x, y, l, m, r }) => {
      const fields =
        sampleBytes === 5
          ? [bitsOf(y, 9), bitsOf(x, 9), bitsOf((ms % 1000) / 10, 7), bitsOf(ms / 1000, 10)]
          : [bitsOf(y + 32, 11), bitsOf(x + 32, 11), bitsOf(ms, 22)];
      const bits = [r, m, l, ...fields.flat()];
      const value = places.reduce((sum, place, bit) => sum + (bits[bit] ?? 0) * 2 ** place, 0);
      return int(value, sampleBytes).reverse();
    }),
  ];
}

export function rawvf({ layout, events = [], marks, won }: Game): string {
  const [width, height] = sizeOf(layout);
  return [
    `Player: ${PLAYER}\nWidth: ${width}\nHeight: ${height}\nMarks: ${marks ? "On" : "Off"}`,
    `Time: ${(events.at(-1)?.[0] ?? 0) / 1000}\nTimestamp: 2020-02-03 04:05:06`,
    `${won ? "Status: Won\n" : ""}Board:`,
    ...layout.map((row) => row.replaceAll(".", "0")),
    "Events:\n0.000 start",
    ...events.map(([ms, action, x, y]) => {
      const place = `${x + 1} ${y + 1} (${middle(x)} ${middle(y)})`;
      return `${(ms / 1000).toFixed(3)} ${action} ${place}\npressed 1 1`;
    }),
    "",
  ].join("\n");
}

const clone = (year: number, length: number): string =>
  `\x11Minesweeper Clone\t2004-${year}`.padEnd(length);
const name = PLAYER.padEnd(100);

export const REPLAY_FORMATS = [
  { format: "AVF", name: "a.avf", write: avf },
  { format: "RMV 1", write: rmv(1) },
  { format: "RMV 2", write: rmv(2) },
  ...[0, 1, 2, 3, 4].map((n) => ({ format: `EVF ${n}`, name: "a.evf", write: evf(n) })),
  { format: "EVF 4, converted", name: "a.EVF", write: evf(4, 8) },
  { format: "MVF 0.75", name: "a.mvf", write: plainMvf("0123456789") },
  { format: "MVF 0.76", name: "a.mvf", write: plainMvf(`${name}0123456789`) },
  { format: "MVF 0.96", name: "a.mvf", write: plainMvf(`${name}\0${"\x98".repeat(20)}\0`) },
  { format: "MVF 0.97", write: shuffledMvf(clone(2005, 74), 5) },
  { format: "MVF 0.97 of 2008", write: shuffledMvf(clone(2008, 74), 5) },
  { format: "MVF 0.97, unsigned", name: "a.mvf", write: shuffledMvf("\0".repeat(7), 5) },
  { format: "MVF 2006", write: shuffledMvf(clone(2006, 71), 6) },
  { format: "MVF 2007", write: shuffledMvf(clone(2007, 71), 6) },
  { format: "RAWVF", write: rawvf },
];
