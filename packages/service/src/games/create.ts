import { randomBytes, randomUUID } from "node:crypto";
import type { GameSettings } from "@minesweeper/contract/games";
import { gameOf } from "@minesweeper/contract/settings";
import { digestSeed } from "@minesweeper/engine";
import { ApiError } from "../platform/errors.ts";
import { orLeaveToSweeper } from "../platform/jobs.ts";
import { digest, uuidFor } from "../platform/keys.ts";
import { CONFLICT, retryOnConflict } from "../platform/retry.ts";
import type { Services } from "../services.ts";
import { saveFirstVersion, saveNextVersion } from "./commit.ts";
import type {
  Creator,
  Described,
  GameRequest,
  Ownership,
  SavedGame,
  Snapshot,
  UnsavedGame,
} from "./game.ts";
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
export async function createGame(
  services: Services,
  creator: Creator,
  settings: GameSettings,
  newId: () => string = randomUUID,
): Promise<Creation> {
  const { requestKey, layout, seed, label, moves, wasted } = settings;
  const board = { ...chooseBoard(settings, services.clock()), label, tail: [] };
  const request = {
    key: requestKey,
    content: [board.game.config, layout, seed, label, moves],
    newId,
  };
  let played: MovesPlayed | undefined;

  const creation = await saveNewGame(services, creator, request, async (identity) => {
    const fresh = { ...identity, ...board };
    const { edit, ...counts } = await applyMoves(services, fresh, moves ?? [], wasted);
    const { logged: tail = [], ...changes } = edit ?? {};
    played = counts;
    return { ...fresh, ...changes, tail };
  });
  return { ...creation, ...(moves && (creation.repeated ? { applied: 0 } : played)) };
}

interface NewGameRequest {
  /** With one, the same caller gets the same game again. */
  readonly key?: string;
  /** What must be the same then. */
  readonly content?: unknown;
  readonly newId?: () => string;
}

type Identity = Ownership & Pick<SavedGame, "id" | "nonce" | "requestDigest">;

/** Saves the game that `make` gives, unless an earlier request with this key has made one. */
export function saveNewGame(
  services: Services,
  { guests = [], ...owned }: Creator,
  { key, content = null, newId = randomUUID }: NewGameRequest,
  make: (identity: Identity) => UnsavedGame | Promise<UnsavedGame>,
): Promise<Creation> {
  const { owner } = owned;
  const now = services.clock();
  const keyed = key && {
    id: idFor(owner, key),
    nonce: randomBytes(6).toString("base64url"),
    requestDigest: digest(JSON.stringify(content)).slice(0, 8),
  };

  return retryOnConflict<Creation>(services, async () => {
    const earlier = keyed && (await loadGame(services, { ...owned, ...keyed }));
    if (earlier) {
      // A game that is being deleted keeps its id for a moment longer.
      if (earlier.deleted) return CONFLICT;
      if (earlier.requestDigest !== keyed.requestDigest || earlier.owner !== owner) {
        const message =
          "requestKey has been used for another game. Choose a new one for each game.";
        throw new ApiError("invalid_request", message);
      }
      return { created: await describedGame(services, earlier, owner, now), repeated: true };
    }
    const inherited = keyed && (await findInherited(services, owned, guests, key, keyed));
    if (inherited)
      return { created: await describedGame(services, inherited, owner, now), repeated: true };
    const saved = await saveFirstVersion(services, await make({ ...owned, id: newId(), ...keyed }));
    if (!saved) return CONFLICT;
    if (saved.uncounted) await orLeaveToSweeper(recordResult(services, saved));
    return { created: await describedGame(services, saved, owner, now) };
  });
}

function idFor(owner: string | undefined, key: string): string {
  return uuidFor(`request ${owner ?? ""} ${key}`);
}

/** The game that the same request made for one of these guests, if the account has it now. */
async function findInherited(
  services: Services,
  { api, owner }: Ownership,
  guests: readonly string[],
  key: string,
  { requestDigest }: Pick<SavedGame, "requestDigest">,
): Promise<SavedGame | undefined> {
  const games = await Promise.all(
    guests.map((guest) => loadGame(services, { api, id: idFor(guest, key) })),
  );
  const owners = [owner, ...guests];
  return games.find(
    (saved) =>
      saved &&
      !saved.deleted &&
      saved.requestDigest === requestDigest &&
      owners.includes(saved.owner),
  );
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
      noOpIds: undefined,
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
