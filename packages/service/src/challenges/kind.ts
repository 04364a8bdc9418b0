import type { SavedGame } from "../games/game.ts";
import type { Kind } from "../services.ts";
import { type Entry, entryKey, hasWon } from "./entries.ts";
import { loadChallenge } from "./store.ts";

export interface InChallenge {
  readonly kind: "challenge";
  readonly challengeId: string;
  readonly board: number;
  /** If the challenge gives several. */
  readonly try?: number;
  /** Its player had won the board already. */
  readonly practice?: true;
}

export const challenge: Kind<InChallenge> = {
  name: "A game of a challenge",
  forbids: ["hint", "pause", "delete", "claim"],
  hasHiddenBoard: true,
  unranked: () => "challenge",
  describe: (_, { setting: { kind: _kind, ...challenge } }) => ({ challenge }),
  async concealedUntil({ table, clock }, { setting, game, owner = "" }) {
    const { challengeId, board, practice } = setting;
    if (game.status === "won" || practice) return undefined;
    const entry = setting.try ? await table.get<Entry>(entryKey(challengeId, owner)) : undefined;
    if (hasWon(entry, board, game)) return undefined;
    const closesAt = (await loadChallenge(table, challengeId))?.closesAt ?? Infinity;
    return closesAt > clock() ? closesAt : undefined;
  },
};

export function isInChallenge(saved: SavedGame): saved is SavedGame<InChallenge> {
  return saved.setting.kind === "challenge";
}
