import { printable } from "@minesweeper/contract";

/** Ends a command with a sentence rather than a stack. */
export class Stop extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** A server that needs no key is often given a letter or two, which are no secret. */
const SHORTEST_KEY = 4;
const LONGEST_EXCERPT = 1000;

export function apiKey(): string | undefined {
  return process.env.OPENAI_API_KEY?.trim() || undefined;
}

/** An endpoint or a bot may well repeat the key in what it says. */
export function withoutKey(text: string): string {
  const key = apiKey();
  return key && key.length >= SHORTEST_KEY ? text.replaceAll(key, "[key]") : text;
}

/** The end of what another program said, fit to show in a terminal. */
export function excerpt(text: string): string {
  const end = withoutKey(text).trim().slice(-LONGEST_EXCERPT);
  return printable(end.replace(/[^\P{Cc}\n]/gu, " "));
}
