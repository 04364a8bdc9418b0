// Runs every minute, to finish what interrupted requests have left.
import { lambdaServices } from "@minesweeper/service/app";
import type { Services } from "@minesweeper/service/services";
import { SWEEPER, sweep } from "@minesweeper/service/sweeper";
import type { Context } from "aws-lambda";

let services: Services | undefined;

export function handler(_schedule: unknown, context: Context): Promise<void> {
  services ??= lambdaServices(process.env, SWEEPER);
  return sweep(services, () => context.getRemainingTimeInMillis());
}
