// Turns the fields that choose a board into the engine's config, and refuses those that clash.
// The server and local games both go by it. It loads no schema, so it costs a client no library.
import {
  checkConfig,
  DIFFICULTIES,
  type Dimensions,
  FIRST_CLICK_RULES,
  type FirstClick,
  type Game,
  type GameConfig,
  gameFromLayout,
  type Layout,
  newGame,
  type Point,
  PRESET_NAMES,
  PRESETS,
  RuleError,
} from "@minesweeper/engine";
import { checkNoGuess } from "@minesweeper/solver/no-guess";
import type { BoardChoice } from "./board.ts";

export const SIZE_FIELDS = ["width", "height", "mines"] as const;

interface Choice extends BoardChoice {
  readonly firstClick?: FirstClick | null;
  readonly start?: Point | null;
}

export interface Settings extends Choice {
  readonly layout?: Layout | null;
  readonly seed?: string | null;
}

const WAYS = "Send width, height and mines, or a preset, or a layout.";

/** The game that `POST /game` makes of these settings, before any move. */
export function gameOf(settings: Settings, now: number): Game {
  const { layout, firstClick, noGuess } = settings;
  if (!layout) return newGame(configOf(settings, WAYS), now);
  refuseBeside("layout", settings, [...SIZE_FIELDS, "preset", "seed", "difficulty"], WAYS);
  if (noGuess) refuseBeside("layout", settings, ["noGuess"], WAYS);
  if (firstClick !== "unprotected") refuseBeside("layout", settings, ["firstClick"], WAYS);
  return gameFromLayout(layout, now, startAndLives(settings));
}

/** `ways` is the sentence that tells a caller how this route lets them choose a board. */
export function configOf(
  choice: Choice,
  ways = "Send width, height and mines, or a preset.",
): GameConfig {
  const { difficulty, noGuess, firstClick, start } = choice;
  checkOneOf("firstClick", firstClick, FIRST_CLICK_RULES);
  checkOneOf("difficulty", difficulty, DIFFICULTIES);
  if (difficulty && noGuess === false) {
    refuse("difficulty cannot be sent with noGuess false, as only no-guess boards are graded.");
  }
  if (start && firstClick === "unprotected") {
    refuse('start cannot be sent with firstClick "unprotected", as a start is always safe.');
  }
  const config: GameConfig = {
    ...dimensionsOf(choice, ways),
    firstClick: firstClick ?? "opening",
    noGuess: noGuess ?? isGiven(difficulty),
    ...(difficulty && { difficulty }),
    ...startAndLives(choice),
  };
  checkConfig(config);
  if (config.noGuess) checkNoGuess(config);
  return config;
}

/** One life is left out, so that such a game is like any other. */
function startAndLives({ start, lives }: Choice): Pick<GameConfig, "start" | "lives"> {
  return { ...(start && { start }), ...(isGiven(lives) && lives !== 1 && { lives }) };
}

function dimensionsOf(choice: Choice, ways: string): Dimensions {
  const { preset, width, height, mines } = choice;
  checkOneOf("preset", preset, PRESET_NAMES);
  if (preset) {
    refuseBeside("preset", choice, SIZE_FIELDS, ways);
    return PRESETS[preset];
  }
  if (isGiven(width) && isGiven(height) && isGiven(mines)) return { width, height, mines };
  const missing = SIZE_FIELDS.filter((field) => !isGiven(choice[field]));
  refuse(`Missing: ${missing.join(", ")}. ${ways}`);
}

/** A local game's settings have passed no schema. */
function checkOneOf(field: string, value: unknown, words: readonly unknown[]): void {
  if (!isGiven(value) || words.includes(value)) return;
  refuse(`${field} must be one of ${words.join(", ")}; received ${JSON.stringify(value)}.`);
}

export function refuseBeside<Body>(
  chosen: keyof Body & string,
  body: Body,
  excluded: readonly (keyof Body)[],
  ways: string,
): void {
  const sent = excluded.filter((field) => isGiven(body[field])).join(", ");
  if (sent) refuse(`${sent} cannot be sent with ${chosen}. ${ways}`);
}

function refuse(reason: string): never {
  throw new RuleError("invalid_request", reason);
}

export function isGiven<Value>(value: Value): value is NonNullable<Value> {
  return value !== null && value !== undefined;
}
