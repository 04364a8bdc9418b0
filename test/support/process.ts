import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { onTestFinished } from "vitest";
import { BUNDLING } from "../../lib/bundles.ts";
import { clientOf } from "./http.ts";

/** A bundle starts several times faster than its source does. Each worker builds its own. */
export async function bundleOf(script, external = []) {
  const outfile = `node_modules/.cache/tests/${process.env.VITEST_POOL_ID}/${basename(script, ".ts")}.cjs`;
  await build({
    ...BUNDLING,
    entryPoints: [script],
    outfile,
    external: [...BUNDLING.external, ...external],
  });
  return outfile;
}

const COMMAND = await bundleOf("bin/minesweeper.ts");

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "minesweeper-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Runs `minesweeper`, as a package has it. */
export function launch(variables, args = []) {
  return start(process.execPath, [COMMAND, ...args], { variables });
}

/** Runs one of the entry points in `bin/`, as the scripts of a checkout do. */
export function launchSource(script, variables, args = []) {
  return start(process.execPath, ["--import", "tsx", script, ...args], {
    variables,
    detached: true,
  });
}

/** Starts a process, which ends with the test. */
export function start(command, args, { variables, cwd, detached }) {
  const blank = { DYNAMODB_ENDPOINT: "", TABLE_NAME: "", HOST: "", COMPAT_APIS: "all" };
  const env = { ...process.env, ...blank, PORT: "0", POWERTOOLS_LOG_LEVEL: "INFO", ...variables };
  const child = spawn(command, args, { env, cwd, detached });
  const launched = {
    pid: child.pid,
    output: "",
    exited: once(child, "close").then(([status]) => status),
    stop(signal = "SIGINT") {
      child.kill(signal);
      return launched.exited;
    },
    type: (text) => child.stdin.end(text),
    closeOutput() {
      child.stdout.destroy();
      child.stderr.destroy();
    },
    printed: (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => pattern.test(launched.output) && resolve(pattern.exec(launched.output));
        for (const stream of [child.stdout, child.stderr]) stream.on("data", look);
        launched.exited.then(() => reject(new Error(`It ended, saying: ${launched.output}`)));
        look();
      }),
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      launched.output += text;
    });
  }
  onTestFinished(() => launched.stop("SIGKILL"));
  return launched;
}

export function launchServer(variables) {
  return serverOf(launch(variables));
}

export async function serverOf(launched) {
  const [url] = await launched.printed(/http:\/\/\S+(?=\n)/);
  return Object.assign(
    launched,
    { url },
    clientOf(() => url),
  );
}
