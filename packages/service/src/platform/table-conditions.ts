// What a write may ask of the stored item, and how it may change one in place. These are plain data,
// so that each store can carry them out in its own way.
import { FORMAT } from "./schema.ts";

/** An attribute, or one entry of an attribute that is a map. */
export type Path = string | readonly [attribute: string, entry: string];

export type Scalar = string | number | Uint8Array;

/** A comparison fails if the item lacks the attribute, or has it with another type. */
export type Condition =
  | { readonly is: "absent" | "present"; readonly path: Path }
  | { readonly is: "=" | "<" | ">"; readonly path: Path; readonly value: Scalar }
  | { readonly is: "fewer"; readonly path: Path; readonly than: number }
  | { readonly is: "containing"; readonly path: Path; readonly member: string }
  | { readonly is: "all" | "any"; readonly of: readonly Condition[] };

/** `add` starts from 0 or an empty set. A set that loses its last member is removed. */
export type Change =
  | { readonly set: Path; readonly to: Scalar }
  | { readonly add: number | Set<string>; readonly to: string }
  | { readonly remove: Set<string>; readonly from: string };

export function lacks(path: Path): Condition {
  return { is: "absent", path };
}

export function has(path: Path): Condition {
  return { is: "present", path };
}

/** There is no such item. */
export const IS_ABSENT = lacks("pk");

/** No newer release has written the item. */
export const IS_READABLE = isBelow("format", FORMAT + 1);

export function equals(path: Path, value: Scalar): Condition {
  return { is: "=", path, value };
}

export function isBelow(path: Path, value: Scalar): Condition {
  return { is: "<", path, value };
}

export function isAbove(path: Path, value: Scalar): Condition {
  return { is: ">", path, value };
}

/** A map has fewer entries than this, or a set fewer members. */
export function hasFewer(path: Path, than: number): Condition {
  return { is: "fewer", path, than };
}

/** A set of strings has this member. */
export function contains(path: Path, member: string): Condition {
  return { is: "containing", path, member };
}

export function allOf(...conditions: [Condition, ...Condition[]]): Condition {
  return { is: "all", of: conditions };
}

export function anyOf(...conditions: [Condition, ...Condition[]]): Condition {
  return { is: "any", of: conditions };
}
