// How many played on each day. Each event is an item of its own, so noting one twice counts it once,
// and no key is hot. Once a day is over, the sweeper adds its events up and removes them.
import type { DayStats } from "@minesweeper/contract/admin";
import { jobDue } from "../platform/jobs.ts";
import { DAY_MS, dayOf, digest, startOfDay } from "../platform/keys.ts";
import type { Platform } from "../platform/platform.ts";
import { changeItem } from "../platform/retry.ts";
import { type Key, LIST_INDEX, listedIn } from "../platform/schema.ts";
import type { Table } from "../platform/table.ts";

export interface Activity {
  /** No other event has it. */
  readonly id: string;
  readonly playerId: string;
  readonly what: "joined" | "won" | "lost";
  readonly at: number;
}

const PARTITIONS = 4;
/** A day is added up this long after its end, so that results which waited for the sweeper are in it. */
const LATECOMERS_MS = 6 * 3_600_000;

/** Only digests are kept, so the counts need not change when a player is deleted. */
export async function noteActivity(
  { table }: Platform,
  { id, playerId, what, at }: Activity,
): Promise<void> {
  const day = dayOf(at);
  const player = digest(`${day} ${playerId}`).slice(0, 12);
  await table.put({
    pk: `activity#${digest(id).slice(0, 22)}`,
    sk: "activity",
    day,
    ...listedIn(`activity#${day}#${player.charCodeAt(0) % PARTITIONS}`, `${player}#${what}`),
    ...jobDue("add-up-day", startOfDay(at) + DAY_MS + LATECOMERS_MS),
  });
}

/** The last few UTC days, oldest first, and today's so far. */
export async function activityOf({ table, clock }: Platform, count: number): Promise<DayStats[]> {
  const now = clock();
  const days = Array.from({ length: count }, (_, index) =>
    dayOf(now - (count - 1 - index) * DAY_MS),
  );
  const stored = await table.getAll<Total>(days.map(totalKey));
  const stats: DayStats[] = [];
  for (const day of days)
    stats.push(stored.find((total) => total.stats.day === day)?.stats ?? (await addUp(table, day)));
  return stats;
}

/** The job of an event. The first of a day stores the total, and each then goes. */
export async function closeDay(
  services: Platform,
  event: Key & { readonly day: string },
): Promise<void> {
  const { table } = services;
  const { day } = event;
  await changeItem<Total>(services, totalKey(day), async (total) =>
    total ? undefined : { stats: await addUp(table, day) },
  );
  await table.delete(event);
}

interface Total {
  readonly stats: DayStats;
  readonly revision?: string;
}

function totalKey(day: string): Key {
  return { pk: `day#${day}`, sk: "day" };
}

/** The keys say it all, so it reads only the index. */
async function addUp(table: Table, day: string): Promise<DayStats> {
  const counts = { joined: 0, won: 0, lost: 0 };
  const players = new Set<string>();
  const read = async (partition: number): Promise<void> => {
    const range = { index: LIST_INDEX, partition: `activity#${day}#${partition}` };
    for await (const { sk2 } of table.query<{ sk2: string }>(range)) {
      const [player, what] = sk2.split("#") as [string, Activity["what"]];
      counts[what]++;
      if (what !== "joined") players.add(player);
    }
  };
  await Promise.all(Array.from({ length: PARTITIONS }, (_, partition) => read(partition)));
  return {
    day,
    players: players.size,
    newPlayers: counts.joined,
    games: counts.won + counts.lost,
    wins: counts.won,
  };
}
