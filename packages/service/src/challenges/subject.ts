import type { Subject } from "../services.ts";
import { leaveChallenges } from "./leaving.ts";
import { exportMembership } from "./listing.ts";
import { countInChallenge } from "./playing.ts";
import { removeChallenge } from "./remove.ts";

export const challenges: Subject = {
  jobs: { "remove-challenge": { run: removeChallenge } },
  exports: { entrant: exportMembership },
  onResult: countInChallenge,
  onMerge: null,
  onBan: (services, playerId, hasTime) => leaveChallenges(services, playerId, hasTime, "keep"),
  onDeletion: (services, playerId, hasTime) =>
    leaveChallenges(services, playerId, hasTime, "remove"),
};
