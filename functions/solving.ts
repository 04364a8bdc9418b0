import { lambdaHandler } from "@minesweeper/service/app";
import { solving } from "@minesweeper/service/solving/routes";

export const handler = lambdaHandler(process.env, solving);
