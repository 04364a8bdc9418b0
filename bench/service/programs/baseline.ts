// The least that a move can cost in this architecture: one consistent read and one conditional
// write of 500 bytes, through the same SDK.
import { DynamoDBClient, type DynamoDBClientConfig } from "@aws-sdk/client-dynamodb";
import { DynamoDBDocumentClient, GetCommand, PutCommand } from "@aws-sdk/lib-dynamodb";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import type { HttpHandler } from "@minesweeper/service/platform/pipeline";

const payload = new Uint8Array(440);

export function baselineHandler(TableName: string, store: DynamoDBClientConfig): HttpHandler {
  const client = DynamoDBDocumentClient.from(new DynamoDBClient(store));
  return async (event) => {
    const Key = { pk: `baseline#${event.pathParameters?.gameId}`, sk: "game" };
    const { Item } = await client.send(new GetCommand({ TableName, Key, ConsistentRead: true }));
    const version = Item?.version ?? 0;
    await client.send(
      new PutCommand({
        TableName,
        Item: { ...Key, version: version + 1, payload },
        ConditionExpression: Item ? "version = :loaded" : "attribute_not_exists(pk)",
        ExpressionAttributeValues: Item && { ":loaded": version },
      }),
    );
    return { statusCode: 200, body: `{"version":${version + 1}}` };
  };
}

/** As a Lambda, for the cold start. */
export const handler: HttpHandler = (event, context) => {
  const { DYNAMODB_ENDPOINT = "", TABLE_NAME = "" } = process.env;
  return baselineHandler(TABLE_NAME, localClientSettings(DYNAMODB_ENDPOINT))(event, context);
};
