// The CDK app. The CDK command line runs it, and so does `npm run synth`, which needs no account.
import { synthesize } from "../lib/app.ts";
import { readStackSettings, withStageFile } from "../lib/stack-settings.ts";
import { run } from "./command.ts";

run(async () => {
  const settings = readStackSettings(withStageFile(process.env));
  const template = await synthesize(process.env.CDK_OUTDIR ?? "cdk.out", settings);
  if (settings.webhookUrl) {
    console.error(
      `The sweeper reads the webhook's secret from Secrets Manager, under the name ${settings.stackName}/webhook, and not from WEBHOOK_SECRET.`,
    );
  }
  console.error(`Wrote ${template}`);
});
