import { devNull } from "node:os";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import { createTableIfMissing } from "./create-table.ts";
import { type Reach, type RunningStore, startEmbeddedStore } from "./embedded-store.ts";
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

/** Readies the table, in the embedded store or at DYNAMODB_ENDPOINT. */
export async function openStore(settings: Settings, reach?: Reach): Promise<RunningStore> {
  for (const name of ["AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_SESSION_TOKEN"]) {
    delete process.env[name];
  }
  Object.assign(process.env, NO_AWS);

  const { endpoint } = settings;
  const store = endpoint
    ? { url: endpoint, clientConfig: localClientSettings(endpoint), stop: async () => {} }
    : await startEmbeddedStore(settings.dataDir, reach);
  try {
    await createTableIfMissing(store.url, settings.tableName);
  } catch (error) {
    await store.stop();
    throw error;
  }
  return store;
}
