import { kindOf, type StoredItem } from "../platform/schema.ts";

/** Version 1.0 kept a player's tokens in the item under their name. */
const KINDS_WITH_TOKENS = ["player", "account"];

/**
 * For a restore. It takes an item as it is stored, in any format, and gives it without its tokens, or
 * nothing if it needs no change. A guest keeps theirs, having no other way in.
 */
export function withoutSessions(item: StoredItem): StoredItem | undefined {
  const holdsTokens = KINDS_WITH_TOKENS.includes(kindOf(item)) && "tokens" in item;
  return holdsTokens && item.kind !== "guest" ? { ...item, tokens: [] } : undefined;
}
