// What the server has not answered is kept in the browser. Any tab can send it later, any number
// of times, since the server plays each change once.
import { type Game, hasCode, type Unsent } from "@minesweeper/client";
import { DAY_MS } from "../daily.ts";
import { hasAccount, server } from "../server.ts";
import { storedInTab, storedRecords } from "../stored.ts";

/** A game that is not found may be that of an account which is yet to sign in again. */
const SIGN_IN_WITHIN_MS = 30 * DAY_MS;

interface Kept {
  readonly gameId: string;
  readonly at: number;
  readonly unsent: Unsent;
}

export interface Sending {
  readonly change: Unsent["change"];
  readonly answer: Promise<unknown>;
}

const kept = storedRecords<Kept>("unsent");
/** Those that this page is sending. */
const underWay = new Set<string>();
/** Useless clicks go with the next move, so they are the tab's own. */
const wasted = storedInTab<{ gameId: string; clicks: number } | null>("wasted", null);
let lastAt = 0;

export function send(game: Game, change: Unsent["change"]): Promise<unknown> {
  const before = game.unsent.length;
  const answer = typeof change === "string" ? game[change]() : game.play(change);
  const unsent = game.unsent[before];
  keepWasted(game);
  if (!unsent) return answer;
  // It gives the order, so it must rise even if the device's clock is set back.
  lastAt = Math.max(lastAt + 1, Date.now());
  kept.set(idOf(unsent), { gameId: game.id, at: lastAt, unsent });
  return forgetOnceAnswered(unsent, answer);
}

export function waste(game: Game, clicks = 1): void {
  game.waste(clicks);
  keepWasted(game);
}

/** Takes up what an earlier visit or another tab has left of this game. */
export function takeUp(game: Game): Sending[] {
  const { gameId, clicks = 0 } = wasted.peek() ?? {};
  if (gameId === game.id) game.waste(Math.max(0, clicks - game.pendingWasted));
  return resend(game);
}

/** Sends what is left of any game, shown or not, and tells of each that has gone through. */
export function sendAllLeft(onSent: (gameId: string) => void): void {
  const left = kept.all().filter(({ unsent }) => !underWay.has(idOf(unsent)));
  for (const gameId of new Set(left.map((one) => one.gameId))) {
    const own = left.filter((one) => one.gameId === gameId);
    for (const { unsent } of own) underWay.add(idOf(unsent));
    server.openGame(gameId).then(
      async (game) => {
        await Promise.allSettled(resend(game).map(({ answer }) => answer));
        onSent(gameId);
      },
      (error) => {
        for (const { unsent, at } of own) {
          underWay.delete(idOf(unsent));
          const mayTurnUp = !hasAccount.peek() && Date.now() - at < SIGN_IN_WITHIN_MS;
          if (hasCode(error, "not_found") && !mayTurnUp) kept.delete(idOf(unsent));
        }
      },
    );
  }
}

function resend(game: Game): Sending[] {
  return kept
    .all()
    .filter(({ gameId }) => gameId === game.id)
    .sort((one, other) => one.at - other.at)
    .map(({ unsent }) => ({
      change: unsent.change,
      answer: forgetOnceAnswered(unsent, game.resend([unsent])),
    }));
}

async function forgetOnceAnswered(unsent: Unsent, answer: Promise<unknown>): Promise<void> {
  const id = idOf(unsent);
  underWay.add(id);
  try {
    await answer;
    kept.delete(id);
  } catch (error) {
    // The player may only have been signed out.
    if (!hasCode(error, "not_found")) kept.delete(id);
    throw error;
  } finally {
    underWay.delete(id);
  }
}

function keepWasted({ id: gameId, pendingWasted: clicks }: Game): void {
  wasted.value = clicks > 0 ? { gameId, clicks } : null;
}

function idOf({ writer, number }: Unsent): string {
  return `${writer}.${number}`;
}
