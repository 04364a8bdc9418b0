import { randomBytes, randomUUID } from "node:crypto";
import type { GameSettings } from "@minesweeper/contract/games";
import { gameOf } from "@minesweeper/contract/settings";
import { digestSeed } from "@minesweeper/engine";
import { ApiError } from "../platform/errors.ts";
import { orLeaveToSweeper } from "../platform/jobs.ts";
import { digest, uuidFor } from "../platform/keys.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import type { Services } from "../services.ts";
import { saveFirstVersion, saveNextVersion } from "./change.ts";
import type { Described, GameRequest, Ownership, SavedGame, Snapshot } from "./game.ts";
import type { Solo } from "./kind.ts";
import { applyMoves, type MovesPlayed } from "./play.ts";
import { removeReplacedGame } from "./remove.ts";
import { recordResult } from "./results.ts";
import { describedGame, snapshotOf } from "./snapshot.ts";
import { loadGame } from "./store.ts";

export interface Creation extends Partial<MovesPlayed> {
  readonly created: Described;
  /** An earlier request with the same `requestKey` has made it. */
  readonly repeated?: true;
}

/** Makes a game, plays any moves that came with its settings, and saves it in one write. */
export function createGame(
  services: Services,
  owned: Ownership,
  settings: GameSettings,
  newId: () => string = randomUUID,
): Promise<Creation> {
  const { requestKey, label, moves } = settings;
  const now = services.clock();
  const board = { ...chooseBoard(settings, now), label };
  const keyed = requestKey && {
    id: uuidFor(`request ${owned.owner ?? ""} ${requestKey}`),
    nonce: randomBytes(6).toString("base64url"),
    requestDigest: digest(
      JSON.stringify([board.game.config, settings.layout, settings.seed, label, moves]),
    ).slice(0, 8),
  };

  return retryOnConflict<Creation>(services, async () => {
    const earlier = keyed && (await loadGame(services, { ...owned, ...keyed }));
    // A game that is being deleted keeps its id for a moment longer.
    if (earlier)
      return earlier.deleted
        ? CONFLICT
        : repeat(services, earlier, owned, keyed.requestDigest, settings, now);

    const fresh = { ...owned, ...board, id: newId(), ...keyed, tail: [] };
    const { edit, ...played } = await applyMoves(services, fresh, moves ?? [], settings.wasted);
    const { logged: tail = [], ...changes } = edit ?? {};
    const saved = await saveFirstVersion(services, { ...fresh, ...changes, tail });
    if (!saved) return CONFLICT;
    if (saved.uncounted) await orLeaveToSweeper(recordResult(services, saved));
    return {
      created: await describedGame(services, saved, owned.owner, now),
      ...(moves && played),
    };
  });
}

async function repeat(
  services: Services,
  earlier: SavedGame,
  { owner }: Ownership,
  requestDigest: string,
  { moves }: GameSettings,
  now: number,
): Promise<Creation> {
  if (earlier.requestDigest !== requestDigest || earlier.owner !== owner) {
    const message = "requestKey has been used for another game. Choose a new one for each game.";
    throw new ApiError("invalid_request", message);
  }
  return {
    created: await describedGame(services, earlier, owner, now),
    repeated: true,
    ...(moves && { applied: 0 }),
  };
}

/** Starts a game under a fixed id. One write swaps it for the game that was there. */
export async function replaceGame(
  services: Services,
  { api, id, caller }: GameRequest,
  settings: GameSettings,
): Promise<Snapshot> {
  const now = services.clock();
  const fresh = { ...chooseBoard(settings, now), tail: [] };

  const saved = await retryOnConflict<SavedGame>(services, async () => {
    const old = await loadGame(services, { api, id });
    // Versions start from the time, so that they never repeat under this id, even after a deletion.
    if (!old)
      return (
        (await saveFirstVersion(services, { api, id, owner: caller, ...fresh }, now)) ?? CONFLICT
      );
    const edit = {
      ...fresh,
      firstVersion: old.version + 1,
      deleted: undefined,
      replacing: true,
    } as const;
    return (await saveNextVersion(services, old, edit)) ?? CONFLICT;
  });
  if (saved.replacing) await orLeaveToSweeper(removeReplacedGame(services, saved));
  return snapshotOf(services, saved, now);
}

function chooseBoard(
  settings: GameSettings,
  now: number,
): Pick<SavedGame<Solo>, "game" | "setting" | "seed"> {
  const { layout, seed } = settings;
  return {
    game: gameOf(settings, now),
    setting: layout ? { kind: "solo", layout: true } : { kind: "solo" },
    seed: typeof seed === "string" ? digestSeed(seed) : undefined,
  };
}
