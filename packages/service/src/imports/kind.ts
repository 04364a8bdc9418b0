import type { Kind } from "../services.ts";

/** It is over from the start, and nobody but its player has seen its clock. */
export const imported: Kind = {
  name: "An imported game",
  forbids: ["hint", "pause"],
  isPlayedElsewhere: true,
  unranked: () => "imported",
  describe: () => ({ forbids: ["resign"] }),
};
