// Schemas that take values as people really send them. Each message says what is allowed;
// `fieldErrorsOf` adds the field and what was received.
import * as v from "valibot";
import { noted } from "./route.ts";

/** Takes anything, and gives a `Value` or an issue. */
export type Field<Value> = v.GenericSchema<unknown, Value>;
export type ValuesOf<Entries extends v.ObjectEntries> = v.InferOutput<
  v.ObjectSchema<Entries, undefined>
>;

const INTEGER_TEXT = /^\s*[+-]?\d+(\.0*)?\s*$/;

/** `4`, `4.0` or `"4"`. */
export function integer(range?: { readonly min: number; readonly max?: number }): Field<number> {
  if (!range) return v.pipe(v.unknown(), v.transform(unquote), whole("an integer"));

  const { min, max = Number.MAX_SAFE_INTEGER } = range;
  const allowed = `an integer ${range.max ? `from ${min} to ${max}` : `of ${min} or more`}`;
  const bounded = v.pipe(whole(allowed), v.minValue(min, allowed), v.maxValue(max, allowed));
  return v.pipe(v.unknown(), v.transform(unquote), bounded);
}

function whole(allowed: string): v.GenericSchema<number> {
  return v.pipe(v.number(allowed), v.integer(allowed));
}

function unquote(value: unknown): unknown {
  return typeof value === "string" && INTEGER_TEXT.test(value) ? Number(value) : value;
}

/** One of some lower-case words, in any letter case. */
export function oneOf<const Word extends string>(words: readonly Word[]): Field<Word> {
  const allowed = `one of ${words.join(", ")}`;
  return v.pipe(v.string(allowed), v.toLowerCase(), v.picklist(words, allowed));
}

/** Counts characters rather than UTF-16 units. */
export function text(least: number, most: number): Field<string> {
  const allowed = `a string of ${least} to ${most} characters`;
  return v.pipe(v.string(allowed), v.minCodePoints(least, allowed), v.maxCodePoints(most, allowed));
}

const INSTANT = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/i;
export const INSTANT_RULE = "a date and time with its zone, such as 2027-01-31T18:00:00Z";

/** Gives milliseconds since 1970. Without a zone, a time could be any of a day's worth. */
export const instant: Field<number> = v.pipe(
  v.string(INSTANT_RULE),
  v.trim(),
  v.check((sent) => isDay(INSTANT.exec(sent)?.[1] ?? ""), INSTANT_RULE),
  v.check((sent) => !Number.isNaN(Date.parse(sent)), INSTANT_RULE),
  v.transform((sent) => Date.parse(sent)),
);

/** Whether it is YYYY-MM-DD and in the calendar. `Date` alone would take 30 February for 2 March. */
export function isDay(day: string): boolean {
  return new Date(day).toJSON()?.slice(0, 10) === day;
}

/** The length is checked first, so that an oversized list is refused quickly. */
export function listOf<Item>(item: Field<Item>, most: number, noun: string): Field<Item[]> {
  const allowed = `a list of up to ${most} ${noun}`;
  return v.pipe(
    v.array(v.unknown(), allowed),
    v.maxLength(most, allowed),
    v.pipe(v.array(item), v.maxLength(most)),
  );
}

/** A field that may be left out. `null` is taken for that too, and comes out as `undefined`. */
export function optional<Value>(
  field: Field<Value>,
): v.OptionalSchema<Field<Value | undefined>, undefined> {
  const withoutNull = v.transform((value: Value | null | undefined) => value ?? undefined);
  return v.optional(v.pipe(v.nullish(field), withoutNull));
}

/** An object with these fields and no others. */
export function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
): Field<ValuesOf<Entries>> {
  const names = Object.keys(entries);
  const allowed = names.length > 0 ? `the fields are ${names.join(", ")}` : "there are no fields";
  // Without a prototype, so that a field named "toString" is as unknown as any other.
  const own: Entries = Object.assign(Object.create(null), entries);
  return notAList(v.strictObject(own, allowed));
}

/** An object with these fields; others are ignored. */
export function looseFields<Entries extends v.ObjectEntries>(
  entries: Entries,
): Field<ValuesOf<Entries>> {
  return notAList(v.object(entries, `the fields are ${Object.keys(entries).join(", ")}`));
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Valibot alone would take a list for an object. */
function notAList<Value>(object: Field<Value>): Field<Value> {
  return v.pipe(v.custom<unknown>(isObject, "a JSON object"), object);
}

/** An id or a name in a path. Any text passes, since one that names nothing is simply not found. */
export const anyCase = v.pipe(v.string(), v.toLowerCase());

export const cursor = noted(v.optional(v.string()), "From the page before.");
export const pageFields = { limit: v.optional(integer({ min: 1, max: 100 }), 20), cursor };

export const playerId = noted(v.string(), "It never changes. Letter case matters.");
/** A name to look up. One that could never have been chosen is simply nobody's. */
export const username = v.pipe(text(1, 256), v.trim());
