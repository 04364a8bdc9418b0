import type { DealOptions, NewGame } from "@minesweeper/contract/wire";
import {
  checkConfig,
  type Dimensions,
  FIRST_CLICK_RULES,
  type GameConfig,
  gameFromLayout,
  type Layout,
  PRESET_NAMES,
  PRESETS,
  type Preset,
  RuleError,
} from "@minesweeper/engine";
import { checkNoGuess } from "@minesweeper/solver/no-guess";

/** JavaScript lets a caller mix the fields that `NewGame` keeps apart. */
export type Settings = Omit<NewGame, "layout"> &
  DealOptions &
  Partial<Dimensions & { preset: Preset; layout: Layout }>;

const SIZE = ["width", "height", "mines"] as const;

/** The config that a server would make of these settings. It refuses what a server does. */
export function configOf(settings: Settings): GameConfig {
  const { layout, start, lives = 1, difficulty, firstClick = "opening" } = settings;
  const rules = { ...(start && { start }), ...(lives !== 1 && { lives }) };
  if (layout) {
    refuseBeside("layout", settings, [...SIZE, "preset", "seed", "difficulty"]);
    if (settings.noGuess) refuseBeside("layout", settings, ["noGuess"]);
    if (firstClick !== "unprotected") refuseBeside("layout", settings, ["firstClick"]);
    return gameFromLayout(layout, 0, rules).config;
  }

  checkOneOf("firstClick", firstClick, FIRST_CLICK_RULES);
  if (difficulty && settings.noGuess === false) refuse("difficulty cannot go with noGuess false.");
  if (start && firstClick === "unprotected") refuse('start cannot go with "unprotected".');
  const noGuess = settings.noGuess ?? Boolean(difficulty);
  const logic = { noGuess, ...(difficulty && { difficulty }) };
  const config = { ...dimensionsOf(settings), firstClick, ...logic, ...rules };
  checkConfig(config);
  if (noGuess) checkNoGuess(config);
  return config;
}

function dimensionsOf(settings: Settings): Dimensions {
  const { preset, width, height, mines } = settings;
  if (preset !== undefined) {
    checkOneOf("preset", preset, PRESET_NAMES);
    refuseBeside("preset", settings, SIZE);
    return PRESETS[preset];
  }
  if (width !== undefined && height !== undefined && mines !== undefined) {
    return { width, height, mines };
  }
  const missing = SIZE.filter((field) => settings[field] === undefined).join(", ");
  refuse(`Missing: ${missing}. Give width, height and mines, or a preset, or a layout.`);
}

function checkOneOf(field: string, value: string, allowed: readonly string[]): void {
  if (allowed.includes(value)) return;
  refuse(`${field} must be one of ${allowed.join(", ")}; received ${JSON.stringify(value)}.`);
}

function refuseBeside(
  chosen: string,
  settings: Settings,
  others: readonly (keyof Settings)[],
): void {
  const given = others.filter((field) => settings[field] !== undefined).join(", ");
  if (given) refuse(`${given} cannot go with ${chosen}.`);
}

function refuse(reason: string): never {
  throw new RuleError("invalid_request", reason);
}
