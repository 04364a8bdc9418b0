// Earlier releases filed deferred work in other partitions, where the sweeper no longer looks.
import { orLeaveToSweeper } from "../platform/jobs.ts";
import { FORMAT, type Key, kindOf, type StoredItem, SWEEPER_INDEX } from "../platform/schema.ts";
import { allOf, equals, type Scalar, type Table } from "../platform/table.ts";
import type { HasTime } from "../platform/time.ts";
import { takeOverEstate } from "./accounts.ts";

const OLD_PARTITIONS = ["unsettled", "expiring", "jobs#0", "jobs#1", "jobs#2", "jobs#3"];
/** One of these changes with every write to an item that has it. */
const CHANGE_MARKS = ["revision", "version", "since"];

/** Stores such items in today's format, which files them anew. The most overdue go first. */
export async function refileOldJobs(table: Table, hasTime: HasTime): Promise<void> {
  const refileAll = async (partition: string): Promise<void> => {
    for await (const keys of table.pages({ index: SWEEPER_INDEX, partition, pageSize: 10 })) {
      if (!hasTime()) return;
      await Promise.all(keys.map((key) => orLeaveToSweeper(refile(table, key))));
    }
  };
  await Promise.all(OLD_PARTITIONS.map(refileAll));
}

async function refile(table: Table, key: Key): Promise<void> {
  const item = await table.get<StoredItem>(key);
  if (!item || item.format === FORMAT) return;
  if (kindOf(item) === "estate") return takeOverEstate(table, item);
  const isSame = (name: string) => equals(name, item[name] as Scalar);
  const marks = CHANGE_MARKS.filter((name) => name in item).map(isSame);
  await table.put(item, allOf(isSame("format"), ...marks));
}
