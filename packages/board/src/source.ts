// Where the element's games come from: this device, a server, or a server's challenge.
// It uses the client's parts, as `Minesweeper` would bring accounts and rooms into every host's page.
import {
  type ChallengeAnswer,
  type Game,
  type GameConfig,
  hasCode,
  type Move,
  type SessionAnswer,
} from "@minesweeper/client";
import { Challenge } from "@minesweeper/client/challenge";
import { Connection, pathPart } from "@minesweeper/client/connection";
import { localGame } from "@minesweeper/client/local";
import { creationOf, gameFrom } from "@minesweeper/client/server-game";
import type { Choice } from "./attributes.ts";

/** A server hears of a game only at its first move, so a page that is merely read costs it nothing. */
export interface Draft {
  readonly config: GameConfig;
  /** Makes the game, and plays the move if there is one. */
  begin(move?: Move): Promise<Game>;
}

export interface Line {
  token(): string | undefined;
  onWaiting(isWaiting: boolean): void;
}

/** A challenge's board. */
export interface Level {
  readonly tries: number;
  /** The player's latest try, or the first if they have had none. */
  readonly latest: Game | Draft;
  /** Gives this try up unless it is over, and begins the next. */
  after(game: Game): Promise<Level>;
}

export function sourceOf(choice: Choice, line: Line): Game | Draft | Promise<Level> {
  if ("challenge" in choice) return challengeBoard(choice, line);
  const { server, settings, config } = choice;
  if (!server) return localGame(settings);
  const connection = connect(server, line);
  return {
    config,
    begin: (move) => gameFrom(connection, creationOf({ ...settings, moves: move && [move] }), true),
  };
}

async function challengeBoard(
  { server, challenge: id, board }: Extract<Choice, { challenge: string }>,
  line: Line,
): Promise<Level> {
  const token = (): string | undefined => line.token() ?? guestOf(server);
  const connection = connect(server, { ...line, token });
  const path = `/challenge/${pathPart(id)}`;
  const details = await connection.body<ChallengeAnswer>({ method: "GET", path }).catch((error) => {
    if (hasCode(error, "unauthorized") && !line.token()) keepGuest(server, undefined);
    throw hasCode(error, "not_found") ? new Error(`The server has no challenge "${id}".`) : error;
  });
  const challenge = new Challenge(connection, details, (call) => gameFrom(connection, call, true));
  const { boards, tries, dealtBy } = details;
  if (board >= boards) throw new Error(`board must be from 0 to ${boards - 1}; received ${board}.`);
  const begun = token() ? await challenge.latestTry(board) : null;
  if (begun) return { tries, latest: begun, after };
  // Only an organiser's levels can differ from one another.
  const { gameConfig } = dealtBy === "organiser" ? await challenge.board(board) : details;
  return { tries, latest: { config: gameConfig, begin }, after };

  async function after(game: Game): Promise<Level> {
    if (!game.isOver) {
      await game.resign().catch((error) => {
        if (!hasCode(error, "game_over")) throw error;
      });
    }
    return { tries, latest: await challenge.play(board, tryOf(game) + 1), after };
  }

  async function begin(move?: Move): Promise<Game> {
    if (!token()) {
      const guest = await connection.body<SessionAnswer>({ method: "POST", path: "/guest" });
      keepGuest(server, guest.token);
    }
    const game = await challenge.play(board);
    if (move) await game.play(move);
    return game;
  }
}

export function tryOf(game: Game | null): number {
  return game?.challenge?.try ?? 1;
}

function connect(server: string, line: Line): Connection {
  return new Connection(server, {
    retries: Infinity,
    onRetry: () => line.onWaiting(true),
    // The host may renew the token in the middle of a game.
    async fetch(url, init) {
      const headers = new Headers(init.headers);
      const token = line.token();
      if (token) headers.set("authorization", `Bearer ${token}`);
      const response = await fetch(url, { ...init, headers });
      if (response.status < 500 && response.status !== 429) line.onWaiting(false);
      return response;
    },
  });
}

/** A challenge counts each player's tries, so a reload must come back as the same guest. */
function guestOf(server: string): string | undefined {
  return localStorage.getItem(`minesweeper.guest ${server}`) ?? undefined;
}

function keepGuest(server: string, token: string | undefined): void {
  if (token) localStorage.setItem(`minesweeper.guest ${server}`, token);
  else localStorage.removeItem(`minesweeper.guest ${server}`);
}
