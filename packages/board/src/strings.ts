/** What a screen reader says of the board itself. A name in braces stands for a value. */
export const BOARD_WORDS = {
  minefield: "Minefield, {width} by {height}",
  covered: "covered",
  opening: "opening",
  empty: "empty",
  oneNearby: "1 mine nearby",
  manyNearby: "{count} mines nearby",
  flagged: "flagged",
  questioned: "question mark",
  mine: "mine",
  exploded: "exploded mine",
  wrongFlag: "wrong flag",
};

export type BoardWords = Readonly<typeof BOARD_WORDS>;

export const FRAME_WORDS = {
  start: "start here",
  minesLeft: "Mines left",
  time: "Time",
  newGame: "New game",
  flagMode: "Flag",
  resume: "Resume",
  won: "Cleared!",
  lost: "The game is lost.",
  livesLeft: "Lives left: {count}",
  try: "Try {count} of {tries}.",
  practice: "Practice.",
  lastTry: "There is no further try at this board.",
  startAtRing: "Start at the ringed cell.",
  reconnecting: "Waiting for the server. Your moves are kept.",
  failed: "That did not work. {reason}",
  wrongAttribute: "This board has a wrong attribute. {reason}",
};

/** Every word that the element shows or speaks. */
export type Strings = BoardWords & Readonly<typeof FRAME_WORDS>;

export function fill(words: string, values: Readonly<Record<string, string | number>>): string {
  return words.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

const STATES: Readonly<Record<string, keyof BoardWords>> = {
  ".": "covered",
  _: "opening",
  "0": "empty",
  "1": "oneNearby",
  F: "flagged",
  "?": "questioned",
  "*": "mine",
  X: "exploded",
  W: "wrongFlag",
};

export function spokenState(symbol: string, strings: BoardWords): string {
  return fill(strings[STATES[symbol] ?? "manyNearby"], { count: symbol });
}

/** Never rounds to 0 or 100, which would read as a proof. */
export function percent(chance: number): number {
  const rounded = Math.round(chance * 100);
  return chance > 0 && chance < 1 ? Math.min(99, Math.max(1, rounded)) : rounded;
}

/** What a clock shows. */
export function clockFace(elapsedMs: number): string {
  const total = Math.floor(elapsedMs / 1000);
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const twoDigits = (part: number): string => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(total % 60)}`;
}
