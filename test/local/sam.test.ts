// No container engine is needed: `sam` and `docker` are scripts here, and the rest is real.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { bundleOf, launchSource, scratchFolder, start } from "../support/process.ts";

const VERSION = "echo SAM CLI, version 1.147.0";
/** It says how it was started, and counts the interrupts that it gets while it cleans up. */
const SAM = `[ "$1" = --version ] && { ${VERSION}; exit; }
exec ${process.execPath} -e '
  let interrupts = 0;
  process.on("SIGINT", () => interrupts++ || setTimeout(() => process.exit(interrupts - 1), 400));
  setInterval(() => {}, 1000);
  const { AWS_ACCESS_KEY_ID: key, DYNAMODB_ENDPOINT: store } = process.env;
  console.log("sam", ...process.argv.slice(1), "as", key, "on", store);
' -- "$@"`;

function pathWith(programs) {
  const folder = scratchFolder();
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return folder;
}

/** Whether the store answers a connection from this address. */
async function answers(url, localAddress) {
  const socket = connect({ host: url.hostname, port: url.port, localAddress });
  socket.write("GET / HTTP/1.1\r\nHost: store\r\n\r\n");
  const heard = await Promise.race([
    once(socket, "data").then(() => true),
    once(socket, "close").then(() => false),
  ]).catch(() => false);
  socket.destroy();
  return heard;
}

describe.skipIf(process.platform !== "linux")("npm run sam", () => {
  let command;
  beforeAll(async () => {
    command = await bundleOf("bin/sam.ts", ["dynalite", "../lib/app.ts"]);
  });

  test.for([
    [{}, "Install the AWS SAM CLI"],
    [{ sam: "echo SAM CLI, version 1.99.0" }, "must be 1.147.0 or later, and is 1.99.0"],
    [{ sam: VERSION }, "Install and start Docker"],
    [{ sam: VERSION, docker: "exit 1" }, "Install and start Docker"],
  ])("with %j says what to install", async ([programs, advice]) => {
    const launched = start(process.execPath, [command], {
      variables: { PATH: pathWith(programs) },
    });
    expect(await launched.exited).toBe(1);
    expect(launched.output).toContain(advice);
  });

  test("starts SAM on a template for this host and its settings, with a store for the containers alone", async () => {
    const PATH = pathWith({
      sam: SAM,
      docker: '[ "$1" = info ] && echo Debian || echo 127.0.0.0/24 127.0.0.2',
    });
    const launched = launchSource("bin/sam.ts", {
      PATH,
      PORT: "3456",
      COMPAT_APIS: "turn",
      DATA_DIR: scratchFolder(),
    });
    const [line, templatePath] = await launched.printed(/sam local start-api --template (\S+).*\n/);
    expect(line).toMatch(/--host 127.0.0.1 --port 3456 .* as local /);

    const { Resources } = JSON.parse(readFileSync(templatePath, "utf8"));
    const routes = Object.values(Resources).map(({ Properties }) => Properties?.RouteKey);
    expect([routes.includes("POST /turn"), routes.includes("GET /board")]).toEqual([true, false]);
    const lambda = Object.values(Resources).find(({ Type }) => Type === "AWS::Lambda::Function");
    expect(lambda).toMatchObject({
      Metadata: { "aws:asset:path": expect.stringMatching(/^asset\./) },
      Properties: {
        Architectures: [process.arch === "arm64" ? "arm64" : "x86_64"],
        Environment: {
          Variables: { TABLE_NAME: "minesweeper", COMPAT_APIS: "turn" },
        },
      },
    });
    const store = new URL(lambda.Properties.Environment.Variables.DYNAMODB_ENDPOINT);
    expect(store.hostname).toBe("127.0.0.2");
    expect(line).toContain(`on ${store.origin}\n`);
    expect(JSON.stringify(Resources)).not.toMatch(/aws:cdk:path|\$connect/);
    expect([await answers(store, "127.0.0.7"), await answers(store, "127.0.2.7")]).toEqual([
      true,
      false,
    ]);
    // A terminal sends Ctrl-C to the whole process group.
    process.kill(-launched.pid, "SIGINT");
    expect(await launched.exited).toBe(0);
  });
});
