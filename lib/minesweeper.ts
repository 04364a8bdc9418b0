// The whole service as one construct: its table, its two APIs, their functions, and the alarms.
import { join } from "node:path";
import { type Lambda, type Needs, routesOf } from "@minesweeper/service/platform/endpoint";
import { live } from "@minesweeper/service/rooms/live";
import { SWEEPER } from "@minesweeper/service/sweeper";
import { Duration, Fn, Stack } from "aws-cdk-lib";
import type { HttpApi, WebSocketApi } from "aws-cdk-lib/aws-apigatewayv2";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import { Rule, Schedule } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import { Architecture, type Function as LambdaFn } from "aws-cdk-lib/aws-lambda";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { servedFunctions, servedRoutes } from "../functions/index.ts";
import { environmentOf, publicUrlOf } from "./environment.ts";
import { GameApi } from "./game-api.ts";
import { GameFunction } from "./game-function.ts";
import { GameTable } from "./game-table.ts";
import { Monitoring } from "./monitoring.ts";
import { checkKnown, type MinesweeperProps } from "./props.ts";
import { SocketApi } from "./socket-api.ts";
import { checkQuota, throttleOf } from "./throttles.ts";
import { giveSecret } from "./webhook-secret.ts";

/** What a checkout supplies, and a package has ready. */
export interface Build {
  /** The folder that holds a bundle for each function. */
  readonly bundles: string;
  /** For `sam local`: the store that the functions use in place of the table. */
  readonly local?: { readonly DYNAMODB_ENDPOINT: string; readonly TABLE_NAME: string };
}

/** Nothing in it has a fixed name, so an account or a stack can hold several. */
export class Minesweeper extends Construct {
  readonly table: ITable;
  readonly httpApi: HttpApi;
  /** Only `sam local` goes without one. */
  readonly webSocketApi: WebSocketApi | undefined;
  /** The base URL of the API and the game, without a final slash. */
  readonly url: string;
  /** By name, such as `create`, `reveal`, `players` or `sweep`. */
  readonly functions: Readonly<Record<string, LambdaFn>>;
  readonly alarmTopic: ITopic;

  constructor(scope: Construct, id: string, props: MinesweeperProps, { bundles, local }: Build) {
    super(scope, id);
    checkKnown("prop", props);
    checkQuota(this, props);
    const { logRetention, encryptionKey, tracing, functionOverrides: overrides = {} } = props;
    const { variables, settings, origins } = environmentOf(props);
    const name = nameOf(this);
    const metrics = { METRICS_NAMESPACE: name };
    const table = props.table ?? new GameTable(this, "Table", props);
    const api = new GameApi(this, "Api", { ...props, name, origins });
    // SAM crashes on a WebSocket API, so under `sam local` there is none, and clients poll.
    const socket = local
      ? undefined
      : new SocketApi(this, "SocketApi", { apiName: `${name}-live`, throttle: throttleOf(props) });

    const functions: Record<string, LambdaFn> = {};
    const deploy = (name: string, needs: Needs): LambdaFn => {
      const { lambda } = new GameFunction(this, name, {
        bundle: join(bundles, name),
        needs,
        table,
        logRetention,
        encryptionKey,
        tracing,
        overrides: {
          ...overrides.all,
          ...overrides[name],
          environment: { ...overrides.all?.environment, ...overrides[name]?.environment },
        },
        posting: socket?.posting,
        // Containers run on the host's own processor, or else under slow emulation.
        architecture: local && process.arch !== "arm64" ? Architecture.X86_64 : Architecture.ARM_64,
        environment: {
          ...variables,
          ...metrics,
          ...socket?.environment,
          TABLE_NAME: table.tableName,
          ...local,
        },
      });
      functions[name] = lambda;
      return lambda;
    };

    const served = servedFunctions(settings);
    // An HTTP API keeps the throttle of a route that has been removed, and may then refuse every later
    // deploy. So such routes stay when their API is switched off, and `pages` answers them with 404.
    const servedIds = routesOf(...Object.values(served)).map(({ id }) => id);
    const switchedOff = servedRoutes().filter(({ id, heavy }) => heavy && !servedIds.includes(id));
    for (const [name, lambda] of Object.entries(served)) {
      const needs = settings.callerLimit === "off" ? lambda : withCounting(lambda);
      api.serve(
        [...routesOf(lambda), ...(name === "pages" ? switchedOff : [])],
        deploy(name, needs),
      );
    }

    this.url = publicUrlOf(props) ?? api.http.apiEndpoint;
    if (socket) {
      // The game's own page is on another host than the socket.
      const ownOrigins = [
        api.http.apiEndpoint,
        ...(variables.PUBLIC_URL ? [originOf(this.url)] : []),
      ];
      const handler = deploy("live", live);
      handler.addEnvironment("ALLOWED_ORIGINS", [...origins, ...ownOrigins].join());
      socket.serve(handler);
    }

    const sweeper = deploy("sweep", SWEEPER);
    if (props.webhook) giveSecret(sweeper, props.webhook.secret);
    checkKnown("function", overrides, ["all", ...Object.keys(functions)]);
    const schedule = Schedule.rate(Duration.minutes(1));
    new Rule(this, "SweepSchedule", { schedule, targets: [new LambdaFunction(sweeper)] });

    const { alarmEmail, hourlySpendAlarm } = props;
    this.alarmTopic = new Monitoring(this, "Monitoring", {
      name,
      api,
      table,
      sweeper,
      socket: socket?.api,
      alarmEmail,
      hourlySpendAlarm,
    }).topic;
    this.table = table;
    this.httpApi = api.http;
    this.webSocketApi = socket?.api;
    this.functions = functions;
  }
}

/** The stack's name and the construct's place in it, which keeps the metrics of two of them apart. */
function nameOf(construct: Construct): string {
  const stack = Stack.of(construct);
  const ids = construct.node.scopes.slice(stack.node.scopes.length).map(({ node }) => node.id);
  const path = ids.filter((id) => id !== "Default").map((id) => id.replace(/[^\w.-]/g, "_"));
  return [stack.stackName, ...path].join("-");
}

/** CALLER_LIMIT counts requests with an update. */
function withCounting(lambda: Lambda): Needs {
  if (!routesOf(lambda).some(({ limited }) => limited)) return lambda;
  return { ...lambda, actions: [...new Set([...lambda.actions, "UpdateItem" as const])] };
}

/** The URL may not be known until the deploy, so CloudFormation takes it apart. */
function originOf(url: string): string {
  const parts = Fn.split("/", url);
  return `${Fn.select(0, parts)}//${Fn.select(2, parts)}`;
}
