import { resolve } from "node:path";
import { allowedOrigins } from "@minesweeper/service/platform/hosting";
import {
  badSetting,
  checkWebhookSecret,
  countSetting,
  readSettings as readServiceSettings,
  type Settings as ServiceSettings,
  SetupError,
  textSetting,
  type Variables,
} from "@minesweeper/service/platform/settings";

export interface Settings {
  readonly host: string;
  readonly port: number;
  readonly dataDir: string;
  /** A DynamoDB server, to use in place of the data folder. */
  readonly endpoint?: string;
  readonly tableName: string;
  readonly origins: readonly string[];
  readonly service: ServiceSettings;
}

const AWS_HOST = /(^|\.)(amazonaws\.com(\.cn)?|aws)\.?$/;

export function readSettings(variables: Variables): Settings {
  const endpoint = textSetting(variables, "DYNAMODB_ENDPOINT");
  if (endpoint) checkEndpoint(endpoint);
  const service = readServiceSettings(variables);
  checkWebhookSecret(service);
  if (service.webhook && !service.webhook.secret) {
    throw new SetupError("WEBHOOK_URL needs WEBHOOK_SECRET. `openssl rand -base64 32` makes one.");
  }
  return {
    host: textSetting(variables, "HOST") ?? "127.0.0.1",
    port: countSetting(variables, "PORT", 0, 65_535) ?? 3000,
    dataDir: resolve(textSetting(variables, "DATA_DIR") ?? ".data"),
    endpoint,
    tableName: textSetting(variables, "TABLE_NAME") ?? "minesweeper",
    origins: allowedOrigins(variables),
    service,
  };
}

function checkEndpoint(endpoint: string): void {
  if (!/^https?:\/\//i.test(endpoint) || !URL.canParse(endpoint)) {
    throw badSetting("DYNAMODB_ENDPOINT", "a URL such as http://127.0.0.1:8000", endpoint);
  }
  if (AWS_HOST.test(new URL(endpoint).hostname)) {
    throw new SetupError("DYNAMODB_ENDPOINT is at AWS, which the local server never reaches.");
  }
}
