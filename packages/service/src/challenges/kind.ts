import type { SavedGame } from "../games/game.ts";
import type { Kind } from "../services.ts";
import { loadChallenge } from "./store.ts";

export interface InChallenge {
  readonly kind: "challenge";
  readonly challengeId: string;
  readonly board: number;
}

export const challenge: Kind<InChallenge> = {
  name: "A game of a challenge",
  forbids: ["hint", "pause", "delete", "claim"],
  hasHiddenBoard: true,
  unranked: () => "challenge",
  describe: (_, { setting: { challengeId, board } }) => ({ challenge: { challengeId, board } }),
  async concealedUntil({ table, clock }, { setting, game }) {
    if (game.status === "won") return undefined;
    const closesAt = (await loadChallenge(table, setting.challengeId))?.closesAt ?? Infinity;
    return closesAt > clock() ? closesAt : undefined;
  },
};

export function isInChallenge(saved: SavedGame): saved is SavedGame<InChallenge> {
  return saved.setting.kind === "challenge";
}
