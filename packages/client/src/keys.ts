/** For a key that need only differ from the player's others. Not every platform has `crypto`. */
export function newKey(): string {
  const part = (): string => Math.random().toString(36).slice(2, 10).padEnd(8, "0");
  return Date.now().toString(36) + part() + part();
}

/** Without a token a key is as secret as the game's id, so there is none without a secure source. */
export function secureKey(): string | undefined {
  const bytes = globalThis.crypto?.getRandomValues?.(new Uint8Array(16));
  return bytes && Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
