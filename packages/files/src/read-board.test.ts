import { createHash } from "node:crypto";
import { PRESETS, parseLayout, RuleError, seededRandom } from "@minesweeper/engine";
import { describe, expect, test } from "vitest";
import { readBoard, writeMbf, writeText } from "./index.ts";

const read = (content, name) => readBoard(Buffer.from(content), name);
const LAYOUT = [".*..", "...*", "...."];

// Writers, from the formats' descriptions. Each takes a layout and gives a file's content.

const word = (value) => [value >> 8, value & 255];
const ascii = (text) => [...Buffer.from(text)];
const minesOf = (layout) =>
  layout.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "*" ? [[x, y]] : [])));
const sizeOf = (layout) => [layout[0].length, layout.length];
const digitsOf = (layout, bits) =>
  layout
    .join("")
    .replace(/./g, (cell) => Number(cell === "*"))
    .match(new RegExp(`.{1,${bits}}`, "g"))
    .map((group) => Number.parseInt(group.padEnd(bits, "0"), 2));
const EVENTS = Array(20).fill(7);

const mbf = (layout) => [
  ...sizeOf(layout),
  ...word(minesOf(layout).length),
  ...minesOf(layout).flat(),
];

function avf(layout) {
  const mines = minesOf(layout);
  const custom = [6, ...sizeOf(layout).map((side) => side - 1), ...word(mines.length)];
  return [52, 1, 2, 3, 4, ...custom, ...mines.flatMap(([x, y]) => [y + 1, x + 1]), ...EVENTS];
}

const rmv = (version) => (layout) => {
  const sections = version === 1 ? [3, 0, 5] : [3, 5];
  const body = [...Array(8 + 4).fill(9), ...mbf(layout), ...EVENTS];
  const from = version === 1 ? 28 : 30;
  const header = [
    ...ascii("*rmv"),
    ...word(version),
    ...(version === 2 ? [1, 5] : []),
    ...[0, 0, ...word(from + body.length)],
    ...sections.flatMap(word),
  ];
  return [...header, ...Array(from - header.length).fill(0), ...body];
};

const evf = (version, summary) => (layout) => {
  const [width, height] = sizeOf(layout);
  const header = [version, summary, 0, height, width, ...word(minesOf(layout).length)];
  const strings = { 3: 8, 4: summary & 8 ? 6 : 4 }[version];
  return [
    ...header,
    ...Array((version === 3 ? 15 : 34) - header.length).fill(1),
    ...ascii("元\0".repeat(strings)),
    ...(version === 4 ? [0, 2, 0, 0] : []),
    ...digitsOf(layout, 8),
    ...EVENTS,
  ];
};

function gameId(layout, kind) {
  const cells = layout.join("").length;
  const bytes = Buffer.from(digitsOf(layout, 8));
  const [front, back] = [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)];
  const mask = (target, seed) => {
    const hashes = [0, 1, 2].map((n) => createHash("sha1").update(seed).update(`${n}`).digest());
    target.set(target.map((byte, index) => byte ^ Buffer.concat(hashes)[index]));
  };
  if (kind === "m") {
    mask(front, back);
    mask(back, front);
    back[back.length - 1] &= 255 << (bytes.length * 8 - cells);
  }
  return `${sizeOf(layout).join("x")}:${kind}${bytes.toString("hex").slice(0, Math.ceil(cells / 4))}`;
}

function link(layout) {
  const b = sizeOf(layout).map((side) => String(side).padStart(2, "0"));
  const m = digitsOf(layout, 5).map((digit) => digit.toString(32));
  return `https://example.com/#/edit?b=${b.join("")}&m=${m.join("")}`;
}

function rawvf(layout) {
  const [width, height] = sizeOf(layout);
  const rows = layout.join("\n").replaceAll(".", "0");
  return `Player: x\nWidth: ${width}\nHeight: ${height}\nBoard:\n${rows}\nEvents:\n0.00 lc 1 1\n`;
}

const FORMATS = [
  ["MBF", undefined, mbf],
  ["ABF", "a.ABF", mbf],
  [
    "MBF in hex",
    "a.mbf",
    (layout) => Buffer.from(mbf(layout)).toString("hex").replace(/../g, "$& "),
  ],
  ["AVF", "a.avf", avf],
  ["RMV 1", undefined, rmv(1)],
  ["RMV 2", "wrong.avf", rmv(2)],
  ["EVF 3", "a.evf", evf(3, 0xb0)],
  ["EVF 4", "a.evf", evf(4, 0xf0)],
  ["EVF 4 with more strings", "a.evf", evf(4, 0xf8)],
  ["RAWVF", undefined, rawvf],
  ["a link", undefined, link],
  ["a game id", undefined, (layout) => gameId(layout, "u")],
  ["a masked game id", undefined, (layout) => gameId(layout, "m")],
  ["text with its size", "a.mbf", (layout) => [sizeOf(layout).join(" "), ...layout].join("\n")],
];

function randomLayout(random, most) {
  const [width, height] = [2 + random(most), 2 + random(most)];
  const cell = (id) => (id === 0 || (id > 1 && random(5) === 0) ? "*" : ".");
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => cell(y * width + x)).join(""),
  );
}

/** What a file gives, or nothing if it is refused in the proper way. */
function attempt(bytes, name) {
  try {
    return readBoard(bytes, name);
  } catch (error) {
    if (!(error instanceof RuleError) || /undefined|NaN/.test(error.message)) throw error;
    return undefined;
  }
}

describe.each(FORMATS)("%s", (format, name, write) => {
  const random = seededRandom(format);

  test("gives the board that was written", () => {
    for (let round = 0; round < 25; round++) {
      const layout = randomLayout(random, 25);
      expect(read(write(layout), name)).toEqual({ layout });
    }
  });

  test("cut short at any byte, is refused or still gives that board", () => {
    for (let round = 0; round < 6; round++) {
      const layout = randomLayout(random, 8);
      const bytes = Buffer.from(write(layout));
      for (let length = 0; length < bytes.length; length++) {
        const board = attempt(bytes.subarray(0, length), name);
        if (board) expect(board, bytes.toString("latin1", 0, length)).toEqual({ layout });
      }
    }
  });

  test("with bytes changed, is refused or gives a board that can be played", () => {
    for (let round = 0; round < 300; round++) {
      const bytes = Buffer.from(write(randomLayout(random, 6)));
      for (let left = random(3); left >= 0; left--) {
        bytes[random(bytes.length)] = random(2) ? random(256) : bytes[random(bytes.length)];
      }
      const board = attempt(bytes, name);
      if (board) expect(parseLayout(board.layout).mines).toBeGreaterThan(0);
    }
  });
});

test("random text in a board's symbols is refused, or keeps every mine", () => {
  const random = seededRandom("text");
  const symbols = "**...  \n\n,\t01@";
  let boards = 0;
  for (let round = 0; round < 5000; round++) {
    const text = Array.from({ length: random(12) }, () => symbols[random(symbols.length)]).join("");
    const board = attempt(Buffer.from(text));
    if (!board) continue;
    boards++;
    expect(parseLayout(board.layout).mines, text).toBe(text.split("*").length - 1);
  }
  expect(boards).toBeGreaterThan(100);
});

test.each([
  ["Windows line ends and a byte-order mark", "\uFEFF.*..\r\n...*\r\n....\r\n"],
  ["old Mac line ends", ".*..\r...*\r...."],
  ["UTF-16", Buffer.from("\uFEFF.*..\r\n...*\r\n....", "utf16le")],
  ["big-endian UTF-16", Buffer.from("\uFEFF.*..\n...*\n....", "utf16le").swap16()],
  ["an indent, and blank lines around it", "\n\n  .*.. \n  ...*\n  ....\n\n"],
  ["an indent that has a tab", "  .*..\n\t...*\n...."],
  ["spaces between the cells", " . * . .\n . . . * \n . . . ."],
  ["tabs between the cells", ".\tX\t.\t.\n.\t.\t.\tX\n.\t.\t.\t."],
  ["commas, quotes and an empty column", '".","*",".",".",\n., ., ., *,\n.,.,.,.,\n,,,,'],
  ["a spreadsheet's empty cells", ";x;;\n;;;x\n;;;\n"],
  ["spaces as cells", " *  \n   *\n    \n"],
  ["a chat's fence around it", "```text\n.*..\n...*\n....\n```"],
  ["Excel's line for the separator", "sep=;\n.;*;.;.\n.;.;.;*\n.;.;.;."],
  ["zeros", "0*00\n000*\n0000"],
  ["its numbers", "1x21\n112x\n0011"],
  ["its numbers, and spaces for zeros", "1*21\n112*\n  11"],
  ["its height and width first", "3 4\n.*..\n...*\n...."],
  ["its width and height first", "4,3,,\n.,*,.,.\n.,.,.,*\n.,.,.,."],
  ["a word processor's ellipses", ".*..\n…*\n…."],
])("text with %s gives the same board", (_, content) => {
  expect(read(content)).toEqual({ layout: LAYOUT });
});

test.each([
  [" *..\n.*. ", { layout: [".*..", ".*.."] }],
  ["* *\n* *", { layout: ["*.*", "*.*"] }],
  ["@.*", { layout: ["..*"], start: { x: 0, y: 0 } }],
  ["1x2x1\n11211", { layout: [".*.*.", "....."] }],
  [
    "See https://example.com/mines.html#4x3n2%3A0%2C2%2Cu410.",
    { layout: LAYOUT, start: { x: 0, y: 2 } },
  ],
  ["3x2x2\r\n1Fh\r\nH?M\r\nGame 1", { mines: 2, rows: ["1F.", "..."] }],
])("%j is read as %j", (content, expected) => {
  expect(read(content)).toEqual(expected);
});

test("a level stands for its size", () => {
  const { layout } = read(`b=1&m=g${"0".repeat(16)}`);
  expect(parseLayout(layout)).toMatchObject({ ...PRESETS.beginner, mines: 1 });
  const diagonals = Array.from({ length: 10 }, (_, index) => [1 + (index % 8), 1 + (index >> 3)]);
  expect(read([0, 0, 0, 0, 0, 3, ...diagonals.flat()], "a.avf").layout.slice(1, 3)).toEqual([
    "**......",
    "*.......",
  ]);
});

test.each([
  [" \n", "It is empty."],
  ["\n..*\n*.", "Line 3 has 2 cells, but the first row has 3."],
  [" *..\n.*.", "A space counts as a cell."],
  ["..*\n\n*..", "Line 2 is blank."],
  [".,*\n,\n*,.", "Line 2 is blank."],
  [" *.. \n.*.  ", "could be cells or a margin"],
  [".,*,note\n.,.,", 'Line 1 has "note" as a cell.'],
  ["```\n```", "It is empty."],
  [" * .\n. * ", "a space could be a cell or part two"],
  [" 1*\n 11", "could be cells or a margin"],
  ["..*\n.o.", 'Line 2 has "o" as cell 2.'],
  ["2*\n11", "Line 1 has a 2 as cell 1, which touches 1 mine."],
  ["1110\n0001\n0001", "It has numbers and no mines."],
  ["3 4\n.*..\n...*", "Line 1 gives the size as 3 by 4, but the board has 2 rows of 4 cells."],
  ["@*@", 'several "@"'],
  ["...", "no mines"],
  ["***", "no safe cell"],
  [`*${".".repeat(256)}`, "257×1"],
  ["3x2x1\n1HH", "It is cut short: it has 1 of its 2 rows."],
  ["3x1x3\nHHH", "needs a mine and a safe cell"],
  ["Width: 2\nHeight: 1\nMines: 2\nBoard:\n*0", "It gives 2 mines, but its board has 1."],
  ["https://minesweeper.online/game/123456", "A minesweeper.online link"],
  ["https://example.com/", "Its link holds no board."],
  ["9x9n10#123456789", "holds a random seed"],
  ["9x9:r10,u,0a1b", "holds a random seed"],
  ["4x3:1,0,u410", "Its first cell, at x 1 and y 0, is a mine."],
  ["4x3:u410\n4x3:u411", "It holds 2 boards."],
  ["b=1&m=g0", "It is cut short: the mines of a 9×9 board take 17 digits, but it has 2."],
  [avf(LAYOUT), "An AVF or EVF replay needs its name"],
  [[0x89, ...ascii("PNG\r\n\x1a\n\0\0\0\r")], "It is not text"],
])("%j is refused with its cause", (content, cause) => {
  expect(() => read(content)).toThrow(cause);
});

test.each([
  [
    "a.mbf",
    [3, 2, 0, 2, 2, 0],
    "It is cut short: an MBF file with 2 mines has 8 bytes, but it has 6.",
  ],
  ["a.mbf", [0, 2, 0, 0], "Its board is 0×2"],
  ["a.mbf", [3, 2, 0, 1, 0, 2], "Mine 1, at x 0 and y 2, is off the 3×2 board."],
  ["a.mbf", [3, 2, 0, 2, 1, 1, 1, 1], "Mine 2, at x 1 and y 1, is on the same cell"],
  ["a.avf", [0, 0, 0, 0, 0, 9], "its level is 9"],
  ["a.evf", [2, 0, 0, 0], "version 3 or 4"],
  ["a.rmv", rmv(1)(LAYOUT).slice(0, -1), "It is cut short"],
  ["a.mvf", [0x11, 0x4d, 0, 1], "MVF replays are not supported."],
])("a wrong %s is refused with its cause (%#)", (name, content, cause) => {
  expect(() => read(content, name)).toThrow(cause);
});

test("a file past the limit is refused unread", () => {
  expect(() => readBoard(new Uint8Array(5_000_001))).toThrow("over 5 MB");
});

test("MBF is written with a big-endian count, and never for a board that it cannot hold", () => {
  const crowded = [".".repeat(150), "*".repeat(150), "*".repeat(150)];
  expect([...writeMbf(crowded)]).toEqual(mbf(crowded));
  expect([...writeMbf(crowded).subarray(0, 4)]).toEqual([150, 3, 1, 44]);
  expect(() => writeMbf([`*${".".repeat(255)}`])).toThrow("Save this board as text.");
});

test.each([
  ["newlines", "\n".repeat(4_900_000), "It is empty."],
  ["commas", ",".repeat(5_000_000), "It has only separators, and no cells."],
  ["a few commas", ",,\n,,", "It has only separators, and no cells."],
  ["a size and commas", "2 3\n,,\n,,", "Its rows have only separators."],
  ["a mine and commas", `*${",".repeat(4_900_000)}`, "Line 1 has 4900001 characters"],
  ["zeros", "0 ".repeat(2_400_000), "Line 1 has 4800000 characters"],
  ["rows", "*.\n".repeat(1_600_000), "It has over 1000 lines"],
  ["newlines and a mine", `${"\n".repeat(4_900_000)}*.`, "It has over 1000 lines"],
])("text of nothing but %s is refused with its cause", (_, content, cause) => {
  expect(() => read(content)).toThrow(cause);
});

test("any number of lines may follow a board", () => {
  expect(read(LAYOUT.join("\n") + "\n".repeat(4_900_000))).toEqual({ layout: LAYOUT });
  expect(read(rawvf(LAYOUT) + "0.01 mv 1 1\n".repeat(400_000))).toEqual({ layout: LAYOUT });
});

test("text is written with its start, and read back the same", () => {
  expect(writeText({ layout: LAYOUT, start: { x: 0, y: 2 } })).toBe(".*..\n...*\n@...\n");
  for (const board of [
    { layout: LAYOUT },
    { layout: LAYOUT, start: { x: 3, y: 0 } },
    { layout: ["*", "."], start: { x: 0, y: 1 } },
  ]) {
    expect(read(writeText(board))).toEqual(board);
  }
});
