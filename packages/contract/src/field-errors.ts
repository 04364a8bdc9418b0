import type { BaseIssue } from "valibot";

export interface FieldError {
  /** Like `moves[2].x`; `body` for the body as a whole. */
  readonly field: string;
  readonly sentence: string;
}

type Issue = BaseIssue<unknown>;

const MOST_ERRORS = 3;
const LONGEST_QUOTE = 40;

/** Turns a schema's issues into sentences that name the field, what came and what is allowed. */
export function fieldErrorsOf(issues: readonly Issue[]): FieldError[] {
  // An unknown field goes first: as a misspelling it explains the missing one.
  const ordered = [...issues.filter(isUnknown), ...issues.filter((issue) => !isUnknown(issue))];
  const errors = new Map<string, FieldError>();
  for (const issue of ordered) {
    const field = fieldOf(issue);
    errors.set(field, { field, sentence: sentenceOf(issue, field) });
    if (errors.size === MOST_ERRORS) break;
  }
  return [...errors.values()];
}

/** A caller's text, short enough to repeat in an error. */
export function quote(text: string): string {
  return printable(JSON.stringify(shorten(text)));
}

/** Escapes what JSON leaves raw, but a terminal would obey or draw backwards. The value is the same. */
export function printable(json: string): string {
  const escaped = (unit: string): string =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return json.replace(/[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}]/gu, (raw) =>
    raw.split("").map(escaped).join(""),
  );
}

function shorten(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function isUnknown(issue: Issue): boolean {
  return issue.expected === "never";
}

function fieldOf({ path }: Issue): string {
  const steps = (path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${key}`));
  return shorten(steps.join("").slice(1)) || "body";
}

function sentenceOf(issue: Issue, field: string): string {
  if (isUnknown(issue)) return `${quote(field)} is not a known field; ${issue.message}.`;
  if (issue.path?.at(-1)?.origin === "key") return `${field} is missing; ${issue.message}.`;

  const sent = issue.path?.at(-1)?.value ?? issue.input;
  // A body that is a bare string may well be a password too.
  const secret = field === "body" || /password/i.test(field);
  return `${field} must be ${issue.message}; received ${describe(sent, secret)}.`;
}

function describe(value: unknown, secret: boolean): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object") return "an object";
  if (typeof value !== "string") return secret ? `a ${typeof value}` : String(value);
  return secret ? `a string of ${[...value].length} characters` : quote(value);
}
