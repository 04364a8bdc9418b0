import {
  CreateTableCommand,
  type CreateTableInput,
  DescribeTableCommand,
  DynamoDBClient,
  type KeySchemaElement,
  waitUntilTableExists,
} from "@aws-sdk/client-dynamodb";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import { codeOf } from "@minesweeper/service/platform/log";
import { type KeyNames, TABLE } from "@minesweeper/service/platform/schema";
import { SetupError } from "@minesweeper/service/platform/settings";

export async function createTableIfMissing(endpoint: string, TableName: string): Promise<void> {
  const client = new DynamoDBClient({
    ...localClientSettings(endpoint),
    requestHandler: { requestTimeout: 5000, throwOnRequestTimeout: true },
  });
  try {
    await client.send(new DescribeTableCommand({ TableName })).catch(async (error: Error) => {
      if (error.name !== "ResourceNotFoundException") throw error;
      await client.send(new CreateTableCommand(definition(TableName))).catch(unlessRivalMadeIt);
    });
    const waiting = { client, minDelay: 0.02, maxDelay: 0.5, maxWaitTime: 30 };
    await waitUntilTableExists(waiting, { TableName });
  } catch (error) {
    const reason = (error as Error).message || codeOf(error);
    throw new SetupError(`Cannot use the table ${TableName} at ${endpoint}: ${reason}`);
  } finally {
    client.destroy();
  }
}

function unlessRivalMadeIt(error: Error): void {
  if (error.name !== "ResourceInUseException") throw error;
}

function definition(TableName: string): CreateTableInput {
  return {
    TableName,
    BillingMode: "PAY_PER_REQUEST",
    KeySchema: keySchema(TABLE),
    AttributeDefinitions: [TABLE, ...TABLE.indexes]
      .flatMap(keySchema)
      .map(({ AttributeName }) => ({ AttributeName, AttributeType: "S" })),
    GlobalSecondaryIndexes: TABLE.indexes.map((index) => ({
      IndexName: index.name,
      KeySchema: keySchema(index),
      Projection: { ProjectionType: "KEYS_ONLY" },
    })),
  };
}

function keySchema({ partitionKey, sortKey }: KeyNames): KeySchemaElement[] {
  return [
    { AttributeName: partitionKey, KeyType: "HASH" },
    { AttributeName: sortKey, KeyType: "RANGE" },
  ];
}
