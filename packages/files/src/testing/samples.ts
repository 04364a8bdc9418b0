import { type Random, RuleError } from "@minesweeper/engine";

export function randomLayout(random: Random, most: number): string[] {
  const [width, height] = [2 + random(most), 2 + random(most)];
  const cell = (id: number): string => (id === 0 || (id > 1 && random(5) === 0) ? "*" : ".");
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => cell(y * width + x)).join(""),
  );
}

/** What a file gives, or nothing if it is refused in the proper way. */
export function attempt<Content>(
  read: (bytes: Uint8Array, name?: string) => Content,
  bytes: Uint8Array,
  name?: string,
): Content | undefined {
  try {
    return read(bytes, name);
  } catch (error) {
    if (!(error instanceof RuleError) || /undefined|NaN/.test(error.message)) throw error;
    return undefined;
  }
}
