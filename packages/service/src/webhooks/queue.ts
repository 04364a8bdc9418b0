// The move that ends a game only leaves an item with a job, so no player ever waits for the webhook's
// receiver.
import { resultIdOf, type SavedGame } from "../games/game.ts";
import { kindOfGame } from "../games/kind.ts";
import { descriptionOf, snapshotOf } from "../games/snapshot.ts";
import { jobDue } from "../platform/jobs.ts";
import { uuidFor } from "../platform/keys.ts";
import { forEachOwned } from "../platform/owned.ts";
import { type Key, ownedBy } from "../platform/schema.ts";
import { equals, IS_ABSENT } from "../platform/table.ts";
import type { MergeHook, Services } from "../services.ts";

export interface Delivery {
  /** The same in every try, so that the receiver can tell a repeat. */
  readonly id: string;
  readonly owner: string;
  readonly endedAt: number;
  /** What is posted about the game, as JSON. */
  readonly game: string;
}

/** It is safe to repeat, though the game may then be posted again. */
export async function queueWebhook(services: Services, finished: SavedGame): Promise<void> {
  const { table, settings } = services;
  const { id: gameId, owner, label = null, game } = finished;
  if (!settings.webhook || !owner) return;
  if ((await kindOfGame(services, finished)).isPlayedElsewhere) return;
  const endedAt = game.updatedAt;
  const { view, unrankedReason } = await snapshotOf(services, finished, endedAt);
  const { config: gameConfig, status, elapsedMs, stats } = view;
  const { kind, challenge = null } = await descriptionOf(services, finished, undefined);
  const data = {
    gameId,
    label,
    kind,
    challenge,
    gameConfig,
    status,
    elapsedMs,
    stats,
    ranked: !unrankedReason,
  };

  const id = uuidFor(`webhook ${resultIdOf(finished)}`);
  const delivery: Delivery = { id, owner, endedAt, game: JSON.stringify(data) };
  const keys = { pk: `webhook#${id}`, sk: "webhook", ...ownedBy(owner, "webhook") };
  await table.put({ ...delivery, ...keys, ...jobDue("post-webhook", endedAt) }, IS_ABSENT);
}

/** A message that still waits names the account, which is who has the game now. */
export const moveMessages: MergeHook = ({ table }, guestId, owner, hasTime) => {
  const move = (delivery: Key) =>
    table.put({ ...delivery, owner, ...ownedBy(owner, "webhook") }, equals("owner", guestId));
  return forEachOwned(table, { owner: guestId, kind: "webhook" }, move, hasTime);
};
