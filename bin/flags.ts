import { parseArgs } from "node:util";
import { SetupError } from "@minesweeper/service/platform/settings";

export const HELP = `Serves Minesweeper: the game, its API and the API's reference.

Usage: minesweeper [options]                 Serve
       minesweeper backup <file> [options]   Copy the games to a new file, served or not
       minesweeper restore <file> [options]  Fill an empty data folder from a backup
       minesweeper check <url>               Try any deployment, and say what does not work
       minesweeper admin --help              Look after the players of a running server
       minesweeper mcp --help                Let a model play, as an MCP server
       minesweeper eval --help               Have a model or a bot play, and score its moves
       minesweeper report --help             Sum up and compare such runs

  --port <number>    The port, or 0 for any free one (PORT, default 3000)
  --host <address>   The address to serve on (HOST, default 127.0.0.1)
  --data-dir <path>  Where games are kept (DATA_DIR, default .data)
  --end-sessions     With restore: players who can sign in again must do so
  -h, --help         Show this
  -v, --version      Show the version

A flag overrides its variable. Further variables:

  ALLOWED_ORIGINS    Origins whose pages may call the API (default *)
  COMPAT_APIS        all, none, or some of turn,cells,users,board (default all)
  GUEST_GAME_DAYS    Remove guests' games after this many idle days (default never)
  TRUSTED_PROXIES    loopback, addresses or subnets whose X-Forwarded-For is believed
  PUBLIC_URL         Where callers reach the server, such as https://club.example/mines
  CALLER_LIMIT       Requests a minute from one caller that create or compute (default no limit)
  SIGN_IN            Some of password,guest,oidc (default all that are set up)
  OIDC_ISSUER        With OIDC_AUDIENCE, the identity provider whose ID tokens sign players in
  WEBHOOK_URL        With WEBHOOK_SECRET, where finished games are posted
  ADMIN_KEY_HASH     The SHA-256 of the operator's key (default: a key kept in the data folder)
  DYNAMODB_ENDPOINT  Use this DynamoDB server in place of the data folder
  TABLE_NAME         The table, there or in the data folder (default minesweeper)`;

const OPTIONS = {
  port: { type: "string" },
  host: { type: "string" },
  "data-dir": { type: "string" },
  "end-sessions": { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

export interface Command {
  readonly name: "backup" | "restore" | "check";
  /** A file, or for `check` a URL. */
  readonly target: string;
}

/** Without a command, the program serves. */
export function readArguments(): { flags: Flags; command?: Command } {
  try {
    const { values: flags, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
    const [name, target, ...rest] = positionals;
    if (flags["end-sessions"] && name !== "restore")
      throw new Error("--end-sessions is for restore.");
    if (name === undefined || flags.help || flags.version) return { flags };
    if (name !== "backup" && name !== "restore" && name !== "check")
      throw new Error(`There is no command "${name}".`);
    if (target && rest.length === 0) return { flags, command: { name, target } };
    throw new Error(`${name} takes ${name === "check" ? "one URL" : "the name of one file"}.`);
  } catch (error) {
    throw new SetupError(`${(error as Error).message}\nSee minesweeper --help.`);
  }
}
