// What a merge does to a guest's part in challenges. It gives nobody a second try: if the account
// has entered too, its entry stands, and it loses the boards that only the guest has seen.
// Every step is safe to repeat, and the guest's membership goes last.
import { forEachOwned } from "../platform/owned.ts";
import { changeItem } from "../platform/retry.ts";
import type { Services } from "../services.ts";
import { boardsIn, hasBoard, numberOn, withBoards, withNumber } from "./board-set.ts";
import { type Entry, entryKey, listedEntry, newEntry, saveWin, winsOf } from "./entries.ts";
import { makeNameless } from "./leaving.ts";
import { stopWaitingIfFinished } from "./seats.ts";
import {
  type Challenge,
  challengeKey,
  type Membership,
  type MergedGuest,
  membershipKey,
  newMembership,
} from "./store.ts";

export function mergeChallenges(
  services: Services,
  guestId: string,
  accountId: string,
): Promise<void> {
  const { table } = services;
  const owned = { owner: guestId, kind: "entrant", prefix: "challenge#" };
  return forEachOwned<Membership>(table, owned, async ({ challengeId }) => {
    const challenge = await table.get<Challenge>(challengeKey(challengeId));
    if (challenge) await mergeIn(services, challenge, guestId, accountId);
  });
}

/** A player's membership, once it holds whatever guests are being merged into them. */
export async function loadMembership(
  services: Services,
  challenge: Challenge,
  playerId: string,
  merging: readonly string[] = [],
): Promise<Membership> {
  for (const guestId of merging) await mergeIn(services, challenge, guestId, playerId);
  return (
    (await services.table.get<Membership>(membershipKey(challenge.id, playerId))) ??
    newMembership(challenge, playerId)
  );
}

async function mergeIn(
  services: Services,
  challenge: Challenge,
  guestId: string,
  accountId: string,
): Promise<void> {
  const { id } = challenge;
  const guest = await services.table.get<Membership>(membershipKey(id, guestId));
  if (!guest) return;
  const saved = await changeItem<Membership>(
    services,
    membershipKey(id, accountId),
    (own = newMembership(challenge, accountId)) => withGuest(own, guest),
  );
  const merged = saved?.guests?.find(({ playerId }) => playerId === guestId);
  const played = boardsIn(saved?.begun).length;

  if (merged?.isEntrant) await moveEntry(services, id, guestId, accountId);
  else if (merged) {
    await makeNameless(services, id, guestId);
    const entry = await forfeit(services, id, accountId, merged, played);
    if (entry) await stopWaitingIfFinished(services, challenge, entry);
  }
  await changeItem<Challenge>(
    services,
    challengeKey(id),
    (stored) => stored && withAccount(stored, guestId, accountId, !!merged?.isEntrant),
  );
  await services.table.delete(guest);
}

function withGuest(own: Membership, guest: Membership): Membership | undefined {
  const { playerId, retries } = guest;
  const { guests = [] } = own;
  const unseen = boardsIn(guest.begun).filter((board) => !hasBoard(own.begun, board));
  const known = guests.find((one) => one.playerId === playerId);
  if (known && unseen.length === 0) return undefined;
  // An organiser who has not played still passes on the challenge's place in their list.
  if (!guest.begun) return own.revision ? undefined : own;

  const isEntrant = known ? known.isEntrant : !own.begun || undefined;
  const merged = { playerId, retries, isEntrant, boards: withBoards(known?.boards, unseen) };
  const retried = unseen.filter((board) => numberOn(retries, board) > 0);
  return {
    ...own,
    begun: withBoards(own.begun, unseen),
    retries: retried.reduce(
      (all, board) => withNumber(all, board, numberOn(retries, board)),
      own.retries,
    ),
    guests: [...guests.filter((one) => one !== known), merged],
  };
}

async function moveEntry(
  services: Services,
  id: string,
  guestId: string,
  playerId: string,
): Promise<void> {
  const { table } = services;
  const from = entryKey(id, guestId);
  const entry = await changeItem<Entry>(services, from, (stored) =>
    stored && !stored.moving ? { ...stored, moving: true } : undefined,
  );
  if (!entry) return;
  const copy = listedEntry({ ...entry, playerId, moving: undefined, revision: undefined });
  await changeItem<Entry>(services, entryKey(id, playerId), (own) => (own ? undefined : copy));
  for await (const wins of winsOf(table, from)) {
    await Promise.all(wins.map((win) => saveWin(table, { ...win, playerId })));
    await table.deleteAll(wins);
  }
  await table.delete(from);
}

function forfeit(
  services: Services,
  id: string,
  playerId: string,
  { boards }: MergedGuest,
  played: number,
): Promise<Entry | undefined> {
  return changeItem<Entry>(
    services,
    entryKey(id, playerId),
    (entry = newEntry(id, playerId, services.clock())) => {
      const lost = boardsIn(boards).filter((board) => !hasBoard(entry.counted, board));
      if (lost.length === 0) return undefined;
      const [counted, forfeited] = [
        withBoards(entry.counted, lost),
        withBoards(entry.forfeited, lost),
      ];
      return listedEntry({ ...entry, played, counted, forfeited });
    },
  );
}

/** A nameless row keeps its own seat, so the seat passes on only with the entry. */
function withAccount(
  challenge: Challenge,
  guestId: string,
  accountId: string,
  takesSeat: boolean,
): Challenge | undefined {
  const { organiser, players, seats } = challenge;
  const isSeated = takesSeat && seats?.taken.includes(guestId);
  if (organiser !== guestId && !players?.includes(guestId) && !isSeated) return undefined;
  const passedOn = (ids: readonly string[]): string[] => [
    ...new Set(ids.map((id) => (id === guestId ? accountId : id))),
  ];
  return {
    ...challenge,
    organiser: organiser === guestId ? accountId : organiser,
    players: players && passedOn(players),
    seats:
      seats && isSeated
        ? { ...seats, taken: passedOn(seats.taken), finished: passedOn(seats.finished) }
        : seats,
  };
}
