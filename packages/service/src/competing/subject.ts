import { REPLAYS } from "../games/game.ts";
import { removeGamesOf } from "../games/remove.ts";
import { removeOwned } from "../platform/owned.ts";
import type { PlayerHook, Subject } from "../services.ts";
import { daily } from "./kind.ts";
import { exportStanding, rankWin } from "./standings.ts";

const removeWins: PlayerHook = async (services, owner, hasTime) => {
  await removeOwned(services.table, { owner, kind: "standing" }, hasTime);
  await removeGamesOf(services, owner, hasTime, REPLAYS);
};

export const competing: Subject = {
  kinds: { daily },
  jobs: {},
  exports: { standing: exportStanding },
  onResult: rankWin,
  // A guest has no standings.
  onMerge: null,
  onBan: removeWins,
  onDeletion: removeWins,
};
