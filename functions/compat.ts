import { lambdaHandler } from "@minesweeper/service/app";
import { compat } from "@minesweeper/service/compat/index";

// The gateway sends it only the routes of the APIs that are switched on.
export const handler = lambdaHandler(process.env, compat(["all"]));
