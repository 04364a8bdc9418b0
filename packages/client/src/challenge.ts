import type {
  BoardPage,
  ChallengeAnswer,
  ChallengeEntry,
  ChallengeResult,
  ChallengeResults,
  ChallengeStandings,
  ListedBoard,
  Replay,
} from "@minesweeper/contract/wire";
import { type Call, type Connection, type ListOptions, pathPart } from "./connection.ts";
import { hasCode, MinesweeperError } from "./errors.ts";
import type { Game } from "./game.ts";

interface ByBoard extends ListOptions {
  /** Leaves out the boards before this one. */
  readonly from?: number;
}

/** The same hidden boards for several players. */
export class Challenge {
  readonly id: string;
  readonly #connection: Connection;
  readonly #path: string;
  readonly #gameFrom: (call: Call) => Promise<Game>;
  #details: ChallengeAnswer;

  /** Challenges come from `Minesweeper`: `createChallenge` or `openChallenge`. */
  constructor(
    connection: Connection,
    details: ChallengeAnswer,
    gameFrom: (call: Call) => Promise<Game>,
  ) {
    this.id = details.challengeId;
    this.#connection = connection;
    this.#path = `/challenge/${this.id}`;
    this.#gameFrom = gameFrom;
    this.#details = details;
  }

  /** Its title, boards and closing time, as last fetched. */
  get details(): ChallengeAnswer {
    return this.#details;
  }

  async refresh(): Promise<ChallengeAnswer> {
    this.#details = await this.#connection.body({ method: "GET", path: this.#path });
    return this.#details;
  }

  /** In order. Each has its `layout` for the organiser who dealt it, and for anyone after the close. */
  async *boards({ pageSize, from }: ByBoard = {}): AsyncGenerator<ListedBoard> {
    const query = { from, limit: pageSize };
    for await (const page of this.#connection.pages<BoardPage>(`${this.#path}/boards`, query)) {
      yield* page.boards;
    }
  }

  async board(board: number): Promise<ListedBoard> {
    for await (const listed of this.boards({ from: board, pageSize: 1 })) return listed;
    throw new MinesweeperError("not_found", `This challenge has no board ${board}.`);
  }

  /** The player's game for a try at a board, begun now if there is none. Mind `config.start`. */
  play(board = 0, attempt?: number): Promise<Game> {
    const body = { board, try: attempt };
    return this.#gameFrom({ method: "POST", path: `${this.#path}/games`, body });
  }

  /** The last game that the player began on a board, over or not. It begins none. */
  async latestTry(board = 0): Promise<Game | null> {
    const { playerId } = (await this.#mine({ limit: 1 })) ?? {};
    const result = playerId && (await this.result(playerId, board));
    return result ? this.play(board, result.tries) : null;
  }

  /** The best first. With a `board`, that board's winners. */
  async *standings({
    pageSize,
    board,
  }: ListOptions & { readonly board?: number } = {}): AsyncGenerator<ChallengeEntry> {
    const path = `${this.#path}/standings`;
    for await (const page of this.#connection.pages<ChallengeStandings>(path, {
      board,
      limit: pageSize,
    })) {
      yield* page.entries;
    }
  }

  /** The player's entry, if they have begun a board. Its `rank` is known only among the first 100. */
  myEntry(board?: number): Promise<ChallengeEntry | null> {
    return this.#mine({ board, limit: 100 });
  }

  /** The boards that a player has begun, in order. */
  async *results(
    playerId: string,
    { pageSize, from }: ByBoard = {},
  ): AsyncGenerator<ChallengeResult> {
    const path = `${this.#path}/results/${pathPart(playerId)}`;
    const query = { from, limit: pageSize };
    for await (const page of this.#connection.pages<ChallengeResults>(path, query)) {
      yield* page.results;
    }
  }

  /** What counts for a player on one board, if they are in the standings and have begun it. */
  async result(playerId: string, board = 0): Promise<ChallengeResult | null> {
    try {
      const { value } = await this.results(playerId, { from: board, pageSize: 1 }).next();
      return value?.board === board ? value : null;
    } catch (error) {
      if (hasCode(error, "not_found")) return null;
      throw error;
    }
  }

  /** Only for a board that the caller has won, until the challenge closes. */
  async replay(playerId: string, board = 0): Promise<Replay> {
    const path = `${this.#path}/results/${pathPart(playerId)}/${board}`;
    return this.#connection.body({ method: "GET", path });
  }

  /** For the organiser. Nothing counts afterwards. */
  async close(): Promise<ChallengeAnswer> {
    this.#details = await this.#connection.body({ method: "POST", path: `${this.#path}/close` });
    return this.#details;
  }

  /** For the organiser. Everyone's games go with it. */
  async delete(): Promise<void> {
    await this.#connection.send({ method: "DELETE", path: this.#path }).catch((error) => {
      // An earlier try, whose answer was lost, has deleted it.
      if (!hasCode(error, "not_found") || !error.outcomeUnknown) throw error;
    });
  }

  async #mine(query: Call["query"]): Promise<ChallengeEntry | null> {
    const call: Call = { method: "GET", path: `${this.#path}/standings`, query };
    return (await this.#connection.body<ChallengeStandings>(call)).mine ?? null;
  }
}
