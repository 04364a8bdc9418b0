// Runs every minute, to finish what interrupted requests have left.
import { lambdaServices } from "@minesweeper/service/app";
import type { Services } from "@minesweeper/service/services";
import { SWEEPER, sweep } from "@minesweeper/service/sweeper";
import { withWebhookSecret } from "@minesweeper/service/webhooks/secret";
import type { Context } from "aws-lambda";

let services: Services | undefined;

export async function handler(_schedule: unknown, context: Context): Promise<void> {
  services ??= lambdaServices(process.env, SWEEPER);
  const settings = await withWebhookSecret(services.settings, process.env.WEBHOOK_SECRET_ID);
  await sweep({ ...services, settings }, () => context.getRemainingTimeInMillis());
}
