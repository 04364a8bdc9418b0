import { removeOwned } from "../platform/owned.ts";
import { removePointers } from "../players/pointers.ts";
import type { Subject } from "../services.ts";
import { finishMerge } from "./merge.ts";
import { finishBan, finishDeletion } from "./removal.ts";
import { addToStatistics, endStreak, mergeStatistics, noteBeginning } from "./statistics.ts";

export const accounts: Subject = {
  jobs: {
    "remove-player": { run: finishDeletion },
    "merge-player": { run: finishMerge },
    "strike-player": { run: finishBan },
  },
  exports: {},
  onBegin: noteBeginning,
  onWithdrawal: endStreak,
  onResult: addToStatistics,
  onMerge: mergeStatistics,
  onBan: null,
  async onDeletion({ table }, owner, hasTime) {
    await removePointers(table, owner, hasTime);
    await removeOwned(table, { owner, kind: "tally" }, hasTime);
  },
};
