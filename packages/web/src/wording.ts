import type { Game, GameKind, ListedGame } from "@minesweeper/client";
import { type GameConfig, MAX_LIVES, type Preset, presetOf } from "@minesweeper/engine";
import { nextDailyAt } from "./daily.ts";

export const PRESET_TITLES: Readonly<Record<Preset, string>> = {
  beginner: "Beginner",
  intermediate: "Intermediate",
  expert: "Expert",
};

export function boardTitle(config: GameConfig, kind?: GameKind): string {
  if (kind === "daily") return "Daily board";
  const { noGuess, difficulty, lives } = config;
  const preset = presetOf(config);
  const size = preset
    ? PRESET_TITLES[preset]
    : `${config.width}×${config.height}, ${counted(config.mines, "mine")}`;
  const logic = difficulty ? `${difficulty} logic` : noGuess && "no-guess";
  const spare = lives === MAX_LIVES ? "practice" : lives && `${lives} lives`;
  return [size, logic, spare].filter(Boolean).join(", ");
}

const KIND_TITLES: Readonly<Partial<Record<GameKind, string>>> = {
  challenge: "Challenge",
  coop: "Co-op",
  race: "Race",
};

export function gameTitle({ gameConfig, kind }: Pick<ListedGame, "gameConfig" | "kind">): string {
  const title = boardTitle(gameConfig, kind);
  return KIND_TITLES[kind] ? `${KIND_TITLES[kind]}: ${title}` : title;
}

export function dateOf(time: string, timeZone?: string): string {
  return new Date(time).toLocaleDateString([], { dateStyle: "medium", timeZone });
}

export function timeOf(time: string): string {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export function timeOfDay(time: string | number): string {
  return new Date(time).toLocaleTimeString([], { timeStyle: "short" });
}

/** Gives nothing unless the game's mines are hidden. In a challenge that stays open, no time is known. */
export function whyConcealed({ challenge, state }: Game): string | undefined {
  const { status, stats, concealedUntil } = state;
  if (!concealedUntil && !(challenge && status === "lost" && !stats)) return undefined;
  const sooner = challenge ? " at the latest" : "";
  const close = concealedUntil ? timeOf(concealedUntil) + sooner : "the challenge closes";
  const win = challenge?.try ? "you win it, or " : "";
  return `Others can still play this board, so its mines and your replay stay hidden until ${win}${close}.`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

/** A wait, rounded up to whole minutes. */
export function duration(ms: number): string {
  const minutes = Math.max(1, Math.ceil(ms / 60_000));
  return minutes < 60
    ? counted(minutes, "minute")
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function nextDaily(): string {
  const at = nextDailyAt();
  return `The next daily board comes in ${duration(at - Date.now())}, at ${timeOfDay(at)} your time.`;
}
