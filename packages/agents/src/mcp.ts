// `minesweeper mcp`: one game at a time, as tools.
import { type Game, Minesweeper, MinesweeperError, type NewGame } from "@minesweeper/client";
import { localGame } from "@minesweeper/client/local";
import { fieldErrorsOf, fields } from "@minesweeper/contract";
import { cell, gameFields, status } from "@minesweeper/contract/games";
import { isGiven, SIZE_FIELDS } from "@minesweeper/contract/settings";
import type { Move } from "@minesweeper/engine";
import {
  type CallToolResult,
  McpServer,
  type StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { readFlags, webAddress } from "./input.ts";
import { seedOf } from "./seeds.ts";
import { Stop } from "./stop.ts";
import { boardText, MOVES, RULES, sizeText, whyUseless } from "./words.ts";

const HELP = `Lets a model play Minesweeper, as an MCP server on standard input and output.

Usage: minesweeper mcp [options]

  --seed <text>     Deal the same games in every session
  --hints           Offer the solver's hint as a tool
  --url <address>   Play on that server, as a guest or with MINESWEEPER_TOKEN
  --challenge <id>  With --url: play that challenge's boards`;

const OPTIONS = {
  seed: { type: "string" },
  hints: { type: "boolean" },
  url: { type: "string" },
  challenge: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

/** `layout` and `seed` are left out, since with either a model could know the mines. */
const { layout: _layout, seed: _seed, ...openFields } = gameFields;
const SETTINGS = fields(openFields);
const SHOWN = v.object({ status, rows: v.array(v.string()), minesLeft: v.number() });

type Settings = v.InferOutput<typeof SETTINGS>;
type Dealer = (settings: Settings) => Promise<Game>;

export async function serve(args: string[], release: string): Promise<void> {
  const { seed, hints, url, challenge, help } = readFlags("mcp", { args, options: OPTIONS }).values;
  if (help) return console.log(HELP);
  if (challenge !== undefined && !url) throw new Stop("--challenge needs the --url of its server.");
  if (challenge !== undefined && (hints || seed !== undefined)) {
    throw new Stop(
      "A challenge deals its own boards and has no hints. Leave out --seed and --hints.",
    );
  }
  const token = process.env.MINESWEEPER_TOKEN?.trim() || undefined;
  const server =
    url === undefined ? undefined : new Minesweeper(webAddress("--url", url).href, { token });
  const deal =
    server && challenge !== undefined ? challengeDealer(server, challenge) : dealer(server, seed);
  const about =
    challenge === undefined
      ? "Starts a game, by default on the beginner board. Give a preset, or width, height and mines."
      : "Opens the first board of the challenge that you have not finished. It takes no arguments.";
  serveStdio(() => serverOf(deal, about, hints ?? false, release));
}

function dealer(server: Minesweeper | undefined, seed: string | undefined): Dealer {
  let dealt = 0;
  return async (given) => {
    const hasSize = SIZE_FIELDS.some((field) => isGiven(given[field]));
    const settings = {
      ...given,
      preset: given.preset ?? (hasSize ? undefined : "beginner"),
      moves: given.moves ?? undefined,
      seed: seed === undefined ? undefined : seedOf(seed, dealt),
    } as NewGame;
    if (server && !server.token) await server.playAsGuest();
    const game = server ? await server.createGame(settings) : localGame(settings);
    dealt++;
    return game;
  };
}

function challengeDealer(server: Minesweeper, id: string): Dealer {
  return async (settings) => {
    if (Object.values(settings).some(isGiven)) {
      throw new Stop("The challenge chooses the boards, so call new_game with no arguments.");
    }
    const challenge = await server.openChallenge(id);
    const { playerId } = await (server.token ? server.me() : server.playAsGuest());
    let board = 0;
    const results = (await challenge.myEntry())
      ? challenge.results(playerId, { pageSize: 100 })
      : [];
    for await (const result of results) {
      if (result.board !== board || (result.status !== "won" && result.status !== "lost")) break;
      board++;
    }
    if (board < challenge.details.boards) return challenge.play(board);
    throw new Stop("You have finished every board of this challenge.");
  };
}

function serverOf(deal: Dealer, about: string, hasHints: boolean, version: string): McpServer {
  const instructions = `Play Minesweeper. Call new_game, then make moves until it is won or lost.\n${RULES}`;
  const server = new McpServer({ name: "minesweeper", version }, { instructions });
  let game: Game | undefined;
  let lastInLine: Promise<unknown> = Promise.resolve();

  /** `act` may give a sentence to go above the board. Calls take turns, so each sees its own outcome. */
  function tool<Input>(
    name: string,
    description: string,
    input: v.GenericSchema<unknown, Input>,
    act: (input: Input) => Promise<string | undefined>,
  ): void {
    const schemas = { inputSchema: forSdk(input), outputSchema: forSdk(SHOWN) };
    const annotations = { readOnlyHint: name === "show", destructiveHint: false };
    server.registerTool(name, { description, ...schemas, annotations }, (given) => {
      const answer = lastInLine.then(async (): Promise<CallToolResult> => {
        try {
          const note = await act(given);
          return answerOf(game, note);
        } catch (error) {
          if (!(error instanceof Stop || error instanceof MinesweeperError)) throw error;
          return { ...answerOf(game, error.message), isError: true };
        }
      });
      lastInLine = answer.catch(() => {});
      return answer;
    });
  }

  function current(): Game {
    if (game) return game;
    throw new Stop("There is no game yet. Call new_game.");
  }

  async function play(move: Move): Promise<undefined> {
    const { rows, version } = current().state;
    const isOnBoard = rows[move.y]?.[move.x] !== undefined;
    const after = isOnBoard ? await current().play(move) : current().state;
    if (after.version === version) throw new Stop(`Nothing changed: ${whyUseless(rows, move)}`);
  }

  tool("new_game", `${about}\n${RULES}`, SETTINGS, async (settings) => {
    game = await deal(settings);
    return game.challenge && `This is board ${game.challenge.board} of the challenge.`;
  });
  for (const kind of Object.keys(MOVES) as (keyof typeof MOVES)[]) {
    const description = `The move ${kind}: ${MOVES[kind]} x is the column and y the row, both from 0 at the top left.`;
    tool(kind, description, fields(cell), (point) => play({ kind, ...point }));
  }
  tool(
    "show",
    "Shows the board as it is now.",
    fields({}),
    async () => void (await current().refresh()),
  );
  if (hasHints) {
    const description =
      "Gives the solver's best cell to reveal, and why. The game then no longer ranks.";
    tool("hint", description, fields({}), async () => {
      const { best } = await current().hint();
      return best ? `Reveal x ${best.x}, y ${best.y}. ${best.reason}` : "Only mines are left.";
    });
  }
  return server;
}

function answerOf(game: Game | undefined, note: string | undefined): CallToolResult {
  if (!game) return { content: [{ type: "text", text: note ?? "" }] };
  const { status, rows, minesLeft, livesLeft } = game.state;
  const { mines, start } = game.config;
  const lines = [
    note,
    `Status: ${status}. ${sizeText(rows, mines)} Mines left to flag: ${minesLeft}.`,
    livesLeft !== undefined && `Lives left: ${livesLeft}.`,
    start &&
      !rows.some((row) => /\d/.test(row)) &&
      `Reveal x ${start.x}, y ${start.y} first. It is safe.`,
    game.isOver &&
      'The game is over. "*" is a mine, and "W" a wrong flag. Call new_game for another.',
    boardText(rows),
  ];
  return {
    content: [{ type: "text", text: lines.filter(Boolean).join("\n") }],
    structuredContent: { status, rows, minesLeft },
  };
}

/** Lets the SDK check arguments as the API does, and refuse them in the same words. */
function forSdk<Value>(
  schema: v.GenericSchema<unknown, Value>,
): StandardSchemaWithJSON<unknown, Value> {
  const describe = () => ({
    ...toJsonSchema(schema, { target: "draft-2020-12", typeMode: "output", errorMode: "ignore" }),
  });
  return {
    "~standard": {
      version: 1,
      vendor: "valibot",
      jsonSchema: { input: describe, output: describe },
      validate(given) {
        const { success, output, issues } = v.safeParse(schema, given ?? {});
        if (success) return { value: output };
        return { issues: fieldErrorsOf(issues).map(({ sentence }) => ({ message: sentence })) };
      },
    },
  };
}
