// The plain kind of game, and what follows from the kind of any game: what it allows, and whether it counts.
import { LEAST_RANKED_THREE_BV } from "@minesweeper/contract";
import { UNRANKED_REASONS, type UnrankedReason } from "@minesweeper/contract/games";
import { hasSpareLives, isOver, presetOf, type Stats } from "@minesweeper/engine";
import { ApiError } from "../platform/errors.ts";
import type { Kind, Services } from "../services.ts";
import {
  type Action,
  type GameRequest,
  MAIN_API,
  type SavedGame,
  type UnsavedGame,
} from "./game.ts";

export interface Solo {
  readonly kind: "solo";
  /** Its player has laid the mines. */
  readonly layout?: true;
}

export const solo: Kind<Solo> = {
  name: "A game",
  unranked: ({ seed, setting }) => (seed ? "seed" : setting.layout && "layout"),
  mayExpire: () => true,
};

export async function kindOfGame(services: Services, { setting }: UnsavedGame): Promise<Kind> {
  // Most games are solo, and a cold start for one need not load the subjects.
  if (setting.kind === "solo") return solo;
  for (const { kinds } of await services.subjects()) {
    const kind = kinds?.[setting.kind];
    if (kind) return kind;
  }
  throw new Error(`No subject declares the kind ${setting.kind}.`);
}

const REFUSALS: Readonly<Record<Action, string>> = {
  hint: "has no hints",
  pause: "cannot be paused",
  delete: "cannot be deleted",
  claim: "cannot be claimed",
};

export function checkAllowed({ name, forbids, refusal }: Kind, { intent }: GameRequest): void {
  const action = forbids?.find((forbidden) => forbidden === intent);
  if (action) throw new ApiError(refusal ?? "not_allowed", `${name} ${REFUSALS[action]}.`);
}

/** Whether its player has chosen how hard it is, so that its time compares with no other. */
function isPractice(kind: Kind, { game: { config } }: UnsavedGame): boolean {
  const choseStart = config.start !== undefined && !kind.hasHiddenBoard;
  return hasSpareLives(config) || config.difficulty !== undefined || choseStart;
}

export function countsInStatistics(kind: Kind, saved: UnsavedGame): boolean {
  const { api, owner, hinted, claimed, game } = saved;
  if (api !== MAIN_API || owner === undefined || !presetOf(game.config)) return false;
  return !kind.unranked?.(saved) && !hinted && !claimed && !isPractice(kind, saved);
}

/** `stats` is `null` until the game is over, since the 3BV would tell something about covered cells. */
export function unrankedReasonOf(
  kind: Kind,
  saved: SavedGame,
  stats: Stats | null,
  now: number,
): UnrankedReason | undefined {
  const { owner, game } = saved;
  const preset = presetOf(game.config);
  const holds: Partial<Record<UnrankedReason, boolean>> = {
    practice: isPractice(kind, saved),
    guest: !owner || saved.guest || saved.claimed,
    custom: !preset,
    first_click: game.config.firstClick !== "opening",
    hint: saved.hinted,
    paused: saved.wasPaused,
    lost: game.status === "lost",
    three_bv: Boolean(preset && stats && stats.threeBV < LEAST_RANKED_THREE_BV[preset]),
    late: (isOver(game) ? game.updatedAt : now) >= (kind.rankedUntil?.(saved) ?? Infinity),
  };
  const ofKind = kind.unranked?.(saved);
  return UNRANKED_REASONS.find((reason) => reason === ofKind || holds[reason]);
}
