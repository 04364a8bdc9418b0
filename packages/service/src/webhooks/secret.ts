// On AWS the webhook's secret is read from Secrets Manager for every sweep, so a changed one needs no deploy.
import { GetSecretValueCommand, SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import { log, withoutMessage } from "../platform/log.ts";
import type { Settings } from "../platform/settings.ts";

let client: SecretsManagerClient | undefined;

/** If the secret cannot be read, the messages wait, and the sweep's other work goes on. */
export async function withWebhookSecret(
  settings: Settings,
  SecretId: string | undefined,
): Promise<Settings> {
  if (!settings.webhook || !SecretId) return settings;
  client ??= new SecretsManagerClient();
  const abortSignal = AbortSignal.timeout(settings.outsideCallMs);
  try {
    const { SecretString } = await client.send(new GetSecretValueCommand({ SecretId }), {
      abortSignal,
    });
    return { ...settings, webhook: { ...settings.webhook, secret: SecretString?.trim() } };
  } catch (error) {
    log.warn("webhook secret not read", { failure: withoutMessage(error) });
    return settings;
  }
}
