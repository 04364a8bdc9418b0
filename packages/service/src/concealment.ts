import { loadChallenge } from "./challenges/store.ts";
import type { SavedGame } from "./games/game.ts";
import { DAY_MS, dayOf } from "./platform/keys.ts";
import type { Services } from "./services.ts";

/** Until when others may still play this game's board, or nothing if they no longer can. */
export async function concealedUntil(
  { table, clock }: Services,
  { origin, challenge, concealed, game }: SavedGame,
): Promise<number | undefined> {
  let until = concealed ? Infinity : 0;
  if (origin === "daily") until = Date.parse(dayOf(game.createdAt)) + DAY_MS;
  if (challenge) until = (await loadChallenge(table, challenge.challengeId))?.closesAt ?? Infinity;
  return until > clock() ? until : undefined;
}
