// Installs the packages as their users would: from a copy without node_modules, into an empty project.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { launchServer, scratchFolder, serverOf, start } from "../support/process.ts";

const NOT_CLONED = /^(\.git|\.data|\.tools|node_modules|dist|coverage|cdk\.out.*)$/;
const TSC = resolve("node_modules/typescript/bin/tsc");
const clone = mkdtempSync(join(tmpdir(), "minesweeper-"));

const USES_LIBRARIES = `
import { PRESETS, parseLayout, RuleError, seededRandom } from "minesweeper/engine";
import { readBoard } from "minesweeper/files";
import { solve } from "minesweeper/solver";
import { dealNoGuess } from "minesweeper/solver/no-guess";

const config = { ...PRESETS.beginner, firstClick: "opening", noGuess: true } as const;
const mines: number = dealNoGuess(config, { x: 0, y: 0 }, seededRandom("a")).filter(Boolean).length;
const position = readBoard(Uint8Array.from("2x2x1\\n1H\\nHH", (char) => char.charCodeAt(0)));
if ("layout" in position) throw new Error("A position was read as a board.");
const { probabilities } = solve(position);
let isOneErrorClass = false;
try {
  // @ts-expect-error: the types are not all any.
  parseLayout(["*."]).depth;
  solve({ mines: 1, rows: ["8."] });
} catch (error) {
  isOneErrorClass = error instanceof RuleError;
}
console.log(JSON.stringify([mines, probabilities[1]?.[1]?.toFixed(2), isOneErrorClass]));
`;

const USES_CLIENT = `
import { hasCode, Minesweeper } from "@minesweeper/client";

const game = await new Minesweeper("SERVER").createGame({ layout: ["*.."] });
const status: "new" | "playing" | "paused" | "won" | "lost" = (await game.reveal(2, 0)).status;
// @ts-expect-error: there is no such code.
hasCode(null, "no_such_code");
console.log(status);
`;

const USES_CONSTRUCT = `
import { App, CfnOutput, SecretValue, Stack } from "aws-cdk-lib";
import { Certificate } from "aws-cdk-lib/aws-certificatemanager";
import { UserPool } from "aws-cdk-lib/aws-cognito";
import { Table } from "aws-cdk-lib/aws-dynamodb";
import { HostedZone } from "aws-cdk-lib/aws-route53";
import { Minesweeper } from "minesweeper/cdk";

const app = new App({ outdir: "out" });
const stack = new Stack(app, "Studio");
const pool = new UserPool(stack, "Users");
const plain = new Minesweeper(stack, "Plain", { compatApis: [], table: Table.fromTableName(stack, "Kept", "kept") });
const onDomain = new Minesweeper(stack, "OnDomain", {
  compatApis: [],
  domain: {
    name: "play.example.com",
    certificate: Certificate.fromCertificateArn(stack, "Tls", "arn:aws:acm:eu-west-1:111111111111:certificate/a"),
    zone: new HostedZone(stack, "Zone", { zoneName: "example.com" }),
    basePath: "/mines/",
  },
  oidc: { issuer: pool.userPoolProviderUrl, audiences: [pool.addClient("App").userPoolClientId] },
  webhook: { url: "https://example.com/hook", secret: SecretValue.secretsManager("hook") },
});
onDomain.functions.reveal?.addEnvironment("POWERTOOLS_LOG_LEVEL", "ERROR");
new CfnOutput(stack, "Url", { value: onDomain.url });
new CfnOutput(stack, "Table", { value: plain.table.tableName });
// @ts-expect-error: the props have types.
() => new Minesweeper(stack, "Wrong", { rateLimit: "many" });
app.synth();
`;

beforeAll(async () => {
  cpSync(".", clone, { recursive: true, filter: (path) => !NOT_CLONED.test(basename(path)) });
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  await run(clone, "git", "init");
  await run(clone, "git", "add", ".");
  await run(clone, "git", ...author, "commit", "--no-gpg-sign", "--message", "Copy");
});

afterAll(() => rmSync(clone, { recursive: true }));

test.each([
  ["a git URL", async () => `git+${pathToFileURL(clone)}`],
  ["npm pack", () => pack()],
])("the server, the engine and the solver install from %s", async (_, source) => {
  const project = await projectWith(await source());
  const npx = (...args) => run(project, "npx", "--no", "--", "minesweeper", ...args);
  expect(await npx("--version")).toBe(manifest.version);
  expect(await npx("--help")).toContain("--data-dir");

  await npx("eval", "--agent", "solver", "--no-guess", "--boards", "3", "--out", "run.jsonl");
  expect(JSON.parse(await npx("report", "run.jsonl", "--json")).runs).toMatchObject([{ won: 3 }]);
  const command = join(project, "node_modules/.bin/minesweeper");
  const model = new Client({ name: "test", version: "1" });
  await model.connect(new StdioClientTransport({ command, args: ["mcp"], cwd: project }));
  expect((await model.callTool({ name: "new_game" })).structuredContent.status).toBe("new");
  await model.close();

  const flags = ["--port", "0", "--host", "localhost", "--data-dir", "my games"];
  const server = await serverOf(start(command, flags, { cwd: project }));
  expect(server.url).toMatch(/^http:\/\/localhost:/);
  const game = await server.newGame({ layout: ["*.."] });
  expect((await game.post("reveal", { x: 2, y: 0 })).body.gameState.status).toBe("won");
  expect((await server.get("/")).text).toContain("<title>Minesweeper</title>");
  for (const path of ["/docs", "/docs/viewer.js", "/openapi.json"]) {
    expect((await server.get(path)).status, path).toBe(200);
  }
  await npx("backup", "games.backup", "--data-dir", "my games");
  expect(await server.stop()).toBe(0);

  rmSync(join(project, "my games/minesweeper.sqlite"));
  await expect(npx(...flags)).rejects.toThrow("minesweeper.sqlite is missing");
  rmSync(join(project, "my games"), { recursive: true });
  await npx("restore", "games.backup", "--data-dir", "my games");
  const restored = await serverOf(start(command, flags, { cwd: project }));
  expect((await restored.get(game.path)).body.gameState.status).toBe("won");

  expect(JSON.parse(await compileAndRun(project, USES_LIBRARIES))).toEqual([10, "0.33", true]);
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync("docs/reference/library.md", "utf8"));
  expect(await compileAndRun(project, example)).toContain("won");
});

test("a CDK app elsewhere synthesizes two of the construct, one on a domain", async () => {
  const project = await projectWith(await pack());
  expect(readdirSync(join(project, "node_modules"))).not.toContain("aws-cdk-lib");
  const peers = Object.entries(manifest.peerDependencies).map((peer) => peer.join("@"));
  await run(project, "npm", "install", "--no-audit", "--no-fund", ...peers, "@types/node@20");
  // Both kinds of module are in use among CDK apps.
  await compileAndRun(project, USES_CONSTRUCT, "--types", "node");
  writeFileSync(join(project, "package.json"), '{ "type": "commonjs" }');
  await compileAndRun(project, USES_CONSTRUCT, "--types", "node");

  const { Resources, Outputs } = JSON.parse(
    readFileSync(join(project, "out/Studio.template.json"), "utf8"),
  );
  const all = (type) =>
    Object.values(Resources).flatMap(({ Type, Properties }) =>
      Type === `AWS::${type}` ? Properties : [],
    );
  expect(Outputs).toEqual({
    Url: { Value: "https://play.example.com/mines" },
    Table: { Value: "kept" },
  });
  expect([all("DynamoDB::Table").length, all("ApiGatewayV2::Api").length]).toEqual([1, 4]);
  expect(all("ApiGatewayV2::ApiMapping")).toMatchObject([{ ApiMappingKey: "mines" }]);
  expect(all("Route53::RecordSet")).toMatchObject([{ Name: "play.example.com.", Type: "A" }]);
  const namespaces = all("Logs::MetricFilter").map(
    ({ MetricTransformations }) => MetricTransformations[0].MetricNamespace,
  );
  expect(new Set(namespaces)).toEqual(new Set(["Studio-Plain", "Studio-OnDomain"]));
  const variables = all("Lambda::Function").map(({ Environment }) => Environment.Variables);
  expect(variables.filter(({ PUBLIC_URL }) => PUBLIC_URL === Outputs.Url.Value)).toHaveLength(
    variables.length / 2,
  );
  expect(variables.at(-2).ALLOWED_ORIGINS["Fn::Join"][1].at(-1)).toBe(",https://play.example.com");

  for (const { Code } of all("Lambda::Function")) {
    const bundle = join(project, "out", `asset.${Code.S3Key.replace(".zip", "")}`, "index.js");
    expect(
      await run(
        tmpdir(),
        process.execPath,
        "--print",
        "typeof require(process.argv[1]).handler",
        bundle,
      ),
    ).toBe("function");
  }
});

test("the client installs by itself, with its types and its bot", async () => {
  const project = await projectWith(await pack("--workspace", "packages/client"));
  const installed = readdirSync(join(project, "node_modules")).filter((name) => name[0] !== ".");
  expect(installed).toEqual(["@minesweeper"]);

  const { url } = await launchServer({ DATA_DIR: scratchFolder() });
  expect(await compileAndRun(project, USES_CLIENT.replace("SERVER", url))).toBe("won");
  const bot = "node_modules/@minesweeper/client/examples/bot.js";
  expect(await run(project, process.execPath, bot, url)).toMatch(/^won with/m);
});

async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd }).catch((error) => {
    throw new Error(error.message + error.stdout);
  });
  return stdout.trim();
}

async function pack(...flags) {
  const folder = scratchFolder();
  await run(clone, "npm", "pack", "--pack-destination", folder, ...flags);
  return join(folder, readdirSync(folder)[0]);
}

async function projectWith(dependency) {
  const project = scratchFolder();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  await run(project, "npm", "install", "--no-audit", "--no-fund", dependency);
  return project;
}

async function compileAndRun(project, source, ...flags) {
  writeFileSync(join(project, "main.ts"), source);
  await run(
    project,
    process.execPath,
    TSC,
    "--strict",
    "--module",
    "nodenext",
    ...flags,
    "main.ts",
  );
  return run(project, process.execPath, "main.js");
}
