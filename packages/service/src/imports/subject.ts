import { type Kind, NO_ITEMS, type Subject } from "../services.ts";
import { importGame } from "./routes.ts";

/** It is over from the start, and nobody but its player has seen its clock. */
const imported: Kind = {
  name: "An imported game",
  forbids: ["hint", "pause"],
  isPlayedElsewhere: true,
  unranked: () => "imported",
  describe: () => ({ forbids: ["resign"] }),
};

export const imports: Subject = { ...NO_ITEMS, kinds: { imported }, endpoints: [importGame] };
