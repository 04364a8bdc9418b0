// Merging a guest into an account. One write to the guest's item ends their token and sets a job.
// From the next, to the account's item, the guest's games answer to the account. The subjects then
// move their items over, and the sweeper has them look again for what requests under way have added.
import { recordResultsOf } from "../games/results.ts";
import { ApiError } from "../platform/errors.ts";
import { STRAGGLERS_MS } from "../platform/jobs.ts";
import { removeOwned } from "../platform/owned.ts";
import type { Key } from "../platform/schema.ts";
import { type HasTime, within } from "../platform/time.ts";
import { removePointers } from "../players/pointers.ts";
import {
  holdsToken,
  notAGuest,
  playerIdIn,
  type Session,
  sessionIdOf,
} from "../players/sessions.ts";
import { asDeleted, changePlayer, loadPlayer, type Player, savePlayer } from "../players/store.ts";
import type { Services } from "../services.ts";
import { tellSubjects } from "./hooks.ts";

/** How long the caller waits for the lists to follow. */
const MOVING_MS = 2000;
/** Each costs the account a read when it makes a game with a `requestKey`. */
const REMEMBERED_GUESTS = 3;

export async function mergeGuest(
  services: Services,
  caller: Session,
  guestToken: string,
): Promise<void> {
  const { player } = caller;
  if (player.kind === "guest")
    throw new ApiError("forbidden", "Only an account can take a guest over. Sign in first.");
  const loaded = await loadPlayer(services.table, playerIdIn(guestToken) ?? "");
  if (!loaded) throw notAGuest();

  const { id, merged } = await changePlayer(services, loaded, (guest) => {
    const { kind, bannedAt, tokens, merged } = guest;
    if (merged?.into === player.id && holdsToken(services, merged, guestToken)) return undefined;
    if (kind !== "guest" || bannedAt !== undefined || !holdsToken(services, guest, guestToken))
      throw notAGuest();
    const session = sessionIdOf(caller);
    return {
      ...guest,
      tokens: [],
      merged: { into: player.id, at: services.clock(), session, tokens },
    };
  });
  if (!merged?.isDone) await moveOver(services, id, player, within(MOVING_MS));
}

/** The job of a merged guest. Their item stays until the token would have expired, to answer a retry. */
export async function finishMerge(
  services: Services,
  guest: Required<Player> & Key,
  hasTime: HasTime,
): Promise<void> {
  const { table, clock } = services;
  const isLate = clock() - guest.merged.at > STRAGGLERS_MS;
  const account = await loadPlayer(table, guest.merged.into);
  if (!account || account.deletedAt !== undefined) {
    await savePlayer(table, asDeleted(guest, clock()));
    return;
  }
  await moveOver(services, guest.id, account, hasTime);
  if (!isLate || !hasTime()) return;

  const after = await changePlayer(services, account, (player) => {
    const merging = player.merging?.filter((id) => id !== guest.id) ?? [];
    return { ...player, merging: merging.length > 0 ? merging : undefined };
  });
  // A ban that came meanwhile has missed what arrived after it.
  if (after.bannedAt !== undefined) await tellSubjects(services, "onBan", after.id);
  if (after.deletedAt !== undefined) await tellSubjects(services, "onDeletion", after.id);
  const merged = { ...guest.merged, isDone: true } as const;
  if (!(await savePlayer(table, { ...guest, username: "", merged }))) return;
  // Deleting the account would not find the guest's name and statistics.
  await removePointers(table, guest.id);
  await removeOwned(table, { owner: guest.id, kind: "tally" });
}

async function moveOver(
  services: Services,
  guestId: string,
  account: Player,
  hasTime: HasTime,
): Promise<void> {
  await changePlayer(services, account, (player) => {
    const { merging = [], guests = [], deletedAt } = player;
    if (merging.includes(guestId) || deletedAt !== undefined) return undefined;
    const latest = [...new Set([...guests, guestId])].slice(-REMEMBERED_GUESTS);
    return { ...player, merging: [...merging, guestId], guests: latest };
  });
  await recordResultsOf(services, guestId);
  for (const { onMerge } of await services.subjects())
    await onMerge?.(services, guestId, account.id, hasTime);
}
