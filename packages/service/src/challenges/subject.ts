import type { Subject } from "../services.ts";
import { countInChallenge } from "./counting.ts";
import { challenge } from "./kind.ts";
import { leaveChallenges } from "./leaving.ts";
import { exportMembership } from "./listing.ts";
import { mergeChallenges } from "./merging.ts";
import { removeChallenge } from "./remove.ts";
import { listWinners } from "./upgrade.ts";

export const challenges: Subject = {
  kinds: { challenge },
  jobs: { "remove-challenge": { run: removeChallenge }, "list-winners": { run: listWinners } },
  exports: { entrant: exportMembership },
  onResult: countInChallenge,
  onMerge: mergeChallenges,
  onBan: (services, playerId, hasTime) => leaveChallenges(services, playerId, hasTime, "keep"),
  onDeletion: (services, playerId, hasTime) =>
    leaveChallenges(services, playerId, hasTime, "remove"),
};
