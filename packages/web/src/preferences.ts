import { type Difficulty, type Dimensions, PRESETS } from "@minesweeper/engine";
import { signal } from "@preact/signals";
import { stored } from "./stored.ts";

export const THEMES = { System: "light dark", Light: "light", Dark: "dark" } as const;

export const boardSize = stored<Dimensions>("boardSize", PRESETS.beginner);
export const noGuess = stored("noGuess", false);
/** Only with `noGuess`. */
export const difficulty = stored<Difficulty | "any">("difficulty", "any");
export const practice = stored("practice", false);
export const questionMarks = stored("questionMarks", false);
export const clickChords = stored("clickChords", true);
export const instantPlay = stored("instantPlay", false);
/** It is not kept, or the first tap of a later visit would flag. */
export const flagMode = signal(false);
export const largeCells = stored("largeCells", false);
export const theme = stored<string>("theme", THEMES.System);

export function followTheme(): void {
  theme.subscribe((scheme) => {
    document.documentElement.style.colorScheme = scheme;
  });
}
