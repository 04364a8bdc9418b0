// How a route is declared. Its handler's types, the OpenAPI document, the local gateway and the
// stack all follow from this one declaration.
import * as v from "valibot";
import type { ErrorCode } from "./error-codes.ts";

export interface Declaration {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** In API Gateway's notation: `/game/{gameId}`. */
  readonly path: string;
  readonly summary: string;
  readonly description?: string;
  /**
   * By default a token is optional, and refused if it is bad. With `guest`, any but a guest's is
   * ignored. With `operator`, the route takes the operator's key in its place.
   */
  readonly token?: "required" | "ignored" | "guest" | "operator";
  /** It creates something or burns CPU, so it counts towards CALLER_LIMIT, in whole or by a tenth. */
  readonly limited?: true | "tenth";
  /**
   * It burns CPU, or reads or sends a lot, so AWS throttles it tightly. Signing in and solving each
   * have a limit of their own.
   */
  readonly heavy?: true | "sign-in" | "solving";
  /** The request headers that it reads, each with its meaning. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly params?: v.GenericSchema;
  readonly query?: v.GenericSchema;
  /** Without one, the route takes an empty body. */
  readonly body?: v.GenericSchema;
  /** By status. */
  readonly answers: Readonly<Record<number, Answer>>;
  /** Those beyond the errors that any route can have. */
  readonly errors?: readonly ErrorCode[];
}

export interface Answer {
  readonly description: string;
  /** Without one, there is no JSON body. */
  readonly schema?: v.GenericSchema;
  readonly headers?: Readonly<Record<string, string>>;
}

/** A chapter of the API reference. */
export interface Tag {
  readonly name: string;
  readonly description: string;
  /** It is another protocol, whose errors are `{error}` rather than problem details. */
  readonly compat?: true;
}

export interface Route extends Declaration {
  /** OpenAPI's `operationId`. */
  readonly id: string;
  /** Without one, the reference leaves the route out. */
  readonly tag?: Tag;
}

/** Declares the routes of one subject, by their ids. */
export function subject<const Routes extends Record<string, Declaration>>(
  tag: Tag | undefined,
  declarations: Routes,
): { readonly [Id in keyof Routes]: Routes[Id] & Pick<Route, "id" | "tag"> } {
  const routes = Object.entries(declarations).map(([id, route]) => [id, { ...route, id, tag }]);
  return Object.fromEntries(routes);
}

export function routeKey({ method, path }: { method: string; path: string }): string {
  return `${method} ${path}`;
}

/** Monitors ask with HEAD, and a gateway answers only the methods that it has been told of. */
export function methodsOf({ method }: Pick<Route, "method">): (Route["method"] | "HEAD")[] {
  return method === "GET" ? ["GET", "HEAD"] : [method];
}

/** The type of the values that a schema gives. */
export type Infer<Schema> = Schema extends v.GenericSchema
  ? Frozen<v.InferOutput<Schema>>
  : undefined;

type Frozen<Value> = unknown extends Value
  ? unknown
  : { readonly [Key in keyof Value]: Frozen<Value[Key]> };

/** Gives a schema a name of its own in the OpenAPI document. */
export function named<Schema extends v.GenericSchema>(name: string, schema: Schema): Schema {
  return v.pipe(schema, v.title(name)) as unknown as Schema;
}

/** Explains a field in the OpenAPI document. */
export function noted<Schema extends v.GenericSchema>(schema: Schema, note: string): Schema {
  return v.pipe(schema, v.description(note)) as unknown as Schema;
}

// Parts that many answers have. A request's fields are more forgiving, and are in fields.ts.
export const whole: v.GenericSchema<number> = v.pipe(v.number(), v.integer());
export const share: v.GenericSchema<number> = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
export const uuid: v.GenericSchema<string> = v.pipe(v.string(), v.uuid());
export const timestamp: v.GenericSchema<string> = v.pipe(v.string(), v.isoTimestamp());
export const nextCursor = noted(v.nullable(v.string()), "For the next page; null on the last.");

export const DONE = { 204: { description: "Done." } } as const;
