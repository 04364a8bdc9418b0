// The numbers that RMV and EVF have in common.
import { refuse } from "../board.ts";
import type { Action } from "./mouse.ts";

/** 1 is a movement. */
export const BUTTON_CODES: Readonly<Record<number, Action>> = {
  2: "lc",
  3: "lr",
  4: "rc",
  5: "rr",
  6: "mc",
  7: "mr",
};

const RECURSIVE_MODES = { from: 11, to: 16 };

export function checkMode(mode: number): void {
  if (mode < RECURSIVE_MODES.from || mode > RECURSIVE_MODES.to) return;
  refuse("It was played with recursive chords or flags, and only the classic rules are supported.");
}

export function refuseEvent(code: number): never {
  refuse(`It is damaged: it has an event of the unknown kind ${code}.`);
}
