// The synthesized stack as nearly as it can run here: each bundle under Lambda's own runtime, with the
// variables and the role that the template gives it. The gateways are the local server's.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import {
  CreateSecretCommand,
  PutSecretValueCommand,
  SecretsManagerClient,
} from "@aws-sdk/client-secrets-manager";
import { createGateway, listen, readSettings, startSocketGateway } from "@minesweeper/local";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { servedRoutes } from "../../functions/index.ts";
import { clientOf } from "../support/http.ts";
import { newGuest } from "../support/players.ts";
import { launch, scratchFolder } from "../support/process.ts";
import { storeError } from "../support/store-proxy.ts";
import { openDynamoDb } from "../support/stores.ts";
import { startFunction } from "./emulator.ts";

const { MOTO_ENDPOINT } = process.env;
const secretOf = (byte) => Buffer.alloc(32, byte).toString("base64");

async function serve(server) {
  const { url, stop } = await listen(server, "127.0.0.1", 0);
  onTestFinished(() => {
    server.closeAllConnections();
    return stop();
  });
  return url;
}

/** Tells whether a function's role allows a call. Each function gives its logical id as the SDK's app id. */
function policiesOf({ Resources }) {
  const denied = [];
  function allows(headers, action, index) {
    const lambda = /app\/(\w+)/.exec(headers["user-agent"])[1];
    const role = Resources[lambda].Properties.Role["Fn::GetAtt"][0];
    const attached = Object.values(Resources).filter(
      ({ Properties }) => Properties?.Roles?.[0].Ref === role,
    );
    const policies = [
      ...Resources[role].Properties.Policies,
      ...attached.map(({ Properties }) => Properties),
    ];
    const isAllowed = policies
      .flatMap(({ PolicyDocument }) => PolicyDocument.Statement)
      .some(
        ({ Action, Resource }) =>
          [Action].flat().includes(action) &&
          [Resource].flat().some((arn) => /index\/(\w+)/.exec(JSON.stringify(arn))?.[1] === index),
      );
    if (!isAllowed) denied.push(`${lambda} ${action} ${index ?? ""}`);
    return isAllowed;
  }
  return { allows, denied };
}

/** Stands before a service, and passes on only the calls that their role allows. */
function guarded(origin, action, { allows }) {
  return serve(
    createServer(async (request, response) => {
      const {
        method,
        headers: { host: _, connection: __, ...headers },
      } = request;
      if (!allows(headers, action)) return response.writeHead(403).end();
      const answer = await fetch(origin + request.url, {
        method,
        headers,
        body: method === "GET" ? undefined : await buffer(request),
      });
      const type = answer.headers.get("x-amzn-errortype");
      response
        .writeHead(answer.status, type ? { "x-amzn-errortype": type } : {})
        .end(await answer.text());
    }),
  );
}

test("the bundles pass `minesweeper check` and sweep, under Lambda's runtime and their roles", {
  timeout: 600_000,
}, async () => {
  const posts = [];
  const WEBHOOK_URL = await serve(
    createServer(async (request, response) => {
      posts.push([await text(request), request.headers]);
      response.end();
    }),
  );
  const outdir = scratchFolder();
  execFileSync(process.execPath, ["--import", "tsx", "bin/cdk-app.ts"], {
    env: { ...process.env, WEBHOOK_URL, CDK_OUTDIR: outdir },
  });
  const template = JSON.parse(readFileSync(join(outdir, "Minesweeper.template.json"), "utf8"));
  const { Resources } = template;
  const policies = policiesOf(template);

  const table = await openDynamoDb(readSettings({}));
  onTestFinished(table.close);
  table.proxy.intercept = ({ headers, operation, input }, forward) =>
    policies.allows(headers, `dynamodb:${operation}`, input.IndexName)
      ? forward()
      : storeError("AccessDeniedException");
  const secrets = new SecretsManagerClient(localClientSettings(MOTO_ENDPOINT));
  const SecretId = "Minesweeper/webhook";
  await secrets.send(new CreateSecretCommand({ Name: SecretId, SecretString: secretOf(1) }));

  const sockets = await startSocketGateway();
  onTestFinished(sockets.stop);
  const callbacks = new URL(sockets.sockets.api.callbackUrl);
  const deployed = {
    TABLE_NAME: table.name,
    LIVE_URL: "/live",
    LIVE_CALLBACK_URL:
      (await guarded(callbacks.origin, "execute-api:ManageConnections", policies)) +
      callbacks.pathname,
    ALLOWED_ORIGINS: "*",
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "local",
    AWS_SECRET_ACCESS_KEY: "local",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_ENDPOINT_URL: "http://127.0.0.1:9",
    AWS_ENDPOINT_URL_DYNAMODB: table.proxy.url,
    AWS_ENDPOINT_URL_SECRETS_MANAGER: await guarded(
      MOTO_ENDPOINT,
      "secretsmanager:GetSecretValue",
      policies,
    ),
  };
  const functions = new Map();
  for (const [id, { Type, Properties, Metadata }] of Object.entries(Resources)) {
    if (Type !== "AWS::Lambda::Function") continue;
    const variables = { ...Properties.Environment.Variables, ...deployed, AWS_SDK_UA_APP_ID: id };
    functions.set(
      id,
      await startFunction(join(outdir, Metadata["aws:asset:path"]), Properties, variables),
    );
    onTestFinished(functions.get(id).stop);
  }

  const functionOf = (key) => {
    const { Target } = Object.values(Resources).find(
      ({ Properties }) => Properties?.RouteKey === key,
    ).Properties;
    const uri = JSON.stringify(Resources[Target["Fn::Join"][1][1].Ref].Properties.IntegrationUri);
    return [...functions].find(([id]) => uri.includes(id))[1];
  };
  const routes = servedRoutes({ compatApis: ["all"] }).map(({ method, path }) => ({
    method,
    path,
    handler: functionOf(`${method} ${path}`).invoke,
  }));
  const gateway = createGateway(routes, ["*"]);
  sockets.serve(gateway, functionOf("$default").invoke);
  const url = await serve(gateway);
  const logs = () => [...functions.values()].map(({ output }) => output).join("");

  const check = launch({}, ["check", url]);
  expect([await check.exited, check.output], logs().slice(-4000)).toEqual([
    0,
    expect.stringContaining("ok      a room\n"),
  ]);

  // The second message is signed with a secret that was changed without a deploy.
  const [, sweeper] = [...functions].find(([id]) => id.startsWith("sweep"));
  const player = await newGuest(clientOf(() => url));
  for (const byte of [1, 2]) {
    await secrets.send(new PutSecretValueCommand({ SecretId, SecretString: secretOf(byte) }));
    const { id } = await player.newGame({
      layout: ["*."],
      moves: [{ kind: "reveal", x: 1, y: 0 }],
    });
    await sweeper.invoke({});
    expect(
      new Webhook(secretOf(byte)).verify(...posts.find(([body]) => body.includes(id))).data.status,
    ).toBe("won");
  }
  expect(policies.denied).toEqual([]);
  expect(logs()).toMatch(/"Namespace":"Minesweeper".*"GamesWon":1/);
  expect(logs()).not.toMatch(/"level":"(ERROR|WARN)"/);
});
