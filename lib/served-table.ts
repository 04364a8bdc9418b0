// A stack remembers no setting, so a deploy that forgot EXISTING_TABLE would serve a new, empty table.
import {
  type CloudFormationClient,
  DescribeStacksCommand,
  paginateListStackResources,
} from "@aws-sdk/client-cloudformation";
import { SetupError } from "@minesweeper/service/platform/settings";
import type { StackSettings } from "./stack-settings.ts";

/** What SWITCH_TABLE calls the table that a stack would make for itself. */
const NEW = "new";

/** Throws if this deploy would make the stack serve another table, unless `switchTo` names that one. */
export async function checkServedTable(
  client: CloudFormationClient,
  { stackName, existingTable }: StackSettings,
  switchTo: string | undefined,
): Promise<void> {
  const served = await servedTable(client, stackName);
  if (served === undefined) return;
  const next = existingTable ?? ((await hasOwnTable(client, stackName)) ? served : NEW);
  if (next === served || next === switchTo) return;
  const other = existingTable ? `the table ${existingTable}` : "a new, empty table";
  throw new SetupError(`${stackName} serves the table ${served}, and this deploy would make it serve ${other}. Nothing was deployed.
To keep the games that it has, set EXISTING_TABLE=${served}. To switch, deploy once with SWITCH_TABLE=${next}.`);
}

/** Gives nothing before the first deploy. */
async function servedTable(
  client: CloudFormationClient,
  StackName: string,
): Promise<string | undefined> {
  try {
    const { Stacks } = await client.send(new DescribeStacksCommand({ StackName }));
    return Stacks?.[0]?.Outputs?.find(({ OutputKey }) => OutputKey === "TableName")?.OutputValue;
  } catch (error) {
    const { name, message } = error as Error;
    if (name === "ValidationError" && message.includes("does not exist")) return undefined;
    throw new SetupError(
      `Cannot find out which table ${StackName} serves, so nothing was deployed: ${message}`,
    );
  }
}

async function hasOwnTable(client: CloudFormationClient, StackName: string): Promise<boolean> {
  for await (const { StackResourceSummaries: resources } of paginateListStackResources(
    { client },
    { StackName },
  )) {
    if (resources?.some(({ ResourceType }) => ResourceType === "AWS::DynamoDB::Table")) return true;
  }
  return false;
}
