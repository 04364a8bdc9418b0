// Tells the formats apart, by their content wherever they allow it.
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { MAX_SIDE } from "@minesweeper/engine";
import { type Board, checkFileSize, type Position, refuse } from "./board.ts";
import { readGrid } from "./grid.ts";
import { readLink } from "./links.ts";
import { isMbf, readHexMbf, readMbf } from "./mbf.ts";
import { readPosition } from "./position.ts";
import { openAvf } from "./replays/avf.ts";
import { openEvf } from "./replays/evf.ts";
import type { Recording, Replay } from "./replays/mouse.ts";
import { isMvf, openMvf } from "./replays/mvf.ts";
import { readRawvf } from "./replays/rawvf.ts";
import { isRmv, openRmv } from "./replays/rmv.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what no text holds.
const CONTROL_CHARACTER = /[\x00-\x08\x0e-\x19]/;

/** The fence around text from a chat, and the line that tells Excel its separator. */
const WRAPPING = /^(```\w*|sep=.)\s*$/;

const LINE_END = /\r\n|\r|\n/;
/** Every format has its rows near the top, so the lines past these are never split apart. */
const MOST_LINES = 1000;

const NEEDS_NAME = 'An AVF, EVF or early MVF replay needs its name, such as "game.avf".';

/**
 * Reads the board or the position in a file, or in pasted text. Only AVF, EVF and early MVF need
 * their `name`. Anything else throws a `RuleError` that names the cause.
 */
export function readBoard(bytes: Uint8Array, name = ""): Board | Position {
  const content = readFile(bytes, name);
  return "readRest" in content ? content.board : content;
}

/** Reads the game in a replay. It tells the format as `readBoard` does. */
export function readReplay(bytes: Uint8Array, name = ""): Replay {
  const content = readFile(bytes, name);
  if ("readRest" in content) return content.readRest();
  refuse(
    `It is not a replay: it holds a ${"layout" in content ? "board" : "position"}, and no moves.`,
  );
}

/** Whether `readReplay` is the reader for this file. It throws for one that `readBoard` refuses. */
export function isReplay(bytes: Uint8Array, name = ""): boolean {
  return "readRest" in readFile(bytes, name);
}

function readFile(bytes: Uint8Array, name: string): Board | Position | Recording {
  checkFileSize(bytes.length);
  const extension = /\.(\w+)$/.exec(name)?.[1]?.toLowerCase();
  const isNamedMbf = extension === "mbf" || extension === "abf";
  if (isRmv(bytes)) return openRmv(bytes);
  if (isMvf(bytes)) return openMvf(bytes);
  if (isNamedMbf && isMbf(bytes)) return readMbf(bytes);

  const text = legacyHookDecode(bytes);
  if (!CONTROL_CHARACTER.test(text)) return readText(text);
  if (extension === "avf") return openAvf(bytes);
  if (extension === "evf") return openEvf(bytes);
  if (extension === "mvf") return openMvf(bytes);
  if (isNamedMbf || isMbf(bytes)) return readMbf(bytes);
  refuse(`It is not text, a known replay or a whole MBF board. ${NEEDS_NAME}`);
}

/** Each reader but the last gives nothing for text that is not in its format. */
function readText(written: string): Board | Position | Recording {
  // Word processors and chats turn three dots into an ellipsis, and spaces into non-breaking ones.
  const text = written.replaceAll("…", "...").replaceAll("\u00a0", " ");
  if (text.trim() === "") refuse("It is empty.");
  if (!/[^\s,;"]/.test(text)) refuse("It has only separators, and no cells.");
  const lines = text.split(LINE_END, MOST_LINES).map((line) => (WRAPPING.test(line) ? "" : line));
  const content =
    readRawvf(lines, text) ?? readPosition(lines) ?? readLink(text) ?? readHexMbf(text);
  if (content) return content;

  if (text.trimEnd().split(LINE_END, MOST_LINES + 1).length > MOST_LINES) {
    refuse(`It has over ${MOST_LINES} lines, and a board has at most ${MAX_SIDE} rows.`);
  }
  if (lines.every((line) => line.trim() === "")) refuse("It is empty.");
  return readGrid(lines);
}
