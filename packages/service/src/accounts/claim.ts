// Moves a game that was begun without an account into a player's lists.
import { changeGame, type Rule } from "../games/change.ts";
import type { Described, GameRequest } from "../games/game.ts";
import { getGame } from "../games/read.ts";
import { loadGame } from "../games/store.ts";
import { onError } from "../platform/errors.ts";
import { authenticate, notAGuest } from "../players/sessions.ts";
import type { Services } from "../services.ts";

export async function claimGame(
  services: Services,
  request: GameRequest,
  guestToken: string | undefined,
): Promise<Described> {
  const { caller } = request;
  const isTheirsAlready = (await loadGame(services, request))?.owner === caller;
  const from = guestToken && !isTheirsAlready ? await guestWith(services, guestToken) : caller;

  const claim: Rule = ({ owner }) =>
    owner === caller ? undefined : { owner: caller, claimed: true, kept: undefined };
  // The game is not found if a second copy of this request has just taken it from the guest.
  await changeGame(services, { ...request, caller: from, intent: "claim" }, claim).catch(
    onError("not_found", () => {}),
  );
  return getGame(services, request);
}

async function guestWith(services: Services, token: string): Promise<string> {
  const session = await authenticate(services, token).catch(
    onError("unauthorized", () => undefined),
  );
  if (session?.player.kind !== "guest") throw notAGuest();
  return session.player.id;
}
