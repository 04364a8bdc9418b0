// Serves the API through `sam local`, which runs each function in a Lambda container.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { containerNetwork, openStore, readSettings, startSweeping } from "@minesweeper/local";
import { startDynalite } from "@minesweeper/local/dynalite";
import { createServices } from "@minesweeper/service/app";
import { SetupError } from "@minesweeper/service/platform/settings";
import { readStackSettings } from "../lib/stack-settings.ts";
import { interrupted, run } from "./command.ts";

const isWindows = process.platform === "win32";
// On Windows, sam is a batch file.
const shell = isWindows;
/** The first that knows the functions' runtime. */
const OLDEST_SAM = "1.147.0";
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;

run(async () => {
  process.env.SAM_CLI_TELEMETRY = "0";
  const settings = readSettings(process.env);
  checkSam();
  const network = containerNetwork();
  const interruption = interrupted();
  // The containers cannot share a SQLite file, so they get a DynamoDB server with games of its own.
  const dynamodb = settings.endpoint
    ? { url: settings.endpoint, stop: async () => {} }
    : await startDynalite(join(settings.dataDir, "sam"), network.reach);
  let stopSweeping = async (): Promise<void> => {};

  try {
    const { store } = await openStore({ ...settings, endpoint: dynamodb.url });
    // SAM runs no schedules.
    stopSweeping = startSweeping(createServices(store, settings.service));
    const endpoint = new URL(dynamodb.url);
    if (LOOPBACK.test(endpoint.hostname)) endpoint.hostname = network.hostName;
    const local = { DYNAMODB_ENDPOINT: endpoint.origin, TABLE_NAME: settings.tableName };
    // CDK takes seconds to load, so what is missing has been said by now.
    const { synthesize } = await import("../lib/app.ts");
    const template = await synthesize("cdk.out.sam", readStackSettings(process.env), local);

    const args = ["local", "start-api", "--template", template, "--warm-containers", "LAZY"];
    args.push("--host", settings.host, "--port", String(settings.port), "--region", "us-east-1");
    // SAM lets its own variables override the template's, and ours name the store as the host sees it.
    const env = { ...process.env, ...local };
    // A second Ctrl-C makes SAM leave its containers running. In a process group of its own, it gets
    // only the one that is passed on here. On Windows the console tells it, and we do not.
    const sam = spawn("sam", args, {
      shell,
      env,
      detached: !isWindows,
      stdio: ["ignore", "inherit", "inherit"],
    });
    if (!isWindows) interruption.then(() => sam.kill("SIGINT"));
    const [status] = await once(sam, "exit");
    process.exitCode = status ?? 0;
  } finally {
    await stopSweeping();
    await dynamodb.stop();
  }
});

function checkSam(): void {
  const { status, stdout } = spawnSync("sam", ["--version"], { shell, encoding: "utf8" });
  const version = status === 0 && /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (!version) {
    throw new SetupError(
      "Install the AWS SAM CLI (https://github.com/aws/aws-sam-cli) and Docker to run sam local. npm start needs neither.",
    );
  }
  if (version.localeCompare(OLDEST_SAM, "en", { numeric: true }) < 0) {
    throw new SetupError(
      `The AWS SAM CLI must be ${OLDEST_SAM} or later, and is ${version}. Upgrade it.`,
    );
  }
}
