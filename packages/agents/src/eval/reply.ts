// Finds the move in a model's reply. The last one stated counts, and one in doubt is not guessed at.
import { MOVE_KINDS, type Move, type MoveKind } from "@minesweeper/engine";
import type { Reading } from "./agent.ts";

const KIND = `\\b(${MOVE_KINDS.join("|")})\\b`;
/** Spaces, brackets, quotes and punctuation, within one line. */
const GAP = `[ \\t()\\[\\]{}<>:,;="']{0,12}`;
const FILLER = `(?:${GAP}(?:the|cell|square|tile|at|on|position|coordinates?)\\b){0,4}`;
const COORDINATE = `(?:(x|y|col|column|row)${GAP})?(-?\\d{1,9})(?!\\d)`;
const IN_WORDS = new RegExp(`${KIND}${FILLER}${GAP}${COORDINATE}${GAP}(?:and )?${COORDINATE}`, "g");
const IN_JSON = /\{[^{}]*\}/g;

/** Each looks at the text just before the move, or at all that follows it. */
const DOUBTS_BEFORE = [
  /(?:\bnot|n['’]t|\bcannot|\bnever|\bavoid|\binstead of|\brather than)(?: \w+){0,2}[ ([]*$/,
  /\d[ )\]},]*(?:or|\/)(?: \w+){0,2}[ ([]*$/,
  /\bif (?:i|we|you)[ ([]*$/,
];
const DOUBTS_AFTER = [
  // A fraction, a third number, a choice or a question.
  /^(?:[.\-/]\d|[ ,]+-?\d+[ )\]]*(?:$|\n|[,.])|[ )\]},]*(?:or\b|\/|\?)|[a-z])/,
  /^[ )\]]*(?:would|could|might) (?:be (?:a mine|bad|fatal|risky|unsafe|wrong)|hit|lose)/,
  // A later move, in a form that cannot be read.
  new RegExp(`${KIND}${FILLER}${GAP}(?:[a-wz]\\d+\\b|-?\\d+${GAP}\\.?$)`, "m"),
  /\b(?:actually|wait|final (?:answer|move))\b.{0,80}\d+[ ,]+(?:y ?= ?)?\d|\d[ ,]+\d+[ )\]]*instead\b(?! of)/,
];

const FORM = 'End your reply with one move on a line of its own, such as "reveal 3 5".';

interface Stated {
  /** Missing if the coordinates clash. */
  readonly move?: Move;
  readonly from: number;
  readonly to: number;
}

export function readReply(reply: string): Reading {
  const text = reply
    .normalize("NFKC")
    .toLowerCase()
    // Some models think aloud first, and a thought that never ends has no answer after it.
    .replace(/^.*<\/think(?:ing)?>/s, "")
    .replace(/<think(?:ing)?>.*/s, "")
    .replace(/\\(?:text|boxed|mathrm)|[*_`$\\\r]/g, "")
    .replaceAll("−", "-");
  const last = [...inWords(text), ...inJson(text)].sort((a, b) => a.to - b.to).at(-1);
  if (!last) return { error: `No move was found. ${FORM}` };

  const before = text.slice(Math.max(0, last.from - 60), last.from);
  const after = text.slice(last.to);
  const isInDoubt =
    DOUBTS_BEFORE.some((doubt) => doubt.test(before)) ||
    DOUBTS_AFTER.some((doubt) => doubt.test(after));
  return last.move && !isInDoubt ? { move: last.move } : { error: `The move is in doubt. ${FORM}` };
}

function inWords(text: string): Stated[] {
  return Array.from(text.matchAll(IN_WORDS), (match) => {
    const [whole, kind, firstLabel, first, secondLabel, second] = match;
    const axes = `${axisOf(firstLabel) ?? "x"}${axisOf(secondLabel) ?? "y"}`;
    const [x, y] = (axes === "yx" ? [second, first] : [first, second]).map(Number) as [
      number,
      number,
    ];
    const move = axes === "xy" || axes === "yx" ? { kind: kind as MoveKind, x, y } : undefined;
    return { move, from: match.index, to: match.index + whole.length };
  });
}

function axisOf(label: string | undefined): string | undefined {
  return label && (label === "y" || label === "row" ? "y" : "x");
}

/** An object with the kind under any name, and its coordinates in any order. */
function inJson(text: string): Stated[] {
  return [...text.matchAll(IN_JSON)].flatMap(({ 0: object, index }) => {
    const kind = new RegExp(`: *["']${KIND}["']`).exec(object)?.[1] as MoveKind | undefined;
    if (!kind) return [];
    const field = (names: string): number =>
      Number(
        new RegExp(`\\b(?:${names})["']? *: *["']?(-?[\\d.]{1,9})["'\\s,}]`).exec(object)?.[1],
      );
    const [x, y] = [field("x|col|column"), field("y|row")];
    const move = Number.isInteger(x) && Number.isInteger(y) ? { kind, x, y } : undefined;
    return { move, from: index, to: index + object.length };
  });
}
