// Which shown is on the table. An address that names a game decides that. The address "#/" names
// none, and stands for the shown already there, or else the running game, or else a fresh board.
import { type Game, hasCode } from "@minesweeper/client";
import {
  type Dimensions,
  type GameConfig,
  type Layout,
  MAX_LIVES,
  type Point,
  parseLayout,
} from "@minesweeper/engine";
import type { Board } from "@minesweeper/files";
import { checkNoGuess } from "@minesweeper/solver/no-guess";
import { batch, effect, signal, untracked } from "@preact/signals";
import { messageOf } from "../errors.ts";
import { notify } from "../notices.ts";
import { boardSize, difficulty, largeCells, noGuess, practice } from "../preferences.ts";
import { forgetGames, isPlayableHere, recentGames, runningGame } from "../recent-games.ts";
import { go, links, route } from "../route.ts";
import { onSignOut, server } from "../server.ts";
import { storedInTab } from "../stored.ts";
import { nextDaily } from "../wording.ts";
import { type Draft, ShownGame } from "./shown-game.ts";

/** A board has no address before its first move is answered, so until then it is kept here. */
const draft = storedInTab<Draft | null>("draft", null);
/** Rounds that were left with moves still on their way, which a second copy would send again. */
const stillSending = new Set<ShownGame>();
/** The game that "#/" led to, which the player did not ask for by name. */
let continuedId: string | undefined;

export const currentGame = signal<ShownGame | null>(null);

export function playSize({ width, height, mines }: Dimensions): void {
  if (width !== boardSize.value.width) largeCells.value = false;
  boardSize.value = { width, height, mines };
  begin(dealt(boardSize.value));
}

export function playBoard({ layout, start }: Board): void {
  begin(laidOut(layout, start));
}

export function restart(): void {
  begin(dealt(currentGame.value?.config ?? boardSize.value));
}

/** Puts the game that the address names on the table. */
export async function openOnTable(gameId: string): Promise<void> {
  const wanted = route.value;
  try {
    const game = await server.openGame(gameId);
    if (route.value === wanted) put(shownOf(game));
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    forgetGames((game) => game.gameId === gameId && isPlayableHere(game));
    if (route.value !== wanted || gameId !== continuedId) throw error;
    go(links.play(), "replaceState");
  }
}

export async function openDaily(): Promise<void> {
  const wanted = route.value;
  const game = await server.daily();
  if (route.value !== wanted) return;
  if (game.isOver) notify(`You have had today's try. ${nextDaily()}`);
  showGame(game);
}

/** Puts a game on the table, and its address in place of the one that led to it. */
export function showGame(game: Game): void {
  batch(() => {
    put(shownOf(game));
    go(links.play(game.id), "replaceState");
  });
}

/** Forgets a game that has been deleted. */
export function dropGame(gameId: string): void {
  forgetGames((game) => game.gameId === gameId);
  if (currentGame.value?.game.value?.id === gameId) currentGame.value = null;
}

export function keepCurrentGame(): void {
  const at = route.value;
  if (draft.value && !("gameId" in at)) currentGame.value = new ShownGame(draft.value);
  effect(followAddress);
  effect(keepDraft);
  effect(dropUnplayable);
  // Only the server knows whose a game is, so it is asked again.
  onSignOut(() => {
    stillSending.clear();
    if (currentGame.peek()?.game.peek()) currentGame.value = null;
  });
  for (const setting of [noGuess, difficulty, practice]) setting.subscribe(redealBlank);
  // The game may have gone on elsewhere while another page was shown.
  let lastPage = at.page;
  route.subscribe(({ page }) => {
    if (page === "play" && lastPage !== "play") currentGame.value?.refresh();
    lastPage = page;
  });
}

function followAddress(): void {
  const at = route.value;
  if (at.page !== "play" || at.gameId !== undefined) return;
  const shown = currentGame.value;
  if (!shown) continuedId = runningGame.peek()?.gameId;
  const gameId = shown ? shown.game.value?.id : continuedId;
  if (gameId) go(links.play(gameId), "replaceState");
  else if (!shown) currentGame.value = untracked(() => new ShownGame(dealt(boardSize.value)));
}

function keepDraft(): void {
  const shown = currentGame.value;
  if (!shown || shown.game.value) draft.value = null;
  else if (draft.peek() || !shown.isBlank.value) {
    draft.value = { config: shown.config, layout: shown.layout, moves: shown.unanswered.value };
  }
}

/** The address stays, so the page says why it cannot be opened, and signing in leads back to it. */
function dropUnplayable(): void {
  const shown = currentGame.value;
  if (shown?.game.value && (shown.isGone.value || !isPlayableHere(shown))) currentGame.value = null;
}

/** The picker's settings hold for every board that is yet to be played, also the one on show. */
function redealBlank(): void {
  const shown = currentGame.value;
  if (!shown?.isBlank.value) return;
  const { layout, config } = shown;
  const wanted = layout ? laidOut(layout, config.start) : dealt(config);
  const isSame = JSON.stringify(wanted.config) === JSON.stringify(config);
  if (!isSame) currentGame.value = new ShownGame(wanted);
}

function begin(board: Draft): void {
  batch(() => {
    draft.value = board;
    put(new ShownGame(board));
    go(links.play());
  });
}

function put(shown: ShownGame): void {
  if (currentGame.value) stillSending.add(currentGame.value);
  for (const left of stillSending)
    if (left.unanswered.value.length === 0) stillSending.delete(left);
  currentGame.value = shown;
}

function shownOf(game: Game): ShownGame {
  const left = [currentGame.value, ...stillSending].find(
    (shown) => shown?.game.value?.id === game.id && shown.unanswered.value.length > 0,
  );
  if (left) return left;
  const isNewHere = !recentGames.value.some(({ gameId }) => gameId === game.id);
  const shown = new ShownGame(game);
  // A guest's game that this browser has never shown came as somebody's link.
  shown.isShared.value = isNewHere && shown.owner === undefined;
  return shown;
}

function dealt({ width, height, mines }: Dimensions): Draft {
  const config: GameConfig = { width, height, mines, firstClick: "opening", noGuess: false };
  try {
    if (noGuess.value) checkNoGuess(config);
  } catch (error) {
    noGuess.value = false;
    notify(`${messageOf(error)} It is switched off.`);
  }
  const grade = noGuess.value && difficulty.value !== "any" ? difficulty.value : undefined;
  return { config: { ...config, noGuess: noGuess.value, difficulty: grade, lives: lives() } };
}

function laidOut(layout: Layout, start: Point | undefined): Draft {
  const { width, height, mines } = parseLayout(layout);
  const rules = { firstClick: "unprotected", noGuess: false, start, lives: lives() } as const;
  return { config: { width, height, mines, ...rules }, layout };
}

function lives(): number | undefined {
  return practice.value ? MAX_LIVES : undefined;
}
