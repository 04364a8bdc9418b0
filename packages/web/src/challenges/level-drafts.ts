// The levels that an organiser is gathering for a set, from files and from pasted text.
import { MAX_LEVELS, MAX_TITLE_LENGTH } from "@minesweeper/contract/limits";
import { type Board, checkFileSize } from "@minesweeper/files";
import { signal } from "@preact/signals";
import { messageOf } from "../errors.ts";
import { storedInTab } from "../stored.ts";
import { ask } from "../worker/ask.ts";
import type { CheckedLevel } from "./level-check.ts";

const LINK = /\dx\d+\w*(:|%3a)|\bb=\d/i;

export interface Draft extends CheckedLevel {
  readonly id: number;
  readonly title: string;
}

export const drafts = storedInTab<readonly Draft[]>("levels", []);
/** Why each board of the latest lot was left out. */
export const refusals = signal<readonly string[]>([]);
/** How many lots are still being read. */
export const reading = signal(0);

interface Source {
  /** What a refusal calls it. */
  readonly name: string;
  readonly file: File;
}

/** In the order of their names, with "level 2" before "level 10". */
export function addFiles(files: Iterable<File>): Promise<void> {
  const sources = Array.from(files, (file) => ({ name: file.name, file }));
  sources.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return add(async () => sources);
}

export function addText(text: string): Promise<void> {
  return add(async () => {
    // Some formats allow a blank line inside one board. A link is read whatever stands around it.
    const isOne =
      !LINK.test(text) && (await boardIn(new File([text], "")).then(Boolean, () => false));
    return (isOne ? [text] : boardsIn(text)).map((board, index) => ({
      name: `Pasted board ${index + 1}`,
      file: new File([board], ""),
    }));
  });
}

/** A blank line or a chat's fence parts two boards, and links need only a line each. */
function boardsIn(text: string): string[] {
  const parts = text.replace(/^```\w*/gm, "").split(/\n\s*\n/);
  return parts
    .filter((part) => part.trim() !== "")
    .flatMap((part) => {
      const lines = part.trim().split("\n");
      return lines.every((line) => LINK.test(line)) ? lines : part;
    });
}

async function add(sourcesOf: () => Promise<readonly Source[]>): Promise<void> {
  refusals.value = [];
  reading.value++;
  for (const { name, file } of await sourcesOf()) {
    if (drafts.value.length >= MAX_LEVELS) {
      refusals.value = [
        ...refusals.value,
        `${name} and the rest: A set has at most ${MAX_LEVELS} levels.`,
      ];
      break;
    }
    try {
      const level = await ask("checkLevel", [await boardIn(file)]);
      const title = [...file.name.replace(/\.\w+$/, "")].slice(0, MAX_TITLE_LENGTH).join("");
      const id = Math.max(0, ...drafts.value.map(({ id }) => id)) + 1;
      drafts.value = [...drafts.value, { ...level, title, id }];
    } catch (error) {
      refusals.value = [...refusals.value, `${name}: ${messageOf(error)}`];
    }
  }
  reading.value--;
}

async function boardIn(file: File): Promise<Board> {
  checkFileSize(file.size);
  const content = await ask("readBoard", [new Uint8Array(await file.arrayBuffer()), file.name]);
  if ("layout" in content) return content;
  throw new Error("It is a position in a game, and does not say where the mines are.");
}
