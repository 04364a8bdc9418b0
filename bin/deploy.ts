// `npm run deploy`: `cdk deploy` with the same arguments, once it is sure that no game will be left behind.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { CloudFormationClient } from "@aws-sdk/client-cloudformation";
import { textSetting } from "@minesweeper/service/platform/settings";
import { checkServedTable } from "../lib/served-table.ts";
import { readStackSettings, withStageFile } from "../lib/stack-settings.ts";
import { run } from "./command.ts";

run(async () => {
  const options = { profile: { type: "string" }, region: { type: "string" } } as const;
  const { profile, region } = parseArgs({ options, strict: false }).values as Record<
    string,
    string | undefined
  >;
  const { env } = process;
  // The SDK does not read this variable, but CDK does, and both must look at the same stack.
  const client = new CloudFormationClient({
    profile,
    region: region ?? env.AWS_REGION ?? env.AWS_DEFAULT_REGION,
  });
  await checkServedTable(
    client,
    readStackSettings(withStageFile(env)),
    textSetting(env, "SWITCH_TABLE"),
  );

  const cdk = createRequire(import.meta.url).resolve("aws-cdk/bin/cdk");
  const { status } = spawnSync(process.execPath, [cdk, "deploy", ...process.argv.slice(2)], {
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
});
