import { createHash } from "node:crypto";
import { PRESETS, parseLayout, seededRandom } from "@minesweeper/engine";
import { describe, expect, test } from "vitest";
import { readBoard, writeMbf, writeText } from "./index.ts";
import { attempt, randomLayout } from "./testing/samples.ts";
import {
  ascii,
  avf,
  digitsOf,
  mbf,
  REPLAY_FORMATS,
  rawvf,
  rmv,
  sizeOf,
} from "./testing/writers.ts";

const read = (content, name) => readBoard(Buffer.from(content), name);
const LAYOUT = [".*..", "...*", "...."];

// Writers, from the formats' descriptions. Each takes a layout and gives a file's content.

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

const FORMATS = [
  ["MBF", undefined, mbf],
  ["ABF", "a.ABF", mbf],
  [
    "MBF in hex",
    "a.mbf",
    (layout) => Buffer.from(mbf(layout)).toString("hex").replace(/../g, "$& "),
  ],
  ...REPLAY_FORMATS.map(({ format, name, write }) => [format, name, (layout) => write({ layout })]),
  ["RMV under a wrong name", "wrong.avf", (layout) => rmv(2)({ layout })],
  ["a link", undefined, link],
  ["a game id", undefined, (layout) => gameId(layout, "u")],
  ["a masked game id", undefined, (layout) => gameId(layout, "m")],
  ["text with its size", "a.mbf", (layout) => [sizeOf(layout).join(" "), ...layout].join("\n")],
];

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
        const board = attempt(readBoard, bytes.subarray(0, length), name);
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
      const board = attempt(readBoard, bytes, name);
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
    const board = attempt(readBoard, Buffer.from(text));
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
  ["its size with an x", "4x3\n.*..\n...*\n...."],
  ["its size and its mines", "4 3 2\n.*..\n...*\n...."],
  ["its size and its mines with an x", "4x3x2\n.x..\n...x\n...."],
  ["its size, its mines and its numbers", "4 × 3 × 2\n1*21\n112*\n0011"],
  ["its size and its mines in a spreadsheet", "4,3,2,\n.,*,.,.\n.,.,.,*\n.,.,.,."],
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
  ["3x2\nxx2\n221", { layout: [".*.", "**.", "..."] }],
  ["3x2\n.*.\n...", { layout: [".*.", "..."] }],
  ["1 1 1\n1 * 1\n1 1 1", { layout: ["...", ".*.", "..."] }],
  ["0 0 0\n0 * 0", { layout: ["...", ".*."] }],
  ["1 1\n1 *", { layout: ["..", ".*"] }],
  ["3x2x2\n1X.\n...", { mines: 2, rows: ["1X.", "..."] }],
  ["3x2x2\n1 x H\nH H F", { mines: 2, rows: ["1X.", "..F"] }],
  ["3 2 2\n1,*,W\n.,.,.", { mines: 2, rows: ["1*W", "..."] }],
  ["3x2x2\n. . .\n. . .", { mines: 2, rows: ["...", "..."] }],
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
  ["4x3\n.*..\n...*", "Line 1 gives the size as 4 by 3, but the board has 2 rows of 4 cells."],
  ["3x3\n.*.\n...", "Line 1 gives the size as 3 by 3, but the board has 2 rows of 3 cells."],
  ["4 3 5\n.*..\n...*\n....", "It gives 5 mines, but its board has 2."],
  ["1x2\n111", "Line 1 has a 2 as cell 3, which touches 1 mine."],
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
  [avf({ layout: LAYOUT }), "An AVF, EVF or early MVF replay needs its name"],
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
  ["a.evf", [5, 0, 0, 0], "version 0 to 4"],
  ["a.rmv", rmv(1)({ layout: LAYOUT }).slice(0, -1), "It is cut short"],
  ["a.mvf", ascii("\x11Minesweeper Clone\t2004-2009"), "an unknown version"],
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
  expect(read(rawvf({ layout: LAYOUT }) + "0.01 mv 1 1\n".repeat(400_000))).toEqual({
    layout: LAYOUT,
  });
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
