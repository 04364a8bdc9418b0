// `npm run deploy` against moto's CloudFormation.
import { CloudFormationClient, CreateStackCommand } from "@aws-sdk/client-cloudformation";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import { beforeAll, expect, test } from "vitest";
import { checkServedTable } from "../../lib/served-table.ts";
import { launchSource } from "../support/process.ts";

const { MOTO_ENDPOINT } = process.env;
const client = new CloudFormationClient(localClientSettings(MOTO_ENDPOINT));

beforeAll(async () => {
  const Table = {
    Type: "AWS::DynamoDB::Table",
    Properties: {
      TableName: "own",
      BillingMode: "PAY_PER_REQUEST",
      KeySchema: [{ AttributeName: "pk", KeyType: "HASH" }],
      AttributeDefinitions: [{ AttributeName: "pk", AttributeType: "S" }],
    },
  };
  const stacks = {
    "Minesweeper-own": { Resources: { Table }, Outputs: { TableName: { Value: "own" } } },
    "Minesweeper-restored": {
      Resources: { Topic: { Type: "AWS::SNS::Topic" } },
      Outputs: { TableName: { Value: "restored" } },
    },
  };
  for (const [StackName, template] of Object.entries(stacks)) {
    await client.send(
      new CreateStackCommand({ StackName, TemplateBody: JSON.stringify(template) }),
    );
  }
});

test.each([
  ["first", undefined, undefined, true],
  ["first", "restored", undefined, true],
  ["own", undefined, undefined, true],
  ["own", "own", undefined, true],
  ["own", "restored", undefined, false],
  ["own", "restored", "restored", true],
  ["restored", "restored", undefined, true],
  ["restored", undefined, undefined, false],
  ["restored", undefined, "restored", false],
  ["restored", undefined, "new", true],
  ["restored", "other", "new", false],
])(
  "the stage %s with EXISTING_TABLE %s and SWITCH_TABLE %s may be deployed: %s",
  async (stage, existingTable, switchTo, may) => {
    const checking = checkServedTable(
      client,
      { stackName: `Minesweeper-${stage}`, existingTable },
      switchTo,
    );
    await (may
      ? expect(checking).resolves.toBeUndefined()
      : expect(checking).rejects.toThrow("would make it serve"));
  },
);

test.each([
  [
    MOTO_ENDPOINT,
    "serves the table restored, and this deploy would make it serve a new, empty table",
  ],
  ["http://127.0.0.1:9", "Cannot find out which table Minesweeper-restored serves"],
])("the command stops before CDK runs, and says why", async (AWS_ENDPOINT_URL, reason) => {
  const aws = {
    AWS_ENDPOINT_URL,
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "local",
    AWS_SECRET_ACCESS_KEY: "local",
  };
  const deploy = launchSource("bin/deploy.ts", { ...aws, STAGE: "restored" });
  expect([await deploy.exited, deploy.output]).toEqual([1, expect.stringContaining(reason)]);
});
