import { lambdaHandler } from "@minesweeper/service/app";
import { competing } from "@minesweeper/service/competing/routes";

export const handler = lambdaHandler(process.env, competing);
