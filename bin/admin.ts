// `minesweeper admin`: the operator's routes from a shell.
import { createInterface } from "node:readline/promises";
import { parseArgs } from "node:util";
import { type Problem, printable } from "@minesweeper/contract";
import type { DayStats, PlayerRecord, ReviewedWin } from "@minesweeper/contract/admin";
import type { Export } from "@minesweeper/contract/players";
import { newOperatorKey, operatorOf } from "@minesweeper/local";
import { hashOfKey } from "@minesweeper/service/platform/authentication";
import { SetupError, textSetting } from "@minesweeper/service/platform/settings";

const HELP = `Looks after the players of a running server.

Usage: minesweeper admin <command> [options]

  show <player>              Show a player
  export <player>            Print all that is kept about them, as JSON
  rename <player> <name>     Give them another name
  ban <player>               Lock them out, and take their standings and public replays for good
  unban <player>             Let them in again
  password <player>          Print a new password for them, and end their sessions
  strike <player> <board>    Take their standings on one leaderboard
  bot <player> <board>       Move their win there to the board for bots, and keep its replay
  review <board>             List its top wins, with what speaks against each
  delete <player>            Delete them, with all that they have
  delete-challenge <id>      Delete a challenge, with its standings and everyone's games
  stats [days]               Count players and games by day, for 30 days unless told
  key                        Print a new operator's key, and the ADMIN_KEY_HASH for it

<player> is a name, or with --id a player's id. Put -- before one that starts with a hyphen.

  --url <url>        The server, such as a deployed one. Its key goes in ADMIN_KEY.
  --data-dir <path>  Without --url, the folder of the local server (DATA_DIR, default .data)
  --id               <player> is an id
  -y, --yes          Delete without asking
  -h, --help         Show this`;

const OPTIONS = {
  url: { type: "string" },
  "data-dir": { type: "string" },
  id: { type: "boolean" },
  yes: { type: "boolean", short: "y" },
  help: { type: "boolean", short: "h" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];
type Call = <Answer>(method: string, path: string, body?: object) => Promise<Answer>;

interface Target {
  readonly call: Call;
  readonly player: PlayerRecord;
  readonly path: string;
  readonly flags: Flags;
}

/** Each gives what to print. One that has a second parameter takes a second word. */
const COMMANDS = new Map<string, (target: Target, word: string) => Promise<unknown>>([
  ["show", async ({ player }) => player],
  ["export", exportAll],
  ["rename", ({ call, path }, username) => call("PATCH", path, { username })],
  ["ban", ({ call, path }) => call("PATCH", path, { banned: true })],
  ["unban", ({ call, path }) => call("PATCH", path, { banned: false })],
  ["password", ({ call, path }) => call("POST", `${path}/password`)],
  ["strike", strike],
  ["bot", moveToBots],
  ["delete", deleteIfSure],
]);

export async function administer(args: string[]): Promise<void> {
  const { flags, words } = readArguments(args);
  const [name = "", who = "", word = ""] = words;
  if (flags.help || !name) return console.log(HELP);
  if (name === "key") {
    const key = newOperatorKey();
    return console.log(`ADMIN_KEY=${key}\nADMIN_KEY_HASH=${hashOfKey(key)}`);
  }
  if (name === "stats") {
    if (words.length > 2) throw misuse("stats takes a number of days, or nothing.");
    const path = `stats?days=${encodeURIComponent(who || 30)}`;
    const { days } = await connect(flags)<{ days: DayStats[] }>("GET", path);
    return console.table(Object.fromEntries(days.map(({ day, ...counts }) => [day, counts])));
  }
  if (name === "review") {
    if (words.length !== 2) throw misuse("review takes one board.");
    return console.log(printable(await review(connect(flags), who)));
  }
  if (name === "delete-challenge") {
    if (words.length !== 2) throw misuse("delete-challenge takes one challenge's id.");
    const call = connect(flags);
    await confirm("Delete this challenge and all its games, for good?", flags);
    await call("DELETE", `challenges/${encodeURIComponent(who)}`);
    return console.log("Deleted the challenge.");
  }
  const command = COMMANDS.get(name);
  if (!command) throw misuse(`There is no command ${JSON.stringify(name)}.`);
  if (words.length !== command.length + 1) {
    throw misuse(
      `${name} takes ${command.length === 1 ? "one player" : "a player and one more word"}.`,
    );
  }

  const call = connect(flags);
  const lookup = `${flags.id ? "/" : "?username="}${encodeURIComponent(who)}`;
  const player = await call<PlayerRecord>("GET", `players${lookup}`);
  const result = await command({ call, player, path: `players/${player.playerId}`, flags }, word);
  console.log(printable(typeof result === "string" ? result : JSON.stringify(result, null, 2)));
}

async function exportAll({ call, path }: Target): Promise<object> {
  const pages = [await call<Export>("GET", `${path}/export`)];
  for (let cursor = pages[0]?.nextCursor; cursor; cursor = pages.at(-1)?.nextCursor) {
    pages.push(await call<Export>("GET", `${path}/export?cursor=${cursor}`));
  }
  const { nextCursor: _, profile, ...lists } = pages[0] as Export;
  const names = Object.keys(lists) as (keyof typeof lists)[];
  const joined = names.map((name) => [name, pages.flatMap<unknown>((page) => page[name])]);
  return { profile, ...Object.fromEntries(joined) };
}

async function strike({ call, player }: Target, board: string): Promise<string> {
  await call("DELETE", `leaderboard/${encodeURIComponent(board)}/${player.playerId}`);
  return `${player.username} has no standing on ${board} now.`;
}

async function moveToBots({ call, player }: Target, board: string): Promise<string> {
  await call("POST", `leaderboard/${encodeURIComponent(board)}/${player.playerId}/bot`);
  return `The win of ${player.username} is on ${board}-bot now.`;
}

async function review(call: Call, board: string): Promise<string> {
  const { wins } = await call<{ wins: ReviewedWin[] }>(
    "GET",
    `leaderboard/${encodeURIComponent(board)}`,
  );
  const paragraphs = wins.map((win) => {
    const { rank, username, elapsedMs, replayId, sharedTimes, openingMoves, paceVariation, luck } =
      win;
    const lines = [
      `${rank}. ${username}, ${elapsedMs / 1000} s, replay ${replayId}`,
      `shared times ${sharedTimes}/${openingMoves}, pace varies ${Math.round(paceVariation * 100)}%, luck 1 in ${(1 / luck).toFixed(1)}, account age ${win.accountDays} days`,
      ...(win.concerns.length > 0 ? win.concerns : ["Nothing stands out."]),
    ];
    return lines.join("\n   ");
  });
  return paragraphs.join("\n") || `Nobody has a win on ${board}.`;
}

async function deleteIfSure({ call, player, path, flags }: Target): Promise<string> {
  await confirm(`Delete ${player.username} and all their games, for good?`, flags);
  await call("DELETE", path);
  return `Deleted ${player.username}.`;
}

async function confirm(question: string, { yes }: Flags): Promise<void> {
  if (yes) return;
  process.stderr.write(`${printable(question)} [y/N] `);
  const lines = createInterface({ input: process.stdin });
  const { value: answer = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new SetupError("Nothing was deleted.");
}

function connect(flags: Flags): Call {
  const dataDir = flags["data-dir"] ?? textSetting(process.env, "DATA_DIR") ?? ".data";
  // The local server's key is never sent to another.
  const local = flags.url ? {} : operatorOf(dataDir);
  const url = (flags.url ?? local.url)?.replace(/\/+$/, "");
  const key = local.key ?? textSetting(process.env, "ADMIN_KEY");
  if (!url)
    throw new SetupError(`No server has run on ${dataDir}. Name one with --data-dir or --url.`);
  if (!key) throw new SetupError("Set ADMIN_KEY to the operator's key of that server.");

  return async <Answer>(method: string, path: string, body?: object) => {
    const answer = await fetch(`${url}/admin/${path}`, {
      method,
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    }).catch(() => Promise.reject(new SetupError(`No server answers at ${url}.`)));
    const json = (await answer.json().catch(() => undefined)) as (Answer & Problem) | undefined;
    if (answer.status === 204 || (answer.ok && json)) return json as Answer;
    if (answer.status === 401) throw new SetupError(`${url} refuses this operator's key.`);
    throw new SetupError(
      json?.detail ??
        `${url} answered ${answer.status}. Is it a Minesweeper server with ADMIN_KEY_HASH set?`,
    );
  };
}

function readArguments(args: string[]): { flags: Flags; words: string[] } {
  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    return { flags: values, words: positionals };
  } catch (error) {
    throw misuse((error as Error).message);
  }
}

function misuse(reason: string): SetupError {
  return new SetupError(`${reason}\nSee minesweeper admin --help.`);
}
