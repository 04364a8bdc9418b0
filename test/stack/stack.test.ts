import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MAX_ROOM_PLAYERS } from "@minesweeper/contract";
import { listen } from "@minesweeper/local";
import { CORS } from "@minesweeper/service/platform/hosting";
import { App, RemovalPolicy, Stack } from "aws-cdk-lib";
import { Key } from "aws-cdk-lib/aws-kms";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Minesweeper } from "../../lib/minesweeper.ts";
import { MinesweeperStack } from "../../lib/minesweeper-stack.ts";
import { readStackSettings } from "../../lib/stack-settings.ts";
import releasedIds from "../releases/logical-ids.json" with { type: "json" };
import idsAddedIn11 from "../releases/logical-ids-1.1.json" with { type: "json" };
import idsAddedIn12 from "../releases/logical-ids-1.2.json" with { type: "json" };
import { ROUTES } from "../support/openapi-check.ts";
import { startProvider } from "../support/provider.ts";
import { ADMIN_KEY_HASH, useServerOnDynamoDb } from "../support/server.ts";
import { tour } from "../tour/index.ts";

const server = useServerOnDynamoDb();
// Outside the checkout, so that a bundle cannot lean on node_modules.
const outdir = mkdtempSync(join(tmpdir(), "minesweeper-"));
let template;

beforeAll(() => {
  execFileSync(process.execPath, ["--import", "tsx", "bin/cdk-app.ts"], {
    env: { ...process.env, ADMIN_KEY_HASH, CDK_OUTDIR: outdir },
  });
  template = JSON.parse(readFileSync(join(outdir, "Minesweeper.template.json"), "utf8"));
});
afterAll(() => rmSync(outdir, { recursive: true }));

const all = (type, resources = template.Resources) =>
  Object.values(resources).filter(({ Type }) => Type === `AWS::${type}`);
const resourceOf = (attribute) => template.Resources[attribute["Fn::GetAtt"][0]];

const isHttp = ({ Properties }) => Properties.ApiId.Ref.startsWith("ApiHttp");

/** Follows the template from a route to its function. */
function lambdaOf(key) {
  const route = all("ApiGatewayV2::Route").find(({ Properties }) => Properties.RouteKey === key);
  const integration = template.Resources[route.Properties.Target["Fn::Join"][1][1].Ref];
  const { IntegrationUri: uri } = integration.Properties;
  return resourceOf(uri["Fn::Join"]?.[1].find((part) => part["Fn::GetAtt"]) ?? uri);
}

function actionsOf(lambda) {
  const [policy] = resourceOf(lambda.Properties.Role).Properties.Policies;
  const actions = policy.PolicyDocument.Statement.flatMap(({ Action, Resource }) => {
    const indexes = [Resource].flat().map((arn) => /index\/(\w+)/.exec(JSON.stringify(arn))?.[1]);
    return [Action].flat().flatMap((action) => indexes.map((index) => actionOn(action, index)));
  });
  return new Set(actions.filter((action) => !action.startsWith("logs:")));
}

const actionOn = (action, index) => (index ? `${action} on ${index}` : action);

describe("the template", () => {
  test("has every route and no other, and a function each for create, get, reveal and flag", () => {
    const keys = all("ApiGatewayV2::Route")
      .filter(isHttp)
      .map(({ Properties }) => Properties.RouteKey);
    expect(keys.sort()).toEqual(
      ROUTES.flatMap(({ method, path }) =>
        method === "GET" ? [`GET ${path}`, `HEAD ${path}`] : `${method} ${path}`,
      ).sort(),
    );
    for (const key of [
      "POST /game",
      "GET /game/{gameId}",
      "POST /game/{gameId}/reveal",
      "POST /game/{gameId}/flag",
    ]) {
      const sharing = keys.filter((other) => lambdaOf(other) === lambdaOf(key));
      expect(sharing.filter((other) => !other.startsWith("HEAD"))).toEqual([key]);
    }
    for (const { Properties } of all("Lambda::Function")) {
      expect(Properties).toMatchObject({ Runtime: "nodejs24.x", Architectures: ["arm64"] });
      expect(Properties.Environment.Variables).not.toHaveProperty("DYNAMODB_ENDPOINT");
    }
  });

  // CloudFormation replaces a resource whose id changes: an empty table, a new URL, a clash of routes.
  test("keeps the released ids of the table, the API, its stage and every route", () => {
    const ids = Object.entries(template.Resources).map(([id, { Type, Properties }]) => [
      id,
      Properties?.RouteKey ?? Type,
    ]);
    expect(Object.fromEntries(ids)).toMatchObject({
      ...releasedIds,
      ...idsAddedIn11,
      ...idsAddedIn12,
    });
  });

  test("keeps the table, and lets the logs expire", () => {
    expect(all("DynamoDB::Table")).toMatchObject([
      {
        DeletionPolicy: "Retain",
        Properties: {
          BillingMode: "PAY_PER_REQUEST",
          DeletionProtectionEnabled: true,
          PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
        },
      },
    ]);
    const logs = all("Logs::LogGroup").map(({ Properties }) => Properties.RetentionInDays);
    expect(logs).toEqual(Array(all("Lambda::Function").length + 1).fill(30));
  });

  test("throttles, allows browsers, and logs routes rather than paths", () => {
    const [{ Properties: stage }] = all("ApiGatewayV2::Stage");
    expect(stage.DefaultRouteSettings.ThrottlingRateLimit).toBeGreaterThanOrEqual(
      MAX_ROOM_PLAYERS * 5,
    );
    expect(stage.AccessLogSettings.Format).toContain("$context.routeKey");
    expect(stage.AccessLogSettings.Format).toMatch(
      /\$context.error.message.*\$context.integrationErrorMessage/,
    );
    const { LogGroupName } = resourceOf(stage.AccessLogSettings.DestinationArn).Properties;
    expect(LogGroupName["Fn::Join"][1][0]).toMatch(/^\/aws\/vendedlogs\//);
    expect(stage.AccessLogSettings.Format).not.toMatch(/path/i);
    expect(all("ApiGatewayV2::Api")[0].Properties.CorsConfiguration).toMatchObject({
      AllowOrigins: ["*"],
      AllowHeaders: CORS.allowHeaders,
      ExposeHeaders: CORS.exposeHeaders,
    });
  });

  test("throttles heavy routes more tightly, once they exist", () => {
    const [{ Properties: stage, DependsOn }] = all("ApiGatewayV2::Stage");
    expect(stage.RouteSettings["POST /solve"]).toEqual({
      ThrottlingRateLimit: 4,
      ThrottlingBurstLimit: 20,
    });
    expect(stage.RouteSettings).not.toHaveProperty("POST /game/{gameId}/reveal");
    const awaited = DependsOn.map((id) => template.Resources[id].Properties.RouteKey);
    expect(awaited.sort()).toEqual(Object.keys(stage.RouteSettings).sort());
  });

  test("has a WebSocket API whose address every function knows, and whose routes may each call theirs", () => {
    const [, { Properties: stage, DependsOn }] = all("ApiGatewayV2::Stage");
    const keys = ["$connect", "$default", "$disconnect"];
    expect(Object.keys(stage.RouteSettings).sort()).toEqual(keys);
    expect(DependsOn.map((id) => template.Resources[id].Properties.RouteKey).sort()).toEqual(keys);
    const permitted = JSON.stringify(all("Lambda::Permission"));
    for (const key of keys) expect(permitted).toContain(key);

    for (const { Properties } of all("Lambda::Function")) {
      const { LIVE_URL, LIVE_CALLBACK_URL } = Properties.Environment.Variables;
      expect(JSON.stringify([LIVE_URL, LIVE_CALLBACK_URL])).toMatch(
        /"wss:.*SocketApi.*"\/live".*"https:.*SocketApi.*"\/live"/,
      );
    }
    const { ALLOWED_ORIGINS } = lambdaOf("$connect").Properties.Environment.Variables;
    expect(JSON.stringify(ALLOWED_ORIGINS)).toMatch(/"\*,".*ApiHttp.*ApiEndpoint/);
  });

  test("has a dashboard, and alarms that reach the topic", () => {
    const alarms = all("CloudWatch::Alarm").map(({ Properties }) => Properties);
    expect(alarms.map(({ MetricName }) => MetricName)).toEqual(
      expect.arrayContaining([
        "5xx",
        "TooManyRequests",
        "LeftUnsettled",
        "Latency",
        "SocketFailures",
        "WebhooksGivenUp",
      ]),
    );
    const throttles = alarms.find(({ AlarmDescription }) =>
      AlarmDescription.includes("throttling"),
    );
    const spend = alarms.find(({ AlarmDescription }) => AlarmDescription.includes("dollars"));
    const { Expression } = spend.Metrics[0];
    // A million requests of 20 ms, with a read and a write each, cost some $2.80 without a socket.
    const usage = [1e6, 2e7, 3e8, 1e6, 1.05e6, 0];
    const terms = [...Expression.matchAll(/FILL\(m(\d), 0\) \* ([\d.]+)/g)];
    expect(terms.reduce((sum, [, at, price]) => sum + usage[at] * price, 0)).toBeCloseTo(2.86, 1);
    expect([spend.Threshold, spend.Metrics[1].MetricStat.Period]).toEqual([10, 3600]);
    const watched = throttles.Metrics.flatMap(
      ({ MetricStat }) => MetricStat?.Metric.Dimensions ?? [],
    );
    expect(watched.map(({ Value }) => Value)).toEqual(
      expect.arrayContaining(["gsi1", "gsi2", "gsi3"]),
    );
    for (const alarm of alarms)
      expect(alarm.AlarmActions).toEqual([template.Outputs.AlarmTopic.Value]);
    expect(all("CloudWatch::Dashboard")).toHaveLength(1);
  });

  test("can stand beside another, and leaves room in a stack's 500 resources", () => {
    const fixedName = /"(Table|Function|Role|LogGroup|Topic|Alarm|Dashboard|Export)Name":"/;
    expect(JSON.stringify(template.Resources)).not.toMatch(fixedName);
    expect(all("Lambda::Function").length).toBeLessThanOrEqual(16);
    expect(Object.keys(template.Resources).length).toBeLessThan(280);
  });

  test("outputs the API's endpoint, which has no trailing slash", () => {
    expect(template.Outputs.ApiUrl.Value["Fn::GetAtt"][1]).toBe("ApiEndpoint");
  });
});

describe("the settings", () => {
  test("all reach the template of another stage", () => {
    const settings = readStackSettings({
      STAGE: "live",
      ALLOWED_ORIGINS: "https://a.example, https://b.example/",
      COMPAT_APIS: "turn",
      GUEST_GAME_DAYS: "7",
      RATE_LIMIT: "2000",
      HEAVY_RATE_LIMIT: "3",
      SIGN_IN_RATE_LIMIT: "9",
      CALLER_LIMIT: "60",
      WEBHOOK_URL: "https://example.com/hook",
      WEBHOOK_SECRET: "c2VjcmV0".repeat(4),
      ALARM_EMAIL: "alarms@example.com",
      EXISTING_TABLE: "restored",
    });
    const app = new App({ outdir: join(outdir, "live") });
    new MinesweeperStack(app, settings, { bundles: join(outdir, "functions") });
    const { Resources, Outputs } = app.synth().getStackByName("Minesweeper-live").template;
    const propertiesOf = (type) => all(type, Resources).map(({ Properties }) => Properties);

    expect(propertiesOf("ApiGatewayV2::Api")[0].CorsConfiguration.AllowOrigins).toEqual([
      "https://a.example",
      "https://b.example",
    ]);
    const keys = propertiesOf("ApiGatewayV2::Route").map(({ RouteKey }) => RouteKey);
    expect(["POST /turn", "POST /board"].filter((key) => keys.includes(key))).toEqual([
      "POST /turn",
    ]);
    expect(propertiesOf("ApiGatewayV2::Stage")[0]).toMatchObject({
      DefaultRouteSettings: { ThrottlingRateLimit: 2000, ThrottlingBurstLimit: 1250 },
      RouteSettings: {
        "POST /solve": { ThrottlingRateLimit: 3 },
        "POST /session": { ThrottlingRateLimit: 9 },
        "GET /me/games": { ThrottlingRateLimit: 3 },
      },
    });
    // Switching an API off must drop no route that has a throttle.
    const throttled = (resources) =>
      Object.keys(all("ApiGatewayV2::Stage", resources)[0].Properties.RouteSettings).sort();
    expect(throttled(Resources)).toEqual(throttled(template.Resources));
    expect(keys).toEqual(expect.arrayContaining(throttled(Resources)));
    expect(keys.filter((key) => key.includes("/admin"))).toEqual([]);

    const text = JSON.stringify(Resources);
    expect(text).not.toContain("c2VjcmV0");
    expect(text.match(/secretsmanager:GetSecretValue/g)).toHaveLength(1);
    const mayUpdate = (name) =>
      Object.entries(Resources).some(
        ([id, role]) => id.startsWith(`${name}Role`) && JSON.stringify(role).includes("UpdateItem"),
      );
    expect(["create", "solving", "reveal"].map(mayUpdate)).toEqual([true, true, false]);
    for (const { Environment } of propertiesOf("Lambda::Function")) {
      const { LIVE_URL, LIVE_CALLBACK_URL, ALLOWED_ORIGINS, ...variables } = Environment.Variables;
      expect({ WEBHOOK_SECRET_ID: "Minesweeper-live/webhook", ...variables }).toEqual({
        WEBHOOK_SECRET_ID: "Minesweeper-live/webhook",
        METRICS_NAMESPACE: "Minesweeper-live",
        WEBHOOK_URL: "https://example.com/hook",
        CALLER_LIMIT: "60",
        COMPAT_APIS: "turn",
        GUEST_GAME_DAYS: "7",
        TABLE_NAME: "restored",
      });
    }
    expect(propertiesOf("SNS::Subscription")).toMatchObject([{ Endpoint: "alarms@example.com" }]);
    expect([propertiesOf("DynamoDB::Table"), Outputs.TableName.Value]).toEqual([[], "restored"]);
    expect(JSON.stringify(propertiesOf("IAM::Role"))).toContain(":table/restored/index/gsi1");
  });

  test.each([
    ["STAGE", "my stage"],
    ["RATE_LIMIT", "0"],
    ["HEAVY_RATE_LIMIT", "many"],
    ["ALARM_EMAIL", "nobody"],
    ["EXISTING_TABLE", "arn:aws:dynamodb"],
    ["ALLOWED_ORIGINS", "example.com"],
    ["GUEST_GAME_DAYS", "-1"],
  ])("a wrong %s is named", (name, value) => {
    expect(() => readStackSettings({ [name]: value })).toThrow(name);
  });
});

describe("the construct", () => {
  function constructIn(region, propsFor) {
    const stack = new Stack(new App({ outdir: join(outdir, "construct") }), "Own", {
      env: { region },
    });
    new Minesweeper(stack, "Mines", propsFor(stack), { bundles: join(outdir, "functions") });
    return stack;
  }

  test("takes a retention, a removal policy, a key, tracing and overrides, and leaves an unknown region to the deploy", () => {
    const stack = constructIn(undefined, (stack) => ({
      compatApis: [],
      callerLimit: "off",
      rateLimit: 3000,
      logRetention: 7,
      removalPolicy: RemovalPolicy.DESTROY,
      encryptionKey: new Key(stack, "Key"),
      tracing: true,
      functionOverrides: {
        all: { environment: { EXTRA: "a" } },
        reveal: { memorySize: 3008, environment: { B: "b" } },
      },
    }));
    const { Resources, Rules } = stack.node.root.synth().getStackByName("Own").template;
    const [table] = all("DynamoDB::Table", Resources);
    expect(table).toMatchObject({
      DeletionPolicy: "Delete",
      Properties: { DeletionProtectionEnabled: false, SSESpecification: { SSEType: "KMS" } },
    });
    expect(
      new Set(all("Logs::LogGroup", Resources).map(({ Properties }) => Properties.RetentionInDays)),
    ).toEqual(new Set([7]));
    const functions = all("Lambda::Function", Resources).map(({ Properties }) => Properties);
    for (const one of functions)
      expect(one).toMatchObject({
        TracingConfig: { Mode: "Active" },
        Environment: { Variables: { EXTRA: "a" } },
      });
    expect(functions.filter(({ MemorySize }) => MemorySize === 3008)).toMatchObject([
      { Environment: { Variables: { B: "b" } } },
    ]);
    const role = (name) =>
      JSON.stringify(Object.entries(Resources).find(([id]) => id.startsWith(`Mines${name}Role`)));
    expect(role("create")).toMatch(/kms:Decrypt.*xray:PutTraceSegments/);
    expect(role("create")).not.toContain("UpdateItem");
    expect(JSON.stringify(Rules)).toMatch(/eu-south-1.*quota of 2500/);
  });

  test.each([
    ["us-east-1", { ratelimit: 5 }, '"ratelimit" is not a known prop'],
    [
      "us-east-1",
      { compatApis: [], functionOverrides: { revael: {} } },
      '"revael" is not a known function',
    ],
    ["us-east-1", { rateLimit: 10_001 }, "quota of 10000"],
    ["eu-south-1", { solveRateLimit: 2501 }, "quota of 2500"],
    ["eu-south-1", { rateLimit: 6000, apiQuota: 5000 }, "quota of 5000"],
  ])("in %s refuses %j", (region, props, reason) => {
    expect(() => constructIn(region, () => props)).toThrow(reason);
  });
});

const titleCase = (name) => name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

const EVENT_STYLES = {
  "API Gateway": (event) => event,
  "sam local": ({ headers, body = "", pathParameters = {}, ...event }) => ({
    ...event,
    headers: Object.fromEntries(Object.entries(headers).map(([k, v]) => [titleCase(k), v])),
    body,
    pathParameters,
    cookies: [],
    stageVariables: null,
  }),
};

const STORE_VARIABLES = {
  // As on Lambda, the SDK is left to find its region and credentials.
  "API Gateway": (url) => ({
    DYNAMODB_ENDPOINT: "",
    AWS_ENDPOINT_URL_DYNAMODB: url,
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "local",
    AWS_SECRET_ACCESS_KEY: "local",
  }),
  "sam local": (url) => ({ DYNAMODB_ENDPOINT: url }),
};

test.for(Object.keys(EVENT_STYLES))(
  "each deployed bundle answers events from %s, using all its permissions and no more",
  async (style) => {
    const provider = await startProvider();
    onTestFinished(provider.stop);
    // To this management API every connection is gone.
    const posts = [];
    const callbacks = createServer((request, response) => {
      posts.push(request.url);
      response.writeHead(410, { "x-amzn-errortype": "GoneException" }).end("{}");
    });
    const { url: callbackUrl, stop } = await listen(callbacks, "127.0.0.1", 0);
    onTestFinished(stop);
    const runtime = fork("test/support/lambda-runtime.cjs", {
      execArgv: [],
      env: {
        ...process.env,
        ...provider.settings,
        ADMIN_KEY_HASH,
        LIVE_URL: "wss://socket.example/live",
        LIVE_CALLBACK_URL: callbackUrl,
        ...STORE_VARIABLES[style](server.proxy.url),
        TABLE_NAME: server.tableName,
      },
    });
    onTestFinished(() => runtime.kill());
    const used = new Map();
    let sent = 0;

    async function invoke(lambda, event) {
      const bundle = join(outdir, lambda.Metadata["aws:asset:path"], "index.js");
      server.proxy.calls.length = 0;
      runtime.send({ bundle, event });
      const [answer] = await once(runtime, "message");
      const actions = server.proxy.calls.map(({ operation, input }) =>
        actionOn(`dynamodb:${operation}`, input.IndexName),
      );
      if (posts.splice(0).length > 0) actions.push("execute-api:ManageConnections");
      used.set(lambda, new Set([...(used.get(lambda) ?? []), ...actions]));
      return answer;
    }

    async function send(key, { params, query, body, headers }) {
      const event = EVENT_STYLES[style]({
        version: "2.0",
        routeKey: key,
        headers: { "content-type": "application/json", ...headers },
        pathParameters: params && Object.fromEntries(new URLSearchParams(params)),
        rawQueryString: String(new URLSearchParams(query)),
        body: body && JSON.stringify(body),
        isBase64Encoded: false,
        requestContext: {
          http: { method: key.split(" ")[0], sourceIp: `192.0.2.${sent++ % 200}` },
        },
      });
      const answer = await invoke(lambdaOf(key), event);
      const isJson = answer.headers["content-type"]?.includes("json");
      return { status: answer.statusCode, body: isJson ? JSON.parse(answer.body) : answer.body };
    }

    const [{ Properties: schedule }] = all("Events::Rule");
    const sweep = () => invoke(resourceOf(schedule.Targets[0].Arn), {});
    const socket = {
      callbackUrl,
      send: (eventType, message) =>
        invoke(lambdaOf("$default"), {
          requestContext: { eventType, connectionId: "L0SM9cOFvHcCIhw=" },
          body: JSON.stringify(message),
        }),
    };
    await server.emptyTable();
    await tour({ send, sweep, proxy: server.proxy, provider, socket });
    for (const lambda of all("Lambda::Function")) {
      expect(used.get(lambda), lambda.Metadata["aws:cdk:path"]).toEqual(actionsOf(lambda));
    }
  },
);

function codeIn({ Metadata }, files = /\.js$/) {
  const folder = join(outdir, Metadata["aws:asset:path"]);
  const names = readdirSync(folder).filter((name) => files.test(name));
  return names.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
}

test("no function carries SQLite, or anything else of the local server", () => {
  for (const lambda of all("Lambda::Function")) {
    const code = codeIn(lambda);
    expect(/photostructure|PRAGMA|classic-level|dynalite/.exec(code)?.[0]).toBeUndefined();
  }
});

test("a function that deals carries the generator, but no hints, guessing or analysis", () => {
  const parts = ["function dealNoGuess", "function chooseGuess", "function analyse"];
  const carried = (key) => parts.filter((part) => codeIn(lambdaOf(key)).includes(part));
  for (const key of [
    "POST /game",
    "POST /game/{gameId}/reveal",
    "POST /game/{gameId}/moves",
    "POST /daily",
  ]) {
    expect(carried(key)).toEqual([parts[0]]);
  }
  expect(carried("POST /solve")).toEqual(parts.slice(1));
});

test("a move's function starts without the subjects, the generator or the socket's client", () => {
  const parts = [
    "function announceRoom",
    "function rankWin",
    "function dealNoGuess(",
    "/@connections/",
  ];
  for (const key of ["POST /game/{gameId}/reveal", "POST /game/{gameId}/flag"]) {
    const [whole, start] = [codeIn(lambdaOf(key)), codeIn(lambdaOf(key), /^(index|start)\b/)];
    expect(start).toContain("function changeGame");
    expect(parts.filter((part) => whole.includes(part) && !start.includes(part))).toEqual(parts);
  }
});
