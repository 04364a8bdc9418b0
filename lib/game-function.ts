import type { Needs } from "@minesweeper/service/platform/endpoint";
import { FUNCTION_SECONDS } from "@minesweeper/service/platform/hosting";
import { Duration, RemovalPolicy, Validations } from "aws-cdk-lib";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import {
  ManagedPolicy,
  PolicyDocument,
  PolicyStatement,
  Role,
  ServicePrincipal,
} from "aws-cdk-lib/aws-iam";
import {
  type Architecture,
  type CfnFunction,
  Code,
  Function as Lambda,
  Runtime,
} from "aws-cdk-lib/aws-lambda";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import type { FunctionOverrides, MinesweeperProps } from "./props.ts";

export interface GameFunctionProps
  extends Pick<MinesweeperProps, "logRetention" | "encryptionKey" | "tracing"> {
  readonly overrides: FunctionOverrides;
  readonly bundle: string;
  readonly needs: Needs;
  readonly table: ITable;
  /** What lets a function post to the WebSocket API, if there is one. */
  readonly posting?: PolicyStatement;
  readonly architecture: Architecture;
  readonly environment: Record<string, string>;
}

/** One Lambda, with its own logs and a role that allows only what it does. */
export class GameFunction extends Construct {
  readonly lambda: Lambda;

  constructor(scope: Construct, id: string, props: GameFunctionProps) {
    super(scope, id);
    const { needs, table, encryptionKey, tracing, overrides } = props;
    const logGroup = new ExpiringLogs(this, "Logs", props.logRetention);

    const statements = [
      new PolicyStatement({
        actions: ["logs:CreateLogStream", "logs:PutLogEvents"],
        resources: [logGroup.logGroupArn],
      }),
      ...tableStatements(needs, table),
      ...(needs.postsToSockets && props.posting ? [props.posting] : []),
    ];
    // DynamoDB uses a key of the customer's on the caller's behalf.
    if (encryptionKey && needs.actions.length > 0)
      statements.push(allow(["kms:Decrypt"], encryptionKey.keyArn));
    if (tracing) statements.push(allow(["xray:PutTraceSegments", "xray:PutTelemetryRecords"], "*"));
    const role = new Role(this, "Role", {
      assumedBy: new ServicePrincipal("lambda.amazonaws.com"),
      managedPolicies: overrides.vpc && [
        ManagedPolicy.fromAwsManagedPolicyName("service-role/AWSLambdaVPCAccessExecutionRole"),
      ],
      inlinePolicies: { Needs: new PolicyDocument({ statements }) },
    });
    if (needs.postsToSockets && props.posting) {
      Validations.of(role).acknowledge({
        id: "AwsSolutions-IAM5",
        reason: "The wildcard stands for a connection's id, which is not known beforehand.",
      });
    }

    this.lambda = new Lambda(this, "Function", {
      runtime: Runtime.NODEJS_24_X,
      architecture: props.architecture,
      code: Code.fromAsset(props.bundle),
      handler: "index.handler",
      memorySize: memoryOf(needs),
      timeout: Duration.seconds(needs.seconds ?? FUNCTION_SECONDS),
      ...overrides,
      environment: { ...props.environment, ...overrides.environment },
      logGroup,
      role,
    });
    // CDK's own switch would add a policy for each function, and a stack holds only 500 resources.
    if (tracing) (this.lambda.node.defaultChild as CfnFunction).tracingConfig = { mode: "Active" };
    Validations.of(this.lambda).acknowledge({
      id: "AwsSolutions-L1",
      reason: "The runtime is the one that CI tests on. It is raised together with CI.",
    });
  }
}

function tableStatements(
  { actions, indexes = [] }: Needs,
  { tableArn }: ITable,
): PolicyStatement[] {
  const queries = indexes.map(({ name }) => allow(["dynamodb:Query"], `${tableArn}/index/${name}`));
  const calls = actions.map((action) => `dynamodb:${action}`);
  return calls.length > 0 ? [allow(calls, tableArn), ...queries] : queries;
}

function allow(actions: string[], resource: string): PolicyStatement {
  return new PolicyStatement({ actions, resources: [resource] });
}

// Lambda shares out processor time in proportion to memory.
const USUAL_MB = 512;
export const WHOLE_CORE_MB = 1769;

export function memoryOf({ needsWholeCore }: Needs): number {
  return needsWholeCore ? WHOLE_CORE_MB : USUAL_MB;
}

export class ExpiringLogs extends LogGroup {
  constructor(
    scope: Construct,
    id: string,
    retention = RetentionDays.ONE_MONTH,
    logGroupName?: string,
  ) {
    super(scope, id, {
      logGroupName,
      retention,
      removalPolicy: RemovalPolicy.DESTROY,
    });
  }
}
