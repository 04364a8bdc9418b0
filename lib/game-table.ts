import { type KeyNames, TABLE } from "@minesweeper/service/platform/schema";
import { RemovalPolicy } from "aws-cdk-lib";
import {
  AttributeType,
  BillingMode,
  ProjectionType,
  type SchemaOptions,
  Table,
} from "aws-cdk-lib/aws-dynamodb";
import type { Construct } from "constructs";
import type { MinesweeperProps } from "./props.ts";

export class GameTable extends Table {
  constructor(scope: Construct, id: string, props: MinesweeperProps) {
    const { removalPolicy = RemovalPolicy.RETAIN, encryptionKey } = props;
    super(scope, id, {
      ...keysOf(TABLE),
      billingMode: BillingMode.PAY_PER_REQUEST,
      timeToLiveAttribute: TABLE.expiryAttribute,
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      removalPolicy,
      deletionProtection: removalPolicy !== RemovalPolicy.DESTROY,
      encryptionKey,
    });
    for (const index of TABLE.indexes) {
      this.addGlobalSecondaryIndex({
        indexName: index.name,
        ...keysOf(index),
        projectionType: ProjectionType.KEYS_ONLY,
      });
    }
  }
}

function keysOf({ partitionKey, sortKey }: KeyNames): Required<SchemaOptions> {
  return {
    partitionKey: { name: partitionKey, type: AttributeType.STRING },
    sortKey: { name: sortKey, type: AttributeType.STRING },
  };
}
