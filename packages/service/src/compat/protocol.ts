// What the compatibility APIs have in common: lenient requests, errors as `{error}`, bare lists, and
// moves that are chosen from what the player sees, since these clients send no version.
import { randomBytes } from "node:crypto";
import {
  CompatError,
  cursor,
  ERRORS,
  type Field,
  integer,
  isObject,
  looseFields,
  MAX_COMPAT_LIST,
  MAX_COMPAT_LIST_BYTES,
  noted,
  type ValuesOf,
  whole,
} from "@minesweeper/contract";
import {
  type CellView,
  cellId,
  checkCoordinate,
  type Move,
  type PlayerView,
  type Point,
} from "@minesweeper/engine";
import * as v from "valibot";
import { jsonBody, notUtf8 } from "../platform/body.ts";
import type { Endpoint, Middleware, Reply } from "../platform/endpoint.ts";
import { type ApiError, ValidationError } from "../platform/errors.ts";
import type { Page } from "../platform/pagination.ts";
import { queryOf } from "../platform/pipeline.ts";

// For their contracts

export const side = integer({ min: 1, max: 100 });
export const listQuery = looseFields({
  limit: v.optional(integer({ min: 1, max: MAX_COMPAT_LIST }), MAX_COMPAT_LIST),
  cursor,
});

/** Fields that come flat, or inside an object named `wrapper`. `aliases` are their other names. */
export function flatOrInside<Entries extends v.ObjectEntries>(
  wrapper: string,
  entries: Entries,
  aliases: Readonly<Record<string, string>> = {},
): Field<ValuesOf<Entries>> {
  const flatten = (body: unknown): unknown => {
    if (!isObject(body)) return body;
    const inner = body[wrapper];
    const flat = { ...body, ...(isObject(inner) && inner) };
    for (const [alias, name] of Object.entries(aliases)) {
      if (alias in flat) flat[name] ??= flat[alias];
    }
    return flat;
  };
  return v.pipe(v.unknown(), v.transform(flatten), looseFields(entries));
}

export const numberId = noted(whole, "Random, up to 2^53 - 1.");
export const sentences = v.array(v.string());
export const hidden = <Schema extends v.GenericSchema>(schema: Schema) =>
  noted(v.nullable(schema), "Null until the cell is open or the game is over.");

export const errorAnswer = (description: string) => ({ description, schema: CompatError });
export const UNKNOWN = errorAnswer("There is no such thing, or it is another's.");
export const REFUSED = errorAnswer("The request is refused, for the reason given.");

export function listAnswers<Item extends v.GenericSchema>(item: Item) {
  const headers = { Link: 'With `rel="next"`, the address of the older items.' };
  const description = "The most recent, with the newest last.";
  return { 200: { description, schema: v.array(item), headers }, 422: REFUSED };
}

// For their handlers

/** These are not about what was asked, so every API says them in the same way. */
const SHARED_STATUSES: readonly number[] = [401, 413, 429, 500, 503];

/** Makes endpoints speak a compatibility API. `refuse` puts an error in that API's own shape. */
export function speaking(
  refuse: (error: ApiError, routeId: string) => Reply,
  endpoints: readonly Endpoint[],
): Endpoint[] {
  return endpoints.map(({ route, handler }) => ({
    route,
    handler,
    protocol: {
      readBody: [jsonBody(formAsJson), queryAsBody],
      // Unknown fields are ignored, so a route that needs no body takes any.
      emptyBody: v.unknown(),
      errorReply(error) {
        const { status } = ERRORS[error.code];
        return SHARED_STATUSES.includes(status)
          ? errorReply(status, error.message)
          : refuse(error, route.id);
      },
    },
  }));
}

/** Rewrites a form as JSON, and leaves JSON alone. `game[rows]=3` gives `rows`, like `rows=3`. */
function formAsJson(text: string): string {
  if (/^\s*[{["]/.test(text) || !text.includes("=")) return text;
  const fields = [...new URLSearchParams(text.replace(/[\r\n]+$|$/, ""))].map(([name, value]) => {
    if (value.includes("\uFFFD")) throw notUtf8();
    return [/^\w+\[(\w+)\]$/.exec(name)?.[1] ?? name, value];
  });
  return JSON.stringify(Object.fromEntries(fields));
}

/** The frameworks that these clients grew up with do not tell a query from a body. */
const queryAsBody: Middleware = {
  before({ event }) {
    const body: unknown = event.body ?? {};
    if (!isObject(body)) return;
    const missing = Object.entries(queryOf(event)).filter(
      ([name]) => body[name] === undefined || body[name] === null,
    );
    Object.assign(event, { body: { ...body, ...Object.fromEntries(missing) } });
  },
};

export function errorReply<Status extends number>(
  status: Status,
  error: string,
): { status: Status; body: { error: string } } {
  return { status, body: { error } };
}

/** One sentence for each thing that is wrong. */
export function sentencesOf(error: ApiError): string[] {
  return error instanceof ValidationError
    ? error.errors.map(({ sentence }) => sentence)
    : [error.message];
}

/** The engine's refusals of a mine count begin with its own name for that field. */
export function withMinesAs(field: string, sentence: string): string {
  return sentence.replace(/^mines\b/, field);
}

/** For clients that expect a number: as hard to guess as a JSON number allows, 1 to 2^53 − 1. */
export function numericId(): string {
  return String((randomBytes(8).readBigUInt64BE() % BigInt(Number.MAX_SAFE_INTEGER)) + 1n);
}

/** Lets entries through until the next would take the list past its size. */
export function whileItFits<Value, Entry>(
  entryOf: (value: Value) => Entry,
): (value: Value) => Entry | undefined {
  let bytes = "[".length;
  return (value) => {
    const entry = entryOf(value);
    bytes += Buffer.byteLength(JSON.stringify(entry)) + ",".length;
    return bytes <= MAX_COMPAT_LIST_BYTES ? entry : undefined;
  };
}

/** A bare array with the newest last, and a link to the older ones. */
export function listReply<Entry>(
  { entries, nextCursor }: Page<Entry>,
  url: string,
  limit: number,
): Reply<200> & { body: Entry[] } {
  const link = `<${url}?limit=${limit}&cursor=${nextCursor}>; rel="next"`;
  return { status: 200, body: entries.toReversed(), headers: nextCursor ? { link } : {} };
}

export interface Target extends Point {
  readonly cell: CellView;
}

/** A coordinate, and what the API calls it. */
type Named = readonly [field: string, value: number];

export function targetAt(view: PlayerView, [rowField, y]: Named, [columnField, x]: Named): Target {
  checkCoordinate(rowField, y, view.config.height);
  checkCoordinate(columnField, x, view.config.width);
  return { x, y, cell: view.cells[cellId(view.config, { x, y })] as CellView };
}

export function toggleFlag({ x, y, cell }: Target): Move[] {
  return [{ kind: cell.mark === "flag" ? "unmark" : "flag", x, y }];
}

export function openEvenIfFlagged({ x, y, cell }: Target): Move[] {
  const reveal: Move = { kind: "reveal", x, y };
  return cell.mark === "flag" ? [{ kind: "unmark", x, y }, reveal] : [reveal];
}
