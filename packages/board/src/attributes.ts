// Reads the element's attributes. What it throws names the one at fault.
import type { GameConfig, NewGame } from "@minesweeper/client";
import { localGame } from "@minesweeper/client/local";

const SETTINGS = [
  "preset",
  "width",
  "height",
  "mines",
  "layout",
  "no-guess",
  "difficulty",
  "lives",
  "seed",
];

/** A change in one of these starts another game. */
export const GAME_ATTRIBUTES = [...SETTINGS, "server", "challenge", "board"];

export type Choice =
  | { readonly settings: NewGame; readonly config: GameConfig; readonly server?: string }
  | { readonly challenge: string; readonly board: number; readonly server: string };

export function choiceOf(element: Element): Choice {
  const text = (name: string): string | undefined => element.getAttribute(name)?.trim();
  const whole = (name: string): number | undefined => {
    const value = text(name);
    if (value !== undefined && !/^\d+$/.test(value)) refuse(name, "a whole number", value);
    return value === undefined ? undefined : Number(value);
  };

  const server = baseUrlOf(text("server"));
  const challenge = text("challenge");
  if (challenge !== undefined) {
    const clash = SETTINGS.find((name) => element.hasAttribute(name));
    if (clash) throw new Error(`${clash} cannot go with challenge, which has its own boards.`);
    if (!server) throw new Error("challenge needs server.");
    return { server, challenge, board: whole("board") ?? 0 };
  }
  if (element.hasAttribute("board")) throw new Error("board needs challenge.");

  const [width, height, mines] = ["width", "height", "mines"].map(whole);
  const layout = text("layout")
    ?.replace(/\/$/, "")
    .split(/\s*\/\s*/);
  const isSized = (layout ?? width ?? height ?? mines) !== undefined;
  const settings = {
    preset: text("preset")?.toLowerCase() ?? (isSized ? undefined : "beginner"),
    width,
    height,
    mines,
    layout,
    noGuess: switchOf(element, "no-guess"),
    difficulty: text("difficulty")?.toLowerCase(),
    lives: whole("lives"),
    seed: element.getAttribute("seed") ?? undefined,
  } as NewGame;
  try {
    // A local game refuses what a server would, and deals nothing until it is played.
    return { server, settings, config: localGame(settings).config };
  } catch (error) {
    throw new Error((error as Error).message.replace("noGuess", "no-guess"));
  }
}

/** Some frameworks write a switch that is off as "false". */
export function switchOf(element: Element, name: string): boolean | undefined {
  const value = element.getAttribute(name);
  if (value === null) return undefined;
  if (!["", name, "true", "false"].includes(value)) refuse(name, "empty, true or false", value);
  return value !== "false";
}

function baseUrlOf(given: string | undefined): string | undefined {
  if (given === undefined) return undefined;
  if (!/^(https?:\/\/|\.?\/)/i.test(given) || !URL.canParse(given, document.baseURI)) {
    refuse("server", "an address such as https://mines.example", given);
  }
  return new URL(given, document.baseURI).href;
}

function refuse(name: string, rule: string, received: string): never {
  throw new Error(`${name} must be ${rule}; received ${JSON.stringify(received)}.`);
}
