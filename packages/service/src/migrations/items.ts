// From the items of version 1.0 (format 1) and 1.1 (formats 1 and 2) to today's.
import { type Job, jobDue, jobNow } from "../platform/jobs.ts";
import { DAY_MS } from "../platform/keys.ts";
import { FORMAT, kindOf, type StoredItem } from "../platform/schema.ts";

/** The item keeps its old `format`, so that callers can tell that the stored copy is not upgraded yet. */
export function upgradeItem(stored: StoredItem): StoredItem {
  if (Number(stored.format) >= FORMAT) return stored;
  const { job: _, ...item } = { ...stored, ...jobOf(stored) } as StoredItem;
  switch (kindOf(stored)) {
    case "game":
      return upgradeGame(item as OldGame);
    case "standing": {
      const { username: _, ...standing } = item;
      return standing as StoredItem;
    }
    case "entry":
      // Version 1.1 removed an entry with its player. It now stays, without a name.
      return { ...item, pk1: undefined, sk1: undefined } as StoredItem;
    case "room":
      return upgradeRoom(item as OldRoom);
    case "tally":
      return upgradeTally(item as StoredItem);
    default:
      return item as StoredItem;
  }
}

/** Work was either marked `unsettled`, filed under `expiring` by its day, or named in `job`. */
function jobOf(item: StoredItem): Job | undefined {
  const { pk3, sk3, job } = item;
  if (job) return jobDue(String(job), Number(sk3));
  if (pk3 === "expiring") return jobDue("expire-game", Date.parse(String(sk3).slice(0, 10)));
  if (pk3 !== "unsettled") return undefined;
  if (kindOf(item) === "moves") return jobNow("remove-page");
  if (item.deleted) return jobNow("remove-game");
  return item.uncounted ? jobNow("record-result", String(sk3)) : jobNow("remove-replaced-log");
}

type OldGame = StoredItem & {
  readonly origin: "server" | "seed" | "layout" | "daily" | "challenge" | "coop" | "race";
  readonly challenge?: object;
  readonly room?: object;
  readonly players?: readonly { readonly id: string }[];
};

function upgradeGame(old: OldGame): StoredItem {
  const { origin, challenge, room, concealed, player, shared, paused, asked, ...kept } = old;
  const game = { ...kept, setting: settingOf(old), wasPaused: paused, requestDigest: asked };
  // A game without an owner stayed so when it was brought to a room. Its first player brought it.
  const isUnclaimed = room && origin !== "coop" && !old.owner;
  return isUnclaimed ? { ...game, owner: old.players?.[0]?.id, claimed: true } : game;
}

function settingOf({ origin, challenge, room, concealed }: OldGame): object {
  if (origin === "race") return { kind: "race", ...room, concealed };
  if (room) return { kind: "coop", ...room };
  if (origin === "challenge" || origin === "daily") return { kind: origin, ...challenge };
  return { kind: "solo", layout: origin === "layout" || undefined };
}

type OldRoom = StoredItem & {
  readonly members: readonly object[];
  readonly round?: { readonly startsAt: number; readonly race?: { readonly endsAt: number } };
  readonly expiresAt: number;
};

/** Version 1.1 had no `seat` items, let every race run to its limit, and stored the default limit of 600. */
function upgradeRoom({ limitSeconds, ...old }: OldRoom): StoredItem {
  const { round, expiresAt } = old;
  const activeAt = expiresAt - 7 * DAY_MS;
  const race = round?.race && {
    ...round.race,
    idleMs: round.race.endsAt - round.startsAt,
    checkAt: round.race.endsAt,
  };
  return {
    ...old,
    limitSeconds: limitSeconds === 600 ? undefined : limitSeconds,
    members: old.members.map((member, seat) => ({ ...member, seat, activeAt })),
    round: round && { ...round, race },
    unlisted: true,
    ...jobDue("check-room", 0),
  };
}

/** Version 1.0 kept no streaks. */
function upgradeTally(tally: StoredItem): StoredItem {
  const presets = Object.entries(tally.stats as Record<string, object>);
  const stats = presets.map(([preset, held]) => [preset, { streak: 0, bestStreak: 0, ...held }]);
  return { ...tally, stats: Object.fromEntries(stats) };
}
