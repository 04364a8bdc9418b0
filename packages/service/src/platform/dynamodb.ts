// The table's store on AWS, and the only code that calls DynamoDB.
import { setTimeout as sleep } from "node:timers/promises";
import {
  ConditionalCheckFailedException,
  DynamoDBClient,
  type DynamoDBClientConfig,
} from "@aws-sdk/client-dynamodb";
import {
  BatchGetCommand,
  BatchWriteCommand,
  DeleteCommand,
  DynamoDBDocumentClient,
  GetCommand,
  PutCommand,
  QueryCommand,
  UpdateCommand,
} from "@aws-sdk/lib-dynamodb";
import { expressionsOf } from "./dynamodb-expressions.ts";
import { type Key, type StoredItem, TABLE } from "./schema.ts";
import {
  type Page,
  type Range,
  type Store,
  storeUnavailable,
  type Write,
  type WriteOutcome,
} from "./table.ts";

const MOST_READS_IN_BATCH = 100;
const MOST_WRITES_IN_BATCH = 25;
const MOST_FRUITLESS_TRIES = 5;
/** Faults in this code or its permissions, which no retry will cure. */
const OUR_OWN_FAULTS = ["ValidationException", "AccessDeniedException", "TypeError"];

/** For a server that is not AWS: no credentials are looked for, and no AWS settings apply. */
export function localClientSettings(endpoint: string) {
  return {
    endpoint,
    region: "us-east-1",
    credentials: { accessKeyId: "local", secretAccessKey: "local" },
    defaultsMode: "standard",
    useDualstackEndpoint: false,
    useFipsEndpoint: false,
  } as const;
}

export class DynamoDbStore implements Store {
  readonly #name: string;
  readonly #client: DynamoDBDocumentClient;

  constructor(tableName: string, config: DynamoDBClientConfig, callMs: number) {
    // By default the SDK would wait for ever.
    const requestHandler = { requestTimeout: callMs, throwOnRequestTimeout: true };
    const client = new DynamoDBClient({ maxAttempts: 3, requestHandler, ...config });
    const marshallOptions = { removeUndefinedValues: true };
    this.#name = tableName;
    this.#client = DynamoDBDocumentClient.from(client, { marshallOptions });
  }

  async get(Key: Key, abortSignal?: AbortSignal): Promise<StoredItem | undefined> {
    const command = new GetCommand({ TableName: this.#name, Key, ConsistentRead: true });
    const { Item } = await this.#client.send(command, { abortSignal }).catch(rethrow);
    return Item as StoredItem | undefined;
  }

  async getAll(keys: readonly Key[], abortSignal?: AbortSignal): Promise<StoredItem[]> {
    const found: StoredItem[] = [];
    await inBatches(keys, MOST_READS_IN_BATCH, async (Keys) => {
      const RequestItems = { [this.#name]: { Keys, ConsistentRead: true } };
      const { Responses, UnprocessedKeys } = await this.#client
        .send(new BatchGetCommand({ RequestItems }), { abortSignal })
        .catch(rethrow);
      found.push(...((Responses?.[this.#name] ?? []) as StoredItem[]));
      return (UnprocessedKeys?.[this.#name]?.Keys ?? []) as Key[];
    });
    return found;
  }

  async query(range: Range, after?: StoredItem, abortSignal?: AbortSignal): Promise<Page> {
    const { index, partition, between } = range;
    const { partitionKey, sortKey } = index ?? TABLE;
    const inRange = between ? ` AND ${sortKey} BETWEEN :first AND :last` : "";
    const command = new QueryCommand({
      TableName: this.#name,
      IndexName: index?.name,
      ConsistentRead: !index,
      KeyConditionExpression: `${partitionKey} = :partition${inRange}`,
      ExpressionAttributeValues: {
        ":partition": partition,
        ...(between && { ":first": between[0], ":last": between[1] }),
      },
      ScanIndexForward: !range.descending,
      Limit: range.pageSize,
      ExclusiveStartKey: after,
    });
    const page = await this.#client.send(command, { abortSignal }).catch(rethrow);
    const last = page.LastEvaluatedKey as StoredItem | undefined;
    return { items: (page.Items ?? []) as StoredItem[], last };
  }

  async write(write: Write, abortSignal?: AbortSignal): Promise<WriteOutcome> {
    const input = { TableName: this.#name, ...expressionsOf(write) };
    const options = { abortSignal };
    try {
      if ("put" in write) {
        await this.#client.send(new PutCommand({ ...input, Item: write.put }), options);
      } else if ("update" in write) {
        await this.#client.send(new UpdateCommand({ ...input, Key: write.update }), options);
      } else {
        await this.#client.send(new DeleteCommand({ ...input, Key: write.delete }), options);
      }
      return "written";
    } catch (error) {
      if (!(error instanceof ConditionalCheckFailedException)) rethrow(error);
      return error.$metadata.attempts === 1 ? "refused" : "unsure";
    }
  }

  putAll(items: readonly StoredItem[], signal?: AbortSignal): Promise<void> {
    return this.#writeAll(
      items.map((Item) => ({ PutRequest: { Item } })),
      signal,
    );
  }

  deleteAll(keys: readonly Key[], signal?: AbortSignal): Promise<void> {
    return this.#writeAll(
      keys.map((Key) => ({ DeleteRequest: { Key } })),
      signal,
    );
  }

  #writeAll(requests: readonly object[], abortSignal?: AbortSignal): Promise<void> {
    return inBatches(requests, MOST_WRITES_IN_BATCH, async (batch) => {
      const { UnprocessedItems } = await this.#client
        .send(new BatchWriteCommand({ RequestItems: { [this.#name]: batch } }), { abortSignal })
        .catch(rethrow);
      return UnprocessedItems?.[this.#name] ?? [];
    });
  }

  /** Reading a key that holds nothing is the cheapest proof that the table answers. */
  async checkHealth(abortSignal?: AbortSignal): Promise<void> {
    await this.get({ pk: "health", sk: "health" }, abortSignal);
  }
}

function rethrow(cause: unknown): never {
  if (cause instanceof Error && OUR_OWN_FAULTS.includes(cause.name)) throw cause;
  throw storeUnavailable(cause);
}

/** `send` returns the keys that DynamoDB left unprocessed, and these are sent again. */
async function inBatches<Part>(
  parts: readonly Part[],
  size: number,
  send: (batch: Part[]) => Promise<Part[]>,
): Promise<void> {
  for (let start = 0; start < parts.length; start += size) {
    let batch = parts.slice(start, start + size);
    for (let fruitless = 0; batch.length > 0; ) {
      const left = await send(batch);
      fruitless = left.length < batch.length ? 0 : fruitless + 1;
      if (fruitless === MOST_FRUITLESS_TRIES) throw storeUnavailable();
      if (left.length > 0) await sleep(Math.random() * 25 * 2 ** fruitless);
      batch = left;
    }
  }
}
