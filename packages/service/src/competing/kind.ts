import type { UnsavedGame } from "../games/game.ts";
import { DAY_MS, startOfDay } from "../platform/keys.ts";
import type { Kind } from "../services.ts";

export const DAILY_SETTING = { kind: "daily" } as const;

export const daily: Kind = {
  name: "A daily game",
  // Each account gets one try.
  forbids: ["delete"],
  refusal: "daily_game",
  hasHiddenBoard: true,
  rankedUntil: endOfItsDay,
  async concealedUntil({ clock }, saved) {
    return saved.game.status === "lost" && isInPlay(saved, clock())
      ? endOfItsDay(saved)
      : undefined;
  },
};

export function isDaily({ setting }: UnsavedGame): boolean {
  return setting.kind === DAILY_SETTING.kind;
}

/** Whether others can still rank on this game's board. */
export function isInPlay(saved: UnsavedGame, now: number): boolean {
  return isDaily(saved) && now < endOfItsDay(saved);
}

function endOfItsDay({ game }: UnsavedGame): number {
  return startOfDay(game.createdAt) + DAY_MS;
}
