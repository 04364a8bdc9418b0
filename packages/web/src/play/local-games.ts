// Games that this device deals and times. Each is kept in the browser until it is over and uploaded.
import {
  type Game,
  hasCode,
  type MinesweeperError,
  type NewGame,
  type Status,
} from "@minesweeper/client";
import type { LocalGame, SavedGame } from "@minesweeper/client/local";
import { isOver } from "@minesweeper/engine";
import { ensurePlayer } from "../account.ts";
import { messageOf } from "../errors.ts";
import { notify, notifyUntilDismissed } from "../notices.ts";
import { hasAccount, reachServer, server, serverAs, session } from "../server.ts";
import { stored, storedRecords } from "../stored.ts";
import { progressOf } from "./progress.ts";

const PREFIX = "local-";
const MOST_FORWARDED = 50;
const RETRY_MS = 5000;

export interface KeptGame {
  readonly game: SavedGame;
  readonly status: Status;
  readonly progress: number;
  /** The account whose game it is. A guest's or a visitor's goes to whoever they become. */
  readonly accountId?: string;
  /** Why the server will not take it. */
  readonly refusal?: string;
}

const kept = storedRecords<KeptGame>("localGame");
/** The latest uploads, each as its local id and the server's, so that the old address leads on. */
export const uploads = stored<readonly (readonly [string, string])[]>("uploads", []);

/** The rules, the dealer and the solver are a part of their own. */
export function loadRules(): Promise<typeof import("@minesweeper/client/local")> {
  return import("@minesweeper/client/local");
}

export function isLocal(gameId: string): boolean {
  return gameId.startsWith(PREFIX);
}

export async function startLocalGame(settings: NewGame): Promise<Game> {
  const { localGame } = await loadRules();
  const game = localGame({ ...settings, requestKey: PREFIX + settings.requestKey });
  save(game);
  return followed(game);
}

/** Opens a game wherever it is kept. */
export async function findGame(gameId: string): Promise<Game> {
  const found = kept.get(gameId);
  if (found && isMine(found)) return followed((await loadRules()).restoreGame(found.game));
  return server.openGame(uploadOf(gameId) ?? gameId);
}

/** The latest first. */
export function localGames(): KeptGame[] {
  return kept
    .all()
    .filter((one) => isMine(one) && !uploadOf(one.game.requestKey))
    .sort((one, other) => other.game.playedAt.localeCompare(one.game.playedAt));
}

export function deleteLocalGame(gameId: string): void {
  kept.delete(gameId);
}

export function deleteLocalGamesOf(accountId: string): void {
  for (const one of kept.all()) if (one.accountId === accountId) kept.delete(one.game.requestKey);
}

export function keepUploading(): void {
  session.subscribe(() => {
    const accountId = currentAccountId();
    for (const one of accountId ? kept.all() : []) {
      if (!one.accountId) kept.set(one.game.requestKey, { ...one, accountId });
    }
    uploadInTurn();
  });
}

function followed(game: LocalGame): Game {
  // Before the page hears of a move, so that another tab which it tells finds it saved.
  game.subscribe(() => {
    const stored = kept.get(game.id);
    if (stored && stored.game.version < game.state.version) save(game);
  });
  return game;
}

function save(game: LocalGame): void {
  const before = kept.get(game.id);
  const isSaved = kept.set(game.id, {
    game: game.toJSON(),
    status: game.state.status,
    progress: progressOf(game) ?? before?.progress ?? 0,
    accountId: before?.accountId ?? currentAccountId(),
  });
  if (!isSaved)
    notify("This browser cannot save the game, so it lasts only while the page is open.");
  if (game.isOver) uploadInTurn();
}

let lastInLine = Promise.resolve();

function uploadInTurn(): void {
  // What stops it, such as a server without guests, holds until the next game, sign-in or visit.
  lastInLine = lastInLine.then(uploadAll).catch(() => {});
}

async function uploadAll(): Promise<void> {
  for (let next = nextToUpload(); next; next = nextToUpload()) {
    if (session.peek()) await upload(next);
    else await ensurePlayer();
  }
}

function nextToUpload(): KeptGame | undefined {
  return kept.all().find((one) => isMine(one) && isOver(one) && !one.refusal);
}

/** The game's id is its request's key, so the server stores it once, whichever tabs send it. */
async function upload(one: KeptGame): Promise<void> {
  const localId = one.game.requestKey;
  try {
    // With no retries, as someone else may be the player by the time that the line is back.
    const { id } = await serverAs(session.peek()?.token, 0).importGame({ toJSON: () => one.game });
    uploads.value = [...uploads.peek().slice(1 - MOST_FORWARDED), [localId, id]];
    deleteLocalGame(localId);
  } catch (error) {
    if (hasCode(error, "unreachable", "unavailable", "rate_limited")) return waitForServer(error);
    if (!hasCode(error, "invalid_request", "too_large")) throw error;
    const refusal = `The server will not take this game. ${messageOf(error)}`;
    kept.set(localId, { ...one, refusal });
    notifyUntilDismissed(`${refusal} It stays on this device.`);
  }
}

/** The pause is for a server that answers, and yet fails every upload. */
async function waitForServer({ retryAfterMs = RETRY_MS }: MinesweeperError): Promise<void> {
  await Promise.all([reachServer(), new Promise((go) => setTimeout(go, retryAfterMs))]);
}

function uploadOf(localId: string): string | undefined {
  return uploads.value.find(([id]) => id === localId)?.[1];
}

function isMine({ accountId }: KeptGame): boolean {
  return !accountId || accountId === currentAccountId();
}

function currentAccountId(): string | undefined {
  return hasAccount.peek() ? session.peek()?.playerId : undefined;
}
