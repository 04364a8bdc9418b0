import { players } from "@minesweeper/service/accounts/routes";
import { lambdaHandler } from "@minesweeper/service/app";

export const handler = lambdaHandler(process.env, players);
