import { devNull } from "node:os";
import { DynamoDbStore, localClientSettings } from "@minesweeper/service/platform/dynamodb";
import type { Store } from "@minesweeper/service/platform/table";
import { createTableIfMissing } from "./create-table.ts";
import { openDataFolder } from "./data-folder.ts";
import type { Settings } from "./settings.ts";

/** Keeps the SDK, and any AWS tool started from here, away from the user's AWS account. */
export const NO_AWS = {
  AWS_ACCESS_KEY_ID: "local",
  AWS_SECRET_ACCESS_KEY: "local",
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
};

export interface OpenStore {
  readonly store: Store;
  close(): void;
}

/** SQLite in the data folder, or else the table at DYNAMODB_ENDPOINT, which is made if it is missing. */
export async function openStore(settings: Settings): Promise<OpenStore> {
  for (const name of ["AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_SESSION_TOKEN"]) {
    delete process.env[name];
  }
  Object.assign(process.env, NO_AWS);

  const { dataDir, endpoint, tableName, service } = settings;
  if (!endpoint) return openDataFolder(dataDir, tableName);
  await createTableIfMissing(endpoint, tableName);
  const store = new DynamoDbStore(tableName, localClientSettings(endpoint), service.storeCallMs);
  return { store, close() {} };
}
