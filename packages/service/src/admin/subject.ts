import { resultIdOf } from "../games/game.ts";
import { kindOfGame } from "../games/kind.ts";
import { closeDay, noteActivity } from "../players/activity.ts";
import type { Subject } from "../services.ts";

export const admin: Subject = {
  jobs: { "add-up-day": { run: closeDay } },
  exports: {},
  async onResult(services, finished) {
    const { owner: playerId, game } = finished;
    if (!playerId || (await kindOfGame(services, finished)).isPlayedElsewhere) return;
    const what = game.status === "won" ? "won" : "lost";
    await noteActivity(services, { id: resultIdOf(finished), playerId, what, at: game.updatedAt });
    services.count("GamesFinished");
    if (what === "won") services.count("GamesWon");
  },
  onMerge: null,
  onBan: null,
  onDeletion: null,
};
