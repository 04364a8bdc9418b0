// Which game is on the table. An address that names a game decides that. The address "#/" names
// none, and stands for the game already there, or else the last one shown, or else a fresh board.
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
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { messageOf } from "../errors.ts";
import { notify } from "../notices.ts";
import { boardSize, difficulty, largeCells, noGuess, practice } from "../preferences.ts";
import { go, links, route } from "../route.ts";
import { connection, onSignOut, server, session } from "../server.ts";
import { stored, storedInTab } from "../stored.ts";
import { gameTitle, nextDaily } from "../wording.ts";
import { findGame, isLocal } from "./local-games.ts";
import { progressOf } from "./progress.ts";
import { type Draft, ShownGame } from "./shown-game.ts";
import { sendAllLeft } from "./unsent.ts";

interface LastGame {
  readonly gameId: string;
  readonly title: string;
  readonly progress: number;
  /** It tells another tab with the same game that it has gone on. */
  readonly version: number;
  readonly isOver: boolean;
}

/** All that the browser remembers of the server's games. */
export const lastGame = stored<LastGame | null>("lastGame", null);
export const runningGame = computed(() => (lastGame.value?.isOver ? null : lastGame.value));

/** A board has no address before its first move is answered, so until then it is kept here. */
const draft = storedInTab<Draft | null>("draft", null);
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

/** Puts the game that the address names on the table, and tells whether that is its place. */
export async function openOnTable(gameId: string): Promise<boolean> {
  const isContinued = gameId === continuedId;
  continuedId = undefined;
  const game = await findGame(gameId).catch((error) => {
    if (!hasCode(error, "not_found")) throw error;
    dropGame(gameId);
    if (!isContinued) throw error;
  });
  const at = route.value;
  if (at.page !== "play" || at.gameId !== gameId) return true;
  if (game && isForTable(game)) showGame(game);
  else {
    dropGame(gameId);
    if (isContinued) go(links.play(), "replaceState");
    else if (!game?.roomId) return false;
    else go(game.isOver ? links.review(gameId) : links.room(game.roomId), "replaceState");
  }
  return true;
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
    currentGame.value = new ShownGame(game);
    go(links.play(game.id), "replaceState");
  });
}

/** Forgets a game that has been deleted, or has gone to a room. */
export function dropGame(gameId: string): void {
  batch(() => {
    if (lastGame.peek()?.gameId === gameId) lastGame.value = null;
    if (currentId() === gameId) currentGame.value = null;
  });
}

export function keepCurrentGame(): void {
  const at = route.value;
  if (draft.value && !("gameId" in at)) currentGame.value = new ShownGame(draft.value);
  effect(followAddress);
  effect(keepDraft);
  effect(rememberLast);
  effect(dropGone);
  // Only the server knows whose a game is, so it is asked again.
  onSignOut(() => {
    lastGame.value = null;
    if (currentId()) currentGame.value = null;
  });
  for (const setting of [noGuess, difficulty, practice]) setting.subscribe(redealBlank);
  keepUpWithElsewhere();
}

/** A game can go on in another tab or on another device. The page looks when the player comes back. */
function keepUpWithElsewhere(): void {
  let lastPage = route.peek().page;
  route.subscribe(({ page }) => {
    if (page === "play" && lastPage !== "play") catchUp();
    lastPage = page;
  });
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  lastGame.subscribe((last) => {
    const game = currentGame.peek()?.game.peek();
    // Another tab forgets a game that it brings to a room.
    if (game && (!last || (last.gameId === game.id && last.version > game.state.version)))
      catchUp();
  });

  const sendLeft = (): void => sendAllLeft((gameId) => gameId === currentId() && catchUp());
  session.subscribe(sendLeft);
  connection.subscribe((now) => now === "fine" && sendLeft());
  addEventListener("online", sendLeft);
}

async function catchUp(): Promise<void> {
  const shown = currentGame.peek();
  const game = shown?.game.peek();
  if (!shown || !game || game.isOver || document.hidden) return;
  if (connection.peek() === "lost" && !isLocal(game.id)) return;
  try {
    const latest = await findGame(game.id);
    const hasGoneOn = latest.id !== game.id || latest.state.version > game.state.version;
    if (currentGame.peek() !== shown) return;
    if (!isForTable(latest)) shown.isGone.value = true;
    else if (hasGoneOn && isLocal(game.id)) currentGame.value = new ShownGame(latest);
    else if (hasGoneOn) await game.refresh();
  } catch (error) {
    if (hasCode(error, "not_found")) shown.isGone.value = true;
  }
}

/** A room's game is shown in its room, and one that allows nothing is in the hands of others. */
function isForTable({ roomId, isOver, allows }: Game): boolean {
  return !roomId && (isOver || allows.length > 0);
}

function currentId(): string | undefined {
  return currentGame.peek()?.game.peek()?.id;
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
    const { config, layout, requestKey, unanswered } = shown;
    // A duplicated tab has a copy of this, and must not take a blank board's game for its own.
    const begun = !shown.isBlank.value && { requestKey, moves: unanswered.value };
    draft.value = { config, layout, ...begun };
  }
}

function rememberLast(): void {
  const shown = currentGame.value;
  const game = shown?.game.value;
  // A look at a finished game leaves the way back to a running one.
  if (!shown || !game || (shown.wasOver && lastGame.peek()?.gameId !== game.id)) return;
  const before = lastGame.peek()?.gameId === game.id ? lastGame.peek() : null;
  lastGame.value = {
    gameId: game.id,
    title: gameTitle({ kind: game.kind, gameConfig: game.config }),
    progress: progressOf(game) ?? before?.progress ?? 0,
    version: shown.state.value.version,
    isOver: game.isOver,
  };
}

/** The address stays, so the page says why it cannot be opened, and signing in leads back to it. */
function dropGone(): void {
  if (currentGame.value?.isGone.value) currentGame.value = null;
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
    currentGame.value = new ShownGame(board);
    go(links.play());
  });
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
