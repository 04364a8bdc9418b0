// Moves a game that was begun without an account into a player's lists.
import { changeGame } from "../games/change.ts";
import type { Described, GameRequest } from "../games/game.ts";
import { getGame } from "../games/read.ts";
import { loadGame } from "../games/store.ts";
import { ApiError, onError } from "../platform/errors.ts";
import { authenticate } from "../players/sessions.ts";
import type { Services } from "../services.ts";

export async function claimGame(
  services: Services,
  request: GameRequest,
  guestToken: string | undefined,
): Promise<Described> {
  const { caller } = request;
  const isTheirsAlready = (await loadGame(services, request))?.owner === caller;
  const from = guestToken && !isTheirsAlready ? await guestWith(services, guestToken) : caller;

  await changeGame(services, { ...request, caller: from, intent: "claim" }, (saved) => {
    return saved.owner === caller ? undefined : { owner: caller, claimed: true, kept: undefined };
    // A second copy of this request may have just taken the game from the guest.
  }).catch(onError("not_found", () => {}));
  return getGame(services, request);
}

async function guestWith(services: Services, token: string): Promise<string> {
  // This is no 401, which would tell a client that its own token had ended.
  const refuse = (): never => {
    throw new ApiError("forbidden", "guestToken must be the live token of a guest.");
  };
  const { player } = await authenticate(services, token).catch(onError("unauthorized", refuse));
  return player.kind === "guest" ? player.id : refuse();
}
