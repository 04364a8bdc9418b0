// Runs what is measured as it is deployed: bundled, in plain Node, in processes of its own.
import { type ChildProcess, execFileSync, fork, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { json, text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { NO_AWS } from "@minesweeper/local";
import { type BuildOptions, build } from "esbuild";
import { BUNDLING, bundleFunction, bundleFunctions } from "../../lib/bundles.ts";
import { Caller } from "./caller.ts";

export interface Invocation {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly ms: number;
  readonly bytes: number;
  readonly megabytes: number;
  /** The size of the files that it loaded. */
  readonly codeBytes: number;
  readonly logBytes: number;
}

export interface LambdaRequest {
  readonly routeKey: string;
  readonly gameId?: string;
  readonly view?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** With one, the request is a POST. */
  readonly body?: object;
}

export interface Command {
  readonly child: ChildProcess;
  readonly dataDir: string;
  readonly url: string;
}

export const REVEAL = "POST /game/{gameId}/reveal";

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
export const ROOT = pathOf("../..");

export class Rig {
  /** The commit to compare with, and where it is checked out. */
  earlier?: { readonly commit: string; readonly root: string };
  readonly folder = mkdtempSync(join(tmpdir(), "minesweeper-bench-"));
  readonly #servers: ChildProcess[] = [];

  async build(): Promise<void> {
    await bundleFunctions(this.folder);
    await bundleFunction(pathOf("programs/baseline.ts"), join(this.folder, "baseline"));
    const entryPoints = ["dynamodb", "server"].map((name) => ({
      in: pathOf(`programs/${name}.ts`),
      out: `${name}/index`,
    }));
    await build({
      ...BUNDLING,
      entryPoints,
      outdir: this.folder,
      external: [...(BUNDLING.external ?? []), "dynalite"],
    });
  }

  bundleOf(name: string): string {
    return join(this.folder, name, "index.js");
  }

  /** With an empty table of its own in SQLite, unless it is given a DynamoDB server's endpoint. */
  async startServer(endpoint = "", variables: object = {}): Promise<Caller> {
    const DATA_DIR = join(this.folder, `data-${this.#servers.length}`);
    const env = { ...environment(endpoint), DATA_DIR, PORT: "0", ...variables };
    return new Caller(await this.#start("server", env));
  }

  /** Gives its endpoint. */
  startDynamoDb(): Promise<string> {
    return this.#start("dynamodb", environment(""));
  }

  async #start(program: string, env: Record<string, string>): Promise<string> {
    const child = fork(this.bundleOf(program), {
      env,
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.#servers.push(child);
    const [{ url }] = await once(child, "message");
    return url;
  }

  /** Starts the `minesweeper` command of a checkout, bundled as its package is, and gives its URL. */
  async startCommand(root: string, options: BuildOptions = {}): Promise<Command> {
    const folder = join(this.folder, `command-${this.#servers.length}`);
    const outfile = join(folder, "index.js");
    const { BUNDLING: itsOwn } = await import(join(root, "lib/bundles.ts"));
    await build({
      ...itsOwn,
      entryPoints: [join(root, "bin/minesweeper.ts")],
      outfile,
      ...options,
    });
    const dataDir = join(folder, "data");
    const child = fork(outfile, {
      env: { NODE_PATH: join(root, "node_modules"), DATA_DIR: dataDir, PORT: "0" },
      execArgv: [],
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    this.#servers.push(child);
    const [greeting] = await once(createInterface(child.stdout as Readable), "line");
    return { child, dataDir, url: greeting.split(" ").at(-1) };
  }

  /** Installs the commit that `--against` names, and bundles its functions under `earlier/`. */
  async checkOut(commit: string): Promise<string> {
    const root = join(this.folder, "checkout");
    const archive = `${root}.tar`;
    mkdirSync(root);
    execFileSync("git", ["archive", "--output", archive, "--end-of-options", commit], {
      cwd: ROOT,
    });
    execFileSync("tar", ["-xf", archive, "-C", root]);
    execFileSync(process.execPath, ["scripts/install.js"], { cwd: root });
    const itsOwn = await import(join(root, "lib/bundles.ts"));
    await itsOwn.bundleFunctions(join(this.folder, "earlier"));
    return root;
  }

  /** Calls a function once, in a fresh process. */
  async invoke(name: string, endpoint: string, request: LambdaRequest): Promise<Invocation> {
    const child = spawn(process.execPath, [pathOf("programs/invoke.cjs"), this.bundleOf(name)], {
      env: environment(endpoint),
      stdio: ["pipe", "pipe", "ignore", "pipe"],
    });
    const event = {
      routeKey: request.routeKey,
      headers: request.headers ?? {},
      rawQueryString: `view=${request.view ?? ""}`,
      pathParameters: { gameId: request.gameId },
      body: JSON.stringify(request.body),
      requestContext: { http: { method: request.body ? "POST" : "GET", sourceIp: "127.0.0.1" } },
    };
    child.stdin?.end(JSON.stringify(event));
    const [logs, figures] = await Promise.all([
      text(child.stdout as Readable),
      json(child.stdio[3] as Readable),
    ]);
    return { ...(figures as Invocation), logBytes: logs.length };
  }

  async stopServers(): Promise<void> {
    const running = this.#servers.filter(({ killed }) => !killed);
    await Promise.all(running.map((child) => child.kill() && once(child, "exit")));
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

function environment(DYNAMODB_ENDPOINT: string): Record<string, string> {
  const NODE_PATH = pathOf("../../node_modules");
  return { ...NO_AWS, NODE_PATH, DYNAMODB_ENDPOINT, TABLE_NAME: "minesweeper" };
}
