// A standing has a copy of its game as a replay, which stays when the game itself is deleted.
import type { Replay } from "@minesweeper/contract/competing";
import { REPLAYS, type SavedGame } from "../games/game.ts";
import { replayOf } from "../games/read.ts";
import { forEachGameOf, loadGame } from "../games/store.ts";
import { ApiError } from "../platform/errors.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { isInPlay } from "./kind.ts";

export async function getRankedReplay(services: Services, id: string): Promise<Replay> {
  const saved = await loadGame(services, { api: REPLAYS, id });
  if (!saved?.owner || isInPlay(saved, services.clock())) throw noSuchReplay();
  const { owner: playerId, game } = saved;
  const names = await namesOf(services, [playerId]);
  const username = names.get(playerId);
  if (username === undefined) throw noSuchReplay();
  const wonAt = new Date(game.updatedAt).toISOString();
  return { ...(await replayOf(services, saved)), playerId, username, wonAt };
}

/** For an operator, who need not wait for a daily board's day to end. */
export async function loadReplay(services: Services, id: string): Promise<Replay | undefined> {
  const saved = await loadGame(services, { api: REPLAYS, id });
  return saved && replayOf(services, saved);
}

function noSuchReplay(): ApiError {
  return new ApiError(
    "not_found",
    "No replay has this id. Those of a daily board appear when its day ends.",
  );
}

/** Also those of wins that the player has bettered since. */
export async function replaysOf(services: Services, playerId: string): Promise<SavedGame[]> {
  const replays: SavedGame[] = [];
  await forEachGameOf(services, playerId, REPLAYS, async (replay) => replays.push(replay));
  return replays;
}

/** Names the player of another's game, or those who shared one. */
export async function withNames(services: Services, replay: Replay): Promise<Replay> {
  const { playerId, moves } = replay;
  const names = await namesOf(
    services,
    playerId ? [playerId] : moves.flatMap(({ by }) => by ?? []),
  );
  if (playerId) return { ...replay, username: names.get(playerId) };
  const players = [...names].map(([playerId, username]) => ({ playerId, username }));
  return players.length > 0 ? { ...replay, players } : replay;
}
