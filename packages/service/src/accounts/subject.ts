import { removeOwned } from "../platform/owned.ts";
import type { Subject } from "../services.ts";
import { finishBan, finishDeletion } from "./removal.ts";
import { addToStatistics, endStreak, noteBeginning } from "./statistics.ts";

export const accounts: Subject = {
  jobs: { "remove-player": { run: finishDeletion }, "strike-player": { run: finishBan } },
  exports: {},
  onBegin: noteBeginning,
  onWithdrawal: endStreak,
  onResult: addToStatistics,
  onBan: null,
  async onDeletion({ table }, owner, hasTime) {
    for (const kind of ["account", "identity", "tally"])
      await removeOwned(table, { owner, kind }, hasTime);
  },
};
