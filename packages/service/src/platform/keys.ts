// Turns callers' text and times into the parts of keys.
import { createHash } from "node:crypto";

export const DAY_MS = 86_400_000;

/** Text of a fixed size, safe in a key, that stands for any other. */
export function digest(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}

/** A UUID (version 8) that is always the same for this text, and does not give it away. */
export function uuidFor(text: string): string {
  const hex = createHash("sha256").update(text).digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-a$4-$5");
}

/** Names that differ only in case, width or invisible characters fold to the same text. */
export function foldName(name: string): string {
  // Going through the capitals joins ß with ss, and ς with σ.
  const folded = name.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  return folded.replace(/\p{Default_Ignorable_Code_Point}/gu, "").normalize("NFKC");
}

/** The UTC day of a time, as YYYY-MM-DD. Such names sort as the days do. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function startOfDay(time: number): number {
  return time - (time % DAY_MS);
}

/** A number as text that sorts as the number does. */
export function sortable(value: number): string {
  return String(value).padStart(14, "0");
}
