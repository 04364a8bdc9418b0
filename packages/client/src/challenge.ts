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
import { hasCode } from "./errors.ts";
import type { Game } from "./game.ts";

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
  async *boards({ pageSize }: ListOptions = {}): AsyncGenerator<ListedBoard> {
    const pages = this.#connection.pages<BoardPage>(`${this.#path}/boards`, { limit: pageSize });
    for await (const page of pages) yield* page.boards;
  }

  /** The player's game for a try at a board, begun now if there is none. Mind `config.start`. */
  play(board = 0, attempt?: number): Promise<Game> {
    const body = { board, try: attempt };
    return this.#gameFrom({ method: "POST", path: `${this.#path}/games`, body });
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
  async myEntry(board?: number): Promise<ChallengeEntry | null> {
    const call: Call = {
      method: "GET",
      path: `${this.#path}/standings`,
      query: { board, limit: 100 },
    };
    return (await this.#connection.body<ChallengeStandings>(call)).mine ?? null;
  }

  /** The boards that a player has begun, in order. */
  async *results(
    playerId: string,
    { pageSize }: ListOptions = {},
  ): AsyncGenerator<ChallengeResult> {
    const path = `${this.#path}/results/${pathPart(playerId)}`;
    for await (const page of this.#connection.pages<ChallengeResults>(path, { limit: pageSize })) {
      yield* page.results;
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
}
