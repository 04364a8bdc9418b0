#!/usr/bin/env node
// Serves the game and the API on this machine.
import { resolve } from "node:path";
import {
  backUp,
  keepOperator,
  newOperatorKey,
  openStore,
  operatorOf,
  readSettings,
  restore,
  type Settings,
  startServer,
  startSweeping,
} from "@minesweeper/local";
import { hashOfKey } from "@minesweeper/service/platform/authentication";
import { SetupError } from "@minesweeper/service/platform/settings";
import { servedFunctions } from "../functions/index.ts";
import manifest from "../package.json" with { type: "json" };
import { administer } from "./admin.ts";
import { check } from "./check.ts";
import { interrupted, limitStopping, run } from "./command.ts";
import { type Command, type Flags, HELP, readArguments } from "./flags.ts";

const MOST_STOPPING_MS = 4000;
const SESSIONS_KEPT =
  "Every token of that time works again, even one that was revoked. To end them, restore with --end-sessions.";
const SESSIONS_ENDED =
  "Players must sign in again. Guests keep their tokens, since they have no other way in.";

run(async () => {
  const [, , first, ...rest] = process.argv;
  if (first === "admin") return administer(rest);
  if (first === "mcp" || first === "eval" || first === "report") {
    const { runCommand } = await import("@minesweeper/agents");
    process.exitCode = await runCommand(first, rest, manifest.version);
    return;
  }

  const { flags, command } = readArguments();
  if (flags.help) return console.log(HELP);
  if (flags.version) return console.log(manifest.version);

  if (command?.name === "check") return check(command.target);

  const { env } = process;
  const {
    port: PORT = env.PORT,
    host: HOST = env.HOST,
    "data-dir": DATA_DIR = env.DATA_DIR,
  } = flags;
  const settings = readSettings({ ...env, PORT, HOST, DATA_DIR });
  await (command ? copy(command, flags, settings) : serve(settings));
});

async function copy(
  { name, target }: Command,
  flags: Flags,
  { dataDir, endpoint }: Settings,
): Promise<void> {
  if (endpoint) {
    throw new SetupError(
      `${name} is for the data folder, but DYNAMODB_ENDPOINT names another store.`,
    );
  }
  const path = resolve(target);
  if (name === "backup") {
    await backUp(dataDir, path);
    console.log(`Backed up ${dataDir} to ${path}`);
  } else {
    const endSessions = flags["end-sessions"];
    await restore(dataDir, path, { endSessions });
    console.log(`Restored ${path} into ${dataDir}
All is as it was at the backup. Players deleted since are back, and later bans and changes of password are undone.
${endSessions ? SESSIONS_ENDED : SESSIONS_KEPT}`);
  }
}

async function serve(settings: Settings): Promise<void> {
  const interruption = interrupted().then(() => limitStopping(MOST_STOPPING_MS));
  const { dataDir, endpoint } = settings;
  const makesKey = !endpoint && !settings.service.adminKeyHash;
  const key = makesKey ? (operatorOf(dataDir).key ?? newOperatorKey()) : undefined;
  const service = { ...settings.service, ...(key && { adminKeyHash: hashOfKey(key) }) };
  const { store, close } = await openStore(settings);
  const server = await startServer({ ...settings, service }, servedFunctions(service), store).catch(
    (error) => {
      close();
      throw error;
    },
  );
  if (!endpoint) await keepOperator(dataDir, { key, url: server.url });
  const stopSweeping = startSweeping(server.services);
  console.log(`Minesweeper is at ${server.url}
Open that to play, or ${server.url}/docs for the API.
Games are kept in ${settings.endpoint ?? settings.dataDir}

Start one from the shell:
  curl '${server.url}/game?view=rows' -d '{"preset":"beginner"}'

Ctrl-C stops the server.`);

  await interruption;
  await stopSweeping();
  await server.stop();
  close();
  // Requests whose callers have gone may still be retrying, and need not be waited for.
  process.stdout.write("Stopped.\n", () => process.exit());
}
