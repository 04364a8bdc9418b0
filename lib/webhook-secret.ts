import { SecretValue, Stack } from "aws-cdk-lib";
import type { Function as Lambda } from "aws-cdk-lib/aws-lambda";
import { type ISecret, Secret } from "aws-cdk-lib/aws-secretsmanager";

/** What `SecretValue.secretsManager(name)` comes to, when it means the whole of the current version. */
const BY_NAME = /^\{\{resolve:secretsmanager:([^:]+):SecretString:::\}\}$/;

/** Lets the sweeper read the secret as it runs. Any other kind of value can only be copied in at a deploy. */
export function giveSecret(sweeper: Lambda, given: ISecret | SecretValue): void {
  if (!SecretValue.isSecretValue(given)) {
    given.grantRead(sweeper);
    sweeper.addEnvironment("WEBHOOK_SECRET_ID", given.secretFullArn ?? given.secretName);
    return;
  }
  const name = BY_NAME.exec(String(Stack.of(sweeper).resolve(given.unsafeUnwrap())))?.[1];
  if (name) giveSecret(sweeper, Secret.fromSecretNameV2(sweeper, "Secret", name));
  else sweeper.addEnvironment("WEBHOOK_SECRET", given.unsafeUnwrap());
}
